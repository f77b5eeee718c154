"""Plays a hole of minigolf by trying shots from snapshots, and then takes the best for real.

    python plan.py [REPLAY_FILE]

`boxlock view REPLAY_FILE -o hole.html` shows the shots that were taken.
"""

import math
import sys
from dataclasses import dataclass
from itertools import product

import numpy as np

from boxlock import Batch, Snapshot, Vec2, World2
from boxlock.shapes import ball, box

WALLS, BALL, CUP, FIRST_CRATE = 1, 2, 3, 10
CUP_AT, CUP_RADIUS = (8.0, -3.0), 0.4
TICKS_PER_SHOT, SQUARE = 150, 2.5
IMPULSES = np.array(list(product([-4, -1.5, -0.4, 0, 0.4, 1.5, 4], repeat=2)))


@dataclass
class Plan:
    shots: list[int]
    """Rows of `IMPULSES`."""
    outcome: Snapshot
    end: Vec2

    def distance(self) -> float:
        return math.dist(self.end, CUP_AT)


def course() -> World2:
    """A table seen from above. A wall hides the cup, and crates stand in the gap beside it."""
    world = World2(gravity=(0, 0))
    walls = [box((10, 0.2), center=(0, y)) for y in (-5, 5)]
    walls += [box((0.2, 5), center=(x, 0)) for x in (-10, 10)]
    world.spawn(WALLS, kind="static", shapes=[*walls, box((0.2, 3), center=(0, -2))])
    world.spawn(CUP, kind="static", position=CUP_AT, shapes=[ball(CUP_RADIUS, sensor=True)])
    golf_ball = ball(0.25, restitution=0.8)
    world.spawn(BALL, position=(-8, -3), linear_damping=1.5, bullet=True, shapes=[golf_ball])
    for i in range(4):
        crate = box((0.3, 0.3), density=0.2)
        world.spawn(FIRST_CRATE + i, position=(0, 1.6 + 0.9 * i), linear_damping=2, shapes=[crate])
    return world


def try_every_shot(trials: Batch[World2], plan: Plan) -> list[Plan]:
    """Each world of the batch starts where the plan ends, and takes another shot."""
    for world in trials.worlds:
        world.restore(plan.outcome)
    trials.apply_impulses([BALL], IMPULSES[:, np.newaxis])
    trials.step(TICKS_PER_SHOT)
    ends = trials.poses([BALL]).positions[:, 0].tolist()
    return [
        Plan([*plan.shots, shot], world.snapshot(), Vec2(*ends[shot]))
        for shot, world in enumerate(trials.worlds)
    ]


def search(start: World2) -> Plan:
    """Goes on from the plan that ends nearest to the cup, but only once from each square."""
    first = Plan([], start.snapshot(), start.body(BALL).position)
    trials = Batch(World2.from_snapshot(first.outcome, history_ticks=0) for _ in IMPULSES)
    plans, tried = [first], set()
    while plans:
        plan = plans.pop()
        if plan.distance() < CUP_RADIUS:
            return plan
        if (square := (plan.end.x // SQUARE, plan.end.y // SQUARE)) not in tried:
            tried.add(square)
            plans = sorted(plans + try_every_shot(trials, plan), key=Plan.distance, reverse=True)
    sys.exit("no shots lead to the cup")


def main() -> None:
    with course() as world:
        if len(sys.argv) > 1:
            world.record(sys.argv[1])
        plan = search(world)
        for shot in plan.shots:
            world.apply_impulse(BALL, IMPULSES[shot])
            world.step(TICKS_PER_SHOT)
            x, y = world.body(BALL).position
            print(f"shot {IMPULSES[shot].tolist()} leaves the ball at ({x:.2f}, {y:.2f})")

        holed = any(pair.b.entity == BALL for pair in world.sensor_overlaps())
        print("in the cup:", holed)
        print("as planned, bit for bit:", world.digest == World2.from_snapshot(plan.outcome).digest)


if __name__ == "__main__":
    main()
