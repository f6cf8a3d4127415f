"""Replay the Xiangqi PGN of `wuxiang match` through pyffish, and compare the results.

Exits with 1 on an illegal move or a differing result. Referees disagree on some repetitions, so a
differing ruling on one is only listed.
"""

import re
import sys
from pathlib import Path

import pyffish


def result_for_mover(fen: str, value: int) -> str:
    if value == 0:
        return "1/2-1/2"
    return "1-0" if (value > 0) == (fen.split()[1] == "w") else "0-1"


def ruling(start: str, moves: list[str], reason: str) -> str:
    """The result by pyffish, or what is wrong with the game."""
    fen = start
    for move in moves:
        if move not in pyffish.legal_moves("xiangqi", fen, []):
            return f"illegal move {move}"
        fen = pyffish.get_fen("xiangqi", fen, [move])
    if not pyffish.legal_moves("xiangqi", fen, []):
        return result_for_mover(fen, -1)
    if reason.endswith("resigns"):
        return result_for_mover(fen, -1)
    if reason == "move limit":
        return "1/2-1/2" if int(fen.split()[4]) >= 120 else "*"
    if not set(fen.split()[0].lower()) & set("rncp"):
        return "1/2-1/2"
    is_over, value = pyffish.is_optional_game_end("xiangqi", start, moves)
    return result_for_mover(fen, value) if is_over else "*"


def main() -> int:
    games = Path(sys.argv[1]).read_text(encoding="utf-8").split('[Event "')[1:]
    faults = disputes = 0
    for game in games:
        tags = dict(re.findall(r'^\[(\w+) "(.*)"\]$', game, re.MULTILINE))
        squares = re.findall(r"([A-I])(\d)-([A-I])(\d)", game.split("\n\n")[1])
        moves = [f"{a}{int(b) + 1}{c}{int(d) + 1}".lower() for a, b, c, d in squares]
        theirs = ruling(tags["FEN"], moves, tags["Reason"])
        if theirs != tags["Result"]:
            print(f"game {tags['GameNumber']}: {tags['Result']} by {tags['Reason']}, but pyffish says {theirs}")
            is_dispute = tags["Reason"].startswith(("perpetual", "repetition")) and "illegal" not in theirs
            disputes += is_dispute
            faults += not is_dispute
    print(f"{len(games)} games, {faults} faults, {disputes} disputed repetitions")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
