"""Pictures, ROS maps and text maps from Python."""

import itertools
import pickle
from pathlib import Path

import numpy as np
import pytest

from wayfront import Grid, InputWarning, Level

CLOSED_MAZE = "P2 5 5 1\n1 1 1 1 1\n1 0 1 0 1\n1 0 0 0 1\n1 0 1 0 1\n1 1 1 1 1\n"


def test_routes_stay_out_of_the_margin(tmp_path: Path) -> None:
    path = tmp_path / "maze.pgm"
    path.write_text(CLOSED_MAZE)
    with pytest.warns(InputWarning, match="dropped the margin.*`crop=False` keeps it"):
        assert Level.read(path, start=(1, 2), goal=(3, 2)).route() is None
    assert Level.read(path, start=(1, 2), goal=(3, 2), crop=True).route() is None
    assert Level.read(path, start=(1, 2), goal=(3, 2), crop=False).route().cost == 10
    assert Grid.read(path, crop=False).route((1, 2), (3, 2)).cost == 10
    with pytest.warns(InputWarning, match="dropped the margin"):
        grid = pickle.loads(pickle.dumps(Grid.read(path)))
    assert grid.route((1, 2), (3, 2)) is None
    for pair in [((0, 0), (3, 2)), ((1, 2), (4, 4))]:
        with pytest.raises(ValueError, match="crop=False"):
            grid.route(*pair)
        with pytest.raises(ValueError, match="crop=False"):
            grid.batch([pair])


def test_a_grid_keeps_the_diagonals_and_water_of_a_moving_ai_map(tmp_path):
    path = tmp_path / "a.map"
    path.write_text("type octile\nheight 3\nwidth 4\nmap\n..WW\n..WW\n.@..\n")
    grid = Grid.read(path)
    assert grid.route((0, 0), (1, 1)).cost == pytest.approx(2**0.5)
    assert grid.route((0, 0), (1, 1), diagonal=False).cost == 2
    assert grid.route((0, 2), (0, 3), diagonal=False).cost == 1
    assert grid.route((0, 1), (0, 2), breaks=1) is None
    cells = [tuple(cell) for cell in np.argwhere(~grid.walls)]
    copy = pickle.loads(pickle.dumps(grid))
    for start, goal in itertools.product(cells, cells):
        expected = Level.read(path, start=start, goal=goal).route()
        for actual in (grid.route(start, goal), copy.route(start, goal)):
            assert (actual and actual.cost) == pytest.approx(expected and expected.cost)


def test_the_third_number_of_a_header_needs_breaks(tmp_path):
    path = tmp_path / "contest.txt"
    path.write_text("1 3 1\n010\n")
    with pytest.raises(ValueError, match="`breaks` 1"):
        Grid.read(path)
    with pytest.warns(InputWarning, match="as a header"):
        grid = Grid.read(path, breaks=1)
    assert grid.route((0, 0), (0, 2)).cost == 2
    assert grid.route((0, 0), (0, 2), breaks=0) is None


def test_spaces_between_cells_are_separators():
    rows = ["0 1 0", "0 1 0"]
    assert Grid(walls=rows).walls.tolist() == [[False, True, False]] * 2
    assert Level(rows, start=(0, 0), goal=(1, 2)).shape == (2, 3)


def test_the_first_row_of_an_array_is_never_a_header():
    rules = {"tiles": {"0": {}, "2": {"cost": 2}}}
    level = Level(np.array([[2, 2], [0, 0], [0, 0]]), rules, start=(2, 0), goal=(0, 0))
    assert level.route().cost == 3
    rules = {"tiles": {str(number): {} for number in range(8)}}
    assert Level(np.arange(8).reshape(2, 4), rules, start=(0, 0), goal=(1, 3)).shape == (2, 4)


def test_unknown_space_of_a_ros_map_is_not_open(tmp_path: Path) -> None:
    (tmp_path / "map.pgm").write_text("P2 3 1 255 254 205 254\n")
    path = tmp_path / "map.yaml"
    path.write_text("image: map.pgm\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n")
    assert Level.read(path, start=(0, 0), goal=(0, 2)).route() is None
    assert Level.read(path, {"tiles": {"unknown": {}}}, start=(0, 0), goal=(0, 2)).route()


def test_other_tiles_applies_to_all_unknown_tiles() -> None:
    with pytest.raises(ValueError, match="2 unknown tiles: `x` at 0,1, `~` at 0,2"):
        Level("Sx~G")
    with pytest.warns(InputWarning, match="no cell is solid"):
        route = Level("Sx~G", {"other_tiles": {"cost": 2}}).route()
    assert route is not None
    assert route.cost == 5
