"""One method for each command, under that command's name, and no other."""

from typing import Unpack

from . import keys
from ._history import History
from ._script import read
from ._vectors import A, R, Rot3, V, Vec3
from .keys import Angular, Id, Vector
from .results import CharacterState


class Commands(History[V, R, A]):
    def spawn(self, entity: Id, **body: Unpack[keys.Body]) -> None:
        """Creates a body under an id of your choice. It is dynamic unless `kind` says otherwise."""
        self._ask("spawn", entity=entity, **body)

    def remove(self, entity: Id) -> None:
        """Removes a body and its joints."""
        self._ask("remove", entity=entity)

    def teleport(self, entity: Id, **pose: Unpack[keys.Pose]) -> None:
        """Gives a body another position, rotation or both, and keeps its velocity."""
        self._ask("teleport", entity=entity, **pose)

    def set_target(self, entity: Id, **pose: Unpack[keys.Pose]) -> None:
        """Has a kinematic body move to a pose in the next step, and stop there."""
        self._ask("set_target", entity=entity, **pose)

    def set_velocity(self, entity: Id, **velocity: Unpack[keys.Velocity]) -> None:
        """Sets the velocity of a body's centre of mass, its spin, or both."""
        self._ask("set_velocity", entity=entity, **velocity)

    def configure(self, entity: Id, **change: Unpack[keys.BodyChange]) -> None:
        """Changes the settings that are given, and leaves the others."""
        self._ask("configure", entity=entity, **change)

    def set_mass(self, entity: Id, mass: float, **options: Unpack[keys.MassOptions]) -> None:
        """Gives a body a mass that stands in for that of its shapes."""
        self._ask("set_mass", entity=entity, mass=mass, **options)

    def reset_mass(self, entity: Id) -> None:
        """Returns a body to the mass of its shapes."""
        self._ask("reset_mass", entity=entity)

    def apply_force(self, entity: Id, force: Vector, point: Vector | None = None) -> None:
        """Pushes a body during the next step, at a point of the world or at its centre of mass."""
        self._ask("apply_force", entity=entity, force=force, point=point)

    def apply_impulse(self, entity: Id, impulse: Vector, point: Vector | None = None) -> None:
        """Strikes a body, at a point of the world or at its centre of mass."""
        self._ask("apply_impulse", entity=entity, impulse=impulse, point=point)

    def apply_torque(self, entity: Id, torque: Angular) -> None:
        """Turns a body during the next step."""
        self._ask("apply_torque", entity=entity, torque=torque)

    def apply_angular_impulse(self, entity: Id, impulse: Angular) -> None:
        """Changes a body's angular momentum at once."""
        self._ask("apply_angular_impulse", entity=entity, impulse=impulse)

    def apply_wind(self, entity: Id, velocity: Vector, **wind: Unpack[keys.Wind]) -> None:
        """Blows on a body during the next step."""
        self._ask("apply_wind", entity=entity, velocity=velocity, **wind)

    def add_shape(self, entity: Id, shape: keys.Shape) -> int:
        """Adds a shape to a body, and gives its index."""
        return int(self._ask("add_shape", entity=entity, shape=shape)["shape_index"])

    def remove_shape(self, entity: Id, shape_index: int) -> None:
        """Removes a shape. The others keep their indices."""
        self._ask("remove_shape", entity=entity, shape_index=shape_index)

    def replace_shape(self, entity: Id, shape_index: int, shape: keys.Shape) -> None:
        """Puts another shape at an index. The old one's contacts end."""
        self._ask("replace_shape", entity=entity, shape_index=shape_index, shape=shape)

    def configure_shape(
        self, entity: Id, shape_index: int, **change: Unpack[keys.ShapeChange]
    ) -> None:
        """Changes a shape's material or filter."""
        self._ask("configure_shape", entity=entity, shape_index=shape_index, **change)

    def create_joint(
        self,
        joint: Id,
        entity_a: Id,
        entity_b: Id,
        kind: keys.JointKind,
        **options: Unpack[keys.JointOptions],
    ) -> None:
        """Creates a joint under an id of your choice. Joints and entities are numbered apart."""
        self._ask(
            "create_joint", joint=joint, entity_a=entity_a, entity_b=entity_b, kind=kind, **options
        )

    def configure_joint(self, joint: Id, **change: Unpack[keys.JointChange]) -> None:
        """Changes the settings that are given. A `kind` replaces all limits, springs and motors."""
        self._ask("configure_joint", joint=joint, **change)

    def remove_joint(self, joint: Id) -> None:
        self._ask("remove_joint", joint=joint)

    def move_character(
        self, entity: Id, translation: Vector, **motion: Unpack[keys.CharacterMove]
    ) -> CharacterState[V]:
        """Walks a kinematic body, which is at once where it ends up. Gravity is yours to add."""
        answer = self._ask("move_character", entity=entity, translation=translation, **motion)
        return read(CharacterState, answer)

    def set_vehicle(
        self: "Commands[Vec3, Rot3, Vec3]", entity: Id, **vehicle: Unpack[keys.Vehicle]
    ) -> None:
        """Puts wheels under a 3D body, or changes those that it has."""
        self._ask("set_vehicle", entity=entity, **vehicle)

    def drive(
        self: "Commands[Vec3, Rot3, Vec3]", entity: Id, **controls: Unpack[keys.Controls]
    ) -> None:
        """Sets a vehicle's controls, which hold until the next call. One left out is released."""
        self._ask("drive", entity=entity, **controls)

    def remove_vehicle(self: "Commands[Vec3, Rot3, Vec3]", entity: Id) -> None:
        """Takes the wheels away, and leaves the chassis."""
        self._ask("remove_vehicle", entity=entity)

    def set_gravity(self, gravity: Vector) -> None:
        """Changes gravity, and wakes every body."""
        self._ask("set_gravity", gravity=gravity)

    def explode(self, **explosion: Unpack[keys.Explosion]) -> None:
        """Strikes the shapes around a point away from it."""
        self._ask("explode", **explosion)

    def set_field(self, field: Id, **definition: Unpack[keys.Field]) -> None:
        """Creates a radial field, or replaces the one with this id."""
        self._ask("set_field", field=field, **definition)

    def remove_field(self, field: Id) -> None:
        self._ask("remove_field", field=field)
