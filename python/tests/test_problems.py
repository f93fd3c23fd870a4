from pathlib import Path

import pytest

import wayfront
from wayfront import Solution, solve


def test_every_problem_solves_its_example_by_name_and_number():
    problems = wayfront.problems()
    assert len(problems) == 12
    for problem in problems:
        solution = solve(problem.name, problem.example)
        assert solution == solve(problem.number, problem.example.encode("utf-16"))
        assert " " in problem.statement and " " in problem.format
        assert solution.answer > 0 and (solution.path or solution.coins)


def test_solution_fields_for_each_problem_type():
    assert solve("walls", "1 3 1\n010") == Solution(3, [(0, 0), (0, 1), (0, 2)], [(0, 1)], [])
    assert solve("jump", "4 0").path == [1, 2, 4]
    assert solve("coins", "3 6 1 3 4") == Solution(2, [], [], [(3, 2)])
    assert solve("walls", "1 4 1\n0110") is None
    assert solve("walls", Path(__file__).parents[2] / "examples/walls.txt").answer == 36


def test_errors_warnings_and_limits():
    with pytest.raises(ValueError, match="line 2, column 2"):
        solve("walls", "1 3 1\n0x0")
    with pytest.raises(ValueError, match="the problems are maze"):
        solve("wall", "")
    with pytest.raises(TypeError, match="input"):
        solve("walls", [1, 3, 1])
    with pytest.warns(wayfront.InputWarning, match="title"):
        assert solve("maze", "My maze\n1 1\n1").answer == 1
    with pytest.raises(wayfront.Stopped):
        solve("hide-and-seek", "0 100000", max_states=5)


def test_solve_accepts_problem_object():
    for problem in wayfront.problems():
        assert (
            wayfront.solve(problem, problem.example)
            == wayfront.solve(problem.name, problem.example)
            is not None
        )
