"""All that reads a world and changes nothing."""

from collections.abc import Iterable, Mapping
from typing import Any, Generic, TypeVar, Unpack, cast

from . import _check, _native, keys, results
from ._script import read, read_all, send
from ._vectors import A, R, Rot3, V, Vec3
from .keys import Id, Placed, Scope, Vector

T = TypeVar("T")


def _if_hit(kind: type[T], answer: dict[str, Any]) -> T | None:
    return read(kind, answer) if answer["hit"] else None


def _by_id(key: str, definitions: list[dict[str, Any]]) -> dict[int, Any]:
    return {definition.pop(key): definition for definition in definitions}


class Queries(Generic[V, R, A]):
    """A world to read, now or as `at` gives it. Queries see every command, and need no step."""

    _handle: _native.Handle
    _past: int | None

    def __init__(self, handle: _native.Handle, past: int | None = None) -> None:
        self._handle = handle
        self._past = past

    def _ask(self, operation: str, /, **arguments: object) -> dict[str, Any]:
        line: Mapping[str, object] = {operation: arguments}
        if self._past is not None:
            line = {"at": {"tick": self._past, "query": line}}
        return send(self._handle, line)

    def body(self, entity: Id) -> results.BodyState[V, R, A]:
        """Where a body is and how it moves."""
        return self.bodies([_check.whole("entity", entity)])[0]

    def bodies(self, entities: Iterable[Id] | None = None) -> list[results.BodyState[V, R, A]]:
        """The same for some bodies or for all, sorted by entity."""
        return read_all(results.BodyState, self._ask("state", entities=entities)["bodies"])

    def moved(self) -> list[results.BodyState[V, R, A]]:
        """The bodies that the last step moved."""
        return read_all(results.BodyState, self._ask("moved")["bodies"])

    def events(self) -> list[results.Event[V]]:
        """The events of the last tick, sorted by pair. Every begin gets exactly one end."""
        return read_all(results.Event, self._ask("events")["events"])

    def contacts(self) -> list[results.Pair]:
        """The pairs of solid shapes that have begun to touch and not ended."""
        return read_all(results.Pair, self._ask("contacts")["contacts"])

    def sensor_overlaps(self) -> list[results.Pair]:
        """The same for sensors, which are side `a`."""
        return read_all(results.Pair, self._ask("sensor_overlaps")["sensor_overlaps"])

    def contact_points(self, entity: Id) -> list[results.ContactPoint[V]]:
        """The points at which a body touches others."""
        answer = self._ask("contact_points", entity=entity)
        return read_all(results.ContactPoint, answer["contact_points"])

    def definition(self, entity: Id) -> keys.Body:
        """The keywords that would spawn the body as it is now."""
        return cast(keys.Body, self._ask("definition", entity=entity)["definition"])

    def shape_indices(self, entity: Id) -> list[int]:
        """The index of each shape of the body's definition. Removals leave gaps."""
        return list(self._ask("definition", entity=entity)["shape_indices"])

    def mass(self, entity: Id) -> results.MassState[V]:
        """The mass that a body is simulated with. It is zero unless the body is dynamic."""
        return read(results.MassState, self._ask("mass", entity=entity))

    def character(self, entity: Id) -> results.CharacterState[V]:
        """What a character's last move came to."""
        return read(results.CharacterState, self._ask("character", entity=entity))

    def character_fits(self, entity: Id, shape: keys.Shape, **scope: Unpack[Scope]) -> bool:
        """Whether a character has room for another form where it is, as when it stands up."""
        geometry = _check.geometry(shape)
        return bool(self._ask("character_fits", entity=entity, geometry=geometry, **scope)["fits"])

    def vehicle(self: "Queries[Vec3, Rot3, Vec3]", entity: Id) -> keys.Vehicle:
        """A vehicle's definition."""
        return cast(keys.Vehicle, self._ask("vehicle", entity=entity)["definition"])

    def vehicles(self: "Queries[Vec3, Rot3, Vec3]") -> dict[int, keys.Vehicle]:
        """Every vehicle, by its chassis."""
        return _by_id("entity", self._ask("vehicles")["vehicles"])

    def vehicle_state(self: "Queries[Vec3, Rot3, Vec3]", entity: Id) -> results.VehicleState:
        """A vehicle's controls and speed, and each wheel's pose, contact and slip."""
        return read(results.VehicleState, self._ask("vehicle_state", entity=entity))

    def joint(self, joint: Id) -> keys.Joint:
        """A joint's definition."""
        return cast(keys.Joint, self._ask("joint", joint=joint)["definition"])

    def joints(self) -> dict[int, keys.Joint]:
        """Every joint, by its id."""
        return _by_id("joint", self._ask("joints")["joints"])

    def joint_state(self, joint: Id) -> results.JointState[V, A]:
        """How a joint stands, and what it bore in the last step."""
        return read(results.JointState, self._ask("joint_state", joint=joint))

    def fields(self) -> dict[int, keys.Field]:
        """Every radial field, by its id."""
        return _by_id("field", self._ask("fields")["fields"])

    def settings(self) -> keys.Config:
        """The settings, with the gravity that holds now."""
        return cast(keys.Config, self._ask("settings")["config"])

    def draw(self, **options: Unpack[keys.DrawOptions]) -> results.Drawing[V]:
        """Lines and triangles of what really collides."""
        return read(results.Drawing, self._ask("draw", **options))

    def raycast(self, origin: Vector, end: Vector, **scope: Unpack[Scope]) -> results.Hit[V] | None:
        """The first shape on a ray. One that starts inside a shape hits it at fraction 0."""
        return _if_hit(results.Hit, self._ask("raycast", origin=origin, end=end, **scope))

    def raycast_all(
        self, origin: Vector, end: Vector, **scope: Unpack[Scope]
    ) -> list[results.Hit[V]]:
        """Every shape on a ray, nearest first."""
        answer = self._ask("raycast_all", origin=origin, end=end, **scope)
        return read_all(results.Hit, answer["hits"])

    def sweep(
        self, start: Vector, end: Vector, radius: float, **options: Unpack[keys.Sweep]
    ) -> results.Hit[V] | None:
        """The first shape in the way of a moving ball."""
        answer = self._ask("sweep", start=start, end=end, radius=radius, **options)
        return _if_hit(results.Hit, answer)

    def sweep_all(
        self, start: Vector, end: Vector, radius: float, **options: Unpack[keys.Sweep]
    ) -> list[results.Hit[V]]:
        """Every shape in the way of a moving ball, nearest first."""
        answer = self._ask("sweep_all", start=start, end=end, radius=radius, **options)
        return read_all(results.Hit, answer["hits"])

    def cast_shape(
        self, shape: Placed, translation: Vector, **scope: Unpack[Scope]
    ) -> results.Hit[V] | None:
        """The first shape in the way of a moving convex form."""
        answer = self._ask("cast_shape", shape=shape, translation=translation, **scope)
        return _if_hit(results.Hit, answer)

    def cast_shape_all(
        self, shape: Placed, translation: Vector, **scope: Unpack[Scope]
    ) -> list[results.Hit[V]]:
        """Every shape in the way of a moving convex form, nearest first."""
        answer = self._ask("cast_shape_all", shape=shape, translation=translation, **scope)
        return read_all(results.Hit, answer["hits"])

    def overlap_aabb(
        self, min: Vector, max: Vector, **scope: Unpack[Scope]
    ) -> list[results.ShapeRef]:
        """The shapes that reach into a box along the axes, sorted."""
        answer = self._ask("overlap_aabb", min=min, max=max, **scope)
        return read_all(results.ShapeRef, answer["hits"])

    def overlap_point(self, point: Vector, **scope: Unpack[Scope]) -> list[results.ShapeRef]:
        """The shapes that hold a point, sorted."""
        return read_all(results.ShapeRef, self._ask("overlap_point", point=point, **scope)["hits"])

    def overlap_shape(self, shape: Placed, **scope: Unpack[Scope]) -> list[results.ShapeRef]:
        """The shapes that overlap a convex form, sorted."""
        return read_all(results.ShapeRef, self._ask("overlap_shape", shape=shape, **scope)["hits"])

    def overlap_capsule(
        self, start: Vector, end: Vector, radius: float, **scope: Unpack[Scope]
    ) -> list[results.CapsuleHit]:
        """The shapes that overlap a capsule, nearest to its start first."""
        answer = self._ask("overlap_capsule", start=start, end=end, radius=radius, **scope)
        return read_all(results.CapsuleHit, answer["hits"])

    def overlap(self, a: Placed, b: Placed) -> bool:
        """Whether two forms overlap. This does not look at the world."""
        return bool(self._ask("overlap", a=a, b=b)["overlap"])

    def cast(self, moving: Placed, translation: Vector, fixed: Placed) -> results.Impact[V] | None:
        """Where one form meets another as it moves. This does not look at the world."""
        answer = self._ask("cast", moving=moving, translation=translation, fixed=fixed)
        return _if_hit(results.Impact, answer)

    def distance(self, a: Placed, b: Placed) -> results.Separation[V]:
        """How far apart two forms are. This does not look at the world."""
        return read(results.Separation, self._ask("distance", a=a, b=b))
