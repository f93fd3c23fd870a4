//! Flips, rotations, large tiles and layer offsets.

use wayfront::level::Direction::{self, Down, Left, Right, Up};
use wayfront::level::Slide;

use super::*;

const HORIZONTAL: u32 = 1 << 31;
const VERTICAL: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;
const BELT_TILESET: &str =
    "<tileset firstgid='1' tilewidth='16' tileheight='16'><tile id='0' type='Belt'/></tileset>";
const BELT_RULE: &str = "Belt = { slides = 'right', enter = ['down'], leave = ['right'] }";

/// What `BELT_RULE` has made of right and of down, in the only cell of `map` that slides.
fn get_directions(map: &str) -> [Direction; 2] {
    let level = read_level(map, BELT_RULE);
    let tile = level.tiles().iter().find(|tile| tile.slides.is_some()).unwrap();
    assert_eq!(tile.slides, Some(Slide::Towards(tile.leave[0])));
    [tile.leave[0], tile.enter[0]]
}

fn make_isometric(map: &str) -> String {
    map.replacen("<map", "<map orientation='isometric'", 1)
}

#[test]
fn flips_transform_the_directions_of_a_tile() {
    for (flags, orthogonal, isometric) in [
        (0, [Right, Down], [Right, Down]),
        (1 << 28, [Right, Down], [Right, Down]),
        (HORIZONTAL, [Left, Down], [Down, Right]),
        (VERTICAL, [Right, Up], [Up, Left]),
        (HORIZONTAL | VERTICAL, [Left, Up], [Left, Up]),
        (DIAGONAL, [Down, Right], [Right, Up]),
        (DIAGONAL | HORIZONTAL, [Down, Left], [Down, Left]),
        (DIAGONAL | VERTICAL, [Up, Right], [Up, Right]),
        (DIAGONAL | HORIZONTAL | VERTICAL, [Up, Left], [Left, Down]),
    ] {
        let map = make_tmx(
            1,
            1,
            &format!("{BELT_TILESET}{}", make_csv_layer("A", &(flags | 1).to_string())),
        );
        assert_eq!(get_directions(&map), orthogonal, "{flags:x}");
        assert_eq!(get_directions(&make_isometric(&map)), isometric, "{flags:x}");
    }
}

#[test]
fn a_tile_object_is_flipped_and_then_rotated() {
    let map = |object: &str| {
        let object = format!("<object id='7' x='16' y='16' width='16' height='16' {object}/>");
        make_tmx(2, 2, &format!("{BELT_TILESET}<objectgroup>{object}</objectgroup>"))
    };
    for (flags, degrees, expected) in [
        (0, 90, [Down, Left]),
        (0, -90, [Up, Right]),
        (0, 540, [Left, Up]),
        (HORIZONTAL, 0, [Left, Down]),
        (HORIZONTAL, 90, [Up, Left]),
    ] {
        let map = map(&format!("gid='{}' rotation='{degrees}'", flags | 1));
        assert_eq!(get_directions(&map), expected, "{flags:x} {degrees}");
    }
    for object in ["gid='1' rotation='45'", "type='Belt' rotation='90'"] {
        assert_contains(
            render_map(None, &map(object), &make_options(BELT_RULE)),
            "object 7 (`Belt`) is rotated",
        );
        assert!(format_cells(&read_level(&map(object), "Belt.solid = true")).contains('#'));
    }
}

/// A 4 by 3 map with `gid` at 2,1.
fn make_large_tile_map(tileset: &str, gid: u32) -> String {
    let tiles = make_csv_layer("A", &format!("0,0,0,0,0,0,0,0,0,{gid},0,0"));
    make_tmx(4, 3, &format!("<tileset firstgid='1' {tileset}</tileset>{tiles}"))
}

#[test]
fn a_large_tile_covers_the_cells_that_it_is_drawn_on() {
    for (tileset, flags, expected) in [
        ("tilewidth='32' tileheight='32'>", 0, "..../.##./.##."),
        ("tilewidth='18' tileheight='20'>", 0, "..../..../.#.."),
        ("tilewidth='4' tileheight='4'>", 0, "..../..../.#.."),
        ("tilewidth='16' tileheight='48'>", HORIZONTAL, ".#../.#../.#.."),
        ("tilewidth='16' tileheight='48'>", DIAGONAL, "..../..../.###"),
        ("tilewidth='16' tileheight='16'><tileoffset y='-16'/>", 0, "..../..../.#.."),
        ("tilewidth='99' tileheight='99'>", 0, ".###/.###/.###"),
        ("tilewidth='32' tileheight='32' tilerendersize='grid'>", 0, "..../..../.#.."),
        ("tilewidth='32' tileheight='16'><tileoffset x='-16' y='-16'/>", 0, "..../##../...."),
        (
            "tilewidth='48' tileheight='48'><tile id='0'><image width='32' height='16'/></tile>",
            0,
            "..../..../.##.",
        ),
    ] {
        assert_eq!(render_default(&make_large_tile_map(tileset, flags | 1)), expected, "{tileset}");
    }
    let key = make_large_tile_map("tilewidth='32' tileheight='32'>", 1);
    assert_eq!(read_level(&key, "1.gives.key = 1").objects()[0].cells.len(), 4);
    let chunk = "<layer><data encoding='csv'><chunk x='0' y='0' width='1' height='1'>1</chunk></data></layer>";
    let infinite =
        make_tmx(1, 1, &format!("<tileset firstgid='1' tilewidth='32' tileheight='32'/>{chunk}"));
    assert_eq!(render_default(&infinite.replace("<map", "<map infinite='1'")), "##/##");
}

#[test]
fn an_isometric_tile_covers_its_base() {
    let draw_tile = |tileset| render_default(&make_isometric(&make_large_tile_map(tileset, 1)));
    assert_eq!(draw_tile("tilewidth='16' tileheight='48'>"), "..../..../.#..");
    assert_eq!(draw_tile("tilewidth='32' tileheight='48'><tileoffset x='-8'/>"), "..../##../##..");
    assert_contains(draw_tile("tilewidth='32' tileheight='48'>"), "wider than the isometric grid");
}

#[test]
fn a_layer_offset_is_applied_or_rejected() {
    let offset = |attributes: &str, csv| {
        make_csv_layer("Moved", csv).replace("<layer", &format!("<layer {attributes}"))
    };
    let draw_layers = |layers: [String; 2], is_isometric: bool| {
        let map = make_tmx(3, 1, &layers.concat());
        let map = if is_isometric { make_isometric(&map) } else { map };
        render_map(None, &map, &make_options("1.solid = true\n2.gives.key = 1"))
    };
    let walls = || make_csv_layer("Walls", "0,0,1");
    assert_eq!(draw_layers([offset("offsetx='-16'", "0,0,0"), walls()], false), "..#");
    assert_eq!(draw_layers([walls(), offset("offsetx='-15'", "0,2,0")], false), "2.#");
    assert_contains(
        draw_layers([walls(), offset("offsetx='-16'", "2,0,0")], false),
        "is off the map",
    );
    assert_contains(draw_layers([walls(), offset("offsetx='8'", "1,0,0")], false), "half a cell");
    assert_contains(
        draw_layers([walls(), offset("offsety='-16'", "0,1,0")], true),
        "vertical offset",
    );
}
