"""A world: its commands, with the means to take them back and to record them."""

import sys
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Self, Unpack

from . import _check, _native, keys
from ._arrays import ArrayReader, ArrayWriter
from ._commands import Commands
from ._queries import Queries
from ._script import decode, read_all, send
from ._snapshot import Snapshot
from ._vectors import A, R, Rot2, Rot3, V, Vec2, Vec3
from .results import Skipped


class World(Commands[V, R, A], ArrayWriter):
    """A physics world that gives the same bits for the same commands on every machine, and can
    return to any recent tick. Make a `World2` or a `World3`.

    Commands act at once, and one that is refused changes nothing. Units are metres, seconds,
    kilograms and radians, and y is up. Any thread may use a world, and calls on it take turns.
    """

    def __init__(self, *, workers: int = 1, **config: Unpack[keys.Config]) -> None:
        """An empty world at tick 0. `workers` counts solver threads, and changes no result."""
        if not hasattr(self, "dimension"):
            raise TypeError("a World has no dimension: make a World2 or a World3")
        handle = _native.Handle(_check.threads("workers", workers))
        send(handle, {"boxlock": 1, "dimension": self.dimension, "config": config})
        self._hold(handle)

    @classmethod
    def from_snapshot(
        cls, snapshot: Snapshot, *, history_ticks: int | None = None, workers: int = 1
    ) -> Self:
        """A world at a saved moment, with its settings. Its history begins there."""
        handle = _native.Handle.from_snapshot(
            cls.dimension,
            _check.instance("snapshot", snapshot, Snapshot)._native,
            None if history_ticks is None else _check.whole("history_ticks", history_ticks),
            _check.threads("workers", workers),
        )
        world = cls.__new__(cls)
        world._hold(handle)
        return world

    def __reduce__(self) -> tuple[object, ...]:
        """A pickle or a copy is the present moment, without the history, and has one worker."""
        of_subclass = {k: v for k, v in vars(self).items() if k not in _OWN_ATTRIBUTES}
        return self.from_snapshot, (self.snapshot(),), of_subclass

    def apply(self, command: keys.Command) -> None:
        """Carries out a command that is held as data, such as one that came over the network."""
        if not isinstance(command, Mapping) or next(iter(command), None) not in _COMMANDS:
            raise _check.wrong("command", command, 'a command such as {"remove": {"entity": 7}}')
        send(self._handle, command)

    def apply_all(self, commands: Iterable[keys.Command]) -> None:
        """Carries out all of the commands or, if one is refused, none. It costs a snapshot."""
        self._ask("batch", commands=commands)

    def start(self) -> None:
        """Ends the setup, so that later commands can be rolled back. Else the first step does."""
        self._ask("start")

    def rewind(self, tick: int) -> None:
        """Returns to the state just after a step, and forgets all that came later."""
        self._ask("rewind", tick=tick)

    def restore(self, snapshot: Snapshot) -> None:
        """Returns to a moment of any world with these settings, and forgets all that came later."""
        self._handle.restore(_check.instance("snapshot", snapshot, Snapshot)._native)

    def schedule(self, tick: int, command: keys.Command) -> None:
        """Carries a command out as the step from a tick begins. One refused then is skipped."""
        self._ask("schedule", tick=tick, command=command)

    def unschedule(self, from_tick: int = 0) -> None:
        """Cancels what is scheduled for a tick or later."""
        self._ask("unschedule", from_tick=from_tick)

    def skipped(self) -> list[Skipped]:
        """The scheduled commands that fell due in the last tick and were refused."""
        return read_all(Skipped, decode(self._handle.skipped()))

    def expect_rollback(self, expected: bool = True) -> None:
        """Keeps a keyframe of every recent tick, so that even the first rollback is cheap."""
        self._handle.expect_rollback(expected)

    def set_memory_budget(self, size: int) -> None:
        """Bounds the bytes of keyframes, to 256 MB by default. Less makes going back slower."""
        self._handle.set_memory_budget(_check.whole("size", size, most=sys.maxsize))

    def clear_history(self) -> None:
        """Forgets every tick before and after this moment."""
        self._handle.clear_history()

    def record(self, path: str | PathLike[str], *, states: bool = False) -> None:
        """Writes a replay file from now on. It holds the ticks that survive every rollback.

        With `states`, each step has every body's state, so that `boxlock diff` can name the body.
        """
        self._handle.record(path, states)

    def stop_recording(self) -> None:
        """Closes the replay file, and raises the error that cut it short, if any has."""
        self._handle.stop_recording()

    def write_last(
        self, seconds: float, path: str | PathLike[str], *, states: bool = False
    ) -> range:
        """Writes the end of the history as a replay file, and gives the ticks that it holds."""
        first, last = self._handle.write_last(seconds, path, states)
        return range(first, last + 1)


class World2(World[Vec2, Rot2, float]):
    """A world in the plane, on Box2D."""

    dimension = 2


class World3(World[Vec3, Rot3, Vec3]):
    """A world in space, on Box3D."""

    dimension = 3


_COMMANDS = frozenset(name for name in vars(Commands) if not name.startswith("_"))
_OWN_ATTRIBUTES = {*Queries.__annotations__, *ArrayReader.__annotations__}
