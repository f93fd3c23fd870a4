"""Sokoban levels, from files and from memory."""

from pathlib import Path

import pytest

import wayfront

FILE = Path(__file__).parents[2] / "examples" / "levels" / "boxes.xsb"


def test_count_option_selects_moves_or_pushes() -> None:
    rows = ["######", "#@ $.#", "######"]
    routes = [
        wayfront.Level(rows).route(),
        wayfront.Level(rows, count="pushes").route(),
        wayfront.Level.read(FILE, level="First push", count="pushes").route(),
        wayfront.Level.read_all(FILE, count="pushes")["Cornered"].route(),
    ]
    assert [route and route.cost for route in routes] == [2, 1, 3, None]
    assert routes[0] is not None
    assert routes[0].lurd == "rR"


def test_invalid_count_option_is_rejected() -> None:
    with pytest.raises(ValueError, match="'moves' or 'pushes'"):
        wayfront.Level.read_all(FILE, count="boxes")  # type: ignore[arg-type]
