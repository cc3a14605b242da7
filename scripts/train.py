"""Improves the weights in guide.txt, starting from those that are there.

It is an evolution strategy. Each trial moves every weight at random, solves an example from nothing
with the move added and with it taken away, and steps towards the quicker. The examples are small
starts, and lands that turn up in the search of a large one. Run it when nothing else runs.

In misère play the quicker is the one with fewer expansions. There a small example spends most of
its time on working out trees, and a large one does not.
"""

import argparse
import math
import random
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean
from typing import NamedTuple

from grundy.core import machine
from grundy.core.errors import Stopped
from grundy.sprouts import Position
from grundy.sprouts.solving import guide
from grundy.sprouts.solving.engine import Engine, Settings, default_memory

STARTS = {"normal": [14, 15, 18, 19, 20, 22, 25, 26, 28, 29, 35], "misere": range(9, 15)}
SOURCE_OF_LANDS = {"normal": 47, "misere": 18}  # the start whose lands are examples
SHARE_OF_STARTS = 0.15
LANDS_PER_SIZE = 60
SECONDS_PER_EXPANSION = 1e-5
SPREAD = 0.6  # of a trial, in steps
AVERAGED_TRIALS = 300  # the weights that are kept are an average over about this many trials


class Example(NamedTuple):
    position: Position
    wants_nimber: bool


class Trainer:
    def __init__(self, play: str, longest: float) -> None:
        self.play, self.longest = play, longest
        self.steps = guide.column("step")
        self.weights = dict(guide.column(play))
        self.average = dict(self.weights)
        self.starts = [Example(Position(spots), False) for spots in STARTS[play]]
        self.lands: list[Example] = []
        self.losses: list[float] = []

    def engine(self, weights: guide.Weights, seed: int = 0) -> Engine:
        return Engine(Settings(default_memory(), 1, seed, self.play == "misere"), None, weights)

    def seconds(self, example: Example, weights: guide.Weights, seed: int, limit: float) -> float:
        """The time that an example counts for; half as much again if it is not finished."""
        engine, started = self.engine(weights, seed), time.thread_time()
        ask = engine.nimber if example.wants_nimber else engine.wins
        try:
            ask(example.position.regions, time.monotonic() + limit)
        except Stopped:
            return 1.5 * limit
        if self.play == "misere":
            return (1 + engine.spent.expansions) * SECONDS_PER_EXPANSION
        return time.thread_time() - started

    def candidates(self) -> list[Example]:
        """Some lands of each size, from the search of a large start."""
        facts: list[bytes] = []
        engine = self.engine(self.weights)
        engine.wins(Position(SOURCE_OF_LANDS[self.play]).regions, math.inf)
        engine.write_nimbers(facts.append)
        by_size = defaultdict(list)
        for line in b"".join(facts).decode().splitlines():
            if "0" in (land := line.split()[0]):
                position = Position(land)
                by_size[position.lives // 6].append(Example(position, True))
        return [
            example
            for lands in by_size.values()
            for example in random.sample(lands, min(len(lands), LANDS_PER_SIZE))
        ]

    def suits(self, example: Example) -> bool:
        limit = self.longest / 2
        return limit / 12 < self.seconds(example, self.weights, 0, limit) < limit

    def try_once(self, rate: float) -> None:
        example = random.choice(self.starts if random.random() < SHARE_OF_STARTS else self.lands)
        move = {name: random.gauss(0, step) for name, step in self.steps.items()}
        seed, centre = random.getrandbits(32), dict(self.weights)

        def log_seconds(amount: float) -> float:
            weights = {name: centre[name] + amount * move[name] for name in move}
            return math.log(self.seconds(example, weights, seed, self.longest))

        added, taken = log_seconds(SPREAD), log_seconds(-SPREAD)
        gain = math.tanh((taken - added) / 0.7)  # run times have heavy tails
        for name in move:
            self.weights[name] += rate * gain * move[name]
            self.average[name] += (self.weights[name] - self.average[name]) / AVERAGED_TRIALS
        self.losses.append((added + taken) / 2)
        if len(self.losses) % AVERAGED_TRIALS == 0:
            typical = math.exp(fmean(self.losses[-AVERAGED_TRIALS:]))
            print(f"{len(self.losses):,} trials; an example takes {typical:.3f} s", flush=True)
            self.save()

    def save(self) -> None:
        columns = {name: guide.column(name) for name in ("step", "normal", "misere")}
        columns[self.play] = self.average
        with open(guide.PATH, "w", encoding="ascii") as file:
            print(f"{'name':22}", *(f"{name:>8}" for name in columns), file=file)
            for name in self.steps:
                print(f"{name:22}", *(f"{each[name]:8.3f}" for each in columns.values()), file=file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("play", choices=list(STARTS))
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--longest", type=float, default=0.6, help="seconds for one example")
    parser.add_argument("--rate", type=float, default=0.05)
    options = parser.parse_args()
    trainer = Trainer(options.play, options.longest)
    with ThreadPoolExecutor(machine.cores()) as pool:
        examples = trainer.candidates()
        suited = pool.map(trainer.suits, examples)
        trainer.lands = [example for example, suits in zip(examples, suited, strict=True) if suits]
        print(f"{len(trainer.lands)} of {len(examples)} lands are examples", flush=True)
        end = time.monotonic() + 60 * options.minutes

        def work(_: int) -> None:
            while time.monotonic() < end:
                trainer.try_once(options.rate)

        list(pool.map(work, range(machine.cores())))
    trainer.save()


if __name__ == "__main__":
    main()
