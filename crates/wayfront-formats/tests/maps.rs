//! Maps, rules files and scenarios, from files that the tests make.

use wayfront_formats::{Map, MapOptions, Result, RulesFile, Text, read_map, read_scenario};

fn parse_rules(source: &str) -> Result<RulesFile> {
    RulesFile::read(&Text::new("rules.toml", source.to_owned())?)
}

fn parse_options(source: &str) -> MapOptions {
    MapOptions::default().rules(&parse_rules(source).unwrap())
}

fn read_test_map(bytes: impl AsRef<[u8]>, options: &MapOptions) -> Result<Map> {
    read_map("map", bytes.as_ref(), None, options)
}

/// The names of the cells, with `/` between rows, or else the error.
fn format_cells(bytes: impl AsRef<[u8]>, options: &MapOptions) -> String {
    let draw = |Map { level, .. }| {
        let name = |&cell: &u16| level.tiles()[usize::from(cell)].name.as_str();
        let row = |cells: &[u16]| cells.iter().map(name).collect::<String>();
        level.cells().chunks(level.columns()).map(row).collect::<Vec<_>>().join("/")
    };
    read_test_map(bytes, options).map_or_else(|error| error.to_string(), draw)
}

#[track_caller]
fn assert_contains(text: String, expected: &str) {
    assert!(text.contains(expected), "{text}");
}

#[test]
fn text_maps_are_read_in_every_notation() {
    let default_options = MapOptions::default();
    for map in [
        "010\n000",
        " 0 1 0 \r\r000",
        "0,1,0,\n0,0,0",
        "０;1.0;0E+00\n0\t0\t0",
        "Maze\n2 3 0\n010\n000",
    ] {
        assert_eq!(format_cells(map, &default_options), "010/000", "{map:?}");
    }
    for map in ["S #\n   \n# G", "\n  S #  \n     \n\n  #\u{a0}G\n"] {
        assert_eq!(format_cells(map, &default_options), "S #/   /# G", "{map:?}");
    }
    assert_eq!(
        format_cells("❤\u{fe0f},\n,❤", &parse_options("[tiles]\n'❤' = {}\n',' = {}")),
        "❤,/,❤"
    );
    assert_eq!(
        format_cells("10,-1\n-1,10", &parse_options("[tiles]\n10 = {}\n-1 = {}")),
        "10-1/-110"
    );
    assert_contains(format_cells("S.\n.x", &default_options), "line 2, column 2: unknown tile `x`");
    assert_contains(
        format_cells("S..\n.G", &default_options),
        "line 2, column 3: expected a row of length 3",
    );
    assert_contains(format_cells("3 2\n010\n000", &default_options), "swapped");
    assert_contains(format_cells("0,,1\n0,0", &default_options), "expected a row of length 3");
    assert_contains(format_cells("#.\n..", &default_options), "give --from");
}

#[test]
fn one_error_lists_the_unknown_tiles_and_other_tiles_covers_them() {
    let map = "Sx~\n~~G";
    assert_contains(
        format_cells(map, &MapOptions::default()),
        "2 unknown tiles: `x` at 0,1, `~` at 0,2 (3 cells)",
    );
    assert_contains(
        format_cells(map, &parse_options("[tiles]\nS = {}\nother_tiles = {}")),
        "move `other_tiles`",
    );
    let level = read_test_map(map, &parse_options("other_tiles = { cost = 2 }")).unwrap().level;
    assert_eq!(level.get((1, 0)), Some(&wayfront::level::Tile::new("~").cost(2.0)));
    assert_eq!(level.goals(), [(1, 2)]);
    assert_contains(
        format_cells("RIFF\0\0\0\0WEBPVP8L", &parse_options("other_tiles = {}")),
        "save a picture as PNG",
    );
}

#[test]
fn a_line_of_spaces_is_rejected_if_it_could_shorten_a_route() {
    let options = MapOptions::default();
    for map in ["S#G\n # \n   ", "   \nS#G\n # "] {
        assert_contains(format_cells(map, &options), "may be blank, or a row of open ground");
    }
    assert_eq!(format_cells("S#G\n # \n \n\n", &options), "S#G/ # ");
    assert_eq!(format_cells("S G\n# #\n###\n   ", &options), "S G/# #/###");
}

#[test]
fn default_endpoints_are_two_gaps_or_else_the_corners() {
    for (map, start, goal) in [("#.#\n#..\n###", (0, 1), (1, 2)), ("010\n010", (0, 0), (1, 2))] {
        let Map { level, notes, .. } = read_test_map(map, &MapOptions::default()).unwrap();
        assert_eq!((level.starts(), level.goals(), notes.len()), (&[start][..], &[goal][..], 1));
    }
}

