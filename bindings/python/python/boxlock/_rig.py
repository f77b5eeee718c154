"""Trees of bones, posed in 64 bits with the same result on every machine."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from numpy.typing import ArrayLike

from . import _check, _native
from ._vectors import Vec3
from .keys import Vector
from .results import RigPose


@dataclass(frozen=True, kw_only=True)
class Bone:
    """A bone along its own x, on a hinge at its base. Limits are in turns: 0.25 is square."""

    length: float
    parent: int | None = None
    """The index of an earlier bone, or `None` for the root."""
    offset: Vector = (0.0, 0.0, 0.0)
    """From the parent's base to this one's, in the parent's frame."""
    axis: Vector = (0.0, 0.0, 1.0)
    lower: float = -0.5
    upper: float = 0.5


def joint_values(values: ArrayLike) -> list[float]:
    array = _check.numbers("values", values)
    if array.ndim != 1:
        raise _check.wrong("values", values, "a flat list of numbers")
    return [float(value) for value in array]


def _fields(index: int, given: Bone) -> "_native._Bone":
    name = f"bones[{index}]"
    bone = _check.instance(name, given, Bone)
    return (
        None if bone.parent is None else _check.whole(f"{name}.parent", bone.parent, most=2**31),
        _check.point(f"{name}.offset", bone.offset),
        bone.length,
        _check.point(f"{name}.axis", bone.axis),
        bone.lower,
        bone.upper,
    )


class Rig:
    """A named list of bones. It never changes, and pickles as its text."""

    def __init__(self, bones: Iterable[Bone], name: str = "rig") -> None:
        self._native = _native.Rig(name, [_fields(*bone) for bone in enumerate(bones)])

    @classmethod
    def from_text(cls, text: str | bytes, *, strict: bool = False) -> Self:
        """Reads a rig file as an editor saves it or, if strict, only as `to_text` spells it."""
        data = text.encode() if isinstance(text, str) else text
        rig = cls.__new__(cls)
        rig._native = _native.Rig.read(_check.instance("text", data, bytes), strict)
        return rig

    def to_text(self) -> str:
        """The one spelling of this rig's file."""
        return self._native.write()

    @property
    def name(self) -> str:
        return self._native.name

    @property
    def bones(self) -> list[Bone]:
        return [
            Bone(parent=parent, offset=Vec3(*at), length=size, axis=Vec3(*axis), lower=a, upper=b)
            for parent, at, size, axis, a, b in self._native.bones()
        ]

    def check(self) -> None:
        """Raises the first reason why it cannot be posed, such as a second root."""
        self._native.check()

    def pose(self, values: ArrayLike = ()) -> RigPose:
        """Where every bone lies, given joint values in turns. One that is missing is 0."""
        vectors = self._native.pose(joint_values(values)).reshape(-1, 5, 3)
        return RigPose(
            bases=vectors[:, 0], tips=vectors[:, 1], rotations=vectors[:, 2:].swapaxes(1, 2)
        )

    def __eq__(self, other: object) -> bool:
        return self.to_text() == other.to_text() if isinstance(other, Rig) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.to_text())

    def __reduce__(self) -> tuple[object, ...]:
        return self.from_text, (self.to_text(),)

    def __repr__(self) -> str:
        return f"<Rig {self.name}, bones: {len(self.bones)}>"
