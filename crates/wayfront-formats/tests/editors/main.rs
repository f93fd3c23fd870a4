//! Tiled's maps, LDtk's projects and `init`, from files that the tests make.
#![cfg(feature = "tiled")]

mod ldtk;
mod limits;
mod names;
mod tiled_geometry;
mod tiled_projects;

use std::io::Write;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use wayfront::level::{Level, Router};
use wayfront_formats::{MapOptions, RulesFile, Text, init, read_levels, read_map};

const RULES: &str = "[budgets]\nkey = 0\n[tiles]\n0 = {}\n1.solid = true\nrock.solid = true
'collides=true'.solid = true\nstart.start = true\ngoal.goal = true\nkey.gives.key = 1
door.opens.key = 1\nmud.cost = 3\nice.cost = 0.5\n";
const CAVES: &str = include_str!("../../../../examples/editors/caves.ldtk");

fn parse_options(rules: &str) -> MapOptions {
    let rules = RulesFile::read(&Text::new("rules", rules.to_owned()).unwrap()).unwrap();
    MapOptions::default().rules(&rules).without_ends()
}

fn format_cells(level: &Level) -> String {
    let get_symbol = |&cell: &u16| match &level.tiles()[usize::from(cell)] {
        tile if tile.solid => '#',
        tile if tile.name == "0" => '.',
        tile => tile.name.chars().next().unwrap(),
    };
    let rows =
        level.cells().chunks(level.columns()).map(|row| row.iter().map(get_symbol).collect());
    rows.collect::<Vec<String>>().join("/")
}

/// A symbol for each cell, with `/` between rows, or else the error.
fn render_map(directory: Option<&Path>, map: &str, options: &MapOptions) -> String {
    read_map("map", map.as_bytes(), directory, options)
        .map_or_else(|error| error.to_string(), |map| format_cells(&map.level))
}

fn render_default(map: &str) -> String {
    render_map(None, map, &parse_options(RULES))
}

/// Options with `tiles` as the `[tiles]` table, `other_tiles = {}`, and the budget `key`.
fn make_options(tiles: &str) -> MapOptions {
    parse_options(&format!("other_tiles = {{}}\nbudgets.key = 0\n[tiles]\n{tiles}"))
}

#[track_caller]
fn read_level(map: &str, tiles: &str) -> Level {
    read_map("map", map.as_bytes(), None, &make_options(tiles)).unwrap().level
}

fn make_tmx(width: usize, height: usize, body: &str) -> String {
    format!("<map width='{width}' height='{height}' tilewidth='16' tileheight='16'>{body}</map>")
}

fn make_csv_layer(name: &str, csv: &str) -> String {
    format!("<layer name='{name}'><data encoding='csv'>{csv}</data></layer>")
}

fn make_object_tmx(width: usize, height: usize, objects: &str) -> String {
    make_tmx(width, height, &format!("<objectgroup name='O'>{objects}</objectgroup>"))
}

#[track_caller]
fn assert_contains(text: String, expected: &str) {
    assert!(text.contains(expected), "{text}");
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let raw: Vec<u8> = [0, 0x9000_0001, 0_u32].iter().flat_map(|id| id.to_le_bytes()).collect();
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    zlib.write_all(&raw).and(gzip.write_all(&raw)).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&raw[..], ruzstd::encoding::CompressionLevel::Fastest);
    let compressed = [
        ("zlib", zlib.finish().unwrap()),
        ("gzip", gzip.finish().unwrap()),
        ("zstd", zstd),
        ("", raw),
    ];
    for (name, bytes) in compressed {
        let data = BASE64_STANDARD.encode(bytes);
        let xml = format!(
            "<layer><data encoding='base64' compression='{name}'>\n {data}\n</data></layer>"
        );
        assert_eq!(render_default(&make_tmx(3, 1, &xml)), ".#.");
        assert_contains(render_default(&make_tmx(2, 1, &xml)), "expected 2 tiles, but found more");
        let json = format!(
            r#"{{"width":3,"height":1,"tilewidth":8,"tileheight":8,"layers":[{{"type":"tilelayer",
            "encoding":"base64","compression":"{name}","data":"{data}"}}]}}"#
        );
        assert_eq!(render_default(&json), ".#.");
    }
    let old = make_tmx(3, 1, "<layer><data><tile/><tile gid='1'/><tile gid='0'/></data></layer>");
    assert_eq!(
        render_default(&format!("<?xml version='1.0'?><!DOCTYPE map SYSTEM 'map.dtd'>{old}")),
        ".#."
    );
    let chunks = "<layer><data encoding='csv'><chunk x='-2' y='-1' width='2' height='1'>0,1</chunk>\
        <chunk x='0' y='0' width='2' height='1'>1,0</chunk></data></layer>";
    assert_eq!(
        render_default(&make_tmx(9, 9, chunks).replace("<map", "<map infinite='1'")),
        "#./.#"
    );
}

