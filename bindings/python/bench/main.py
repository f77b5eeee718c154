"""What setting forces and reading poses add to a batch's step, and what single calls cost.

Run it with a release build installed. `--smoke` runs small worlds once.
"""

import pickle
import sys
import time
import timeit
from collections.abc import Callable

import numpy as np

from boxlock import Batch, World2, World3
from boxlock.shapes import ball, box

SMOKE = "--smoke" in sys.argv
WORLDS, SETTLING, ROUNDS, TICKS, CALLS = (2, 2, 1, 2, 2) if SMOKE else (64, 120, 5, 20, 500)
BODIES = 200
GROUND = BODIES
ENTITIES = np.arange(BODIES)


def scene(kind: type[World2 | World3], *, piled: bool, history_ticks: int = 0) -> World2 | World3:
    """Boxes and balls that lie in a bin, or that float apart and touch nothing."""
    n = kind.dimension
    world = kind(history_ticks=history_ticks, gravity=(0, -10 * piled, 0)[:n])
    across, half = (20, 12) if n == 2 else (5, 3.5)
    if piled:
        walls = [box((half, 1, half)[:n], center=(0, -1, 0)[:n])]
        for side in (-1, 1):
            for axis in np.eye(3)[: 2 * n - 3 : 2]:
                size, center = np.where(axis, 1, (half, 20, half)), side * (half + 1) * axis
                walls.append(box(size[:n], center=center[:n]))
        world.spawn(GROUND, kind="static", shapes=walls)
    for i in range(BODIES):
        layer, place = divmod(i, across ** (n - 1))
        cell = np.array([place % across - (across - 1) / 2, layer + 0.5, place // across - 2])
        shape = box((0.5,) * n) if i % 2 else ball(0.5)
        world.spawn(i, position=cell[:n] * (1.1 if piled else 50), shapes=[shape])
    return world


def time_batch(world: World2 | World3, *, parallel: bool) -> list[float]:
    """The milliseconds of a tick's forces, step and poses, each from its best round."""
    forces = np.random.default_rng(1).normal(size=(TICKS, WORLDS, BODIES, world.dimension))
    world.step(SETTLING)
    start = world.snapshot()
    batch = Batch((type(world).from_snapshot(start) for _ in range(WORLDS)), parallel=parallel)
    clock = time.perf_counter if parallel else time.process_time
    marks = np.empty((ROUNDS, TICKS, 4))
    for round_marks in marks:
        for mark, tick_forces in zip(round_marks, forces, strict=True):
            mark[0] = clock()
            batch.apply_forces(ENTITIES, tick_forces)
            mark[1] = clock()
            batch.step()
            mark[2] = clock()
            batch.poses(ENTITIES)
            mark[3] = clock()
    return list(1e3 * np.diff(marks).mean(axis=1).min(axis=0))


def batches() -> None:
    print(f"Milliseconds a tick, for {WORLDS} worlds of {BODIES} bodies.\n")
    print("| scene | cores | forces | step | poses | added to the step |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, world, parallel in [
        ("2D pile", scene(World2, piled=True), False),
        ("3D pile", scene(World3, piled=True), False),
        ("2D pile", scene(World2, piled=True), True),
        ("3D pile", scene(World3, piled=True), True),
        ("2D pile, with a history", scene(World2, piled=True, history_ticks=60), False),
        ("2D, nothing touching", scene(World2, piled=False), False),
        ("3D, nothing touching", scene(World3, piled=False), False),
    ]:
        forces, step, poses = time_batch(world, parallel=parallel)
        cores = "all" if parallel else "one"
        share = (forces + poses) / step
        print(f"| {name} | {cores} | {forces:.2f} | {step:.1f} | {poses:.2f} | {share:.1%} |")


def single_calls() -> None:
    world = scene(World2, piled=True)
    world.step(SETTLING)
    world.apply_forces(ENTITIES, (0, 0))
    saved, ends = world.snapshot(), np.linspace((-12, -1), (12, -1), 100)
    calls: dict[str, Callable[[], object]] = {
        "`apply_force`": lambda: world.apply_force(1, (0, 1)),
        "`body`": lambda: world.body(1),
        "`raycast`": lambda: world.raycast((0, 30), (0, -1)),
        "`raycasts`, of 100 rays": lambda: world.raycasts((0, 30), ends),
        "`poses`": lambda: world.poses(ENTITIES),
        "`snapshot`": world.snapshot,
        "`restore`": lambda: world.restore(saved),
        "pickling a snapshot": lambda: pickle.dumps(saved),
    }
    print("\nMicroseconds a call, in the 2D pile.\n\n| call | time |\n|---|--:|")
    for name, call in calls.items():
        best = min(timeit.repeat(call, timer=time.process_time, number=CALLS, repeat=ROUNDS))
        print(f"| {name} | {1e6 * best / CALLS:.0f} |")


if __name__ == "__main__":
    batches()
    single_calls()
