//! Sokoban levels and collections.

use wayfront::level::Router;
use wayfront_formats::{Count, Map, MapOptions, RulesFile, Text, init, read_levels, read_map};

const BOARD: &str = " ####\n##@ #\n# $ ##\n#   .#\n######\n";

fn read_test_map(name: &str, file: &str, options: &MapOptions) -> Result<Map, String> {
    read_map(name, file.as_bytes(), None, options).map_err(|error| error.to_string())
}

fn compute_cost(map: &Map) -> Option<f64> {
    Router::new(&map.level).route().unwrap().found().map(|route| route.cost())
}

fn parse_options(rules: &str) -> MapOptions {
    MapOptions::default()
        .rules(&RulesFile::read(&Text::new("rules", rules.to_owned()).unwrap()).unwrap())
}

#[test]
fn every_notation_gives_the_same_level() {
    let options = &MapOptions::default();
    let reference = read_test_map("a.xsb", BOARD, options).unwrap();
    assert_eq!((compute_cost(&reference), reference.notes.len()), (Some(5.0), 0));
    for file in [
        BOARD.replace(' ', "-"),
        BOARD.replace(' ', "_").replace('@', "p").replace('$', "b"),
        BOARD.replace(' ', "\u{a0}"),
        format!("\u{feff}{}", BOARD.replace('\n', " \t\r\n")),
        format!(
            "######\n# My own #\n######\n\n*****\n\n#1\n-----\n{BOARD}-----\nSolution\nDldRR\n"
        ),
        "-4#|2#@-#|#-$-2#\n#3-.#|\n2(1(3#))".to_owned(),
    ] {
        assert_eq!(
            read_test_map("a.txt", &file, options).unwrap().level,
            reference.level,
            "{file}"
        );
    }
}

#[test]
fn the_cost_follows_the_count_option_or_the_rules() {
    let solve =
        |options: MapOptions| compute_cost(&read_test_map("a.sok", BOARD, &options).unwrap());
    let expensive = parse_options("[step]\npush_cost = 10");
    assert_eq!(solve(MapOptions::default().count(Count::Pushes)), Some(3.0));
    assert_eq!(solve(expensive.clone()), Some(35.0));
    assert_eq!(solve(expensive.count(Count::Moves)), Some(5.0));
    assert_eq!(solve(MapOptions::default().to((1, 2))), Some(8.0));
    let initial_rules = init("a.sok", BOARD.as_bytes(), None, &MapOptions::default()).unwrap();
    assert_eq!(
        solve(parse_options(&initial_rules.text.replace("\" \" = {}", "\" \" = { cost = 2 }"))),
        Some(9.0)
    );
}

#[test]
fn titles_are_assigned_to_their_boards() {
    for (file, names) in [
        ("; Set\n\n; One\n\nB\n; Two\n\nB", ["One", "Two"]),
        (":: A header\nTitle: Set\nAuthor: Me\n\nOne\nB\nB", ["One", "2"]),
        ("; 7\nBTitle: One\nAuthor: Me\n\n; 8\nB\nAuthor: Me\ntitle: Two\n", ["One", "Two"]),
        ("Title: One\nAuthor: Me\nB\nTitle: Two\nB", ["One", "Two"]),
        ("B; One\n\nB;\u{a0}Two\n", ["One", "Two"]),
        ("One\nBTwo\nB", ["One", "Two"]),
        ("; 0\nB\nSolution\nDldRR\n\n; 1\nB", ["1", "2"]),
    ] {
        let (file, options) = (file.replace('B', BOARD), MapOptions::default());
        let levels = read_levels("a.txt", file.as_bytes(), None, &options).expect(&file);
        assert_eq!(levels.names(), names, "{file}");
    }
}

