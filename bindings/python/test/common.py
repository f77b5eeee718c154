"""The command line, from which the expected values come, and a small scene."""

import json
import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pytest

from boxlock import BoxlockError, World2, World3
from boxlock.shapes import ball, box

REPOSITORY = Path(os.environ["REPOSITORY"])
DATA = REPOSITORY / "tests/data"

Kind = type[World2 | World3]
both = pytest.mark.parametrize("kind", [World2, World3])


def command_line(*arguments: object, given: str = "") -> str:
    command = [os.environ["BOXLOCK"], *map(str, arguments)]
    done = subprocess.run(command, input=given, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def answers(lines: list[Any], *options: object) -> list[Any]:
    script = "\n".join(map(json.dumps, lines))
    output = command_line("run", "-", *options, given=script)
    assert '"error"' not in output
    return [json.loads(line) for line in output.splitlines()]


def vector(kind: Kind, x: float, y: float) -> tuple[float, ...]:
    return (x, y, 0.0)[: kind.dimension]


def drop(kind: Kind, history_ticks: int = 3600) -> Any:
    """The ground 1 with its top at 0, and the balls 2 and 3 and the box 4 above it."""
    world = kind(history_ticks=history_ticks)
    ground = box((20, 0.5, 20)[: kind.dimension], material_id=77)
    world.spawn(1, kind="static", position=vector(kind, 0, -0.5), shapes=[ground])
    world.spawn(2, position=vector(kind, 0, 2), shapes=[ball(0.5)])
    world.spawn(3, position=vector(kind, 3, 1), shapes=[ball(0.5)])
    world.spawn(4, position=vector(kind, 3.2, 3), shapes=[box((0.5,) * kind.dimension)])
    return world


@contextmanager
def refused(code: str, message: str) -> Iterator[None]:
    with pytest.raises(BoxlockError, match=re.escape(message)) as caught:
        yield
    assert caught.value.code == code
