"""What this build is made of, and whether its engines keep their laws."""

import json
from os import PathLike
from pathlib import Path

from . import _native
from ._script import read, read_all
from .results import Identity, Verdict


def identity() -> Identity:
    """The engines' sources, and the newest simulation version."""
    return read(Identity, json.loads(_native.identity()))


def check_parity(record: str | PathLike[str] | None = None) -> list[Verdict]:
    """Measures the engines in this very process, and gives a verdict on each of their laws.

    They are held to this release's record, or to the file of an earlier `boxlock parity`.
    """
    recorded = None if record is None else Path(record).read_bytes()
    return read_all(Verdict, json.loads(_native.parity(recorded)))