#[test]
fn errors_in_rules_are_located() {
    for (source, location, expected) in [
        ("move = 8", (1, 1), "did you mean `moves`?"),
        ("\u{a0}moves = ８\rcorners = 'nevr'", (2, 11), "did you mean `never`?"),
        ("new = 1\nversion = 2", (2, 11), "version 2"),
        ("[step]\nspends = { feul = 1 }\n[budgets]\nfuel = 3", (2, 12), "did you mean `fuel`?"),
        ("[tiles]\nx = { cost = -1 }", (2, 14), "non-negative"),
        ("[[leaps]]\noffsets = [[0, 0]]", (2, 12), "does not move"),
    ] {
        let error = parse_rules(source).unwrap_err();
        assert_eq!(error.location(), Some(location), "{error}");
        assert_contains(error.to_string(), expected);
    }
}

#[test]
fn the_manuals_rules_file_is_read() {
    let manual = include_str!("../../../docs/rules.md");
    let file =
        parse_rules(manual.split("```toml").nth(1).unwrap().split("```").next().unwrap()).unwrap();
    assert_eq!(file.rules().leaps[0].offsets, [(0, 2), (2, 0)]);
    assert_eq!(file.tiles().unwrap()[4], wayfront::level::Tile::new("k").gives("key", 1));
}

#[test]
fn moving_ai_has_default_rules_and_x_y_coordinates() {
    let map = "type octile\nheight 2\nwidth 3\nmap\nS@W\nG..\n";
    let level = read_test_map(map, &MapOptions::default().without_ends()).unwrap().level;
    assert!(level.rules().diagonal && level.starts().is_empty() && level.goals().is_empty());
    assert!(level.get((0, 1)).unwrap().solid && level.get((0, 2)).unwrap().enclosed);
    assert!(!read_test_map(map, &MapOptions::default().moves(4)).unwrap().level.rules().diagonal);
    let text = Text::new("s", "version 1.0\n\n0 my maps/a.map 3 2 0 0 2 1 2.41").unwrap();
    let query = read_scenario(&text, &level).unwrap()[0];
    assert_eq!((query.goal, query.line), ((1, 2), 3));
    assert!(query.matches(2.41421) && !query.matches(2.42));
}

#[cfg(feature = "image")]
#[test]
fn pictures_are_read_by_brightness_and_color() {
    use png::{BitDepth, ColorType};
    let encode_png = |color, depth, data: &[u8]| {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
        encoder.set_color(color);
        encoder.set_depth(depth);
        encoder.write_header().unwrap().write_image_data(data).unwrap();
        bytes
    };
    let default_options = MapOptions::default();
    for picture in [
        encode_png(ColorType::Grayscale, BitDepth::One, &[0x80]),
        encode_png(ColorType::Grayscale, BitDepth::Sixteen, &[255, 0, 0, 255]),
        encode_png(ColorType::GrayscaleAlpha, BitDepth::Eight, &[0, 0, 0, 255]),
        b"P2\n2 1\n15\n15 0\n".to_vec(),
    ] {
        assert_eq!(format_cells(picture, &default_options), "#ffffff#000000");
    }
    let red = encode_png(ColorType::Rgb, BitDepth::Eight, &[255, 0, 0, 9, 9, 9]);
    assert_eq!(format_cells(&red, &parse_options("[tiles]\n'#FF0000' = {}")), "#ff0000#000000");
    assert_contains(
        format_cells(&red, &parse_options("[tiles]\n'#fe0000' = {}")),
        "unknown tile `#ff0000` at 0,0",
    );
    let gray = "P2\n4 2\n255\n99 99 0 0 99 99 0 0\n";
    assert_eq!(
        format_cells(gray, &default_options.clone().cell(2).threshold(50)),
        "#ffffff#000000"
    );
    assert_contains(format_cells("P5\n90000 90000\n255\n", &default_options), "90000 by 90000");
}

