"""Vectors and rotations as results have them. Each is a tuple, and can be given back as it is."""

from typing import NamedTuple, TypeVar


class Vec2(NamedTuple):
    x: float
    y: float


class Vec3(NamedTuple):
    x: float
    y: float
    z: float


class Rot2(NamedTuple):
    """An angle as its cosine and sine. `math.atan2(it.sin, it.cos)` gives the radians."""

    cos: float
    sin: float


class Rot3(NamedTuple):
    """A quaternion of length 1."""

    x: float
    y: float
    z: float
    w: float


# What differs between the dimensions: a vector, a rotation, and a spin or a torque.
V = TypeVar("V", bound=Vec2 | Vec3)
R = TypeVar("R", bound=Rot2 | Rot3)
A = TypeVar("A", bound=float | Vec3)
