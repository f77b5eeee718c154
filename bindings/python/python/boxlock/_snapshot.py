"""Saved moments, in memory and as bytes."""

import sys
from typing import Self

from . import _check, _native


class Snapshot:
    """One moment of a world, with its pending forces, events and schedule. A world makes one.

    It never changes, restores any number of times, and pickles. It shares with other snapshots all
    that is at rest.
    """

    def __init__(self, native: _native.Snapshot) -> None:
        if not isinstance(native, _native.Snapshot):
            raise TypeError("a Snapshot comes from `world.snapshot` or `Snapshot.from_bytes`")
        self._native = native

    @classmethod
    def from_bytes(
        cls,
        data: bytes | bytearray | memoryview,
        *,
        base: "Snapshot | None" = None,
        max_bytes: int | None = None,
        scene_only: bool = False,
    ) -> Self:
        """Reads a portable snapshot of either dimension. Unlike a pickle, any bytes are safe.

        `max_bytes` refuses one that unpacks to more. `scene_only` reads the definitions, poses and
        velocities alone, so the world is close to the saved one but not the same.
        """
        if not isinstance(data, bytes | bytearray | memoryview):
            raise _check.wrong("data", data, "bytes")
        if max_bytes is not None:
            max_bytes = _check.whole("max_bytes", max_bytes, most=sys.maxsize)
        return cls(_native.Snapshot.read(bytes(data), _base(base), max_bytes, scene_only))

    def to_bytes(self, *, base: "Snapshot | None" = None) -> bytes:
        """A portable snapshot, which gives the same world on any machine and in any language.

        With a `base` that the reader has too, the bytes hold only what differs from that.
        """
        return self._native.write(_base(base))

    @property
    def dimension(self) -> int:
        return self._native.dimension

    @property
    def tick(self) -> int:
        return self._native.tick

    def __reduce__(self) -> tuple[object, ...]:
        return self.from_bytes, (self.to_bytes(),)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        return f"<Snapshot of a {self.dimension}D world at tick {self.tick}>"


def _base(base: Snapshot | None) -> _native.Snapshot | None:
    return None if base is None else _check.instance("base", base, Snapshot)._native
