"""Checks puzzles with a longer search.

    python3 tests/measure/puzzles.py WUXIANG PUZZLES.pgn NODES [COUNT]

A puzzle is confirmed if, at each of the solver's moves, the longer search has the same best move, that move reaches the
goal, and the second-best does not. A win is at least 0.8 expected points, and a saved game more than 0.2. The last of
several moves may be one of several mates.
"""

import re
import subprocess
import sys

WON, LOST = 0.8, 0.2
LINE = re.compile(r"multipv (\d) score (\w+ \S+).* wdl (\d+) (\d+) .* pv (\S+)")


def run(command: list[str], text: str) -> str:
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def best_two(binary: str, position: str, nodes: str) -> list[tuple[str, str, float]]:
    """Each line's move, score and expected points."""
    options = "setoption name MultiPV value 2\nsetoption name UCI_ShowWDL value true"
    lines = LINE.findall(run([binary], f"uci\n{options}\n{position}\ngo nodes {nodes}\n"))
    last = {rank: (move, score, (int(win) + int(draw) / 2) / 1000) for rank, score, win, draw, move in lines}
    return [last[rank] for rank in sorted(last)]


def fault(binary: str, puzzle: str, nodes: str) -> str | None:
    """What is wrong with the puzzle, if anything is."""
    start, solution = run([binary, "convert", "-", "--to", "uci"], puzzle).split(" moves ")
    moves = solution.split()
    for ply in range(0, len(moves), 2):
        position = " ".join([start, "moves", *moves[:ply]])
        lines = best_two(binary, position, nodes)
        if ply > 0 and lines[0][1] == "mate 1":
            continue
        reach = [points >= WON if '[Puzzle "win"]' in puzzle else points > LOST for _, _, points in lines]
        if lines[0][0] != moves[ply] or not reach[0] or any(reach[1:]):
            return f"{position}: {moves[ply]} against {lines}"
    return None


def main() -> None:
    binary, path, nodes, *count = sys.argv[1:]
    with open(path, encoding="utf-8") as file:
        puzzles = re.split(r"\n\n(?=\[)", file.read())[: int(count[0]) if count else None]
    confirmed = 0
    for number, puzzle in enumerate(puzzles, 1):
        if cause := fault(binary, puzzle, nodes):
            print(f"puzzle {number}: {cause}", flush=True)
        else:
            confirmed += 1
    print(f"confirmed: {confirmed} of {len(puzzles)}")


main()
