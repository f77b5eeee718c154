"""Arrays and batches do what the calls for one body of one world do."""

from typing import Any

import numpy as np
import pytest

from boxlock import Batch, Rot2, World2, World3
from boxlock.shapes import ball
from common import Kind, both, drop, refused, vector

ENTITIES = [4, 2, 3]


def same(array: Any, values: Any) -> bool:
    return bool(np.array_equal(array, np.array(values, array.dtype)))


@both
@pytest.mark.parametrize("parallel", [False, True])
def test_a_batch_does_what_single_calls_do(kind: Kind, parallel: bool) -> None:
    n, random = kind.dimension, np.random.default_rng(1)
    batch, singles = (
        Batch([drop(kind) for _ in range(4)], parallel=parallel),
        [drop(kind) for _ in range(4)],
    )
    for _ in range(3):
        force, impulse, linear, position = random.uniform(1, 5, (4, 4, 3, n))
        torque, angular = random.normal(size=(2, 4, 3, *[3] * (n - 2)))
        rotation = random.normal(size=(4, 3, 2 * n - 2))
        rotation /= np.linalg.norm(rotation, axis=-1, keepdims=True)
        batch.set_poses(ENTITIES, positions=position, rotations=rotation)
        batch.set_velocities(ENTITIES, linear=linear, angular=angular)
        batch.apply_forces(ENTITIES, force)
        batch.apply_torques(ENTITIES, torque)
        batch.apply_impulses(ENTITIES, impulse)
        batch.step(35)
        poses, states = batch.poses(ENTITIES), batch.states(ENTITIES)

        for w, world in enumerate(singles):
            for i, entity in enumerate(ENTITIES):
                turn = Rot2(*rotation[w, i]) if n == 2 else rotation[w, i]
                world.teleport(entity, position=position[w, i], rotation=turn)
                world.set_velocity(entity, linear=linear[w, i], angular=angular[w, i])
                world.apply_force(entity, force[w, i])
                world.apply_torque(entity, torque[w, i])
                world.apply_impulse(entity, impulse[w, i])
            for _ in range(35):
                world.step()
        assert [it.digest for it in batch.worlds] == [it.digest for it in singles]
        for array, field in [
            (poses.positions, "position"),
            (poses.rotations, "rotation"),
            (states.positions, "position"),
            (states.rotations, "rotation"),
            (states.linear_velocities, "linear_velocity"),
            (states.angular_velocities, "angular_velocity"),
            (states.awake, "awake"),
        ]:
            assert same(array, [[getattr(it.body(e), field) for e in ENTITIES] for it in singles])
    assert len({it.digest for it in singles}) == 4


@both
def test_rays_in_bulk_find_what_single_ones_do(kind: Kind) -> None:
    batch = Batch([drop(kind), drop(kind)])
    batch.worlds[1].remove(4)
    origin, ends = vector(kind, 1, 9), np.linspace(vector(kind, -30, -1), vector(kind, 30, -1), 61)
    hits = batch.raycasts(origin, ends, exclude=[2])
    assert set(hits.entities[hits.hit].tolist()) == {1, 3, 4}
    for w, i in np.ndindex(2, 61):
        hit = batch.worlds[w].raycast(origin, ends[i], exclude=[2])
        found = [hits.hit, hits.entities, hits.shape_indices, hits.material_ids, hits.fractions]
        if hit is None:
            assert [it[w, i] for it in found] == [False, 0, 0, 0, 1]
        else:
            expected = [True, hit.entity, 0, hit.material_id, np.float32(hit.fraction)]
            assert [it[w, i] for it in found] == expected
            assert same(hits.points[w, i], hit.point)
            assert same(hits.normals[w, i], hit.normal)
    assert not batch.worlds[0].raycasts(origin, ends, filter={}).hit.any()


def test_any_layout_of_numbers_is_read_and_rows_are_broadcast() -> None:
    batch, rows = Batch([drop(World2), drop(World2)]), np.arange(6).reshape(3, 2)
    unaligned = np.frombuffer(b"\0" + rows.astype(np.float32).tobytes(), np.float32, offset=1)
    layouts: list[Any] = [
        rows.tolist(),
        rows.astype(">f8"),
        np.asfortranarray(rows, np.float32),
        rows.repeat(2, axis=0).astype(np.float32)[::2],
        unaligned.reshape(3, 2),
    ]
    for given in layouts:
        batch.set_poses(ENTITIES, positions=(9, 9))
        batch.set_poses(np.array([3, 0, 2, 0, 4], np.int8)[::-2], positions=given)
        assert same(batch.poses(ENTITIES).positions, [rows, rows])
    batch.set_velocities(ENTITIES, angular=[[1], [2]])
    assert same(batch.states().angular_velocities, [[0, 1, 1, 1], [0, 2, 2, 2]])


def test_rows_come_in_the_order_given() -> None:
    world = drop(World2)
    for entities in ([1, 2, 3, 4], [1, 3, 4], [2, 2, 4], [4, 1, 2], [3]):
        assert same(world.poses(entities).positions, [world.body(it).position for it in entities])
    with refused("unknown_entity", "entity 0 does not exist"):
        world.poses([0, 1, 2])


def test_no_rows_are_no_error() -> None:
    world = World3()
    world.apply_forces([], np.empty((0, 3)))
    assert world.states().rotations.shape == (0, 4)
    assert Batch([world]).raycasts((0, 0, 0), np.empty((0, 3))).points.shape == (1, 0, 3)


@both
@pytest.mark.parametrize("method", ["apply_forces", "apply_impulses"])
def test_one_bad_row_changes_no_world(kind: Kind, method: str) -> None:
    batch = Batch([drop(kind) for _ in range(3)])
    batch.worlds[2].remove(3)
    before = [it.snapshot().to_bytes() for it in batch.worlds]
    with refused("unknown_entity", "worlds[2]: entity 3 does not exist"):
        getattr(batch, method)(ENTITIES, vector(kind, 1, 1))
    for bad in (np.nan, 1e300, -2e12):
        values = np.ones((3, 2, kind.dimension))
        values[1, 1, 1] = bad
        with refused("invalid", f"worlds[1]: entity 4: {method[6:-1]}.y is"):
            getattr(batch, method)([2, 4], values)
    assert [it.snapshot().to_bytes() for it in batch.worlds] == before


def test_a_world_that_fails_stops_and_the_others_take_all_their_ticks() -> None:
    batch = Batch([drop(World3), drop(World3)])
    sound, failing = batch.worlds
    saved = failing.snapshot()
    # A huge sail of next to no mass, which the wind spins beyond any float.
    mass = {"mass": 1e-6, "center": (0, 1e6, 0), "inertia": 1e-9 * np.eye(3)}
    sail = ball(1e6, filter={"mask_bits": 0})
    failing.spawn(66, mass=mass, linear_velocity=(1e5, 0, 0), shapes=[sail])
    failing.apply_wind(66, (0, 0, 0), drag=1e4)
    with refused("unstable", "worlds[1]: entity"):
        batch.step(100)
    with refused("unstable", "worlds[1]: entity"):
        batch.step()
    assert failing.tick < sound.tick == 100
    failing.restore(saved)
    batch.step()
    assert (sound.tick, failing.tick) == (101, 1)