#[test]
fn old_and_new_json_name_tiles_by_number_class_and_property() {
    for tiles in [
        r#""tiles":{"0":{"type":"mud"},"1":{"type":"mud"}},
        "tileproperties":{"1":{"collides":true},"2":{"collides":true}}"#,
        r#""tiles":[{"id":0,"type":"mud"},
        {"id":1,"class":"mud","properties":[{"name":"collides","value":true}]},
        {"id":2,"properties":[{"name":"collides","value":true}]}]"#,
    ] {
        let map = format!(
            r#"{{"width":4,"height":1,"tilewidth":8,"tileheight":8,"tilesets":[{{"firstgid":1,{tiles}}}],
            "layers":[{{"type":"tilelayer","data":[1,2,3,0]}},{{"type":"objectgroup",
            "objects":[{{"name":"key","type":"","point":true,"x":28,"y":4}}]}}]}}"#
        );
        assert_eq!(render_default(&map), "###k");
    }
}

#[test]
fn layers_add_up_or_conflict_at_a_cell() {
    let tiles = "<tileset firstgid='2'><tile id='0' type='mud'/><tile id='1' type='ice'/>\
        <tile id='2' type='key'/></tileset>";
    let layers = [
        make_csv_layer("A", "2,2,0,2"),
        make_csv_layer("B", "1,4,0,0"),
        make_csv_layer("C", "0,0,0,3"),
    ]
    .concat();
    let map = make_tmx(4, 1, &format!("{tiles}<group name='G' visible='0'>{layers}</group>"));
    assert_contains(render_default(&map), "3 tile layers to choose from");
    let level = read_map("map", map.as_bytes(), None, &parse_options(RULES).layers(["G/A", "B"]))
        .unwrap()
        .level;
    assert_eq!(format_cells(&level), "#k.m");
    assert_eq!(level.get((0, 1)).unwrap().cost, 3.0);
    let all = parse_options(&format!("other_tiles = {{}}\n{RULES}"));
    assert_contains(render_map(None, &map, &all), "at 0,3, `ice` and `mud` differ in `cost`");
    assert_eq!(
        render_map(None, &map, &parse_options("other_tiles = {}\ntiles.'layer=B'.solid = true")),
        "##.i"
    );
}

#[test]
fn an_object_applies_once_and_keeps_the_tiles_below() {
    let is_solvable = |walls: &str, objects: &[(&str, u32, u32)]| {
        let format_object = |&(class, x, width): &(&str, u32, u32)| {
            format!("<object type='{class}' x='{}' width='{}' height='16'/>", x * 16, width * 16)
        };
        let objects: String =
            [("start", 0, 1), ("goal", 5, 1)].iter().chain(objects).map(format_object).collect();
        let map = make_tmx(
            6,
            1,
            &format!("{}<objectgroup>{objects}</objectgroup>", make_csv_layer("W", walls)),
        );
        let level = read_map("map", map.as_bytes(), None, &parse_options(RULES)).unwrap().level;
        Router::new(&level).route().unwrap().found().is_some()
    };
    let open = "0,0,0,0,0,0";
    assert!(!is_solvable(open, &[("key", 1, 2), ("door", 3, 1), ("door", 4, 1)]));
    assert!(is_solvable(open, &[("key", 1, 1), ("key", 1, 1), ("door", 3, 1), ("door", 4, 1)]));
    assert!(is_solvable(open, &[("key", 1, 1), ("door", 2, 3)]));
    assert!(!is_solvable("0,1,0,0,0,0", &[("key", 1, 1)]));
}

