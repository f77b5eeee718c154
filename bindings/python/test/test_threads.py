"""Threads, signals, forks and calls within calls."""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import pytest

from boxlock import Batch, World2
from common import drop, refused

FOR_EVER = 2**64 - 1


def test_other_threads_run_during_a_step_and_can_end_it() -> None:
    world = drop(World2, history_ticks=0)
    with ThreadPoolExecutor() as pool:
        stepping = pool.submit(world.step, FOR_EVER)
        while world.tick == 0:
            pass
        world.close()
        with refused("closed", "the world has been closed"):
            stepping.result()


def test_ctrl_c_ends_a_long_step_with_the_worlds_at_one_tick() -> None:
    batch = Batch([drop(World2, history_ticks=0) for _ in range(3)])

    def interrupt() -> None:
        while batch.worlds[0].tick == 0:
            pass
        signal.raise_signal(signal.SIGINT)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        batch.step(FOR_EVER)
    signal.signal(signal.SIGINT, previous)
    assert len({world.digest for world in batch.worlds}) == 1


def test_batches_that_share_worlds_take_turns() -> None:
    worlds, alone = [drop(World2) for _ in range(4)], drop(World2)
    steps: list[Callable[[], None]] = [Batch(worlds).step, Batch(reversed(worlds)).step]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda step: step(), steps * 100))
    alone.step(200)
    assert {world.digest for world in worlds} == {alone.digest}


def test_an_argument_can_use_the_world_that_it_is_given_to() -> None:
    world = drop(World2)

    def dynamic() -> Iterator[int]:
        yield from (body.entity for body in world.bodies() if body.kind == "dynamic")

    world.apply_all({"configure": {"entity": it, "bullet": True}} for it in dynamic())
    assert world.poses(dynamic()).entities.tolist() == [2, 3, 4]
    assert world.raycast((0, 9), (0, -9), exclude=dynamic()).entity == 1


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_after_a_fork_a_batch_and_a_world_with_workers_go_on() -> None:
    batch, threaded = Batch([drop(World2), drop(World2)]), World2(workers=2)
    batch.step()
    if (child := os.fork()) == 0:
        status = 1
        try:
            batch.step()
            threaded.spawn(1)
            threaded.step()
            status = batch.worlds[1].tick + threaded.tick - 3
            del threaded
        finally:
            os._exit(status)
    assert os.waitpid(child, 0)[1] == 0
