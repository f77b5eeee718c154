"""The README's code and the example."""

import re
import subprocess
import sys
from pathlib import Path

from common import REPOSITORY, command_line

HERE = Path(__file__).parent


def run(*arguments: object, folder: Path = HERE) -> str:
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True, check=True).stdout


def test_the_readme_prints_what_its_comments_say(tmp_path: Path) -> None:
    readme = (REPOSITORY / "bindings/python/README.md").read_text(encoding="utf-8")
    code = "\n".join(re.findall(r"```python\n(.*?)```", readme, re.DOTALL))
    # Beside the tests, where the type checker finds it.
    (HERE / "readme.py").write_text(code)
    expected = re.findall(r"print\(.*\)  # (.*)", code)
    assert expected
    assert run(HERE / "readme.py", folder=tmp_path).splitlines() == expected


def test_the_example_holes_the_ball_as_it_planned(tmp_path: Path) -> None:
    *shots, holed, exact = run("plan.py", tmp_path / "hole.jsonl").splitlines()
    assert (holed, exact) == ("in the cup: True", "as planned, bit for bit: True")
    assert f'"tick":{150 * len(shots)},' in command_line(
        "verify", tmp_path / "hole.jsonl", "--json"
    )
