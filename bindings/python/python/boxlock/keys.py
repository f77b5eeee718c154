"""The types of arguments. Each dictionary has the keys of the script format, under the same names.

At run time these are plain dictionaries, and a world refuses a key that it does not know. A key
that is left out has its default.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, Required, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from ._vectors import Rot2

Id: TypeAlias = int | np.integer[Any]
"""An id or a mask, of 64 bits."""
Vector: TypeAlias = Sequence[float] | NDArray[Any]
Points: TypeAlias = Sequence[Vector] | NDArray[Any]
Indices: TypeAlias = Sequence[int] | NDArray[np.integer[Any]]
Angular: TypeAlias = float | Vector
"""A spin or a torque: a number in 2D, and a vector in 3D."""
BodyKind: TypeAlias = Literal["static", "kinematic", "dynamic"]

Geometry: TypeAlias = Mapping[str, Mapping[str, Any]]
"""It has one key, as in `{"ball": {"radius": 1}}`. The module `shapes` makes each."""
JointKind: TypeAlias = Mapping[str, Mapping[str, Any]]
"""It has one key, as in `{"weld": {}}`. The module `joints` makes each."""
Command: TypeAlias = Mapping[str, Mapping[str, Any]]
"""A method's name and its arguments by keyword, as in `{"remove": {"entity": 7}}`."""


class AxisAngle(TypedDict):
    axis: Vector
    angle: float


class Heading(TypedDict):
    """A turn about +y, by the x and z of a direction."""

    heading: Vector


Rotation: TypeAlias = float | Rot2 | Vector | AxisAngle | Heading
"""In 2D, an angle or a `Rot2`. In 3D, a quaternion's x, y, z and w, or one of the dictionaries."""


class Pose(TypedDict, total=False):
    position: Vector
    rotation: Rotation


class Config(TypedDict, total=False):
    """The settings of a world. Peers need the same ones, but for `history_ticks`."""

    gravity: Vector
    tick_rate: float
    sub_steps: int
    sleep: bool
    continuous: bool
    warm_starting: bool
    hit_speed: float
    restitution_speed: float
    max_speed: float
    contact_hertz: float
    contact_damping_ratio: float
    contact_speed: float
    history_ticks: int
    """How many ticks it can go back. The default is 3,600, and 0 keeps none."""
    simulation_version: int
    """Each version keeps its bits in every later release. The default is the newest."""


# Shapes


class Filter(TypedDict, total=False):
    """Two shapes collide if each one's category is in the other's mask."""

    category_bits: Id
    mask_bits: Id
    group: int
    """Shapes of one positive group always collide, and those of one negative group never do."""


class Material(TypedDict, total=False):
    friction: float
    restitution: float
    rolling_resistance: float
    surface_velocity: float | Vector
    """That of a conveyor belt: a speed along the surface in 2D, and a vector in 3D."""
    material_id: Id
    """A number of your own, which a cast's hit gives back."""


class ShapeOptions(Material, total=False):
    """All of a shape but its geometry. Its own material is number 0."""

    density: float
    extra_materials: Sequence[Material]
    """Materials 1, 2 and so on, for a geometry's `material_indices`."""
    sensor: bool
    filter: Filter
    one_way: Vector | None
    """Makes it a platform that is solid only from the side that this points to."""
    contact_events: bool
    hit_events: bool
    sensor_events: bool


class Shape(ShapeOptions):
    geometry: Geometry


class ShapeChange(Material, total=False):
    density: float
    filter: Filter
    material_index: int
    """Which of the shape's materials changes."""


# Bodies


class Locks(TypedDict, total=False):
    """The axes that a body cannot move along or turn about."""

    linear_x: bool
    linear_y: bool
    linear_z: bool
    angular_x: bool
    angular_y: bool
    angular_z: bool


class MassOptions(TypedDict, total=False):
    center: Vector
    inertia: float | Points
    """A number in 2D, and three rows in 3D. The default is zero: then nothing turns the body."""


class Mass(MassOptions):
    mass: float


class BodyChange(TypedDict, total=False):
    """The settings of a body that can change later."""

    kind: BodyKind
    bullet: bool
    """Whether it is also kept from passing through bodies that move."""
    gravity_scale: float
    linear_damping: float
    angular_damping: float
    can_sleep: bool
    sleep_speed: float
    awake: bool
    enabled: bool
    fields: bool
    """Whether radial fields act on it."""
    locks: Locks


class Body(BodyChange, Pose, total=False):
    shapes: Sequence[Shape]
    """A shape's index is its place here."""
    linear_velocity: Vector
    angular_velocity: Angular
    fast_rotation: bool
    """Lifts the limit on its spin, for a wheel."""
    mass: Mass | None
    """Stands in for the mass of its shapes."""


class Velocity(TypedDict, total=False):
    linear: Vector
    angular: Angular


# Forces


class Wind(TypedDict, total=False):
    drag: float
    lift: float
    max_speed: float | None


class Explosion(TypedDict, total=False):
    center: Required[Vector]
    impulse: Required[float]
    """For each metre, or square metre, of a shape that faces it."""
    radius: Required[float]
    falloff: float
    """How far beyond the radius it fades out."""
    mask_bits: Id


class Field(TypedDict):
    """A pull toward a point that fades to nothing at a radius."""

    center: Vector
    strength: float
    """The acceleration next to the centre. A negative one pushes away."""
    radius: float


# Joints


