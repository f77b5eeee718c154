"""One world: its physics by arithmetic, and its history."""

import gc
import math

import numpy as np
import pytest

from boxlock import Rot2, Rot3, Vec2, Vec3, World2, World3, joints, shapes
from boxlock.keys import Wheel
from boxlock.results import ShapeRef
from boxlock.shapes import ball, box, capsule, placed
from common import Kind, both, drop, refused, vector


@both
def test_a_ball_falls_freely_and_lands_with_events(kind: Kind) -> None:
    world = drop(kind)
    world.step(30)
    assert world.body(2).linear_velocity.y == pytest.approx(-5)
    while not (events := [it for it in world.events() if it.b.entity == 2]):
        world.step()
    assert world.tick == pytest.approx(60 * math.sqrt(2 * 1.5 / 10), abs=2)
    assert (events[0].kind, events[0].a) == ("begin", ShapeRef(entity=1, shape_index=0))
    assert events[0].normal == pytest.approx(vector(kind, 0, 1))


def test_results_are_typed_and_can_be_given_back() -> None:
    flat, solid = World2(), World3()
    flat.spawn(1, position=(1, 2), rotation=0.5, shapes=[ball(1, density=2)])
    solid.spawn(1, rotation={"axis": (0, 0, 1), "angle": math.pi}, angular_velocity=(1, 2, 3))
    first, second = flat.body(1), solid.body(1)
    assert (type(first.position), type(first.rotation)) == (Vec2, Rot2)
    assert (type(second.angular_velocity), type(second.rotation)) == (Vec3, Rot3)
    assert second.rotation == pytest.approx((0, 0, 1, 0), abs=1e-6)

    flat.spawn(2, **flat.definition(1))
    flat.spawn(3, position=first.position, rotation=first.rotation)
    assert flat.mass(2).mass == pytest.approx(2 * math.pi)
    assert flat.body(3).rotation == flat.body(2).rotation == first.rotation


def test_ids_keep_all_their_bits() -> None:
    world, entities = World2(), [1, 2**53 + 1, 2**64 - 1]
    for entity in entities:
        world.spawn(np.uint64(entity))
    assert [body.entity for body in world.bodies()] == entities
    assert world.poses().entities.tolist() == world.poses(entities).entities.tolist() == entities
    assert (2**53 + 1 in world, 2**53 in world, world.body_count) == (True, False, 3)


def test_a_float_halfway_between_two_is_rounded_as_numpy_rounds_it() -> None:
    world = World2()
    for entity, low in enumerate(np.random.default_rng(1).random(50, np.float32)):
        halfway = (float(low) + float(np.nextafter(low, np.float32(2)))) / 2
        world.spawn(entity, position=(halfway, 0))
        assert world.poses([entity]).positions[0, 0] == np.float32(halfway)


def test_every_geometry_is_where_its_function_says() -> None:
    flat = [
        ball(1, center=(0, 1)),
        box((2, 1), rotation=math.pi / 2),
        capsule((0, 0), (0, 1.5), 0.5),
        shapes.hull(np.array([(-1, 2), (1, 2), (0, 0)])),
        shapes.segment((-1, 2), (1, 2)),
        shapes.chain([(3, 2), (1, 2), (-1, 2), (-3, 2)]),
    ]
    solid = [
        shapes.cylinder(2, 1, sides=8),
        shapes.mesh(np.array([(-1, 2, -1), (0, 2, 2), (2, 2, -1)]), np.array([(0, 1, 2)])),
        shapes.height_field(2, [1, 1, 1, 1], scale=(1, 2, 1)),
        shapes.compound([ball(0.5), box((1, 1, 1), center=(0, 1, 0))]),
    ]
    worlds: list[World2 | World3] = [World2(), World3()]
    for world, forms in zip(worlds, [flat, solid], strict=True):
        for shape in forms:
            world.spawn(1, kind="static", shapes=[shape])
            hit = world.raycast(
                (0.01, 4, 0.02)[: world.dimension], (0.01, 0, 0.02)[: world.dimension]
            )
            assert hit is not None
            assert hit.fraction == pytest.approx(0.5, abs=0.01), shape
            world.remove(1)
    apart = World2().distance(placed(ball(1)), placed(box((1, 1)), position=(5, 0)))
    assert apart.distance == pytest.approx(3)


