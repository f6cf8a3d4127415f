"""Print the main line of each XQF file as PyPI's cchess reads it: cchess_xqf.py FILE..."""

import sys

from cchess.read_xqf import read_from_xqf


def main() -> None:
    for path in sys.argv[1:]:
        print(" ".join(str(move) for move in read_from_xqf(path).move_line_to_list()))


if __name__ == "__main__":
    main()
