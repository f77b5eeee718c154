"""The methods that take and give numpy arrays, for one world and for a batch alike."""

from collections.abc import Iterable
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _check, _native
from .keys import Id, Scope
from .results import Hits, Poses, States

Shape = tuple[int, ...]


class ArrayReader:
    """An array has a row for each entity or ray. In a batch, the world is an axis before that."""

    _group: _native.Group
    _axes: Shape
    # The shapes of a row.
    _vector: Shape
    _rotation: Shape
    _angular: Shape

    def __init__(self, group: _native.Group, dimension: int, axes: Shape) -> None:
        self._group = group
        self._axes = axes
        self._vector = (dimension,)
        self._rotation = (2,) if dimension == 2 else (4,)
        self._angular = () if dimension == 2 else (3,)

    def _rows(self, entities: Iterable[Id]) -> tuple[NDArray[np.uint64], Shape]:
        ids = _check.ids(entities)
        rows = (*self._axes, len(ids))
        _check.size("entities", rows + self._vector)
        return ids, rows

    def poses(self, entities: Iterable[Id] | None = None) -> Poses:
        """Where some bodies are, in the order given, or all of the (first) world's, sorted."""
        ids, rows = self._rows(self._group.entities() if entities is None else entities)
        positions, rotations = self._group.poses(ids)
        return Poses(
            entities=ids,
            positions=positions.reshape(rows + self._vector),
            rotations=rotations.reshape(rows + self._rotation),
        )

    def states(self, entities: Iterable[Id] | None = None) -> States:
        """The same, with how they move."""
        ids, rows = self._rows(self._group.entities() if entities is None else entities)
        positions, rotations, linear, angular, awake = self._group.states(ids)
        return States(
            entities=ids,
            positions=positions.reshape(rows + self._vector),
            rotations=rotations.reshape(rows + self._rotation),
            linear_velocities=linear.reshape(rows + self._vector),
            angular_velocities=angular.reshape(rows + self._angular),
            awake=awake.reshape(rows),
        )

    def raycasts(self, origins: ArrayLike, ends: ArrayLike, **scope: Unpack[Scope]) -> Hits:
        """The first shape on each of many rays. One origin or one end can serve all of them."""
        origins, ends = _check.numbers("origins", origins), _check.numbers("ends", ends)
        counts = (it.shape[-2] for it in (origins, ends) if it.ndim > 1 and it.shape[-2] != 1)
        rows = (*self._axes, next(counts, 1))
        hit, entities, shapes, points, normals, fractions, materials = self._group.raycasts(
            rows[-1],
            _check.floats("origins", origins, rows, self._vector),
            _check.floats("ends", ends, rows, self._vector),
            _native.encode(scope),
        )
        return Hits(
            hit=hit.reshape(rows),
            entities=entities.reshape(rows),
            shape_indices=shapes.reshape(rows),
            points=points.reshape(rows + self._vector),
            normals=normals.reshape(rows + self._vector),
            fractions=fractions.reshape(rows),
            material_ids=materials.reshape(rows),
        )


class ArrayWriter(ArrayReader):
    """Each method does what the command for one body would do for each row, or else nothing."""

    def step(self, ticks: int = 1) -> None:
        """Advances, without the interpreter lock. After a seek it replays what was recorded.

        Forces act in the first of the ticks, and `events` gives those of the last.
        """
        self._group.step(_check.whole("ticks", ticks))

    def apply_forces(self, entities: Iterable[Id], forces: ArrayLike) -> None:
        """Pushes each body at its centre of mass during the next tick."""
        ids, rows = self._rows(entities)
        self._group.apply_forces(ids, _check.floats("forces", forces, rows, self._vector))

    def apply_torques(self, entities: Iterable[Id], torques: ArrayLike) -> None:
        """Turns each body during the next tick."""
        ids, rows = self._rows(entities)
        self._group.apply_torques(ids, _check.floats("torques", torques, rows, self._angular))

    def apply_impulses(self, entities: Iterable[Id], impulses: ArrayLike) -> None:
        """Strikes each body at its centre of mass."""
        ids, rows = self._rows(entities)
        self._group.apply_impulses(ids, _check.floats("impulses", impulses, rows, self._vector))

    def set_velocities(
        self,
        entities: Iterable[Id],
        *,
        linear: ArrayLike | None = None,
        angular: ArrayLike | None = None,
    ) -> None:
        """Sets either velocity of each body, or both."""
        ids, rows = self._rows(entities)
        self._group.set_velocities(
            ids,
            _optional("linear", linear, rows, self._vector),
            _optional("angular", angular, rows, self._angular),
        )

    def set_poses(
        self,
        entities: Iterable[Id],
        *,
        positions: ArrayLike | None = None,
        rotations: ArrayLike | None = None,
    ) -> None:
        """Teleports each body. A rotation is a row as `poses` gives it."""
        ids, rows = self._rows(entities)
        self._group.set_poses(
            ids,
            _optional("positions", positions, rows, self._vector),
            _optional("rotations", rotations, rows, self._rotation),
        )


def _optional(
    name: str, value: ArrayLike | None, rows: Shape, row: Shape
) -> NDArray[np.float32] | None:
    return None if value is None else _check.floats(name, value, rows, row)
