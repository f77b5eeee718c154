"""For mypy alone, which in strict mode also fails where an error that is ignored does not occur."""

from typing import assert_type

from boxlock import Batch, Rot2, Vec2, Vec3, World2, World3, joints
from boxlock.shapes import ball


def results(flat: World2, solid: World3) -> None:
    assert_type(flat.body(1).rotation, Rot2)
    assert_type(flat.body(1).angular_velocity, float)
    assert_type(solid.at(0).body(1).angular_velocity, Vec3)
    assert_type(flat.events()[0].point, Vec2 | None)
    assert_type(solid.move_character(1, (0, 0, 1)).hits[0].normal, Vec3)
    assert_type(Batch([solid]).worlds[0], World3)
    assert_type(World2.from_snapshot(flat.snapshot()), World2)


def mistakes(flat: World2) -> None:
    flat.spawn(1, postion=(0, 0))  # type: ignore[call-arg]
    flat.spawn(1, kind="fixed")  # type: ignore[arg-type]
    flat.spawn(1, shapes=[ball(1, friction="low")])  # type: ignore[arg-type]
    flat.drive(1, throttle=1)  # type: ignore[misc]
    flat.explode(center=(0, 0), radius=1)  # type: ignore[call-arg]
    joints.revolute(limit={"lower": 0})  # type: ignore[arg-type]
    print(flat.body(1).position.z)  # type: ignore[attr-defined]
    print(flat.raycast((0, 0), (1, 1)).entity)  # type: ignore[union-attr]
