//! How the names in `[tiles]` match those of a map.

use super::*;

const DOOR: &str = "<object id='1' type='Door' name='Boss' x='16' width='16' height='16'>\
    <properties><property name='lock' value='Red'/><property name='deep' value='true'/>\
    </properties></object>";

#[test]
fn a_near_miss_is_an_error_that_shows_both_names() {
    let map = make_object_tmx(3, 1, DOOR).replace("'O'", "'Things'");
    for (rule, name) in [
        ("door", "Door"),
        ("Dorr", "Door"),
        ("boss", "Boss"),
        ("lock=red", "lock=Red"),
        ("Lock=Red", "lock=Red"),
        ("layer=things", "layer=Things"),
        ("Things", "layer=Things"),
        ("deep", "deep=true"),
        ("class=Door", "Door"),
        ("Class=Door", "Door"),
        ("Foor", "Door"),
        ("Door1", "Door"),
    ] {
        let error = render_map(None, &map, &make_options(&format!("'{rule}'.opens.key = 1")));
        assert_contains(
            error,
            &format!("`{rule}` in [tiles] matches nothing, but the map has `{name}`"),
        );
    }
    // A rule for the class does not hide a misspelt property.
    assert_contains(
        render_map(None, &map, &make_options("Door = {}\n'lock=red'.solid = true")),
        "`lock=Red`",
    );
    assert_contains(
        render_map(None, CAVES, &make_options("Walls.solid = true").level("1")),
        "`walls`",
    );
    assert_contains(
        render_map(None, "a,a\na,Door\n", &make_options("a = {}\ndoor.solid = true")),
        "`Door`",
    );
    assert_contains(render_map(None, "aK\naa\n", &make_options("k.gives.key = 1")), "`K`");
}

#[test]
fn an_unused_rule_is_no_error() {
    let map = make_object_tmx(3, 1, DOOR);
    for tiles in [
        "Door.solid = true\nKey.gives.key = 1\n'lock=Blue'.cost = 2\n'deep=false'.cost = 2",
        "Door.solid = true\ndoor.cost = 2",
    ] {
        assert_eq!(format_cells(&read_level(&map, tiles)), ".#.");
    }
    assert_eq!(
        format_cells(&read_level(
            &make_tmx(2, 1, &make_csv_layer("A", "0,123")),
            "124.solid = true"
        )),
        ".1"
    );
}

#[test]
fn the_rules_for_all_names_and_properties_apply_once_each() {
    let tiles = "Door.opens.key = 1\nBoss.opens.key = 2\n'lock=Red'.opens.key = 4\n\
        'layer=O'.opens.key = 8\n'deep=true'.cost = 3";
    let level = read_level(&make_object_tmx(3, 1, DOOR), tiles);
    let tile = level.get((0, 1)).unwrap();
    assert_eq!((&*tile.name, tile.opens[0].1, tile.cost), ("Door", 15, 3.0));
    let level =
        read_level(&make_object_tmx(3, 1, &DOOR.replace("Boss", "Door")), "Door.opens.key = 1");
    assert_eq!(level.get((0, 1)).unwrap().opens[0].1, 1);
    let level =
        read_level(&make_object_tmx(3, 1, &DOOR.replace("width='16'", "width='32'")), tiles);
    let [door] = level.objects() else { panic!("expected one object") };
    assert_eq!((door.opens[0].1, door.cells.len()), (15, 2));
    let options = make_options("Door.cost = 2\n'deep=true'.cost = 3");
    assert_contains(
        render_map(None, &make_object_tmx(3, 1, DOOR), &options),
        "`Door` and `deep=true` differ in `cost`",
    );
}

#[test]
fn an_object_class_replaces_its_tile_class_and_a_numeric_name_is_no_tile() {
    let map = |object: &str| {
        let tileset = "<tileset firstgid='5' tilewidth='16' tileheight='16'><tile id='0' type='Wall'/></tileset>";
        make_tmx(1, 1, &format!("{tileset}<objectgroup><object {object}/></objectgroup>"))
    };
    let tiles = "Wall.solid = true\nFake.cost = 2\n1.solid = true";
    assert_eq!(format_cells(&read_level(&map("gid='5' y='16'"), tiles)), "#");
    assert_eq!(format_cells(&read_level(&map("gid='5' y='16' type='Fake'"), tiles)), "F");
    assert_eq!(format_cells(&read_level(&map("gid='5' y='16' type='Decoration'"), tiles)), ".");
    assert_eq!(format_cells(&read_level(&map("type='Fake' name='1'"), tiles)), "F");
}

#[test]
fn a_start_object_in_a_wall_is_an_error_even_beside_another_start() {
    let map = |width| {
        let starts = format!(
            "<object type='start' width='{width}' height='16'/><object type='start' x='40'/>"
        );
        make_object_tmx(3, 1, &format!("{starts}<object type='rock'/>"))
    };
    assert_contains(render_default(&map(16)), "at 0,0, the start is on a solid tile");
    assert_eq!(render_default(&map(32)), "#ss");
}

#[test]
fn another_suffix_or_first_letter_is_a_near_miss() {
    let draw_class = |class, rule| {
        let map = make_object_tmx(3, 1, &DOOR.replace("Door", class));
        render_map(None, &map, &make_options(&format!("{rule}.solid = true")))
    };
    for (class, rule) in [("Key1", "Key2"), ("KeyA", "KeyB"), ("key_a", "key_b"), ("Rock", "Lock")]
    {
        assert_contains(draw_class(class, rule), "matches nothing");
    }
    for (class, rule) in [("Key1", "key1"), ("Key1", "Kye1"), ("Collisions", "Colision")] {
        assert_contains(draw_class(class, rule), "matches nothing");
    }
}

#[test]
fn a_case_variant_of_a_used_rule_is_an_error() {
    let options = make_options("Door.solid = true\n'lock=Red' = {}\nK = {}");
    let draw_pair = |from, to| {
        render_map(
            None,
            &make_object_tmx(3, 1, &format!("{DOOR}{}", DOOR.replace(from, to))),
            &options,
        )
    };
    assert_contains(
        draw_pair("Door", "door"),
        "`Door` in [tiles] is case-sensitive, but the map has `door`",
    );
    assert_contains(draw_pair("Red", "RED"), "`lock=RED`");
    assert_eq!(draw_pair("Boss", "door"), ".#.");
    assert_contains(render_map(None, "Door,a\ndoor,a\n", &options), "is case-sensitive");
    assert_eq!(render_map(None, "Kk\nkK\n", &options), "Kk/kK");
}

#[test]
fn a_near_miss_is_found_among_thousands_of_names() {
    // Any two of these names are at least three edits apart.
    let make_name = |index| format!("Treasure{index}a{index}b{index}");
    let make_object = |index| format!("<object type='{}'/>", make_name(index));
    let map = make_object_tmx(1, 1, &(0..2000).map(make_object).collect::<String>());
    let rules: String = (2000..4000).map(|index| make_name(index) + " = {}\n").collect();
    let error = render_map(None, &map, &make_options(&format!("{rules}Traesure19a19b19 = {{}}")));
    assert_contains(
        error,
        "`Traesure19a19b19` in [tiles] matches nothing, but the map has `Treasure19a19b19`",
    );
}