#[test]
fn shapes_cover_their_cells() {
    for (object, cells) in [
        ("x='24' width='16' height='48'>", "..#./..#./..#."),
        ("x='17' y='10' width='1' height='28'>", ".#../.#../.#.."),
        ("x='17' y='17' width='16' height='16'>", "..../.#../...."),
        ("x='48' y='16' width='16' height='32' rotation='90'>", "..../.##./...."),
        ("width='64' height='48'><ellipse/>", ".##./####/.##."),
        ("x='16'><polygon points='0,0 32,0 32,32 0,32'/>", ".##./.##./...."),
        ("x='16'><polyline points='0,0 0,32'/>", ".#../.#../...."),
        ("x='-99'>", "..../..../...."),
    ] {
        assert_eq!(
            render_default(&make_object_tmx(
                4,
                3,
                &format!("<object type='rock' {object}</object>")
            )),
            cells,
            "{object}"
        );
    }
}

#[test]
fn no_move_crosses_a_thin_wall() {
    let mut random = fastrand::Rng::with_seed(1);
    let options =
        parse_options(&format!("moves = 8\ncorners = 'always'\n{RULES}")).from((4, 0)).to((4, 11));
    for _ in 0..200 {
        let [top, bottom] = [0; 2].map(|_| random.i32(40..150));
        let (across, angle) = (bottom - top, random.i32(-20..20));
        for wall in [
            format!("x='{top}'><polyline points='0,0 {across},128'/>"),
            format!("x='{top}'><polygon points='0,0 1,0 {},128 {across},128'/>", across + 1),
            format!("x='96' y='-9' width='{}' height='170' rotation='{angle}'>", top % 20),
        ] {
            let map = make_object_tmx(12, 8, &format!("<object type='rock' {wall}</object>"));
            let level = read_map("map", map.as_bytes(), None, &options).unwrap().level;
            assert!(Router::new(&level).route().unwrap().found().is_none(), "{wall}");
        }
    }
}