class Limit(TypedDict):
    lower: float
    upper: float


class Spring(TypedDict, total=False):
    hertz: Required[float]
    damping_ratio: float


class ForceMotor(TypedDict, total=False):
    speed: float
    max_force: Required[float]


class TorqueMotor(TypedDict, total=False):
    speed: float
    max_torque: Required[float]


class SpinMotor(TypedDict, total=False):
    velocity: Vector
    max_torque: Required[float]


class Steering(TypedDict, total=False):
    spring: Required[Spring]
    max_torque: Required[float]
    target_angle: float
    limit: Limit | None


class DistanceJoint(TypedDict, total=False):
    length: float
    limit: Limit | None
    spring: Spring | None
    spring_force: Limit | None
    motor: ForceMotor | None


class RevoluteJoint(TypedDict, total=False):
    limit: Limit | None
    spring: Spring | None
    target_angle: float
    motor: TorqueMotor | None


class PrismaticJoint(TypedDict, total=False):
    limit: Limit | None
    spring: Spring | None
    target_translation: float
    motor: ForceMotor | None


class WeldJoint(TypedDict, total=False):
    linear_spring: Spring | None
    angular_spring: Spring | None


class WheelJoint(TypedDict, total=False):
    limit: Limit | None
    spring: Spring | None
    """The default is 1 Hz with a damping ratio of 0.7."""
    motor: TorqueMotor | None
    steering: Steering | None


class MotorJoint(WeldJoint, total=False):
    linear_velocity: Vector
    max_force: float
    angular_velocity: Angular
    max_torque: float
    max_spring_force: float
    max_spring_torque: float


class SphericalJoint(TypedDict, total=False):
    cone_limit: float | None
    """The widest angle between the frames' z axes."""
    twist_limit: Limit | None
    spring: Spring | None
    target_rotation: Rotation
    motor: SpinMotor | None


class ParallelJoint(TypedDict, total=False):
    spring: Spring
    max_torque: float


class JointOptions(TypedDict, total=False):
    frame_a: Pose
    """Where it holds the first body, in that body's frame."""
    frame_b: Pose
    collide_connected: bool
    constraint_hertz: float
    constraint_damping_ratio: float
    force_threshold: float
    """The load from which it reports a `joint_threshold` event."""
    torque_threshold: float


class JointChange(JointOptions, total=False):
    kind: JointKind


class Joint(JointOptions):
    entity_a: Id
    entity_b: Id
    kind: JointKind


# Queries


class QueryFilter(TypedDict, total=False):
    """A key that is left out is zero or false, so an empty filter matches nothing."""

    category_bits: Id
    mask_bits: Id
    include_sensors: bool


class Scope(TypedDict, total=False):
    """What a query or a character meets."""

    filter: QueryFilter | None
    """The default is every layer without sensors, or for a character what its shape meets."""
    exclude: Iterable[Id]


class Sweep(Scope, total=False):
    max_fraction: float
    """How much of the way to look along."""


class Placed(Pose):
    """A convex form at a pose in the world. `shapes.placed` makes one."""

    geometry: Geometry


class DrawOptions(TypedDict, total=False):
    outlines: bool
    joints: bool
    surfaces: bool
    bounds: bool
    contacts: bool
    mark_size: float
    entities: Iterable[Id]
    region: Points
    """Two opposite corners of a box."""
    local: bool
    """Gives each point in the frame of its body."""


class Frame(TypedDict, total=False):
    """A frame of the screen."""

    alpha: float
    """The share of a tick that has passed since the last step, from 0 to 1."""
    seconds: float
    """The time since the last frame."""
    half_life: float
    """The seconds in which what is left of a rollback's correction halves."""
    max_correction: float
    """A correction of more than this many metres is shown at once."""


# Characters and vehicles


class CharacterMove(Scope, total=False):
    up: Vector
    max_slope: float
    snap: float
    """How far it is pulled down to stay on ground that falls away."""
    step_height: float
    """The highest ledge that it walks onto."""
    keep_speed: bool
    """Whether it goes as far along a slope as it would on the flat."""
    mass: float | None
    """With one, it pushes, weighs on and is shoved by dynamic bodies. Without, it is immovable."""
    strength: float | None
    carry: bool
    """Whether it moves and turns with what it stands on."""
    drop_through: bool
    """Whether it ignores one-way platforms in this move."""


class Wheel(TypedDict, total=False):
    position: Required[Vector]
    """Where its centre is at the top of its travel, in the chassis's frame."""
    radius: Required[float]
    width: float
    travel: float
    suspension: Spring
    steering: float
    """How far full lock turns it."""
    drive: float
    brake: float
    handbrake: bool
    friction: float
    stiffness: float


class Vehicle(TypedDict, total=False):
    """Cast wheels under a 3D body. Strengths are for each kilogram of the chassis."""

    wheels: Required[Sequence[Wheel]]
    forward: Vector
    up: Vector
    acceleration: float
    power: float
    top_speed: float
    reverse_speed: float
    braking: float
    coasting: float
    drag: float
    downforce: float
    steering_speed: float
    anti_roll: float
    roll_center: float
    air_damping: float
    anti_lock: bool
    traction_control: bool
    stability_control: bool
    filter: Filter | None


class Controls(TypedDict, total=False):
    throttle: float
    """From -1, which is full reverse, to 1."""
    steering: float
    """From -1, which is full lock to the left, to 1."""
    brake: float
    handbrake: bool
