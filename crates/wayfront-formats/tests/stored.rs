//! Stored levels and graphs round-trip, and corrupt ones are rejected.

use fastrand::Rng;
use wayfront::graph::{Builder, Graph};
use wayfront::level::{Amounts, Corners, Direction, Leap, Level, Object, Rules, Slide, Tile};
use wayfront_formats::internal::stored::{read_graph, read_level, write_graph, write_level};
use wayfront_formats::{RulesFile, Text};

// Users have stored these bytes. Every release must read them, so never regenerate them.
const LEVEL_V1: &[u8] = b"\
    WAYFRONTL\x01\x00\x01\x01\x02\x01a\xac\x02\x01b\x00\x01\x01a\x01\x00\x00\x00\x00\x00\x00\xe0\
    ?\x01\x01\x01\x04\x01\x01a\x08\x01\x01b\x03\x01\x02\x04\x01S\x00\x01\x00\x00\x00\x00\x00\x00\
    \x00\x00\xf0?\x01\x01a\x04\x01\x01b\x05\x00\x00\x00\x01#\x01\x00\x00\x00\x00\x00\x00\x00\x00\
    \x00\xf0?\x00\x00\x01\x01b\x06\x01\x01a\x07\x00\x01G\x00\x00\x01\x00\x00\x00\x00\x00\x00\x00\
    \x04@\x00\x00\x00\x00\x00\x03\xeb\xac\xbc\x00\x00\x00\x01\x00\x00\x00\x00\x00\x00\xf0?\x00\
    \x00\x00\x00\x01\x01a\x03\x06\x00\x01\x03\x03\x00\x02\x02\x00\x00\x01\x01\x02\x01\x02\x00\
    \x01\x96\x10_\xb7";
const LEVEL_V2: &[u8] = include_bytes!("golden/level-2.bin");
const GRAPH_V1: &[u8] = b"\
    WAYFRONTG\x01\x00\x01@\x02\x02\x02km\x02\x04toll\x00\x02\x00\n\xac\x02\x00\x01\xe1\x01\x80\
    \x80\xc0\x98\xd6\xc5\xd7\xe3\xeb\n\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\
    \x00\x00\x00\x00\x00\x00\xd7\x07s\x1b";
const GRAPH_V2: &[u8] = b"\
    WAYFRONTG\x02\x00\x01\x03\x03\x02\x01\x70\x28\x03\x6b\x77\x68\x01\x00\x01\x00\x03\x00\x19\
    \x01\x01\x02\x01\x00\x00\x00\x00\x02\x00\x00\x46\x00\x28\x00\x95\x6f\x8e\x6a";
const GRAPH_V3: &[u8] = b"\
    WAYFRONTG\x03\x00\x01\x02\x01\x02\x01\x61\x00\x01\x62\x00\x00\x01\x00\x02\x00\x00\x00\
    \x00\x01\x59\x3b\x29\x05";

/// No two fields of one type are equal everywhere, so swapping any two fails the test.
fn make_golden_level() -> Level {
    let rules = Rules::new().diagonal().corners(Corners::One).turn_cost(0.5).breaks(2);
    let rules = rules.budget("a", 300).budget("b", 0).step_spends("a", 1).goal_holds("b", 3);
    let tiles = vec![
        Tile::new("S").start().spends("a", 4).opens("b", 5),
        Tile::new("#").solid().gives("b", 6).needs("a", 7),
        Tile::new("G").goal().cost(2.5),
        Tile::new("물").enclosed().refills("a"),
    ];
    let rules = rules.leap(Leap::new([(-1, 2)]).spends("a", 8));
    let mut level = Level::from_lines(rules, tiles, &["S#물", "물SG"]).unwrap();
    level.set_goals([(1, 2), (0, 1)]).unwrap();
    level
}

fn make_golden_graph() -> Graph {
    let mut builder = Builder::new(["km", "toll"]).unwrap().nodes(64);
    builder.edge(2, 0, &["0.1", "300"]).unwrap();
    builder.edge(0, 1, &["2.25", "1e20"]).unwrap();
    builder.build().unwrap()
}

#[test]
fn version_1_still_opens() {
    assert_eq!(read_level(LEVEL_V1).unwrap(), make_golden_level());
    assert_eq!(read_graph(GRAPH_V1).unwrap(), make_golden_graph());
}

#[test]
fn version_1_is_written_when_it_suffices() {
    let escape_bytes = |bytes: &[u8]| bytes.escape_ascii().to_string();
    assert_eq!(
        [
            escape_bytes(&write_level(&make_golden_level())),
            escape_bytes(&write_graph(&make_golden_graph()))
        ],
        [escape_bytes(LEVEL_V1), escape_bytes(GRAPH_V1)]
    );
}

