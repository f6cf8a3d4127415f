"""Fits Xiangqi's win model to games on a clock, or checks the built-in model on them.

    python3 tests/measure/win_model.py fit|check ENGINE_NAME GAMES.pgn...

The games come from `wuxiang match -pgnout notation=uci`, without adjudication. Only the scores of the named engine
are used, which must be a build with the constants that are now in src/xiangqi/win_model.rs.
"""

import json
import math
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

SOURCE = (Path(__file__).parents[2] / "src/xiangqi/win_model.rs").read_text()
STEP = int(re.findall(r"const STEP: i32 = (\d+)", SOURCE)[0])
KNOTS: list[list[float]] = json.loads(re.findall(r"const KNOTS: .* = (.*);", SOURCE)[0])
MATERIAL = {"r": 4, "n": 2, "c": 2, "p": 1}
# With this much material or less, a position counts as an ending.
ENDING = 16
# A tenth of the scale is judged if this many games pass through it.
ENOUGH_GAMES = 100


class Sample(NamedTuple):
    """A score in evaluation units, and how the game ended for the side that gave it: 1, 0 or -1."""

    material: int
    score: float
    can_win: tuple[bool, bool]
    result: int


def constants(knots: list[list[float]], material: int) -> list[float]:
    """The even score, the spread and the boost."""
    row = min(material // STEP, len(knots) - 2)
    return [low + (high - low) * (material / STEP - row) for low, high in zip(knots[row], knots[row + 1])]


def chances(knots: list[list[float]], sample: Sample) -> dict[int, float]:
    even, spread, boost = constants(knots, sample.material)
    win, loss = (
        can / (1 + math.exp(min((even - score + boost * (math.tanh(1) - math.tanh(score / even))) / spread, 50)))
        for can, score in zip(sample.can_win, (sample.score, -sample.score))
    )
    return {1: win, 0: 1 - win - loss, -1: loss}


def samples(game: str, engine: str) -> Iterator[Sample]:
    tags = dict(re.findall(r'\[(\w+) "(.*)"\]', game))
    if tags["Termination"] not in ("normal", "repetition rule"):
        return
    rows, mover = tags["FEN"].split()[:2]
    cells = re.sub(r"\d", lambda empty: "." * int(empty[0]), rows).split("/")
    board = {f"{file}{9 - rank}": piece for rank, row in enumerate(cells) for file, piece in zip("abcdefghi", row)}
    is_red, red_result = mover == "w", {"1-0": 1, "0-1": -1}.get(tags["Result"], 0)
    for origin, target, comment in re.findall(r"\b([a-i]\d)([a-i]\d)\s+\{([^}]*)\}", game):
        centipawns = re.match(r"[+-]?\d{1,2}\.\d+(?=/)", comment)
        if centipawns and tags["Red" if is_red else "Black"] == engine:
            attackers = [piece for piece in board.values() if piece.lower() in MATERIAL]
            material = sum(MATERIAL[piece.lower()] for piece in attackers)
            own, other = (any(piece.isupper() == side for piece in attackers) for side in (is_red, not is_red))
            score = float(centipawns[0]) * constants(KNOTS, material)[0]
            yield Sample(material, score, (own, other), red_result if is_red else -red_result)
        board[target], board[origin], is_red = board[origin], ".", not is_red


def fit(games: list[list[Sample]]) -> None:
    """Maximum likelihood, one constant at a time."""
    counts = Counter(sample._replace(score=10 * round(sample.score / 10)) for game in games for sample in game)

    def cost(knots: list[list[float]]) -> float:
        return -sum(count * math.log(max(chances(knots, s)[s.result], 1e-4)) for s, count in counts.items())

    best, least = KNOTS, cost(KNOTS)
    for step in (32, 8, 2):
        start = None
        while start != best:
            start = best
            for row, column, sign in ((r, c, s) for r in range(len(KNOTS)) for c in (0, 1, 2) for s in (1, -1)):
                trial = [list(knot) for knot in best]
                trial[row][column] += sign * step
                if trial[row][column] > 10 and (trial_cost := cost(trial)) < least:
                    best, least = trial, trial_cost
    print(f"KNOTS = {best}")


def check(games: list[list[Sample]]) -> None:
    """The predicted and the real share of the points over the positions in each tenth of the scale."""
    for phase, is_ending in ("middlegame", False), ("ending", True):
        tenths: dict[int, list[tuple[int, float, float]]] = defaultdict(list)
        for number, game in enumerate(games):
            for sample in (sample for sample in game if (sample.material <= ENDING) == is_ending):
                model = chances(KNOTS, sample)
                points = model[1] + model[0] / 2
                tenths[min(int(10 * points), 9)].append((number, 100 * points, 50 * (sample.result + 1)))
        for tenth, rows in sorted(tenths.items()):
            numbers, predicted, real = zip(*rows)
            if len(set(numbers)) >= ENOUGH_GAMES:
                means = f"predicted {fmean(predicted):.1f}, real {fmean(real):.1f}"
                print(f"{phase}, from {10 * tenth}%: {len(set(numbers))} games, {means}")


if __name__ == "__main__":
    if len(sys.argv) < 4 or sys.argv[1] not in ("fit", "check"):
        sys.exit(__doc__)
    texts = [game for path in sys.argv[3:] for game in Path(path).read_text().split("[Event ")[1:]]
    (fit if sys.argv[1] == "fit" else check)([list(samples(game, sys.argv[2])) for game in texts])
