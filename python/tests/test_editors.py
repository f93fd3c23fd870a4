"""Tiled maps, LDtk projects and starter rules."""

from pathlib import Path

import pytest

import wayfront

EDITORS = Path(__file__).parents[2] / "examples" / "editors"
CAVES, RULES = EDITORS / "caves.ldtk", EDITORS / "caves.toml"
pytestmark = pytest.mark.filterwarnings("ignore::wayfront.InputWarning")


def test_ldtk_project_reads_one_level_or_all() -> None:
    levels = wayfront.Level.read_all(CAVES, RULES)
    assert {name: level.audit().status for name, level in levels.items()} == {
        "Hall": "ok",
        "Cellar": "unsolvable",
    }
    assert wayfront.Level.read(CAVES, RULES, level=2).goals == levels["Cellar"].goals
    assert wayfront.Grid.read(CAVES, level="world").shape == (3, 8)
    with pytest.raises(ValueError, match="2 levels to choose from"):
        wayfront.Level.read(CAVES, RULES)


def test_starter_rules_apply_to_several_layers(tmp_path: Path) -> None:
    rules = tmp_path / "rules.toml"
    rules.write_text(wayfront.init(EDITORS / "keep.tmx"))
    for layer, cost in [(["Ground", "Buildings"], 12), ("Ground", 6)]:
        route = wayfront.Level.read(EDITORS / "keep.tmx", rules, layer=layer).route()
        assert route is not None
        assert route.cost == cost