#[test]
fn other_maps_with_the_same_characters_stay_text_maps() {
    let map = "#####\n#@$.#\n#####\n";
    let legend =
        "[tiles]\n'#' = { solid = true }\n'@' = { start = true }\n'$' = {}\n'.' = { goal = true }";
    assert_eq!(
        compute_cost(&read_test_map("a.xsb", map, &parse_options(legend)).unwrap()),
        Some(2.0)
    );
    // Its middle row could be the title of a second board.
    let boxes = "[tiles]\n'#' = { solid = true }\n'@' = { start = true }\n'$' = { box = true }\n\
                 '.' = {}\nG = { goal = true }";
    assert_eq!(
        compute_cost(
            &read_test_map("a.txt", "#@$.#\n..G..\n#.$.#\n", &parse_options(boxes)).unwrap()
        ),
        Some(2.0)
    );
    let error =
        read_test_map("a.txt", "######\n#@$..#\n######\n", &MapOptions::default()).unwrap_err();
    assert!(error.contains("[tiles]"), "{error}");
}

#[test]
fn malformed_boards_are_rejected_or_noted() {
    for (file, expected) in [
        (BOARD.replace("#   .#", "# x .#"), "line 4, column 3"),
        (BOARD.replace(" ####", "\t####"), "'\\t'"),
        (BOARD.replace('@', " "), "has 0"),
        (BOARD.repeat(2), "has 2"),
        (BOARD.replace("##@ #", "##@  "), "blank at 1,3 may be floor"),
        (BOARD.replace("# $ ##", "# $.##"), "covered = true"),
        ("5#|#@$.#|2(5#".into(), "not closed"),
        ("5#|#@$.#|5#)".into(), "closes no"),
        ("0#|#@$.#|5#".into(), "length of 0"),
        ("1001#|#@$.#".into(), "at most 1000"),
        ("999(999(999(999(#@$.#|))))".into(), "at most 1000"),
        ("99999999999999999999999#@$.#".into(), "at most 1000"),
    ] {
        let error = read_test_map("a.xsb", &file, &MapOptions::default()).unwrap_err();
        assert!(error.contains(expected), "{file}\n{error}");
    }
    for (file, expected) in [
        (BOARD.replace("# $ ##", "- $ ##"), "not closed"),
        (BOARD.replace("# $ ##", "# $$##"), "boxes number 2"),
    ] {
        let notes = read_test_map("a.xsb", &file, &MapOptions::default()).unwrap().notes;
        assert!(notes[0].to_string().contains(expected), "{notes:?}");
    }
}

#[test]
fn an_xml_collection_gives_the_same_levels() {
    let options = MapOptions::default();
    let rows: String = BOARD.lines().map(|row| format!("\r\n  <L>{row}</L>")).collect();
    let file = format!(
        "<?xml version='1.0' encoding='ISO-8859-1'?>\n<SokobanLevels>\n<Title>#@$.#</Title>\n\
         <LevelCollection><Level Id='A &amp; B' Width='6' Height='5'>{rows}</Level>\n\
         <Level Id='9'><L/><L>#####</L><L><![CDATA[#@$.#]]></L><L>#####</L></Level>\n\
         </LevelCollection></SokobanLevels>"
    );
    let levels = read_levels("a.slc", file.as_bytes(), None, &options).unwrap();
    assert_eq!(levels.names(), ["A & B", "2"]);
    assert_eq!(
        levels.read(0).unwrap().level,
        read_test_map("a.xsb", BOARD, &options).unwrap().level
    );
    let second = levels.read(1).unwrap();
    assert_eq!((compute_cost(&second), second.level.starts()), (Some(1.0), &[(2, 1)][..]));

    let options = options.level("1");
    for (damaged, expected) in [
        (file.replace("#   .#", "# x .#"), "line 8, column 8"),
        (file.replace("</SokobanLevels>", ""), "the file ends"),
        (file.replace("</Level>", ""), "malformed XML"),
    ] {
        let error = read_test_map("a.slc", &damaged, &options).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn pushes_are_counted_in_a_text_map_with_boxes() {
    let rules = "goal.covered = true\n[tiles]\n'.' = {}\nS = { start = true }\n\
                 o = { box = true }\nx = { target = true }";
    let map = read_test_map("a.txt", "S..ox", &parse_options(rules).count(Count::Pushes)).unwrap();
    assert_eq!(compute_cost(&map), Some(1.0));
}
