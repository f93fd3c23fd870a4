"""Levels: their maps, their rules and their results."""

from pathlib import Path

import numpy as np
import pytest

from wayfront import InputWarning, Level

LEVELS = Path(__file__).parents[2] / "examples" / "levels"
BASE_TILES = {".": {}, "#": {"solid": True}, "S": {"start": True}, "G": {"goal": True}}
KEYS = {
    "budgets": {"key": 0},
    "tiles": BASE_TILES | {"k": {"gives": {"key": 1}}, "L": {"opens": {"key": 1}}},
}


def test_a_dict_and_a_file_give_the_same_rules():
    vault = LEVELS / "vault.txt"
    audit = Level.read(vault, LEVELS / "vault.toml").audit()
    assert audit == Level(vault.read_text(), KEYS).audit()
    assert audit == Level(vault.read_text().splitlines(), str(LEVELS / "vault.toml")).audit()
    assert (audit.status, audit.unreachable_pickups) == ("softlock", [(1, 13)])


def test_a_route_and_its_events():
    level = Level("Lk.S.LG", KEYS)
    assert (level.shape, level.starts, level.goals) == ((1, 7), [(0, 3)], [(0, 6)])
    route = level.route()
    assert (repr(route.cost), route.spent) == ("7", {"key": 1})
    assert route.events == [
        {"step": 2, "cell": (0, 1), "action": "takes", "amounts": {"key": 1}},
        {"step": 6, "cell": (0, 5), "action": "opens", "amounts": {"key": 1}},
    ]
    assert level.distances().tolist() == [[3, 2, 1, 0, 1, 6, 7]]
    routes = level.batch([((0, 3), (0, 6)), ((0, 6), (0, 0)), ((0, 2), (0, 0))])
    assert routes[:2] == [route, None] and routes[2].cost == 2


def test_each_status_of_an_audit():
    softlock_audit = Level("Lk.S.LG", KEYS).audit()
    assert (softlock_audit.status, softlock_audit.cost, softlock_audit.path[-1].tolist()) == (
        "softlock",
        7,
        [0, 0],
    )
    assert repr(softlock_audit) == "<Audit: softlock, cost=7, stuck at (0, 0)>"
    assert softlock_audit._repr_png_().startswith(b"\x89PNG")

    ok_audit = Level("kSLG", KEYS).audit()
    assert (ok_audit.status, ok_audit.cost, ok_audit.softlock, ok_audit.diagnosis) == (
        "ok",
        4,
        None,
        None,
    )

    level = Level("kSLLG", KEYS)
    unsolvable_audit = level.audit()
    assert (
        unsolvable_audit.status,
        unsolvable_audit.cost,
        unsolvable_audit.path,
        level.route(),
    ) == ("unsolvable", None, None, None)
    assert (
        unsolvable_audit.diagnosis == level.diagnose()
        and unsolvable_audit.unreachable_goals == [(0, 4)]
    )
    assert unsolvable_audit.diagnosis.reached.tolist() == [[True, True, True, False, False]]
    assert unsolvable_audit.diagnosis.barriers == [(0, 3)]
    [remedy] = unsolvable_audit.diagnosis.remedies
    assert (remedy.budget, remedy.amount, remedy.route.cost) == ("key", 1, 5)


def test_a_drained_budget():
    rules = {"budgets": {"fuel": 3}, "step": {"spends": {"fuel": 1}}}
    assert Level(".S.G", rules).audit().drained == "fuel"


def test_keywords_override_the_map_and_the_rules():
    rows = ["S#G", "..."]
    assert Level(rows).route().cost == 4
    assert Level(rows, start=(1, 0), goal=np.array([1, 1])).route().cost == 1
    assert Level(rows, diagonal=True, corners="one").route().cost == pytest.approx(8**0.5)
    assert Level(rows, {"moves": 8, "corners": "one"}, diagonal=False).route().cost == 4
    front = Level(rows, breaks=3).tradeoff("breaks")
    assert [(route.cost, route.spent["breaks"]) for route in front] == [(2, 1), (4, 0)]
    assert Level("S##G", breaks=1).tradeoff("breaks") == []


def test_rules_dict_accepts_every_value_type():
    unusual_name = 'a "b"\\\n\x7f열쇠🔑'
    rules = {
        "budgets": {unusual_name: np.int64(1)},
        "step": {"turn_cost": np.float32(0.5)},
        "leaps": [{"offsets": np.array([[0, 2]]), "spends": {unusual_name: 1}}],
        "tiles": {0: {"cost": 1e-7}, 10: {"solid": np.True_}, "2": {"goal": True}},
    }
    route = Level(np.array([[0, 10, 2]]), rules, start=(0, 0)).route()
    assert (repr(route.cost), route.spent) == ("1.0", {unusual_name: 1})


def test_each_list_string_is_one_complete_row():
    level = Level(["    ", " SG ", "    "])
    assert (level.shape, level.starts) == ((3, 4), [(1, 1)])


def test_inferred_endpoints_warn_at_call_site():
    with pytest.warns(InputWarning, match="top left") as exception_info:
        assert Level(np.zeros((3, 3), bool)).route().cost == 4
    assert exception_info[0].filename == __file__


def test_options_of_a_picture(tmp_path):
    path = tmp_path / "map.pgm"
    path.write_bytes(b"P5 6 2 255\n" + b"\xff\xff\x90\x90\xff\xff" * 2)
    level = Level.read(path, cell=2, threshold=200, start=(0, 0), goal=(0, 2), breaks=1)
    assert level.route().spent == {"breaks": 1}
    for bad in ({"cell": 0}, {"cell": 2**40}, {"threshold": 256}, {"threshold": -1}):
        with pytest.raises(ValueError, match=next(iter(bad))):
            Level.read(path, **bad)


