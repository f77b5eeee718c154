"""Many worlds in one call."""

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from . import _check, _native
from ._arrays import ArrayWriter
from ._error import BoxlockError
from ._world import World

W = TypeVar("W", bound=World[Any, Any, Any])


class Batch(ArrayWriter, Generic[W]):
    """Worlds of one dimension that are stepped, pushed and read together, on several threads.

    It has a world's `step` and array methods. An array has the world as its first axis, and
    `entities` names the same bodies in each. Each world can still be used alone, as to reset it.
    """

    def __init__(self, worlds: Iterable[W], *, parallel: bool = True) -> None:
        """With `parallel` it uses every core, and otherwise one. That changes no result."""
        self._worlds = tuple(worlds)
        if not self._worlds:
            raise BoxlockError("invalid", "worlds: is empty")
        for index, world in enumerate(self._worlds):
            name = f"worlds[{index}]"
            if _check.instance(name, world, World).dimension != self._worlds[0].dimension:
                message = f"{name}: is {world.dimension}D, unlike those before it"
                raise BoxlockError("other_dimension", message)
        dimension = self._worlds[0].dimension
        group = _native.Group(dimension, [world._handle for world in self._worlds], parallel)
        super().__init__(group, dimension, (len(self._worlds),))

    @property
    def worlds(self) -> tuple[W, ...]:
        return self._worlds

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._worlds,)