#[test]
fn version_2_stores_signs_closed_edges_and_tiny_values() {
    let mut builder = Builder::new(["p", "kwh"]).unwrap().signed("kwh").unwrap();
    builder.edge(0, 1, &["3e-40", "-2.5"]).unwrap();
    builder.closed_edge(1, 2).unwrap();
    builder.edge(2, 0, &["7e-39", "4"]).unwrap();
    let graph = builder.build().unwrap();
    assert_eq!(read_graph(GRAPH_V2).unwrap(), graph);
    assert_eq!(write_graph(&graph), GRAPH_V2);
}

#[test]
fn version_3_stores_the_column_of_an_infinite_value() {
    let graph = Graph::from_edges(["a", "b"], [(0, 1, ["2", "inf"])]).unwrap();
    assert_eq!(read_graph(GRAPH_V3).unwrap(), graph);
    assert_eq!(write_graph(&graph), GRAPH_V3);
}

/// It has every key that version 2 added, and every named value.
fn make_golden_level_2() -> Level {
    use Direction::{Down, Left, Right, Up};
    let rules = Rules::new().budget("a", 1).gravity().goal_covered().goal_at_rest();
    let rules = rules.step_cost(0.5).push_cost(2.0).reverse_cost(7.0).facing(Right);
    let rules = rules.leap(Leap::new([(-1, 2)]).clear([(-1, 0), (-1, 1)]));
    let make_conveyor = |name, direction| Tile::new(name).slides(Slide::Towards(direction));
    let tiles = vec![
        Tile::new("P").to("H").enter([Up]).leave([Down, Left]).r#box().toggles("a"),
        Tile::new("D").opens("a", 2).joined().only_if("a", 3),
        Tile::new("H").climb().slides(Slide::Ahead),
        make_conveyor("^", Up).collapses(),
        make_conveyor("v", Down).sets("a", 4),
        make_conveyor("<", Left).target(),
        make_conveyor(">", Right),
    ];
    let mut level = Level::from_lines(rules, tiles, &["PHDD", "^v<>"]).unwrap();
    let opens = vec![("a".into(), 1)];
    level.set_objects(vec![Object { opens, gives: vec![], cells: vec![(0, 2), (0, 3)] }]).unwrap();
    level
}

#[test]
fn version_2_stores_every_later_key() {
    assert_eq!(read_level(LEVEL_V2).unwrap(), make_golden_level_2());
    assert_eq!(write_level(&make_golden_level_2()), LEVEL_V2);
}

#[test]
fn a_released_rules_file_keeps_its_meaning() {
    let text = Text::new("rules.toml", include_str!("golden/rules-0.1.1.toml")).unwrap();
    let (file, level) = (RulesFile::read(&text).unwrap(), make_golden_level_2());
    assert_eq!((file.rules(), file.tiles()), (level.rules(), Some(level.tiles())));
    assert_eq!(file.other_tiles().unwrap().cost, 9.0);
}

fn generate_amounts(rng: &mut Rng) -> Amounts {
    let mut names = ["fuel", "열쇠", ""];
    rng.shuffle(&mut names);
    let names = &names[..rng.usize(..=3)];
    names.iter().map(|&name| (name.into(), rng.u64(..) >> rng.u32(..64))).collect()
}

fn generate_tile(rng: &mut Rng) -> Tile {
    let mut tile = Tile::new(rng.char(..)).cost(rng.f64() * 9.0);
    (tile.solid, tile.goal, tile.enclosed) = (rng.bool(), rng.bool(), rng.bool());
    tile.start = !tile.solid && rng.bool();
    [tile.spends, tile.opens, tile.gives, tile.needs] = [(); 4].map(|()| generate_amounts(rng));
    tile.refills = generate_amounts(rng).into_iter().map(|(name, _)| name).collect();
    tile
}

fn generate_level(rng: &mut Rng) -> Level {
    let mut rules = Rules::new().budget("열쇠", 0).budget("fuel", rng.u64(..)).budget("", 1);
    (rules.diagonal, rules.turn_cost) = (rng.bool(), rng.f64());
    rules.corners = rng.choice([Corners::Never, Corners::One, Corners::Always]).unwrap();
    (rules.step_spends, rules.goal_holds) = (generate_amounts(rng), generate_amounts(rng));
    rules.breaks = rng.bool().then(|| rng.u64(..));
    for _ in 0..rng.usize(..3) {
        let mut leap = Leap::new((0..rng.usize(..4)).map(|_| (rng.i32(..), rng.i32(..0))));
        leap.spends = generate_amounts(rng);
        rules.leaps.push(leap);
    }
    let (tile_count, rows, columns) = (rng.u16(1..300), rng.usize(1..9), rng.usize(1..200));
    let tiles = (0..tile_count).map(|_| generate_tile(rng)).collect();
    let cells = (0..rows * columns).map(|_| rng.u16(..tile_count)).collect();
    let mut level = Level::new(rules, tiles, columns, cells).unwrap();
    if rng.bool() {
        let mut positions: Vec<_> =
            (0..rng.usize(..5)).map(|_| (rng.usize(..rows), rng.usize(..columns))).collect();
        level.set_goals(positions.clone()).unwrap();
        positions.retain(|&position| !level.get(position).unwrap().solid);
        level.set_starts(positions).unwrap();
    }
    level
}

