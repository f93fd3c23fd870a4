//! LDtk's enum tags, array fields, separate levels and worlds.

use serde_json::{Value, json};
use wayfront::level::{Direction, Slide};

use super::*;

/// A layer of a level that is 3 cells of 16 pixels wide and 1 high, with `keys` added.
fn make_layer(name: &str, layer_type: &str, keys: Value) -> Value {
    let mut layer = json!({"__identifier": name, "__type": layer_type, "__cWid": 3, "__cHei": 1,
        "__gridSize": 16, "__tilesetDefUid": 9, "layerDefUid": 1});
    layer.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    layer
}

/// Tile 0 has the tag `Solid`, tile 1 has `Water` and `Deep`, and tile 2 has none.
fn make_project(layers: &[Value]) -> Value {
    let tags = json!([{"enumValueId": "Solid", "tileIds": [0]},
        {"enumValueId": "Water", "tileIds": [1]}, {"enumValueId": "Deep", "tileIds": [1]}]);
    json!({"jsonVersion": "1.5.3",
        "defs": {"entities": [], "tilesets": [{"uid": 9, "relPath": "sheet.png", "enumTags": tags}],
            "layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "Water"}]}]},
        "levels": [{"identifier": "A", "pxWid": 48, "pxHei": 16, "layerInstances": layers}]})
}

/// Tiles by their `x` in pixels and their ID.
fn make_tiles(tiles: &[(u32, u32)]) -> Value {
    tiles.iter().map(|(x, id)| json!({"px": [x, 0], "t": id, "f": 1})).collect()
}

#[test]
fn tiles_match_by_all_their_tags_and_untagged_ones_are_decoration() {
    let tiles = make_tiles(&[(0, 0), (0, 2), (16, 1), (32, 2)]);
    for layer in [
        make_layer("L", "Tiles", json!({"gridTiles": tiles})),
        make_layer("L", "AutoLayer", json!({"autoLayerTiles": tiles})),
        make_layer("L", "IntGrid", json!({"autoLayerTiles": tiles, "intGridCsv": [0, 0, 0]})),
    ] {
        let map = make_project(&[layer]).to_string();
        let level = read_level(
            &map,
            "Solid.solid = true\nWater.slides = 'right'\nDeep.cost = 4\n2.solid = true",
        );
        assert_eq!(format_cells(&level), "#W.");
        let water = level.get((0, 1)).unwrap();
        assert_eq!((water.cost, water.slides), (4.0, Some(Slide::Towards(Direction::Left))));
        let rules = init("map", map.as_bytes(), None, &MapOptions::default()).unwrap().text;
        assert_contains(rules, "\n\"Solid\" = { solid = true }");
    }
    let map = make_project(&[make_layer("L", "Tiles", json!({"gridTiles": tiles}))]).to_string();
    assert_contains(
        render_map(None, &map, &make_options("'layer=L'.solid = true")),
        "tiles with no enum tag",
    );
    assert_contains(
        render_map(None, &map, &make_options("solid.solid = true")),
        "the map has `Solid`",
    );
    assert_contains(
        render_map(None, &map, &parse_options("[tiles]\n0 = {}\nSolid.solid = true")),
        "unknown tile `Water`",
    );
}

#[test]
fn generated_tiles_do_not_repeat_what_their_cell_has() {
    let tiles = make_tiles(&[(0, 1), (0, 1), (16, 1), (16, 1), (32, 0)]);
    let layer =
        make_layer("L", "IntGrid", json!({"autoLayerTiles": tiles, "intGridCsv": [1, 0, 0]}));
    let options = parse_options("budgets.air = 9\n[tiles]\n0 = {}\nWater.spends.air = 1");
    let level = read_map("map", make_project(&[layer]).to_string().as_bytes(), None, &options)
        .unwrap()
        .level;
    assert_eq!(format_cells(&level), "WW.");
    assert_eq!([0, 1].map(|column| level.get((0, column)).unwrap().spends[0].1), [1, 1]);
}

#[test]
fn only_tags_with_an_effect_make_the_grid_finer() {
    let fine =
        make_layer("Fine", "Tiles", json!({"__gridSize": 8, "gridTiles": make_tiles(&[(8, 0)])}));
    let coarse = make_layer("Coarse", "IntGrid", json!({"intGridCsv": [0, 0, 1]}));
    let mut project = make_project(&[fine, coarse]);
    assert_eq!(read_level(&project.to_string(), "Water.solid = true").columns(), 3);
    assert_eq!(
        format_cells(&read_level(&project.to_string(), "Solid.solid = true")),
        ".#..WW/....WW"
    );
    project["defs"]["tilesets"][0]["tileGridSize"] = json!(16);
    assert_eq!(
        format_cells(&read_level(&project.to_string(), "Solid.solid = true")),
        ".##.WW/.##.WW"
    );
}

#[test]
fn an_identifier_overrides_a_number_only_if_layers_share_it() {
    let mut project = make_project(&[make_layer("L", "IntGrid", json!({"intGridCsv": [1, 0, 0]}))]);
    let tiles = "1.solid = true\nWater.cost = 2";
    assert_eq!(format_cells(&read_level(&project.to_string(), tiles)), "#..");
    let walls = json!({"uid": 2, "intGridValues": [{"value": 1}]});
    project["defs"]["layers"].as_array_mut().unwrap().push(walls);
    assert_eq!(format_cells(&read_level(&project.to_string(), tiles)), "W..");
}

#[test]
fn each_value_of_an_array_field_matches() {
    let entity = json!({"__identifier": "Gate", "px": [20, 4],
        "fieldInstances": [{"__identifier": "blocks", "__value": ["Boat", null, "Foot"]}]});
    let project =
        make_project(&[make_layer("E", "Entities", json!({"entityInstances": [entity]}))]);
    assert_eq!(
        format_cells(&read_level(&project.to_string(), "'blocks=Foot'.solid = true")),
        ".#."
    );
}

#[test]
fn a_separate_level_needs_its_project_for_names() {
    let project = make_project(&[make_layer("L", "IntGrid", json!({"intGridCsv": [1, 0, 0]}))]);
    let (level, options) = (project["levels"][0].to_string(), make_options("Water.solid = true"));
    let root = tempfile::tempdir().unwrap();
    let directory = root.path().join("game");
    std::fs::create_dir(&directory).unwrap();
    assert_contains(
        render_map(Some(&directory), &level, &options),
        "the .ldtk project, which was not found",
    );
    std::fs::write(root.path().join("game.ldtk"), project.to_string()).unwrap();
    let map = read_map("map", level.as_bytes(), Some(&directory), &options).unwrap();
    assert_eq!(format_cells(&map.level), "#..");
    assert!(map.linked_files.contains(&root.path().canonicalize().unwrap().join("sheet.png")));
}

#[test]
fn a_world_that_cannot_be_joined_exactly_is_rejected() {
    let draw_world = |position: &str, tiles: &str| {
        let project = CAVES.replace("64, \"worldY\": 0", position);
        render_map(None, &project, &make_options(tiles).level("world"))
    };
    let walls = "walls.solid = true";
    assert_contains(
        draw_world("48, \"worldY\": 0", walls),
        "level `Cellar` overlaps another at 0,3",
    );
    assert_contains(draw_world("72, \"worldY\": 0", walls), "not aligned with the 16-pixel grid");
    let other_depth = "0, \"worldY\": 0, \"worldDepth\": 1";
    assert_eq!(draw_world(other_depth, walls), "####/.#../...#");
    assert_contains(
        draw_world(other_depth, "Exit.goal = true"),
        "level `Cellar` at depth 1 has `Exit`",
    );
}
