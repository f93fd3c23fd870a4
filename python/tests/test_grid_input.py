"""Arrays in every form, and bad input."""

import numpy as np
import pytest

from wayfront import Grid

NUMBERS = np.array([[1, 9, 1, 0], [2, 0, 7, 3], [1, 1, 1, 5]])
DTYPES = ["?", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8", "g", ">i4", ">f8"]


def generate_layouts(array):
    yield array
    yield np.asfortranarray(array)
    yield array[::-1, ::-1].copy()[::-1, ::-1]
    yield np.repeat(array, 2, axis=1)[:, ::2]
    yield np.frombuffer(b"." + array.tobytes(), array.dtype, offset=1).reshape(array.shape)
    yield np.ma.masked_array(array)
    yield array.tolist()


@pytest.mark.parametrize("dtype", DTYPES)
def test_dtypes_and_orders(dtype):
    arrays = [NUMBERS.astype(dtype)]
    if arrays[0].dtype.kind == "f":
        arrays += [
            np.where(NUMBERS == 7, np.inf, NUMBERS / divisor).astype(dtype) for divisor in (1, 4)
        ]
    for array in arrays:
        expected = np.array(array, np.float64)
        for layout in generate_layouts(array):
            grid = Grid(costs=layout)
            assert np.array_equal(grid.costs, expected) and grid.costs.dtype == np.float64
            assert np.array_equal(grid.distances((0, 0)), Grid(costs=expected).distances((0, 0)))
            walled = Grid(walls=layout)
            assert np.array_equal(walled.walls, expected != 0) and walled.shape == (3, 4)
            assert walled.route((1, 1), (0, 3), breaks=2).cost == 3


def test_values_are_not_truncated_to_narrow_dtypes():
    assert Grid(walls=[[256, 2**32, 0.5, -1, 0]]).walls.tolist() == [[True] * 4 + [False]]
    for cost in (1023, 1024, 2**16 + 1, 2**32 + 1):
        assert Grid(walls=[[0, 1]], costs=[[0, cost]]).route((0, 0), (0, 1), breaks=1).cost == cost
    assert Grid(costs=[[-0.0, -0.0, 0.5]]).route((0, 0), (0, 2)).cost == 0.5


def test_strings():
    for rows in ([" #0", " 1."], ("S#G", ".#."), np.array([".#.", ".#."])):
        assert Grid(walls=rows).walls.tolist() == [[False, True, False]] * 2


@pytest.mark.parametrize("dtype", [np.uint16, np.float64])
def test_grid_copies_its_input(dtype):
    walls, costs = np.zeros((1, 2), bool), np.array([[1, 2.5]]).astype(dtype)
    grid, cost = Grid(walls=walls, costs=costs), costs[0, 1]
    walls[0, 1], costs[0, 1] = True, 7
    assert grid.route((0, 0), (0, 1)).cost == cost
    for array in (grid.walls, grid.costs):
        with pytest.raises(ValueError):
            array[0, 0] = 1


MASKED = np.ma.masked_equal([[1, 2]], 2)


@pytest.mark.parametrize(
    ("arguments", "error", "pattern"),
    [
        ({}, TypeError, "walls, costs or layers"),
        ({"walls": ".#."}, TypeError, "list of rows"),
        ({"walls": 3}, TypeError, "list of rows"),
        ({"walls": []}, ValueError, "rows and columns"),
        ({"walls": [[]]}, ValueError, "1 to 1000000000 cells"),
        ({"walls": [""]}, ValueError, "1 to 1000000000 cells"),
        ({"walls": np.broadcast_to(0, (10**5, 10**5))}, ValueError, "1 to 1000000000 cells"),
        ({"walls": np.zeros((2, 2, 3))}, ValueError, r"\(2, 2, 3\)"),
        ({"walls": [[0, 1], [0]]}, ValueError, "equally long"),
        ({"walls": ["..", "."]}, ValueError, "row 1"),
        ({"walls": ["..", ".é"]}, ValueError, r"'é' at \(1, 1\)"),
        ({"walls": [["0", "1"]]}, TypeError, "real numbers"),
        ({"walls": [[0, None]]}, TypeError, "real numbers"),
        ({"walls": [[0, np.nan]]}, ValueError, r"NaN at \(0, 1\)"),
        ({"walls": MASKED}, ValueError, "masked"),
        ({"walls": list(MASKED)}, ValueError, "masked"),
        ({"costs": [[1j]]}, TypeError, "real numbers"),
        ({"costs": [[10**30]]}, TypeError, "64 bits"),
        ({"costs": np.asfortranarray([[1, 1], [-2, 1]])}, ValueError, r"-2 at \(1, 0\)"),
        ({"costs": [[1, np.nan]]}, ValueError, r"nan at \(0, 1\)"),
        ({"costs": [[1, -np.inf]]}, ValueError, r"-inf at \(0, 1\)"),
        ({"walls": [[0]], "costs": [[1, 1]]}, ValueError, "shape"),
    ],
)
def test_bad_arrays(arguments, error, pattern):
    with pytest.raises(error, match=pattern):
        Grid(**arguments)


@pytest.mark.parametrize("costs", [None, [[1, 1, 1]]])
@pytest.mark.parametrize(
    ("arguments", "error", "pattern"),
    [
        ({"start": (0, -1)}, ValueError, "off the map"),
        ({"goal": (1, 0)}, ValueError, "off the map"),
        ({"goal": (0, 10**30)}, ValueError, "off the map"),
        ({"goal": (0, 1, 2)}, ValueError, "length is 3"),
        ({"goal": (0, 1.0)}, TypeError, "integers"),
        ({"goal": (0, True)}, TypeError, "integers"),
        ({"goal": {0, 2}}, TypeError, "row, column"),
        ({"goal": "02"}, TypeError, "row, column"),
        ({"goal": None}, TypeError, "row, column"),
        ({"start": (0, 1)}, ValueError, "on a wall"),
        ({"breaks": -1}, ValueError, "breaks"),
        ({"breaks": 1.5}, TypeError, "breaks"),
        ({"diagonal": "no"}, TypeError, "diagonal"),
        ({"corners": "two"}, ValueError, "corners"),
        ({"timeout": -1}, ValueError, "timeout"),
        ({"brakes": 1}, TypeError, "brakes"),
    ],
)
def test_invalid_query_arguments_are_rejected(costs, arguments, error, pattern):
    grid = Grid(walls=[".#."], costs=costs)
    options = {"start": (0, 0), "goal": (0, 2), "breaks": 1} | arguments
    start, goal = options.pop("start"), options.pop("goal")
    for run_query in (
        lambda: grid.route(start, goal, **options),
        lambda: grid.tradeoff(start, goal, **options),
        lambda: grid.batch([((0, 0), (0, 0)), (start, goal)], **options),
        lambda: grid.distances([start, goal], **options),
    ):
        with pytest.raises(error, match=pattern):
            run_query()


def test_infinite_start_overflow_and_empty_input():
    grid = Grid(costs=[[np.inf, 1e308, 1e308, 1e308]])
    with pytest.raises(ValueError, match="costs inf"):
        grid.route((0, 0), (0, 1))
    with pytest.raises(ValueError, match="does not fit"):
        grid.route((0, 1), (0, 3))
    with pytest.raises(ValueError, match="empty"):
        grid.distances([])
    assert grid.batch([]) == []


def test_ambiguous_arguments_are_rejected():
    with pytest.raises(TypeError):
        Grid(np.ones((2, 2)))
    with pytest.raises(TypeError, match="argwhere"):
        Grid(costs=np.ones((2, 2))).distances(np.nonzero(np.eye(2)))
