"""Pickles of grids, levels and their results, and the example that sends them to Dask."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from wayfront import Grid, Level
from wayfront._pickle import VERSION, load

ROOT = Path(__file__).parents[2]
# Written by the first release from `make_samples()`. It must always load: never regenerate it.
GOLDEN = Path(__file__).parent / "golden" / "maps-1.pickle"
# The same for format version 2, from `make_version_2_samples()`.
GOLDEN_2 = GOLDEN.with_name("maps-2.pickle")


def make_samples():
    tiles = {".": {"cost": 0.5}, "S": {"start": True}, "G": {"goal": True}}
    tiles |= {"k": {"gives": {"key": 1}}, "L": {"opens": {"key": 1}}}
    rules = {"budgets": {"key": 0}, "tiles": tiles}
    level = Level("Lk.S.LG", rules, breaks=1)
    return {
        "walls": Grid(walls=[".#.", "..."]),
        "whole costs": Grid(costs=[[1, 9, 2], [1, 1, 1]]),
        "both": Grid(walls=[".#.", "..."], costs=[[1, 0.5, 2], [np.inf, 1, 1]]),
        "level": level,
        "route": level.route(),
        "softlock": level.audit(),
        "unsolvable": Level("kSLLG", rules).audit(),
    }


def make_version_2_samples():
    tiles = {".": {}, "#": {"solid": True}, "S": {"start": True}, "P": {"to": "P"}}
    tiles |= {"/": {"toggles": ["gate"]}, "=": {"only_if": {"gate": 1}}, "_": {"slides": "ahead"}}
    tiles |= {"o": {"collapses": True}, "$": {"box": True}, "x": {"target": True}}
    rules = {"budgets": {"gate": 0}, "step": {"push_cost": 0.5}, "goal": {"covered": True}}
    level = Level("oS/=P#P__.$x.", rules | {"tiles": tiles})
    softlock_level = Level(
        "S/=o/.$x", rules | {"tiles": tiles | {"/": {"sets": {"gate": 1}}}}, start=(0, 4)
    )
    return {"level": level, "route": level.route(), "softlock": softlock_level.audit()}


def assert_matches_samples(loaded, make_samples=make_samples):
    assert loaded.keys() == make_samples().keys()
    for name, expected in make_samples().items():
        copy = loaded[name]
        assert repr(copy) == repr(expected)
        if isinstance(expected, Grid):
            assert np.array_equal(copy.walls, expected.walls)
            assert np.array_equal(copy.costs, expected.costs)
            assert copy.route((0, 0), (0, 2), breaks=1) == expected.route((0, 0), (0, 2), breaks=1)
        elif isinstance(expected, Level):
            assert copy.audit() == expected.audit()
        else:
            assert copy == expected


@pytest.mark.parametrize("protocol", [2, pickle.HIGHEST_PROTOCOL])
def test_round_trips(protocol):
    assert_matches_samples(pickle.loads(pickle.dumps(make_samples(), protocol)))


def test_version_1_still_loads():
    assert_matches_samples(pickle.loads(GOLDEN.read_bytes()))


def test_version_2_still_loads():
    loaded = pickle.loads(GOLDEN_2.read_bytes())
    assert_matches_samples(loaded, make_version_2_samples)
    assert_matches_samples(
        pickle.loads(pickle.dumps(make_version_2_samples())), make_version_2_samples
    )
    assert (loaded["softlock"].held, loaded["route"].events[-1]["to"]) == ({"gate": 1}, (0, 11))


def test_unsupported_version_is_named_in_error():
    _, (kind, _, fields, arrays) = make_samples()["softlock"].__reduce__()
    with pytest.raises(ValueError, match=f"format version {VERSION + 1}"):
        load(kind, VERSION + 1, fields, arrays)


def test_pickled_route_excludes_grid():
    stored = pickle.dumps(Grid(costs=np.ones((500, 500))).route((0, 0), (0, 3)))
    assert len(stored) < 1000 and pickle.loads(stored)._repr_png_() is None


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("both", {"costs": np.full((2, 3), -1)}),
        ("both", {"costs": np.ones((9, 9))}),
        ("both", {"walls": "no"}),
        ("level", {"stored": b"WAYFRONTL\x01\0damaged"}),
        ("level", {"stored": 3}),
        ("route", {"path": np.zeros((0, 2), int)}),
        ("route", {"spent": None}),
        ("route", {"extra": 1}),
        ("softlock", {"best": 3}),
    ],
)
def test_corrupt_fields_are_rejected(name, change):
    _, (kind, version, fields, arrays) = make_samples()[name].__reduce__()
    with pytest.raises(ValueError):
        load(
            kind, version, fields | change, {name: arrays[name] for name in arrays.keys() - change}
        )


@pytest.mark.parametrize(
    "path", [("<i8", (9, 2), b""), ("O", (1, 2), bytes(16)), ("U1", (1,), b"\xff" * 4), ("?",), 7]
)
def test_corrupt_arrays_are_rejected(path):
    _, (kind, version, fields, _) = make_samples()["route"].__reduce__()
    with pytest.raises(ValueError, match="corrupt"):
        load(kind, version, fields, {"path": path})


def test_a_pickle_names_no_module_of_numpy():
    assert b"numpy" not in pickle.dumps(make_samples(), pickle.HIGHEST_PROTOCOL)


def test_subclass_is_not_pickled_as_its_base():
    with pytest.raises(TypeError, match="Mine would be a plain Grid"):
        pickle.dumps(type("Mine", (Grid,), {})(walls=["."]))


def test_directory_is_audited_on_local_cluster():
    command = [
        sys.executable,
        ROOT / "examples/python/audit_directory.py",
        ROOT / "examples/levels",
    ]
    environment = os.environ | {"PYTHONPATH": str(ROOT / "python")}
    run = subprocess.run(
        command, check=False, env=environment, capture_output=True, text=True, timeout=300
    )
    statuses = ["cave-in.txt: unsolvable", "dungeon.txt: ok", "mine.txt: ok"]
    statuses += ["vault.txt: softlock", "wall.txt: unsolvable"]
    assert (run.stdout.splitlines(), run.returncode) == (statuses, 1), run.stderr
