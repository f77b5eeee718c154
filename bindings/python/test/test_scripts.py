"""A `Runner` and each method answer as the command line does, and no name is missing."""

import dataclasses
import inspect
import json
from pathlib import Path
from typing import Any, get_type_hints, is_typeddict

import pytest

import boxlock
from boxlock import Runner, Snapshot, World, joints, keys, shapes
from common import DATA, REPOSITORY, Kind, answers, both, command_line

SCRIPTS = sorted([*DATA.glob("scripts/*.jsonl"), *REPOSITORY.glob("examples/*.jsonl")])
SCHEMA = json.loads((REPOSITORY / "docs/script.schema.json").read_text())["$defs"]
RENAMED = {"batch": "apply_all", "state": "bodies", "circle_sweep": "sweep", "save": "snapshot"}


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.name)
def test_a_runner_answers_as_the_command_line_does(path: Path) -> None:
    runner = Runner()
    found = [runner.answer(line) for line in path.read_text().splitlines(keepends=True)]
    assert list(filter(None, found)) == command_line("run", path, "--keep-going").splitlines()


def test_a_runner_counts_lines_and_refuses_headers_as_the_command_line_does() -> None:
    lines = ["# note", "nonsense", '{"boxlock":1,"dimension":4}', '{"boxlock":1,"dimension":3}']
    lines += ['{"remove":{"entity":1}}']
    expected = command_line("run", "-", "--keep-going", given="\n".join(lines)).splitlines()
    assert list(map(Runner().answer, lines)) == ["", *expected]


def plain(value: Any) -> Any:
    """A result as a script spells it, which leaves out the fields that have their defaults."""
    if dataclasses.is_dataclass(value):
        given = [it for it in dataclasses.fields(value) if getattr(value, it.name) != it.default]
        return {it.name: plain(getattr(value, it.name)) for it in given}
    if isinstance(value, dict):
        return {key: plain(it) for key, it in value.items()}
    if isinstance(value, list):
        return [plain(it) for it in value]
    return value._asdict() if hasattr(value, "_asdict") else value


def call(world: Any, line: dict[str, Any], saved: dict[str, Snapshot]) -> Any:
    """Carries out a line by its method, and gives the result in the form of its answer."""
    ((name, given),) = line.items()
    given = {
        key: int(it, 0) if key == "entity" and isinstance(it, str) else it
        for key, it in given.items()
    }
    match name:
        case "at":
            return call(world.at(given["tick"]), given["query"], saved)
        case "step":
            return [it for _ in range(given["ticks"]) for it in world.step() or world.events()]
        case "save":
            return saved.update({given["name"]: world.snapshot()})
        case "restore":
            return world.restore(saved[given["name"]])
        case "discard":
            return None
        case "history":
            return {"first": world.history()[0], "last": world.history()[-1]}
        case "definition":
            indices = world.shape_indices(**given)
            return {"definition": world.definition(**given), "shape_indices": indices}
        case "character_fits":
            return world.character_fits(shape={"geometry": given.pop("geometry")}, **given)
        case "joints" | "fields" | "vehicles":
            key = "entity" if name == "vehicles" else name[:-1]
            return [{key: number, **it} for number, it in getattr(world, name)().items()]
    return getattr(world, RENAMED.get(name, name))(**given)


@both
def test_every_operation_gives_the_command_lines_answer_through_its_method(kind: Kind) -> None:
    script = (DATA / f"scripts/every-operation-{kind.dimension}d.jsonl").read_text()
    header, *lines = [json.loads(line) for line in script.splitlines() if line.startswith("{")]
    world = kind(**header["config"])
    saved: dict[str, Snapshot] = {}
    for line, answer in zip(lines, answers([header, *lines])[1:], strict=True):
        found = plain(call(world, line, saved))
        tick, digest = answer.pop("tick"), answer.pop("digest", world.digest)
        if answer.pop("at", None) is None:
            assert (world.tick, world.digest) == (tick, digest), line
        if answer.pop("hit", True) is False:
            answer = {}
        assert found == (answer if len(answer) > 1 else next(iter(answer.values()), None)), line


def test_every_operation_geometry_and_joint_of_the_script_format_has_its_function() -> None:
    def missing(group: str, owner: object) -> set[str]:
        return {it for it in SCHEMA[group]["properties"] if not hasattr(owner, RENAMED.get(it, it))}

    assert missing("Command", World) == missing("Query", World) == set()
    assert missing("Control", World) == {"discard"}
    assert missing("Geometry", shapes) == {"circle", "sphere"}
    assert missing("JointKind", joints) == set()


def keywords(function: Any) -> set[str]:
    names = set(inspect.signature(function).parameters)
    rest = inspect.getfullargspec(function).varkw
    return names | set(get_type_hints(get_type_hints(function)[rest].__args__[0]) if rest else ())


def properties(schema: dict[str, Any]) -> set[str]:
    named = schema.get("$ref", "").removeprefix("#/$defs/")
    return set(SCHEMA.get(named, schema).get("properties", ()))


def test_every_key_of_the_script_format_is_in_the_types() -> None:
    owners = {"Command": World, "Query": World, "Geometry": shapes, "JointKind": joints}
    missing = {
        (name, key)
        for group, owner in owners.items()
        for name, schema in SCHEMA[group]["properties"].items()
        if hasattr(owner, name)
        for key in properties(schema) - keywords(getattr(owner, name))
    }
    assert missing == {("character_fits", "geometry")}

    typed = [set(get_type_hints(it)) for it in vars(keys).values() if is_typeddict(it)]
    arguments = {
        it.get("$ref", "").removeprefix("#/$defs/")
        for group in (*owners, "Control")
        for it in SCHEMA[group]["properties"].values()
    }
    unnamed = {
        name for name, it in SCHEMA.items() if "properties" in it and properties(it) not in typed
    }
    assert unnamed - arguments == {*owners, "Header", "Control", "BodyState"}


def test_the_version_is_the_crates() -> None:
    assert command_line("--version").split()[1] == boxlock.__version__
