"""What a world and a replay share: the present to read, and a past to move in."""

from typing import ClassVar, Self, Unpack

from . import _check, _native
from ._arrays import ArrayReader
from ._error import BoxlockError
from ._queries import Queries
from ._script import read
from ._snapshot import Snapshot
from ._vectors import A, R, V
from .keys import Frame, Id
from .results import Smoothed


class History(Queries[V, R, A], ArrayReader):
    dimension: ClassVar[int]

    def _hold(self, handle: _native.Handle) -> None:
        Queries.__init__(self, handle)
        group = _native.Group(self.dimension, [handle], None)
        ArrayReader.__init__(self, group, self.dimension, ())

    @property
    def tick(self) -> int:
        """The number of steps completed."""
        return self._handle.tick()

    @property
    def digest(self) -> str:
        """A checksum of the tick and of every body's state, as 16 hexadecimal digits.

        The same commands give the same one on every machine, and in Rust, C and the command line.
        """
        return self._handle.digest()

    @property
    def body_count(self) -> int:
        return self._handle.body_count()

    def __contains__(self, entity: Id) -> bool:
        """Whether a body has this id."""
        return self._handle.contains(_check.whole("entity", entity))

    def history(self) -> range:
        """The ticks that can be reached. The setting `history_ticks` says how far back they go."""
        answer = self._ask("history")
        return range(answer["first"], answer["last"] + 1)

    def digest_at(self, tick: int) -> str:
        """The digest that a tick of the history had."""
        return self._handle.digest_at(_check.whole("tick", tick))

    def at(self, tick: int) -> Queries[V, R, A]:
        """Answers queries as of a tick of the history, and leaves the present as it is."""
        return Queries(self._handle, _check.whole("tick", tick))

    def seek(self, tick: int) -> None:
        """Moves back or forward, and keeps the recorded future until the first new command."""
        self._ask("seek", tick=tick)

    def snapshot(self) -> Snapshot:
        """Saves this very moment, at a cost that follows what is awake and what has changed."""
        return Snapshot(self._handle.snapshot())

    def smooth(self, **frame: Unpack[Frame]) -> Smoothed[V, R]:
        """Says where to draw bodies in a frame: between two ticks, with rollbacks hidden."""
        return read(Smoothed, self._ask("smooth", **frame))

    def close(self) -> None:
        """Frees it at once, and ends any recording. Its snapshots stay usable."""
        self._handle.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        try:
            return f"<{type(self).__name__} at tick {self.tick}, bodies: {self.body_count}>"
        except BoxlockError:
            return f"<{type(self).__name__}, closed>"
