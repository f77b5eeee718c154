"""The types of results. Later releases may add fields, so none is a tuple to unpack.

`V` is `Vec2` or `Vec3`, `R` is `Rot2` or `Rot3`, and `A` is `float` or `Vec3`. Points and normals
are in the world.
"""

from dataclasses import dataclass
from typing import Generic, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._vectors import A, R, Rot3, V, Vec3
from .keys import BodyKind, Command

# Bodies and joints


@dataclass(frozen=True, kw_only=True)
class BodyPose(Generic[V, R]):
    entity: int
    position: V
    rotation: R


@dataclass(frozen=True, kw_only=True)
class BodyState(BodyPose[V, R], Generic[V, R, A]):
    """Where a body is and how it moves: the state that a digest covers."""

    kind: BodyKind
    linear_velocity: V
    angular_velocity: A
    awake: bool
    """False for a sleeping, static or disabled body."""


@dataclass(frozen=True, kw_only=True)
class MassState(Generic[V]):
    mass: float
    center: V
    """In the body's frame."""
    inertia: float | list[list[float]]


@dataclass(frozen=True, kw_only=True)
class JointState(Generic[V, A]):
    force: V
    """On the second body."""
    torque: A
    angle: float
    """A revolute joint's angle, a spherical one's twist or a 3D wheel's steering."""
    translation: float
    """A prismatic joint's travel or a distance joint's length."""


# Events and contacts


@dataclass(frozen=True, kw_only=True)
class ShapeRef:
    """One shape of one body."""

    entity: int
    shape_index: int
    part: int = 0
    """In a contact, the segment of a chain or the child of a compound."""


@dataclass(frozen=True, kw_only=True)
class Pair:
    a: ShapeRef
    """The sensor if there is one, and otherwise the lower side."""
    b: ShapeRef


EventKind: TypeAlias = Literal[
    "begin", "hit", "end", "sensor_begin", "sensor_end", "joint_threshold"
]


@dataclass(frozen=True, kw_only=True)
class Event(Pair, Generic[V]):
    """Something that a step reported. A field that its kind does not have is `None`."""

    tick: int
    kind: EventKind
    point: V | None = None
    normal: V | None = None
    """From `a` toward `b`."""
    penetration: float | None = None
    speed: float | None = None
    joint: int | None = None


@dataclass(frozen=True, kw_only=True)
class ContactPoint(Pair, Generic[V]):
    """Side `a` is the body that was asked about."""

    point: V
    normal: V
    penetration: float
    """Negative for a gap."""
    impulse: float
    """Along the normal over one step. Times the tick rate, it is a force."""


@dataclass(frozen=True, kw_only=True)
class Skipped:
    """A scheduled command that was refused when it fell due."""

    tick: int
    command: Command
    code: str
    message: str


# Queries


@dataclass(frozen=True, kw_only=True)
class Impact(Generic[V]):
    point: V
    normal: V
    """Out of what was hit, or zero if the cast began inside it."""
    fraction: float
    """How far along the whole way, from 0 to 1."""


@dataclass(frozen=True, kw_only=True)
class Hit(Impact[V]):
    entity: int
    shape_index: int
    material_id: int = 0


@dataclass(frozen=True, kw_only=True)
class CapsuleHit:
    entity: int
    shape_index: int
    distance: float
    """From the capsule's start to the nearest point of the shape."""


@dataclass(frozen=True, kw_only=True)
class Separation(Generic[V]):
    distance: float
    """It is 0 if the forms overlap."""
    point_a: V
    point_b: V
    normal: V


# Characters and vehicles


@dataclass(frozen=True, kw_only=True)
class CharacterHit(Generic[V]):
    shape: ShapeRef
    point: V
    normal: V
    """Toward the character, so a ceiling's points down."""


@dataclass(frozen=True, kw_only=True)
class CharacterState(Generic[V]):
    translation: V
    """How far it really went."""
    grounded: bool
    ground: ShapeRef | None
    ground_normal: V
    ground_velocity: V
    velocity: V
    crushed: bool
    """Whether no free place is left for it."""
    hits: list[CharacterHit[V]]


@dataclass(frozen=True, kw_only=True)
class WheelContact:
    entity: int
    shape_index: int
    material_id: int
    point: Vec3
    normal: Vec3
    force: Vec3
    load: float
    """The part of the force that is along the normal."""
    forward_slip: float
    side_slip: float
    skidding: bool


@dataclass(frozen=True, kw_only=True)
class WheelState:
    position: Vec3
    rotation: Rot3
    extension: float
    """How far it hangs below the top of its travel."""
    steering_angle: float
    spin: float
    contact: WheelContact | None


@dataclass(frozen=True, kw_only=True)
class ControlState:
    throttle: float
    steering: float
    brake: float
    handbrake: bool


@dataclass(frozen=True, kw_only=True)
class VehicleState:
    controls: ControlState
    steering: float
    """How far the steering has followed its control."""
    speed: float
    grounded: bool
    wheels: list[WheelState]


# Drawing


@dataclass(frozen=True, kw_only=True)
class Primitive(Generic[V]):
    """A line of two points or a triangle of three."""

    entity: int
    style: str
    """What it is part of, such as `static`, `awake`, `asleep`, `sensor` or `joint`."""
    points: list[V]


@dataclass(frozen=True, kw_only=True)
class Drawing(Generic[V]):
    lines: list[Primitive[V]]
    triangles: list[Primitive[V]]


@dataclass(frozen=True, kw_only=True)
class Smoothed(Generic[V, R]):
    """The bodies that are new or drawn elsewhere than in the last frame, and those gone."""

    changed: list[BodyPose[V, R]]
    removed: list[int]


# Arrays


@dataclass(frozen=True, kw_only=True, eq=False)
class Poses:
    """A row for each entity. From a batch, all but `entities` have the world as a first axis."""

    entities: NDArray[np.uint64]
    positions: NDArray[np.float32]
    rotations: NDArray[np.float32]
    """A row is a cosine and a sine in 2D, and a quaternion's x, y, z and w in 3D."""


@dataclass(frozen=True, kw_only=True, eq=False)
class States(Poses):
    linear_velocities: NDArray[np.float32]
    angular_velocities: NDArray[np.float32]
    awake: NDArray[np.bool_]


@dataclass(frozen=True, kw_only=True, eq=False)
class Hits:
    """A row for each ray. A miss has a fraction of 1, and zero in every other array."""

    hit: NDArray[np.bool_]
    entities: NDArray[np.uint64]
    shape_indices: NDArray[np.uint32]
    points: NDArray[np.float32]
    normals: NDArray[np.float32]
    fractions: NDArray[np.float32]
    material_ids: NDArray[np.uint64]


@dataclass(frozen=True, kw_only=True, eq=False)
class RigPose:
    """A row for each bone."""

    bases: NDArray[np.float64]
    tips: NDArray[np.float64]
    rotations: NDArray[np.float64]
    """Matrices whose columns are the bones' axes."""


# Files and the build


@dataclass(frozen=True, kw_only=True)
class Verified:
    """Where a replay file ends."""

    tick: int
    digest: str


@dataclass(frozen=True, kw_only=True)
class Engine:
    name: str
    commit: str
    digest: str
    """The SHA-256 of its sources."""


@dataclass(frozen=True, kw_only=True)
class Identity:
    simulation_version: int
    """The newest that the build has."""
    simd: str
    engines: list[Engine]


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """Whether one law of one engine is as it was recorded."""

    name: str
    dimension: int
    holds: bool
    statement: str
    recorded: dict[str, bool | float | str] | None
    measured: dict[str, bool | float | str] | None