fn generate_graph(rng: &mut Rng) -> Graph {
    let mut names = ["km", "hops", "요금", ""];
    rng.shuffle(&mut names);
    let names = &names[..rng.usize(..=4)];
    let builder = Builder::new(names.iter().copied()).unwrap().nodes(rng.usize(..3) * 200);
    let mut builder = if rng.bool() { builder } else { builder.undirected() };
    let (nodes, bits, decimals) = (rng.usize(1..20), rng.u32(1..80), rng.u32(..10));
    let (scale, spread) = rng.choice([(0, 0), (0, 0), (29, 0), (200, 0), (30, 60)]).unwrap();
    let is_special = rng.bool();
    (0..names.len()).for_each(|column| builder.allow_negative(column));
    for _ in 0..rng.usize(..30) {
        let make_value = |_| {
            let (units, exponent) = (rng.u128(..1 << bits), scale + rng.u32(..=decimals + spread));
            match rng.u8(..10) {
                0 if is_special => "inf".to_owned(),
                1 if is_special => format!("-{units}e-{exponent}"),
                _ => format!("{units}e-{exponent}"),
            }
        };
        let values: Vec<_> = names.iter().map(make_value).collect();
        let values: Vec<_> = values.iter().map(String::as_str).collect();
        builder.edge(rng.usize(..nodes), rng.usize(..nodes), &values).unwrap();
    }
    builder.build().unwrap()
}

#[test]
fn random_levels_and_graphs_round_trip() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let (level, graph) = (generate_level(rng), generate_graph(rng));
        assert_eq!(read_level(&write_level(&level)).unwrap(), level, "seed {seed}");
        assert_eq!(read_graph(&write_graph(&graph)).unwrap(), graph, "seed {seed}");
    }
}

#[test]
fn every_truncation_and_bit_flip_is_rejected() {
    let is_readable = |bytes: &[u8]| read_level(bytes).is_ok() || read_graph(bytes).is_ok();
    for bytes in [LEVEL_V1, LEVEL_V2, GRAPH_V1, GRAPH_V2, GRAPH_V3] {
        assert!(is_readable(bytes) && !is_readable(&[bytes, &[0]].concat()));
        for bit in 0..8 * bytes.len() {
            let mut flipped = bytes.to_vec();
            flipped[bit / 8] ^= 1 << (bit % 8);
            assert!(!is_readable(&flipped) && !is_readable(&bytes[..bit / 8]), "bit {bit}");
        }
    }
}

#[test]
fn a_wrong_version_type_or_magic_number_is_reported() {
    let format_error = |bytes: &[u8]| read_level(bytes).unwrap_err().to_string();
    assert_eq!(
        format_error(b"WAYFRONTL\x03\x00"),
        "stored level: its format version is 3, and this release reads up to 2\n\
         help: install a later Wayfront"
    );
    assert_eq!(format_error(GRAPH_V1), "stored level: the bytes contain another type of object");
    assert_eq!(format_error(b"S.#G"), "stored level: Wayfront did not write these bytes");
}

#[test]
fn an_invalid_body_is_rejected_despite_a_valid_checksum() {
    let billion = b"\x80\x94\xeb\xdc\x03";
    // Directedness, then the counts of nodes, edges and columns.
    let cases: [(&[&[u8]], &str); 7] = [
        (&[b"\x01", billion, b"\x00\x00"], "it is cut short"),
        (&[b"\x01\x01", billion, b"\x00"], "it is cut short"),
        (&[b"\x01\x01\x00", billion], "it is cut short"),
        (&[b"\x01\x01\x01\x00\x00", billion], "edge 0 has node 1000000000, of 1 nodes"),
        (&[b"\x01\x01\x01\x01\x01a\x91\x03\x00\x00\x01"], "the number of decimals is 401"),
        (&[b"\x01\x01\x00\x02\x01a\x00\x01a\x00"], "two columns are named \"a\""),
        (&[b"\x01\x01\x00\x00\x00"], "there are bytes after its end"),
    ];
    for (body, cause) in cases {
        let mut bytes = [&b"WAYFRONTG\x01\x00"[..], &body.concat()].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        let message = read_graph(&bytes).unwrap_err().to_string();
        assert!(message.starts_with(&format!("stored graph: it is damaged: {cause}")), "{message}");
    }
}