#[cfg(feature = "tiled")]
#[test]
fn tiled_maps_take_numbers_classes_and_objects() {
    let map = r#"<map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
        <tileset firstgid="5" name="t" tilewidth="8" tileheight="8" tilecount="2" columns="2"><tile id="1" type="w"/></tileset>
        <group name="A"><layer name="Walls" width="3" height="2"><data encoding="csv">0,2147483654,5,0,0,0</data></layer></group>
        <objectgroup><object type="s" x="1" y="1"><point/></object><object gid="6" x="16" y="16" width="8" height="8"/></objectgroup></map>"#;
    let options =
        parse_options("[tiles]\n0 = {}\n5 = {}\nw = { solid = true }\ns = { start = true }");
    assert_eq!(format_cells(map, &options.clone().layer("Walls")), "sw5/00w");
    assert_contains(format_cells(map, &options.clone().layer("A/Wall")), "did you mean `A/Walls`?");
    for (old, new, expected) in [
        ("orthogonal", "staggered", "staggered maps"),
        (",0,0,0", "", "expected 6 tiles, but found 3"),
        ("x=\"1\"", "x=\"-1\"", "off the map"),
    ] {
        assert_contains(format_cells(map.replace(old, new), &options), expected);
    }
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(
        directory.path().join("t.tx"),
        r#"<template><object template="t.tx"/></template>"#,
    )
    .unwrap();
    let looped = map.replace("type=\"s\"", "template=\"t.tx\"");
    let error = read_map("map", looped.as_bytes(), Some(directory.path()), &options).unwrap_err();
    assert_contains(error.to_string(), "templates within templates");
}

#[cfg(feature = "tiled")]
#[test]
fn a_tileset_that_names_a_file_is_read_from_that_file_alone() {
    let directory = tempfile::tempdir().unwrap();
    let sizes = |count| format!("tilewidth='8' tileheight='8' columns='1' tilecount='{count}'");
    let (few, billions) = (sizes(1_u32), sizes(4_000_000_000));
    let tileset = format!("<tileset name='t' {few}><tile id='0' type='w'/></tileset>");
    std::fs::write(directory.path().join("a&b.tsx"), tileset).unwrap();
    std::fs::write(directory.path().join("huge.tsx"), format!("<tileset source='a' {billions}/>"))
        .unwrap();
    let read_test_map = |tileset: &str| {
        let map = format!(
            "<map version='1' orientation='orthogonal' width='3' height='1' tilewidth='8' \
             tileheight='8'>\n <tileset firstgid='1' {tileset}\n <layer width='3' height='1'>\
             <data encoding='csv'>0,1,9</data></layer></map>"
        );
        read_map("map", map.as_bytes(), Some(directory.path()), &MapOptions::default())
    };
    for tag_suffix in [
        "/>",
        "></tileset>",
        &format!("{billions} />"),
        &format!("><tileset firstgid='8' {few}/></tileset >"),
    ] {
        let level = read_test_map(&format!("source='a&amp;b.tsx' {tag_suffix}")).unwrap().level;
        let names = [0, 1, 2].map(|column| level.get((0, column)).unwrap().name.as_str());
        assert_eq!(names, ["0", "w", "9"], "{tag_suffix}");
    }
    assert_contains(
        read_test_map("source='huge.tsx'/>").unwrap_err().to_string(),
        "is not a Tiled tileset",
    );
}

#[cfg(feature = "image")]
#[test]
fn a_truncated_picture_is_never_read_as_another_map() {
    use image::ImageFormat::{Bmp, Gif, Jpeg, Png, Pnm};
    let default_options = MapOptions::default().without_ends();
    let shade = |x, y| image::Rgb([if (x / 2 + y) % 3 == 1 { 0 } else { 255 }; 3]);
    for format in [Jpeg, Png, Gif, Bmp, Pnm] {
        let mut file = std::io::Cursor::new(Vec::new());
        image::RgbImage::from_fn(12, 10, shade).write_to(&mut file, format).unwrap();
        let mut file = file.into_inner();
        if format == Pnm {
            // The encoder writes PAM, which is no map format.
            file = b"P5 3 2 255\n\xff\0\xff\0\xff\0".to_vec();
        } else if format == Jpeg {
            // A segment that holds an end marker, as a thumbnail does.
            file.splice(2..2, [0xff, 0xfe, 0, 4, 0xff, 0xd9]);
        }
        let complete = format_cells(&file, &default_options);
        assert_contains(complete.clone(), "#000000");
        for prefix in (12..file.len()).map(|length| &file[..length]) {
            assert!(
                read_test_map(prefix, &default_options).is_err()
                    || format_cells(prefix, &default_options) == complete,
                "{format:?}"
            );
        }
        file.extend(b"trailer");
        assert_eq!(format_cells(&file, &default_options), complete);
    }
}

