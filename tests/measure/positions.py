"""Counts the mates and endings that the engine gets right. The files are not ours to ship.

    python3 tests/measure/positions.py target/release/wuxiang FOLDER

FOLDER has mates.tsv, long-mates.tsv and endings.tsv. Every search is by nodes or depth, so the counts repeat.
"""

import csv
import re
import subprocess
import sys
from pathlib import Path


def scores(engine: str, searches: list[tuple[str, str]], options: str = "") -> list[tuple[str, int]]:
    """The last score, as its unit and its value, of each position and `go`, each in a new game."""
    commands = "".join(f"ucinewgame\nposition fen {fen}\ngo {go}\n" for fen, go in searches)
    said = subprocess.run([engine], input=f"{options}\n{commands}", capture_output=True, text=True, check=True).stdout
    last = (re.findall(r"score (cp|mate) (-?\d+)", search)[-1] for search in said.split("bestmove")[:-1])
    return [(unit, int(value)) for unit, value in last]


def count_mates(engine: str, title: str, problems: list[tuple[str, int]], go: str) -> None:
    found = scores(engine, [(fen, go.replace("N", str(moves))) for fen, moves in problems])
    mates = [value <= moves for (unit, value), (_, moves) in zip(found, problems) if unit == "mate" and value > 0]
    print(f"{title}, go {go}: {len(mates)} mates of {len(problems)}, {sum(mates)} at the stated length or shorter")


def main(engine: str, folder: Path) -> None:
    def rows(name: str) -> list[list[str]]:
        return list(csv.reader((folder / name).read_text().splitlines(), delimiter="\t"))[1:]

    mates, classics = ([(row[0], int(row[1])) for row in rows(name)] for name in ("mates.tsv", "long-mates.tsv"))
    count_mates(engine, "real games", mates, "mate N nodes 200000")
    count_mates(engine, "in three to five", [mate for mate in mates if 3 <= mate[1] <= 5], "nodes 5000")
    count_mates(engine, "compositions", classics, "mate N nodes 1000000")

    endings = rows("endings.tsv")
    exact = [row for row in endings if row[3].startswith("Felicity")]
    wanted = [("cp", 0) if row[1] == "draw" else ("mate", int(row[2]) * (row[1] == "win" or -1)) for row in exact]
    found = scores(engine, [(row[0], "depth 10") for row in exact])
    print(f"table endings, go depth 10: {sum(a == b for a, b in zip(found, wanted))} exact of {len(exact)}")
    for verdict in "win", "draw":
        textbook = [row for row in endings if row[1] == verdict and row not in exact]
        found = scores(engine, [(row[0], "nodes 100000") for row in textbook], "setoption name UseEgtb value false")
        over = sum(unit == "mate" or abs(value) >= 100 for unit, value in found)
        print(f"textbook {verdict}s, go nodes 100000 without tables: {over} of {len(found)} at cp 100 or more")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]))