#[test]
fn tile_objects_follow_templates_offsets_and_alignment() {
    let directory = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(directory.path().join(name), text).unwrap();
    std::fs::create_dir(directory.path().join("in")).unwrap();
    write(
        "in/t.tx",
        "<template><tileset firstgid='7' source='../t.tsj'/><object gid='7'/></template>",
    );
    write("t.tj", r#"{"tileset":{"firstgid":7,"source":"t.tsj"},"object":{"gid":7}}"#);
    for (extra, cells) in [
        ("", ".#./..."),
        (r#","objectalignment":"topright""#, ".../#.."),
        (r#","tileoffset":{"x":16,"y":16}"#, ".../..#"),
    ] {
        write("t.tsj", &format!(r#"{{"tilewidth":16,"tileheight":16{extra}}}"#));
        for object in ["template='in/t.tx'", "template='t.tj'", "gid='2147483649'"] {
            let body = format!(
                "<tileset firstgid='1' source='t.tsj'/><objectgroup><object {object} x='16' y='16'/></objectgroup>"
            );
            assert_eq!(
                render_map(Some(directory.path()), &make_tmx(3, 2, &body), &parse_options(RULES)),
                cells
            );
        }
    }
}

#[test]
fn isometric_objects_run_along_the_grid() {
    let map = "<map orientation='isometric' width='3' height='2' tilewidth='64' tileheight='32'>\
        <tileset firstgid='1' tilewidth='64' tileheight='96'/><objectgroup>\
        <object type='mud' x='32' width='64' height='32'/><object gid='1' x='32' y='64'/></objectgroup>\
        <objectgroup offsetx='32' offsety='16'><object type='key' x='48' y='48'/></objectgroup></map>";
    assert_eq!(render_default(map), ".mm/#.k");
}

#[test]
fn invalid_files_are_rejected_with_the_cause() {
    let nested = format!("{}{}", "<group>".repeat(9999), "</group>".repeat(9999));
    let large = "<object type='mud' width='1600' height='1600'/>".repeat(500);
    for (map, expected) in [
        (make_tmx(1, 1, "").replace("<map", "<map orientation='hexagonal'"), "hexagonal maps"),
        (make_tmx(1, 1, &nested), "nest more than 40"),
        (make_tmx(9_000_000, 9_000_000, ""), "a map has 1 to"),
        (make_tmx(2, 1, &make_csv_layer("A", "0,x")), "`x` is not a tile number"),
        (make_tmx(2, 1, &make_csv_layer("A", "8,9")), "`9`"),
        (make_tmx(1, 1, "<layer>").replace("</map>", ""), "cut short"),
        (make_object_tmx(1, 1, "<object type='key' x='NaN'/>"), "a number for `x`"),
        (
            make_object_tmx(1, 1, "<object type='start'/><object type='rock'/>"),
            "start is on a solid",
        ),
        (make_object_tmx(100, 100, &large), "cover more than"),
        (CAVES.replace("[1, 1, 1, 1, 0, 1,", "["), "should have 12 values, but has 6"),
        (CAVES.replace("\"pxWid\": 64", "\"pxWid\": \"wide\""), "line 6"),
    ] {
        assert_contains(render_default(&map), expected);
    }
}

#[test]
fn levels_are_chosen_by_name_or_number_or_joined() {
    let default_options = MapOptions::default().without_ends();
    let level = |map: &str, name: &str| render_map(None, map, &default_options.clone().level(name));
    assert_eq!(level(CAVES, "Hall"), "####/.#../...#");
    assert_eq!(level(CAVES, "2"), "####/..#./..#.");
    assert_eq!(level(CAVES, "world"), "########/.#....#./...#..#.");
    let lower = CAVES.replace("64, \"worldY\": 0", "64, \"worldY\": 16");
    assert_eq!(level(&lower, "world"), "########/.#..####/...#..#./####..#.");
    assert_contains(level(&CAVES.replace("Free", "LinearVertical"), "world"), "...#/####/..#.");
    assert_contains(level(CAVES, "Celar"), "did you mean `Cellar`?");
    assert_contains(level(CAVES, "0"), "from 1 to 2");
    assert_contains(render_map(None, CAVES, &default_options), "2 levels to choose from");
    let options = parse_options("tiles = { 0 = {}, walls.solid = true, Exit.goal = true }");
    let levels = read_levels("map", CAVES.as_bytes(), None, &options).unwrap();
    assert_eq!(levels.names(), ["Hall", "Cellar"]);
    assert_eq!(levels.read(1).unwrap().level.goals(), [(2, 3)]);
    assert!(levels.read(2).is_err());
    let (name, cellar) = levels.into_maps().last().unwrap();

    let options = options.clone().level(name);
    let chosen = read_levels("map", CAVES.as_bytes(), None, &options).unwrap();
    assert_eq!(chosen.names(), ["Cellar"]);
    assert_eq!(chosen.read(0).unwrap().level, cellar.unwrap().level);
    assert_eq!(chosen.read(1).unwrap_err().to_string(), "map: it has only one level");
}

#[test]
fn a_level_may_have_its_own_file_and_grids_of_two_sizes() {
    let directory = tempfile::tempdir().unwrap();
    let head = r#""identifier":"A","pxWid":32,"pxHei":16"#;
    let level = format!(
        r#"{{{head},"layerInstances":[
        {{"__identifier":"E","__type":"Entities","__cWid":2,"__cHei":1,"__gridSize":16,
        "entityInstances":[{{"__identifier":"Item","px":[24,16],"__pivot":[0.5,1],"width":16,"height":8,
        "fieldInstances":[{{"__identifier":"collides","__value":true}}]}}]}},
        {{"__identifier":"Fine","__type":"IntGrid","__cWid":4,"__cHei":2,"__gridSize":8,
        "intGrid":[{{"coordId":3,"v":0}}]}},
        {{"__identifier":"Coarse","__type":"IntGrid","__cWid":2,"__cHei":1,"__gridSize":16,
        "intGridCsv":[1,0]}}]}}"#
    );
    std::fs::write(directory.path().join("a.ldtkl"), &level).unwrap();
    let project =
        format!(r#"{{"levels":[{{{head},"layerInstances":null,"externalRelPath":"a.ldtkl"}}]}}"#);
    assert_eq!(render_map(Some(directory.path()), &project, &parse_options(RULES)), "##.#/####");
    assert_eq!(render_default(&level), "##.#/####");
    assert_contains(render_default(&project), "cannot read `a.ldtkl`");
}

#[test]
fn generated_rules_load_unchanged() {
    let unusual_names = make_object_tmx(
        2,
        1,
        "<object type='a&quot;&#10;wall = \\' x='24'/><object name='Player'/>",
    );
    for (map, cells) in [
        ("S~#\n.~G\n", "S~#/.~G"),
        ("start,mud\nwall,exit\n", "sm/#e"),
        ("type octile\nheight 1\nwidth 3\nmap\n.TW\n", ".#W"),
        (&unusual_names, "P#"),
        (
            &make_object_tmx(2, 1, "<object type='key' x='-99'/>")
                .replace("<objectg", &(make_csv_layer("A", "0,0") + "<objectg")),
            "..",
        ),
        #[cfg(feature = "image")]
        ("P2\n2 1\n15\n0 0\n", "##"),
    ] {
        let rules = init("map", map.as_bytes(), None, &MapOptions::default()).unwrap().text;
        assert_eq!(render_map(None, map, &parse_options(&rules)), cells, "{rules}");
    }
}

#[test]
fn the_mechanics_of_a_cell_are_merged_or_their_conflict_is_located() {
    let rules = parse_options(
        "budgets = { a = 0, b = 0 }\n[tiles]\n0 = {}\nin.to = 'out'\nout = {}\nin2.to = 'out2'
        out2 = {}\nkey.gives.a = 1\nice.slides = 'ahead'\ncrate.box = true\nleft.enter = ['left']
        right.enter = ['right']\na1.sets.a = 1\na2.sets.a = 2\nb1.sets.b = 1",
    );
    let map = |objects: &[(&str, u32, u32)]| {
        let format_object = |&(class, x, width): &(&str, u32, u32)| {
            format!("<object type='{class}' x='{}' width='{}' height='16'/>", x * 16, width * 16)
        };
        make_object_tmx(3, 1, &objects.iter().map(format_object).collect::<String>())
    };
    let read = |objects| read_map("map", map(objects).as_bytes(), None, &rules).unwrap().level;
    let level = read(&[("in", 0, 1), ("out", 2, 1), ("key", 2, 1)]);
    assert_eq!((format_cells(&level), level.get((0, 2)).unwrap().gives.len()), ("i.o".into(), 1));
    assert_eq!(read(&[("a1", 1, 1), ("b1", 1, 1)]).get((0, 1)).unwrap().sets.len(), 2);
    for (objects, cause) in [
        (&[("a1", 1, 1), ("a2", 1, 1)][..], "at 0,1, `a2` and `a1` differ in `sets`"),
        (&[("left", 1, 1), ("right", 1, 1)], "at 0,1, `right` and `left` differ in `enter`"),
        (&[("crate", 1, 1), ("crate", 1, 1)], "at 0,1, `crate` and `crate` are both boxes"),
        (&[("crate", 1, 2)], "at 0,1, the box `crate` covers 2 cells"),
        (&[("in", 0, 1), ("ice", 0, 1)], "at 0,0, `in` has `to`, so `ice` may not"),
        (
            &[("in", 0, 1), ("in2", 1, 1), ("out", 2, 1), ("out2", 2, 1)],
            "at 0,2, portals lead to both",
        ),
    ] {
        assert_contains(render_map(None, &map(objects), &rules), cause);
    }
}

/// The cells, and then the notes.
fn render_with_notes(map: &str, tiles: &str) -> String {
    let options = parse_options(&format!("other_tiles = {{}}\n[tiles]\n{tiles}"));
    let map = read_map("map", map.as_bytes(), None, &options).unwrap();
    format_cells(&map.level) + &map.notes.iter().map(|note| format!(" {note}")).collect::<String>()
}

#[test]
fn a_layer_matches_by_name_path_group_or_class() {
    let tiles = "<tileset firstgid='1'><tile id='0' type='water'/></tileset>";
    let trees = make_csv_layer("Trees", "0,1").replace("<layer", "<layer class='Wall'");
    let map = make_tmx(2, 1, &format!("{tiles}<group name='Hard'>{trees}</group>"));
    for name in ["Trees", "Hard", "Hard/Trees", "Wall"] {
        assert_eq!(render_with_notes(&map, &format!("'layer={name}'.solid = true")), ".#");
        assert_eq!(render_map(None, &map, &parse_options(RULES).layer(name)), ".#");
    }
    for (tiles, note) in
        [("'deep=1'.solid = true", "match nothing: `deep=1`"), ("", "no cell is solid")]
    {
        assert_contains(render_with_notes(&map, tiles), note);
    }
}

#[test]
fn an_identifier_overrides_a_number_and_no_default_endpoints_are_set() {
    let rules =
        parse_options("other_tiles = {}\ntiles = { 1 = {}, walls.solid = true }").level("2");
    assert_eq!(render_map(None, CAVES, &rules), "####/..#./..#.");
    let json = r#"{"width":2,"height":1,"tilewidth":8,"tileheight":8,
        "layers":[{"type":"tilelayer","data":[0,0]}]}"#;
    let xml = make_tmx(2, 1, &make_csv_layer("A", "0,0"));
    let markers = "other_tiles = {}\ntiles.hero.start = true";
    for (map, rules, count) in [(json, "", 0), (CAVES, "", 0), (&xml, markers, 0), (&xml, "", 1)] {
        let rules = RulesFile::read(&Text::new("rules", rules).unwrap()).unwrap();
        let options = MapOptions::default().rules(&rules).level("1");
        let level = read_map("map", map.as_bytes(), None, &options).unwrap().level;
        assert_eq!([level.starts().len(), level.goals().len()], [count; 2], "{map}");
    }
}

#[test]
fn generated_rules_distinguish_keys_and_skip_layers_of_named_objects() {
    let generate_rules =
        |map: &str| init("map", map.as_bytes(), None, &MapOptions::default()).unwrap().text;
    let generate_for_names = |names: &[&str]| {
        let all: String = names.iter().map(|name| format!("<object name='{name}'/>")).collect();
        generate_rules(&make_object_tmx(1, 1, &all).replace("'O'", "'Obstacles'"))
    };
    let rules = generate_for_names(&["BlueKey", "RedDoor", "door_blue"]);
    assert_contains(rules.clone(), "\n\"RedDoor\" = { opens = { red_key = 1 } }");
    assert_contains(rules.clone(), "\n\"door_blue\" = { opens = { blue_key = 1 } }");
    assert_contains(rules, "# \"layer=Obstacles\" = {}");
    assert_contains(
        generate_for_names(&["GoldKey", "Door"]),
        "\n\"Door\" = { opens = { gold_key = 1 } }",
    );
    assert_contains(generate_for_names(&["", ""]), "\n\"layer=Obstacles\" = { solid = true }");
    let rules = generate_rules(&make_tmx(2, 1, &make_csv_layer("Ground", "1,0")));
    assert!(rules.contains("\n[tiles]\n") && rules.contains("# \"0\" = {}"), "{rules}");
}