#[test]
fn neither_the_help_nor_other_tiles_silently_removes_walls() {
    let map = "S#k\n.#G";
    for options in [MapOptions::default(), parse_options("tiles.k = {}")] {
        for entry in [r##""#" = { solid = true }"##, r#""S" = { start"#, r#""G" = { goal"#] {
            assert_contains(format_cells(map, &options), entry);
        }
    }
    for (map, rules, expected) in [
        (map, "other_tiles = {}\ntiles.k = {}", r##""#" = { solid = true }"##),
        ("k|k", "other_tiles = {}\ntiles.k = {}", r#""|" = { solid = true }"#),
        ("kSk", "other_tiles = {}\ntiles.k = {}", r#""S" = { start = true }"#),
        (" _____\n|S|  G|\n|___|_|", "other_tiles = {}", "`_` may draw a wall"),
    ] {
        assert_contains(
            read_test_map(map, &parse_options(rules)).unwrap_err().to_string(),
            expected,
        );
    }
    assert!(read_test_map(map, &parse_options("other_tiles = {}")).unwrap().notes.is_empty());
    assert_eq!(format_cells("k#k", &parse_options("other_tiles = {}\ntiles.'#' = {}")), "k#k");
    let notes = read_test_map("[[False, True]]", &parse_options("other_tiles = {}")).unwrap().notes;
    assert_contains(notes[0].to_string(), "no cell is solid");
}

const OTHER_TILES: &str =
    "other_tiles = {}\n[tiles]\n'.' = {}\n'#'.solid = true\nS.start = true\nG.goal = true";

#[test]
fn a_margin_without_a_maze_stays_open() {
    let is_corner_open =
        |map, options| !read_test_map(map, options).unwrap().level.get((0, 1)).unwrap().solid;
    let (default_options, with_space) =
        (MapOptions::default(), parse_options(&format!("{OTHER_TILES}\n' ' = {{}}")));
    for map in [
        "S    \n # # \n     \n # # \n    G",
        "S       G\n  ## ##  \n  #   #  \n  ## ##  ",
        "S      \n # # # \n       \n # # # \n       \n # # # \n      G",
    ] {
        assert!(is_corner_open(map, &default_options), "{map}");
    }
    let maze = "   S   \n ## ## \n #   # \n ##### \n #   # \n ## ## \n   G   ";
    assert!(!is_corner_open(maze, &default_options));
    assert!(is_corner_open(maze, &with_space));
}

#[test]
fn a_pipe_between_all_cells_is_ambiguous() {
    let default_options = MapOptions::default();
    for map in ["S|0|1\n1|0|G", "|S|0|\n|1|G|", "S | 0 | 1\n1 | 0 | G"] {
        assert_contains(format_cells(map, &default_options), "may be a separator or a wall");
    }
    assert_eq!(format_cells("|S|\n|.|\n|G|", &default_options), "|S|/|.|/|G|");
    assert_eq!(format_cells("S.|.G\n..|..", &default_options), "S.|.G/..|..");
}

#[test]
fn captions_are_distinguished_from_rows() {
    let options = parse_options(OTHER_TILES);
    assert_eq!(format_cells("SabcG\n.###.", &options), "SabcG/.###.");
    assert_eq!(format_cells("S,tree,bush,G\nmud,mud,mud,mud", &options), "StreebushG/mudmudmudmud");
    let digits = parse_options("[tiles]\n0 = {}\n1.solid = true\n2.cost = 2\n3.cost = 3");
    assert_eq!(format_cells("0123\n0000", &digits), "0123/0000");
    assert_contains(format_cells("0,1,2,3\n0,0,0,0", &digits), "column labels");
    for map in ["=====\nS.#.G\n..#..", "Stage\nS.#.G\n..#.."] {
        assert_contains(format_cells(map, &options), "may be a title");
    }
    for map in ["S,#,G\n.,#,.\nEnd of map,,", "S.#.G\n..#..\nlevel"] {
        assert_contains(format_cells(map, &options), "may be a footer");
    }

    let make_rules = |map: &str| {
        wayfront_formats::init("map", map.as_bytes(), None, &MapOptions::default()).unwrap().text
    };
    let titled = "Map 1\nS.#.G\n..#..";
    assert_contains(format_cells(titled, &parse_options(&make_rules(titled))), "may be a title");
    let words = "start,floor,goal\nfloor,wall,floor";
    assert_eq!(
        format_cells(words, &parse_options(&make_rules(words))),
        "startfloorgoal/floorwallfloor"
    );
}
