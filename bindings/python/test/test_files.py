"""Snapshots, pickles and replay files, to and from the command line; and the parity check."""

import copy
import json
import pickle
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pytest

import boxlock
from boxlock import Batch, Replay2, Replay3, Snapshot, World2, World3, verify
from common import DATA, Kind, answers, both, command_line, drop, refused, vector


@both
def test_a_world_goes_on_from_the_command_lines_snapshot_and_back(
    kind: Kind, tmp_path: Path
) -> None:
    def after_90(file: Path) -> object:
        lines = [{"boxlock": 1, "dimension": kind.dimension}, {"step": {"ticks": 90}}]
        return answers(lines, "--load", file)[1]["digest"]

    theirs, ours = tmp_path / "theirs", tmp_path / "ours"
    command_line("run", DATA / f"scripts/every-operation-{kind.dimension}d.jsonl", "--save", theirs)
    snapshot = Snapshot.from_bytes(theirs.read_bytes())
    world = kind.from_snapshot(snapshot, workers=2)
    assert world.snapshot().to_bytes() == theirs.read_bytes()
    world.step(30)
    world.remove(2)
    world.rewind(snapshot.tick + 10)
    world.step(80)
    assert world.digest == after_90(theirs)

    ours.write_bytes(world.snapshot().to_bytes())
    world.step(90)
    assert world.digest == after_90(ours)


def digest_later(snapshot: Snapshot) -> str:
    world = World3.from_snapshot(snapshot)
    world.step(30)
    return world.digest


def test_a_snapshot_and_an_error_cross_to_another_process() -> None:
    world = drop(World3)
    world.step(40)
    world.apply_force(2, (50, 0, 0))
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        there = pool.submit(digest_later, world.snapshot()).result()
        with refused("other_dimension", "snapshot: is of a 2D world, must be 3D"):
            pool.submit(digest_later, World2().snapshot()).result()
    world.step(30)
    assert there == world.digest


class Game(World2):
    def __init__(self, score: int) -> None:
        super().__init__(tick_rate=30)
        self.score = score


def test_a_copy_of_a_world_or_a_batch_goes_its_own_way() -> None:
    world = Game(score=5)
    world.spawn(1, linear_velocity=(1, 0))
    twins = [copy.copy(world), copy.deepcopy(world), pickle.loads(pickle.dumps(world))]
    twins += pickle.loads(pickle.dumps(Batch([world]))).worlds
    Batch(twins).step(10)
    assert world.tick == 0
    world.step(10)
    assert {(type(it), it.score, it.digest) for it in twins} == {(Game, 5, world.digest)}


@both
def test_bytes_can_have_a_base_and_a_limit(kind: Kind) -> None:
    world = drop(kind)
    base = world.snapshot()
    world.step(5)
    whole, part = world.snapshot().to_bytes(), world.snapshot().to_bytes(base=base)
    assert len(part) < len(whole)
    assert Snapshot.from_bytes(memoryview(part), base=base).to_bytes() == whole
    scene = kind.from_snapshot(Snapshot.from_bytes(whole, scene_only=True))
    assert scene.bodies() == world.bodies()
    with refused("wrong_base", "was not given that base"):
        Snapshot.from_bytes(part)
    with refused("limit", "the limit is 10"):
        Snapshot.from_bytes(whole, max_bytes=10)
    for length in range(0, len(whole), 7):
        with pytest.raises(boxlock.BoxlockError):
            Snapshot.from_bytes(whole[:length])


@both
def test_a_recording_with_a_rollback_verifies_plays_and_seeks(kind: Kind, tmp_path: Path) -> None:
    world, file, last = drop(kind), tmp_path / "all.jsonl", tmp_path / "last.jsonl"
    world.record(file, states=True)
    world.step(40)
    world.rewind(20)
    world.apply_forces([2, 3], vector(kind, 30, 0))
    world.step(40)
    world.stop_recording()
    assert json.loads(command_line("verify", file, "--json")) == {
        "tick": 60,
        "digest": world.digest,
    }

    replay = Replay2(file) if kind is World2 else Replay3(file)
    while replay.advance():
        assert replay.digest == world.digest_at(replay.tick)
    replay.seek(59)
    assert (replay.advance(), replay.advance()) == (True, False)
    assert replay.poses().positions.tolist() == world.poses().positions.tolist()

    assert world.write_last(0.5, last) == range(30, 61)
    for encoding in ("utf-8-sig", "utf-16"):
        file.write_text(last.read_text(), encoding)
        assert (verify(file).tick, verify(file).digest) == (60, world.digest)


def test_a_wrong_file_is_refused_with_its_cause(tmp_path: Path) -> None:
    world, file = drop(World2), tmp_path / "file"
    with pytest.raises(FileNotFoundError):
        world.record(tmp_path / "no/folder")
    with world:
        world.record(file)
        with refused("invalid", "a recording is already under way"):
            world.record(file)
        world.step(3)
        digest, snapshot = world.digest, world.snapshot()
    with refused("other_dimension", "dimension: is 2"):
        Replay3(file)
    file.write_text(file.read_text().replace(digest, "0" * 16))
    with refused("diverged", "diverged at tick 3"):
        verify(file)
    file.write_bytes(snapshot.to_bytes())
    with refused("syntax", "this is a portable snapshot"):
        verify(file)
    with refused("invalid", "this is a script, not a replay file"):
        Replay2(DATA / "scripts/every-operation-2d.jsonl")


def test_the_laws_hold_and_a_changed_record_does_not(tmp_path: Path) -> None:
    record = json.loads((DATA / "../../src/parity/record.json").read_text())
    verdicts = boxlock.check_parity()
    assert [(it.name, it.holds) for it in verdicts] == [(it["name"], True) for it in record["laws"]]
    assert [it.commit for it in boxlock.identity().engines] == [record["box2d"], record["box3d"]]

    record["laws"][0]["values"] = {"other": 1}
    (tmp_path / "record").write_text(json.dumps(record))
    (broken,) = [it for it in boxlock.check_parity(tmp_path / "record") if not it.holds]
    assert (broken.recorded, broken.measured) == ({"other": 1}, verdicts[0].measured)