CYCLIC_RULES = {}
CYCLIC_RULES["step"] = CYCLIC_RULES


@pytest.mark.parametrize(
    ("rules", "error", "pattern"),
    [
        ({"move": 8}, ValueError, r"^rules\['move'\]: unknown key .*did you mean `moves`\?$"),
        ({"moves": 5}, ValueError, r"^rules\['moves'\]: expected 4 or 8 .* found 5$"),
        ({"moves": True}, ValueError, "found True$"),
        ({"budgets": [1]}, ValueError, r"expected a dict .* found \[1\]$"),
        (
            {"budgets": {"a": 10**50}},
            ValueError,
            r"^rules\['budgets'\]\['a'\]: expected a non-negative integer",
        ),
        (
            {"tiles": {"S": {"cost": np.nan}}},
            ValueError,
            r"\['cost'\]: expected a non-negative number",
        ),
        ({"tiles": {"S": {"gives": {"a": 1}}}}, ValueError, r"\['gives'\]\['a'\]: there is no b"),
        ({"tiles": {1: {}, "1": {}}}, ValueError, r"\['1'\]: duplicate"),
        ({"leaps": [{"offsets": [(0, 1), (0, 0)]}]}, ValueError, r"\[1\]: .* does not move"),
        ({"tiles": {"S": None}}, TypeError, r"^rules\['tiles'\]\['S'\] must be"),
        ({"tiles": {None: {}}}, TypeError, "a key of"),
        (CYCLIC_RULES, ValueError, "nested too deeply"),
        (3, TypeError, "a dict or a path"),
    ],
)
def test_bad_rules(rules, error, pattern):
    with pytest.raises(error, match=pattern):
        Level("SG", rules)


@pytest.mark.parametrize(
    ("run_query", "error", "pattern"),
    [
        (lambda: Level(""), ValueError, "expected a row"),
        (lambda: Level("S?G"), ValueError, "line 1, column 2: unknown tile"),
        (lambda: Level("level.txt"), ValueError, "Level.read"),
        (lambda: Level(Path("level.txt")), TypeError, "Level.read"),
        (lambda: Level(None), TypeError, "map"),
        (lambda: Level(["S.", "", ".G"]), ValueError, "one line of tiles"),
        (lambda: Level([[10], [11]]), ValueError, "map"),
        (lambda: Level([[2, 3, 0], [0, 0, 0], [0, 0, 0]]), ValueError, "unknown tiles"),
        (lambda: Level([[0.5]]), TypeError, "integers"),
        (lambda: Level("S#G", start=(0, 1)), ValueError, "give `start` an open cell"),
        (lambda: Level("SG", goal=(0, 2)), ValueError, "off the"),
        (lambda: Level("SG", goal=(0, 10**30)), ValueError, "off the"),
        (lambda: Level("SG", start=(-1, 0)), ValueError, "off the"),
        (lambda: Level("S.").route(), ValueError, "no goal"),
        (lambda: Level("SG", KEYS).tradeoff("bombs"), ValueError, r"the budgets are \['key'\]"),
        (lambda: Level("SG").tradeoff(1), TypeError, "budget"),
        (lambda: Level("S#G").batch([((0, 1), (0, 0))]), ValueError, r"pairs\[0\]\[0\]"),
    ],
)
def test_invalid_maps_and_queries_are_rejected(run_query, error, pattern):
    with pytest.raises(error, match=pattern):
        run_query()


def test_audit_is_truthy_only_if_status_is_ok():
    assert Level("S.G").audit() and not Level("S#G").audit()
    assert Level("S#G", breaks=1).budgets == {"breaks": 1}
    assert Level("S#G", {"budgets": {"breaks": 0}}, breaks=1).budgets == {"breaks": 1}


@pytest.mark.parametrize("row", ["S,G", "S\tG", "S;G"])
def test_a_separator_in_a_row_is_never_dropped(row):
    with pytest.raises(ValueError):
        Level([row])


def test_option_spelling_does_not_alter_file_names(tmp_path):
    path = tmp_path / "give --from.txt"
    path.write_text("S#G")
    with pytest.raises(ValueError, match=r"(?s)give --from\.txt: .*give `start` an open cell"):
        Level.read(path, start=(0, 1))


def test_mechanics_appear_in_events_and_cost():
    tiles = {".": {}, "#": {"solid": True}, "S": {"start": True}, "P": {"to": "P"}}
    tiles |= {"$": {"box": True}, "x": {"target": True}}
    rules = {"step": {"push_cost": 0.5}, "goal": {"covered": True}, "tiles": tiles}
    route = Level("SP#P$.x", rules).route()
    assert (route.cost, type(route.cost)) == (4, float)
    assert [(event["action"], event["to"]) for event in route.events] == [
        ("teleports", (0, 3)),
        ("pushes", (0, 5)),
        ("pushes", (0, 6)),
    ]
    assert route._repr_png_().startswith(b"\x89PNG")


def test_exact_audit_reports_held_amounts():
    tiles = {"S": {"start": True}, "G": {"goal": True}, "k": {"gives": {"key": 1}}}
    tiles |= {"L": {"opens": {"key": 1}}}
    level = Level("LkkSLLG", {"budgets": {"key": 0}, "tiles": tiles})
    audit = level.audit(exact=True)
    assert (audit.held, audit.optimal, audit.softlock_complete) == ({"key": 1}, True, True)
    with pytest.raises(TypeError, match="exact"):
        level.audit(exact="yes")
