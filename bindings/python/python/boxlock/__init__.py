"""Deterministic 2D and 3D physics with exact rollback, over the real Box2D and Box3D.

Start at `World2` or `World3`. The modules `shapes` and `joints` make what a world is given, and
`keys` and `results` have the types of what goes in and comes out.
"""

from . import joints, keys, results, shapes
from ._batch import Batch
from ._error import BoxlockError
from ._identity import check_parity, identity
from ._native import VERSION as _VERSION
from ._queries import Queries
from ._replay import Replay, Replay2, Replay3, verify
from ._rig import Bone, Rig
from ._runner import Runner
from ._skeleton import BallJoint, Skeleton
from ._snapshot import Snapshot
from ._vectors import Rot2, Rot3, Vec2, Vec3
from ._world import World, World2, World3

__version__ = _VERSION

__all__ = [
    "BallJoint",
    "Batch",
    "Bone",
    "BoxlockError",
    "Queries",
    "Replay",
    "Replay2",
    "Replay3",
    "Rig",
    "Rot2",
    "Rot3",
    "Runner",
    "Skeleton",
    "Snapshot",
    "Vec2",
    "Vec3",
    "World",
    "World2",
    "World3",
    "check_parity",
    "identity",
    "joints",
    "keys",
    "results",
    "shapes",
    "verify",
]

# Tracebacks and pickles name these by their public paths, so the private modules can move.
for _name in __all__:
    if callable(globals()[_name]):
        globals()[_name].__module__ = __name__
