"""A rig as bodies of a world: a ragdoll, or hit boxes that follow a pose."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _check, _native
from ._rig import Rig, joint_values
from ._world import World
from .keys import Id, Pose, Spring, Vector


@dataclass(frozen=True, kw_only=True)
class BallJoint:
    """A shoulder or a hip in 3D, in place of the hinges at a bone's base. Limits are in turns."""

    bone: int
    cone: float
    lower_twist: float
    upper_twist: float
    toward: Vector | None = None
    """The middle of the cone in the parent's frame, if not that of the hinges' limits."""


def _fields(index: int, given: BallJoint) -> "_native._Ball":
    name = f"ball_joints[{index}]"
    it = _check.instance(name, given, BallJoint)
    bone = _check.whole(f"{name}.bone", it.bone, most=2**31)
    toward = None if it.toward is None else _check.point(f"{name}.toward", it.toward)
    return bone, it.cone, it.lower_twist, it.upper_twist, toward


class Skeleton:
    """A capsule for each bone of a rig. Bone `i` is entity `first_id + i`, and so is its joint.

    It gives the world ordinary commands, all or none, and holds no state, so it rolls back with
    the world. Joint values are in turns, and a placement is the frame in which the rig is posed.
    """

    def __init__(
        self,
        world: World[Any, Any, Any],
        rig: Rig,
        *,
        first_id: Id,
        radius: float,
        self_collision: bool = False,
        ball_joints: Iterable[BallJoint] = (),
    ) -> None:
        self._native = _native.Skeleton(
            _check.instance("world", world, World).dimension,
            world._handle,
            _check.instance("rig", rig, Rig)._native,
            _check.whole("first_id", first_id),
            radius,
            self_collision,
            [_fields(*joint) for joint in enumerate(ball_joints)],
        )

    def _obey(self, order: str, arguments: object, values: ArrayLike = ()) -> None:
        self._native.obey(_native.encode({order: arguments}), joint_values(values))

    @property
    def entities(self) -> list[int]:
        """Those of the bones, but for the ones within ball joints, which have no body."""
        return self._native.entities()

    def bone_of(self, entity: Id) -> int | None:
        """The index of the bone that an entity is, such as one that a ray has hit."""
        return self._native.bone_of(_check.whole("entity", entity))

    def values(self) -> NDArray[np.float64]:
        """Each bone's joint value, measured from where the bodies are."""
        return np.array(self._native.values())

    def spawn_ragdoll(self, values: ArrayLike = (), **placement: Unpack[Pose]) -> None:
        """Creates dynamic bodies in a pose, and a joint for each but the root."""
        self._obey("spawn_ragdoll", placement, values)

    def spawn_hit_boxes(self, values: ArrayLike = (), **placement: Unpack[Pose]) -> None:
        """Creates kinematic bodies in a pose."""
        self._obey("spawn_hit_boxes", placement, values)

    def follow(self, values: ArrayLike = (), **placement: Unpack[Pose]) -> None:
        """Moves hit boxes to a pose during the next step, pushing what they meet."""
        self._obey("follow", placement, values)

    def teleport(self, values: ArrayLike = (), **placement: Unpack[Pose]) -> None:
        """Puts the bodies in a pose at once, and keeps their velocities."""
        self._obey("teleport", placement, values)

    def release(self) -> None:
        """Turns hit boxes into a ragdoll, which goes on moving as they were."""
        self._obey("release", {})

    def mount(self, entity: Id, **placement: Unpack[Pose]) -> None:
        """Joins the root to another body. The placement is in that body's frame."""
        self._obey("mount", [_check.whole("entity", entity), placement])

    def remove(self) -> None:
        """Removes every bone's body, and with them the joints."""
        self._obey("remove", {})

    def go_limp(self, *, friction: float = 0.0) -> None:
        """Turns off every drive. `friction` is the torque that resists turning."""
        self._obey("limp", {"friction": friction})

    def drive_springs(self, values: ArrayLike, **spring: Unpack[Spring]) -> None:
        """Pulls each joint to its value by a spring, which gives way in proportion to a load."""
        self._obey("spring", spring, values)

    def drive_motors(self, values: ArrayLike, *, max_torque: float, seconds: float) -> None:
        """Runs each joint's motor to arrive in this time. Call it before every step."""
        self._obey("motor", {"max_torque": max_torque, "seconds": seconds}, values)
