"""Wrong calls name their cause, and change nothing."""

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np
import pytest

from boxlock import Batch, BoxlockError, Runner, Snapshot, World, World2, World3
from boxlock.shapes import ball, compound, placed
from common import drop, refused

# Without its types, so that it can be misused.
WORLD2: Any = World2
ENDLESS: list[Any] = []
ENDLESS.append(ENDLESS)

CALLS: list[tuple[Callable[[Any], object], str, str]] = [
    (lambda w: w.remove(7), "unknown_entity", "entity 7 does not exist"),
    (lambda w: w.spawn(2), "duplicate_entity", "entity 2 already exists"),
    (lambda w: w.spawn(-1), "syntax", "spawn.entity: is -1, must be a whole number"),
    (lambda w: w.spawn(2**64), "syntax", "spawn.entity: is 18446744073709551616"),
    (lambda w: w.spawn(10**5000), "syntax", "spawn.entity: is too large"),
    (lambda w: w.spawn(7.0), "syntax", "spawn.entity: is 7.0"),
    (lambda w: w.spawn(True), "syntax", "spawn.entity: expected a whole number, found `true`"),
    (lambda w: w.spawn(7, postion=(0, 0)), "syntax", "did you mean `position`?"),
    (lambda w: w.spawn(7, position=(0, 0, 0)), "syntax", "position: expected 2 items, found 3"),
    (lambda w: w.spawn(7, position=(0, np.nan)), "syntax", "position[1]: expected a number"),
    (lambda w: w.spawn(7, position=(1e39, 0)), "syntax", "1e39 does not fit a 32-bit float"),
    (lambda w: w.spawn(7, position=(1j, 0)), "syntax", "position[0]: cannot be of type `complex`"),
    (lambda w: w.spawn(7, position=b"ab"), "syntax", "position: cannot be of type `bytes`"),
    (lambda w: w.spawn(7, position=ENDLESS), "limit", "nested too deep"),
    (lambda w: w.spawn(7, locks={1: True}), "syntax", "spawn.locks: keys must be strings"),
    (lambda w: w.spawn(7, shapes=[ball(-1)]), "invalid", "radius is -1, must be above 0"),
    (lambda w: w.spawn(7, shapes=ball(1)), "syntax", "spawn.shapes: expected an array"),
    (lambda w: w.set_vehicle(2, wheels=[]), "invalid", "3D"),
    (lambda w: w.apply({"step": {}}), "syntax", "command: is {'step': {}}, must be a command"),
    (lambda w: w.apply_all([{"remove": {"entity": 2}}] * 2), "unknown_entity", "entity 2"),
    (lambda w: w.body(None), "syntax", "entity: is None, must be a whole number"),
    (lambda w: w.step(-1), "syntax", "ticks: is -1"),
    (lambda w: w.step(1 / 60), "syntax", "ticks: is 0.016"),
    (lambda w: w.rewind(5), "out_of_history", "tick 5 is outside the history"),
    (lambda w: w.restore(b""), "syntax", "snapshot: is b'', must be a Snapshot"),
    (lambda w: w.restore(World3().snapshot()), "other_dimension", "is of a 3D world"),
    (lambda w: w.restore(World2(sub_steps=2).snapshot()), "invalid", "sub_steps is not that"),
    (lambda w: w.poses([9]), "unknown_entity", "entity 9 does not exist"),
    (lambda w: w.poses(2), "syntax", "entities: is 2, must be an array or a list of ids"),
    (lambda w: w.poses(np.array([2, -2])), "syntax", "entities[1]: is"),
    (lambda w: w.poses(np.array([2.0])), "syntax", "entities[0]: is"),
    (lambda w: w.poses(np.array([True])), "syntax", "entities[0]: is"),
    (lambda w: w.poses(np.array([[2]])), "syntax", "entities: has shape (1, 1), must be flat"),
    (lambda w: w.poses(itertools.repeat(2)), "limit", "entities: too many items"),
    (lambda w: w.apply_forces([2], [[1, 2, 3]]), "syntax", "has shape (1, 3), must have (1, 2)"),
    (lambda w: w.apply_forces([2, 3], [[1], [2]]), "syntax", "has shape (2, 1), must have (2, 2)"),
    (lambda w: w.apply_forces([2], np.ones((3, 2))), "syntax", "forces: has shape (3, 2)"),
    (lambda w: w.apply_forces([2], 1), "syntax", "forces: has shape ()"),
    (lambda w: w.apply_forces([2], [["1", "2"]]), "syntax", "must be an array of real numbers"),
    (lambda w: w.apply_forces([2, 3], [[1, 2], [3]]), "syntax", "rows have one length"),
    (lambda w: w.set_poses([2]), "invalid", "position or rotation is needed"),
    (lambda w: w.set_poses([2, 3], rotations=[(0, 1), (0, 0)]), "invalid", "entity 3: rotation"),
    (lambda w: w.raycasts((0, 0), [(1, 1), (0, 0)]), "invalid", "ray 1: "),
    (lambda w: w.raycasts(np.ones((2, 2)), np.ones((3, 2))), "syntax", "ends: has shape (3, 2)"),
    (lambda w: w.raycasts((0, 0), (1, 1), filtre={}), "syntax", "unknown field `filtre`"),
    (lambda w: w.raycasts((0, 0), np.broadcast_to(1, (10**11, 2))), "limit", "ends: needs shape"),
    (lambda w: placed(w), "syntax", "must be a shape"),
    (lambda w: compound([ball(1, density=2)]), "syntax", "children[0]"),
    (lambda w: Batch([]), "invalid", "worlds: is empty"),
    (lambda w: Batch([w, World2(), w]), "invalid", "worlds[2]: is worlds[0] again"),
    (lambda w: Batch([w, World3()]), "other_dimension", "worlds[1]: is 3D"),
    (lambda w: Batch([w.snapshot()]), "syntax", "must be a World"),
    (lambda w: World2(workers=0), "syntax", "workers: is 0"),
    (lambda w: World2(workers=33), "invalid", "workers is 33, must be from 1 to 32"),
    (lambda w: WORLD2(tickrate=30), "syntax", "did you mean `tick_rate`?"),
    (lambda w: Snapshot.from_bytes(w), "syntax", "must be bytes"),
    (lambda w: Runner().answer(w), "syntax", "must be a str"),
]


@pytest.mark.parametrize(("call", "code", "message"), CALLS, ids=[it[2] for it in CALLS])
def test_a_wrong_call_is_refused(call: Callable[[Any], object], code: str, message: str) -> None:
    world = drop(World2)
    before = world.snapshot().to_bytes()
    with refused(code, message):
        call(world)
    assert world.snapshot().to_bytes() == before


def test_a_message_has_no_column_of_a_line_that_the_caller_never_saw() -> None:
    world = drop(World2)
    for cast in (world.raycast, world.raycasts):
        with pytest.raises(BoxlockError) as caught:
            cast((0, 0), (1, 1), exclude=1)
        assert "column" not in str(caught.value)


def test_a_world_needs_a_dimension() -> None:
    with pytest.raises(TypeError, match="make a World2 or a World3"):
        World()


def test_all_that_holds_a_closed_world_says_so_and_its_snapshots_live_on() -> None:
    with drop(World2) as world:
        past, batch, snapshot = world.at(0), Batch([World2(), world]), world.snapshot()
    world.close()
    for call in (world.step, world.poses, world.snapshot, past.bodies, batch.step):
        with refused("closed", "the world has been closed"):
            call()
    assert (repr(world), batch.worlds[0].tick) == ("<World2, closed>", 0)
    assert World2.from_snapshot(snapshot).body_count == 4
