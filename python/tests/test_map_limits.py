"""Limits, Ctrl-C and the GIL, on grids and levels."""

import _thread
import signal
import threading
import time

import numpy as np
import pytest

from wayfront import Grid, Level, Stopped


def make_switch_level():
    """Each combination of the 24 switches is a state, and an audit must visit all of them."""
    switches, gates = "abcdefghijklmnopqrstuvwx", "ABCDEFHIJKLMNOPQRTUVWXYZ"
    tiles = {"S": {"start": True}, "G": {"goal": True}, ".": {}}
    for switch, gate in zip(switches, gates, strict=True):
        tiles |= {switch: {"toggles": [switch]}, gate: {"only_if": {switch: 1}}}
    rows = ["S" + "." * 17 + "G.....", switches, "." * 24, gates]
    return Level(rows, {"budgets": dict.fromkeys(switches, 0), "tiles": tiles})


def generate_queries():
    rng = np.random.default_rng(1)
    walls = rng.random((200, 200)) < 0.3
    walls[0, 0] = False
    endpoints = (0, 0), (199, 199)
    for grid in (Grid(walls=walls), Grid(walls=walls, costs=rng.random(walls.shape))):
        yield lambda grid=grid, **limits: grid.route(*endpoints, breaks=2, **limits)
        yield lambda grid=grid, **limits: grid.tradeoff(*endpoints, breaks=2, **limits)
        yield lambda grid=grid, **limits: grid.batch([endpoints] * 3, breaks=2, **limits)
        yield lambda grid=grid, **limits: grid.distances(endpoints[0], breaks=2, **limits)
    level = Level(walls, start=endpoints[0], goal=endpoints[1], breaks=2)
    yield from (level.route, level.distances, level.diagnose)


@pytest.mark.parametrize(
    ("limit", "reason"),
    [({"timeout": 0}, "time"), ({"max_states": 5}, "states"), ({"max_memory": 100}, "memory")],
)
def test_limit_raises_and_applies_only_to_its_call(limit, reason):
    for run_query in generate_queries():
        with pytest.raises(Stopped) as stop:
            run_query(**limit)
        assert stop.value.reason == reason
        assert run_query() is not None


def test_many_equal_cost_routes_do_not_delay_result():
    assert make_switch_level().route().cost == 18


def test_memory_limit_stops_large_audit():
    with pytest.raises(Stopped, match="memory"):
        make_switch_level().audit(max_memory="2M")


def test_ctrl_c_from_concurrent_thread_interrupts_audit():
    # The timer can fire only if the search releases the GIL, and no limit is near.
    level, timer = make_switch_level(), threading.Timer(0.2, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt) as interrupt:
        timer.start()
        level.audit(timeout=60)
    timer.join()
    assert interrupt.value.__context__ is None and interrupt.traceback[-1].name == "audit"


def test_signal_handler_may_query_interrupted_level():
    level, costs = make_switch_level(), []

    def handle_signal(*_):
        costs.append(level.route().cost)
        if len(costs) == 2:
            raise LookupError
        threading.Timer(0.1, _thread.interrupt_main).start()

    previous_handler = signal.signal(signal.SIGINT, handle_signal)
    try:
        with pytest.raises(LookupError) as raised:
            threading.Timer(0.1, _thread.interrupt_main).start()
            level.audit(timeout=60)
    finally:
        signal.signal(signal.SIGINT, previous_handler)
    assert raised.value.__context__ is None
    assert costs == [18, 18] and level.route().cost == 18


def test_ctrl_c_interrupts_batch():
    grid = Grid(costs=np.random.default_rng(1).random((500, 500)))
    pairs = [((0, 0), (499, 499))] * 20_000
    timer, start_time = threading.Timer(0.5, _thread.interrupt_main), time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        grid.batch(pairs)
    timer.join()
    # The whole batch would take many minutes of one core.
    assert time.monotonic() - start_time < 30
