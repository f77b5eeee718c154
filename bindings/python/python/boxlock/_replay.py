"""Playing and checking replay files."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from os import PathLike
from pathlib import Path

from . import _native
from ._history import History
from ._vectors import A, R, Rot2, Rot3, V, Vec2, Vec3
from .results import Verified


def _text(path: str | PathLike[str]) -> str:
    data = Path(path).read_bytes()
    encoding = "utf-16" if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig"
    # The reader can say what a file is instead, such as a snapshot.
    return data.decode(encoding, errors="replace")


class Replay(History[V, R, A]):
    """A replay file, played a tick at a time. It is read like a world, and can seek."""

    def __init__(self, path: str | PathLike[str]) -> None:
        """Opens a file at its first tick."""
        if not hasattr(self, "dimension"):
            raise TypeError("a Replay has no dimension: make a Replay2 or a Replay3")
        self._hold(_native.Handle.from_replay(self.dimension, _text(path)))

    def advance(self) -> bool:
        """Plays the next tick, or gives false at the end. A digest that differs is `diverged`."""
        return self._handle.advance()


class Replay2(Replay[Vec2, Rot2, float]):
    """The replay of a world in the plane."""

    dimension = 2


class Replay3(Replay[Vec3, Rot3, Vec3]):
    """The replay of a world in space."""

    dimension = 3


def verify(path: str | PathLike[str]) -> Verified:
    """Plays a replay file of either dimension. The first tick that differs is `diverged`."""
    tick, digest = _native.verify(_text(path))
    return Verified(tick=tick, digest=digest)