def test_every_kind_of_joint_is_made_and_a_rod_bears_its_weight() -> None:
    world = drop(World3)
    for name in joints.__all__:
        world.create_joint(1, 1, 2, getattr(joints, name)())
        assert list(world.joint(1)["kind"]) == [name]
        world.remove_joint(1)
    world.create_joint(1, 1, 2, joints.distance(length=2), frame_a={"position": (0, 4.5, 0)})
    world.step(25)
    assert world.joint_state(1).force.y == pytest.approx(10 * world.mass(2).mass, rel=0.01)


@both
def test_a_character_stops_at_a_wall(kind: Kind) -> None:
    world = drop(kind)
    world.spawn(8, kind="static", position=vector(kind, -8, 0), shapes=[box((2,) * kind.dimension)])
    form = capsule(vector(kind, 0, 0.5), vector(kind, 0, 1.5), 0.5)
    world.spawn(9, kind="kinematic", position=vector(kind, -3, 0.1), shapes=[form])
    moved = world.move_character(9, vector(kind, -5, -0.5))
    assert (moved.grounded, moved.ground.entity) == (True, 1)
    assert moved.translation.x == pytest.approx(-2.5, abs=0.03)
    assert {hit.shape.entity for hit in moved.hits} == {1, 8}
    assert not world.character_fits(9, capsule(vector(kind, 0, 1), vector(kind, -2, 1), 0.5))


def test_a_vehicle_stands_on_its_wheels_and_drives_forward() -> None:
    world = drop(World3)
    world.spawn(9, position=(-9, 0.7, -15), shapes=[box((0.8, 0.2, 1.5), density=100)])
    wheels = [Wheel(position=(x, 0, z), radius=0.35) for x in (-1, 1) for z in (-1, 1)]
    world.set_vehicle(9, wheels=wheels, acceleration=3)
    world.step(120)
    contacts = [wheel.contact for wheel in world.vehicle_state(9).wheels]
    assert sum(it.load for it in contacts) == pytest.approx(10 * world.mass(9).mass, rel=0.02)
    world.drive(9, throttle=1)
    world.step(60)
    assert world.vehicle_state(9).speed == pytest.approx(3, rel=0.15)


@both
def test_a_late_command_gives_the_world_that_had_it_in_time(kind: Kind) -> None:
    late, timely = drop(kind), drop(kind)
    timely.schedule(20, {"apply_impulse": {"entity": 2, "impulse": vector(kind, 1, 0)}})
    timely.step(60)
    late.expect_rollback()
    late.set_memory_budget(1 << 20)
    late.step(60)
    assert late.digest != timely.digest
    assert late.digest_at(20) == timely.digest_at(20)

    late.rewind(20)
    late.apply({"apply_impulse": {"entity": 2, "impulse": vector(kind, 1, 0)}})
    late.step(40)
    assert (late.digest, late.history()) == (timely.digest, range(61))
    assert late.at(0).body(2).position == vector(kind, 0, 2)
    late.clear_history()
    with refused("out_of_history", "holds ticks 60 to 60"):
        late.at(0).body(2)


def test_a_scheduled_command_that_is_refused_is_skipped() -> None:
    world = World2()
    world.schedule(0, {"remove": {"entity": 7}})
    world.step()
    (skipped,) = world.skipped()
    assert (skipped.code, skipped.command) == ("unknown_entity", {"remove": {"entity": 7}})


def test_a_world_is_freed_as_soon_as_it_is_dropped_or_closed() -> None:
    gc.collect()
    gc.disable()
    worlds = [World2(history_ticks=0) for _ in range(4096)]
    try:
        with refused("limit", "too many sessions: the limit is 4096"):
            World2()
        worlds.pop()
        worlds[0].close()
        worlds += [World2(), World2()]
    finally:
        worlds.clear()
        gc.enable()
