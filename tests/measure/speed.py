"""Times wuxiang beside other Xiangqi engines, turn by turn in one run, and prints the ratios. Linux only.

    python3 tests/measure/speed.py target/release/wuxiang /usr/games/fairy-stockfish [PEER...]

Run it on an idle machine. It is a benchmark: it reports, and never fails on a figure.
"""

import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

ROUNDS = 5
# Central cannon against screen horses, opposite cannons, and an elephant opening.
FENS = [
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1",
    "r1bakabr1/9/1cn3nc1/p1p1p3p/6p2/2P6/P3P1P1P/1C2C1N2/9/RNBAKABR1 w - - 8 5",
    "rnbakab2/8r/1c2c1n2/p1p1p1p1p/9/9/P1P1P1P1P/1C2C1N2/9/RNBAKABR1 w - - 6 4",
    "r1bakabnr/9/1cn2c3/p3p1p1p/2p6/6P2/P1P1P3P/1C2B1NC1/9/RNBAKA2R w - - 6 4",
]


class Engine:
    def __init__(self, path: str, threads: int = 1, variant: str = "xiangqi") -> None:
        self.name = Path(path).name + (f" on {threads} threads" if threads > 1 else "")
        started = time.perf_counter()
        self.process = subprocess.Popen([path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)
        self.ask("uci", "uciok")
        self.start_seconds = time.perf_counter() - started
        options = {"UCI_Variant": variant, "Threads": threads, "Hash": 16}
        self.ask(
            "".join(f"setoption name {name} value {value}\n" for name, value in options.items()) + "isready", "ready"
        )

    def ask(self, commands: str, last: str) -> str:
        """Everything that the engine says, up to the line that starts with `last`."""
        print(commands, file=self.process.stdin)
        said = ""
        for line in self.process.stdout or []:
            said += line
            if line.startswith(last):
                return said
        sys.exit(f"{self.name} ended before it said {last}")

    def seconds_to(self, commands: str, last: str) -> float:
        started = time.perf_counter()
        self.ask(commands, last)
        return time.perf_counter() - started

    def search_speed(self, fen: str) -> float:
        self.ask("ucinewgame\nisready", "ready")
        return float(re.findall(r" nps (\d+)", self.ask(f"position fen {fen}\ngo movetime 400", "bestmove"))[-1])

    def perft_speed(self, fen: str) -> float:
        started = time.perf_counter()
        nodes = int(self.ask(f"position fen {fen}\ngo perft 5", "Nodes searched").split()[-1])
        return nodes / (time.perf_counter() - started)

    def stop_seconds(self) -> float:
        self.ask("position startpos\ngo infinite\nisready", "ready")
        time.sleep(0.1)
        return self.seconds_to("stop", "bestmove")

    def proc(self, name: str) -> str:
        return Path(f"/proc/{self.process.pid}/{name}").read_text()

    def processor_seconds(self) -> float:
        return sum(map(int, self.proc("stat").rsplit(")", 1)[1].split()[11:13])) / os.sysconf("SC_CLK_TCK")

    def close(self) -> None:
        self.process.communicate("quit\n")


def compare(title: str, engines: list[Engine], fens: list[str], speed: Callable[[Engine, str], float]) -> None:
    """Each ratio is of two neighbouring measurements, so that a machine's changing pace cancels out."""
    turns = [[speed(engine, fen) for engine in engines] for fen in fens]
    for place, engine in enumerate(engines):
        own = statistics.median(turn[place] for turn in turns) / 1e6
        ratio = statistics.median(turn[0] / turn[place] for turn in turns)
        remark = f"; {engines[0].name} is {ratio:.2f} times as fast" if place else ""
        print(f"{title}, {engine.name}: {own:.2f}M nodes a second{remark}")


def report_latency_and_memory(path: str, variant: str) -> None:
    starts, stops, peak_kb, idle = [], [], 0, 0.0
    for _ in range(20):
        engine = Engine(path, variant=variant)
        starts.append(engine.start_seconds)
        stops.append(engine.stop_seconds())
        peak_kb = max(peak_kb, *map(int, re.findall(r"VmHWM:\s*(\d+)", engine.proc("status"))))
        before = engine.processor_seconds()
        time.sleep(0.1)
        idle += engine.processor_seconds() - before
        engine.close()
    print(
        f"{variant}, the worst of 20: uciok {1e3 * max(starts):.1f} ms, stop {1e3 * max(stops):.1f} ms, "
        f"memory {peak_kb / 1024:.0f} MB with Hash 16; {idle:.2f} processor seconds in 2 idle ones"
    )


def main(paths: list[str]) -> None:
    engines, parallel = [Engine(path) for path in paths], Engine(paths[0], threads=2)
    compare("search", engines, FENS * ROUNDS, Engine.search_speed)
    compare("search", [parallel, engines[0]], FENS * ROUNDS, Engine.search_speed)
    compare("perft 5", engines, FENS[:1], Engine.perft_speed)
    for engine in [*engines, parallel]:
        engine.close()
    for variant in "xiangqi", "connect5":
        report_latency_and_memory(paths[0], variant)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(sys.argv[1:])
