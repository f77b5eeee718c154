"""Rigs against the command line, and ragdolls against their rigs."""

import json
import pickle

import numpy as np
import pytest

from boxlock import BallJoint, Bone, Rig, Skeleton, World2, World3
from common import REPOSITORY, Kind, both, command_line, refused, vector

ARM = Rig([Bone(length=3), Bone(parent=0, offset=(3, 0, 0), length=2, lower=0, upper=0.4)], "arm")


def test_a_rig_is_posed_with_the_command_lines_bits() -> None:
    path, values = REPOSITORY / "examples/figure3.rig", [-0.25, 0.1, 0, 0.2, 1 / 3]
    rig = Rig.from_text(path.read_bytes(), strict=True)
    output = command_line("rig", "pose", path, "--json", "--values=" + ",".join(map(str, values)))
    pose, bones = rig.pose(values), json.loads(output)["bones"]
    assert pose.bases.tolist() == [list(it["base"].values()) for it in bones]
    assert pose.tips.tolist() == [list(it["tip"].values()) for it in bones]
    assert Rig(rig.bones, rig.name).to_text() == path.read_text()


def test_a_rig_is_built_written_and_pickled() -> None:
    assert ARM.to_text() == (REPOSITORY / "examples/arm.rig").read_text()
    assert ARM == pickle.loads(pickle.dumps(ARM)) == Rig.from_text(ARM.to_text() + "\r\n")
    assert ARM.pose([0, 0.25]).rotations[1].tolist() == [[0, -1, 0], [1, 0, 0], [0, 0, 1]]


def test_a_faulty_rig_or_pose_is_refused() -> None:
    with refused("syntax", "line 3: the file has a final newline"):
        Rig.from_text(ARM.to_text() + "\n", strict=True)
    with refused("invalid", "bone 1"):
        Rig([Bone(length=1), Bone(length=1)]).check()
    with refused("invalid", "two words"):
        Rig(ARM.bones, "two words")
    with refused("syntax", "bones[0].axis: is (0, 1), must be three numbers"):
        Rig([Bone(length=1, axis=(0, 1))])
    with refused("invalid", "NaN"):
        ARM.pose([np.nan])


@both
def test_a_mounted_ragdoll_is_driven_to_its_values_and_let_go(kind: Kind) -> None:
    world = kind(gravity=vector(kind, 0, 0))
    arm = Skeleton(world, ARM, first_id=100, radius=0.1)
    world.spawn(1, kind="static")
    arm.spawn_ragdoll([0, 0.25], position=vector(kind, 0, 5))
    arm.mount(1, position=vector(kind, 0, 5))
    assert world.body(101).position == vector(kind, 3, 5)
    for _ in range(120):
        arm.drive_motors([0.1, 0.3], max_torque=500, seconds=0.2)
        world.step()
    assert arm.values() == pytest.approx([0.1, 0.3], abs=0.01)
    arm.drive_springs([-0.1, 0.1], hertz=10, damping_ratio=1)
    world.step(240)
    assert arm.values() == pytest.approx([-0.1, 0.1], abs=0.01)
    arm.go_limp(friction=2)
    hinge = world.joint(101)["kind"]["revolute"]
    assert (hinge.get("spring"), hinge["motor"]["max_torque"]) == (None, 2)
    arm.remove()
    assert world.body_count == 1


def test_hit_boxes_follow_a_pose_and_become_a_ragdoll() -> None:
    world = World2()
    arm = Skeleton(world, ARM, first_id=100, radius=0.1)
    world.spawn(101)
    with refused("duplicate_entity", "entity 101"):
        arm.spawn_hit_boxes()
    assert world.body_count == 1
    world.remove(101)

    arm.spawn_hit_boxes()
    arm.teleport([0, 0.25])
    assert [arm.bone_of(it.entity) for it in world.overlap_point((3, 1.5))] == [1]
    arm.follow([0, 0.25], position=(0.1, 0))
    world.step()
    assert world.body(101).position == pytest.approx((3.1, 0))
    arm.release()
    assert (world.body(101).kind, list(world.joints())) == ("dynamic", [101])


def test_a_ball_joint_takes_in_the_bones_of_no_length() -> None:
    spacer = Bone(parent=0, offset=(1, 0, 0), length=0)
    rig = Rig([Bone(length=1), spacer, Bone(parent=1, length=1, axis=(0, 1, 0))])
    shoulder = BallJoint(bone=2, cone=0.2, lower_twist=-0.1, upper_twist=0.1, toward=(1, 0, 0))
    world = World3()
    skeleton = Skeleton(world, rig, first_id=10, radius=0.1, ball_joints=[shoulder])
    skeleton.spawn_ragdoll()
    assert skeleton.entities == [10, 12]
    assert world.joint(12)["kind"]["spherical"]["cone_limit"] == pytest.approx(0.4 * np.pi)
    with refused("invalid", "exists only in 3D"):
        Skeleton(World2(), ARM, first_id=10, radius=0.1, ball_joints=[shoulder])
