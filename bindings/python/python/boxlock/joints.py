"""One function for each kind of joint. Giving a limit, a spring or a motor turns it on:
`revolute(limit={"lower": -1, "upper": 1})`.
"""

from typing import Unpack

from . import keys

__all__ = [
    "distance",
    "filter",
    "motor",
    "parallel",
    "prismatic",
    "revolute",
    "spherical",
    "weld",
    "wheel",
]


def distance(**options: Unpack[keys.DistanceJoint]) -> keys.JointKind:
    """Keeps two points at a length, as a rod, a rope or a spring does."""
    return {"distance": options}


def revolute(**options: Unpack[keys.RevoluteJoint]) -> keys.JointKind:
    """A hinge. In 3D it turns about the frames' z."""
    return {"revolute": options}


def prismatic(**options: Unpack[keys.PrismaticJoint]) -> keys.JointKind:
    """A slider along the frames' x."""
    return {"prismatic": options}


def weld(**options: Unpack[keys.WeldJoint]) -> keys.JointKind:
    """Holds two bodies together."""
    return {"weld": options}


def wheel(**options: Unpack[keys.WheelJoint]) -> keys.JointKind:
    """A wheel on a suspension. In 3D it can be steered."""
    return {"wheel": options}


def motor(**options: Unpack[keys.MotorJoint]) -> keys.JointKind:
    """Drives one body's velocity or pose against the other's."""
    return {"motor": options}


def filter() -> keys.JointKind:
    """Only stops the two bodies from colliding."""
    return {"filter": {}}


def spherical(**options: Unpack[keys.SphericalJoint]) -> keys.JointKind:
    """A ball joint, in 3D."""
    return {"spherical": options}


def parallel(**options: Unpack[keys.ParallelJoint]) -> keys.JointKind:
    """Keeps the frames' z axes parallel by a spring, in 3D."""
    return {"parallel": options}
