//! What `wayfront route` promises: answers, exit codes, messages and files.

use serde_json::{Value, json};
use tiny_skia::Pixmap;

use crate::test_directory::{Run, TestDirectory, extract_column};

pub const TILES: &str = r##"
[tiles]
"." = {}
"#" = { solid = true }
"S" = { start = true }
"G" = { goal = true }
"k" = { gives = { key = 1 } }
"L" = { opens = { key = 1 } }
"##;

impl TestDirectory {
    pub fn with_levels() -> Self {
        let directory = Self::empty();
        directory.write("keys.toml", &format!("[budgets]\nkey = 0\n{TILES}"));
        directory.write("ok.txt", "k.S.LG\n");
        directory.write("stuck.txt", "Lk.S.LG\n");
        directory.write("shut.txt", "S.L.LG\n");
        directory.write("walls.txt", "S#.#G\n.#.#.\n.....\n");
        directory.write("ragged.txt", "S..\n.\n..G\n");
        directory
    }
}

#[test]
fn a_route_has_its_cost_moves_and_events() {
    let directory = TestDirectory::with_levels();
    let route = directory.json("route ok.txt --rules keys.toml", 0);
    assert_eq!((&route["status"], &route["cost"]), (&json!("found"), &json!(7)));
    assert_eq!(route["spent"], json!({"key": 1}));
    assert_eq!(extract_column(&route["path"], "/1"), json!([2, 1, 0, 1, 2, 3, 4, 5]));
    assert_eq!(extract_column(&route["moves"], "/1"), json!([-1, -1, 1, 1, 1, 1, 1]));
    let taken = json!({"step": 2, "cell": [0, 0], "action": "takes", "amounts": {"key": 1}});
    assert_eq!(route["events"][0], taken);
}

#[test]
fn the_flags_change_the_moves_and_the_ends() {
    let directory = TestDirectory::with_levels();
    for (arguments, cost) in [
        ("-", json!(2)),
        ("- --diagonal", json!(2_f64.sqrt())),
        ("- --from 1,1", json!(0)),
        ("walls.txt --to 2,1", json!(3)),
        ("walls.txt --moves 8", json!(8)),
        ("walls.txt --breaks 2", json!(4)),
        ("walls.txt --moves 8 --corners one --from 1,0 --to 2,1", json!(2_f64.sqrt())),
    ] {
        assert_eq!(directory.json(&format!("route {arguments}"), 0)["cost"], cost, "{arguments}");
    }
    let front = &directory.json("route walls.txt --breaks 5 --tradeoff breaks", 0)["front"];
    assert_eq!(
        (extract_column(front, "/cost"), extract_column(front, "/spent/breaks")),
        (json!([4, 8]), json!([2, 0]))
    );
}

#[test]
fn no_route_comes_with_the_reason() {
    let answer = TestDirectory::with_levels().json("route shut.txt --rules keys.toml", 1);
    assert_eq!(answer["status"], "unreachable");
    let diagnosis = &answer["diagnosis"];
    assert_eq!((&diagnosis["reached"], &diagnosis["barriers"]), (&json!(2), &json!([[0, 2]])));
    assert_eq!(extract_column(&diagnosis["remedies"], "/amount"), json!([2]));
}

#[test]
fn bad_input_and_usage_exit_with_2() {
    let directory = TestDirectory::with_levels();
    for (arguments, words) in [
        ("route missing.txt", "missing.txt: cannot open"),
        ("route ragged.txt", "line 2"),
        ("audit ragged.txt --json", "line 2"),
        ("route walls.txt --from 9,9", "9,9"),
        ("route walls.txt --from 0,1", "0,1"),
        ("route walls.txt --to -1,0", "row,column"),
        ("route walls.txt --moves 6", "4, 8"),
        ("route ok.txt --rules keys.toml --tradeoff fuel", "the budgets are key"),
        ("route walls.txt --distances out.txt", ".csv"),
        ("route - --rules -", "only one file"),
        ("audit ok.txt stuck.txt --picture out.png", "one map"),
    ] {
        let Run { out, err } = directory.run(arguments, 2);
        assert!(out.is_empty() && err.contains(words), "{arguments}: {err}");
    }
}

#[test]
fn a_stop_names_what_makes_the_search_large() {
    let directory = TestDirectory::with_levels();
    let rows = "k.k.k.k.k.k.k.k.\n.L.L.L.L.L.L.L.L\n".repeat(8);
    directory.write("many.txt", &format!("S...............\n{rows}...............G\n"));
    directory.write(
        "hoard.toml",
        &format!("[budgets]\nkey = 0\n[goal]\nholds = {{ key = 20 }}\n{TILES}"),
    );
    for command in ["route", "audit"] {
        let run = directory
            .run(&format!("{command} many.txt --rules hoard.toml --max-states 10 --json"), 3);
        assert_eq!(serde_json::from_str::<Value>(&run.out).unwrap()["status"], "stopped");
        assert!(run.err.contains("\"k\" gives key, once, on 64 cells"), "{}", run.err);
    }
}

#[test]
fn scenarios_are_answered_in_order_and_compared() {
    let directory = TestDirectory::with_levels();
    directory.write("a.map", "type octile\nheight 2\nwidth 3\nmap\n..@\n...\n");
    let queries = "0 a.map 3 2 0 0 2 1 2.41421\n0 a.map 3 2 1 0 2 1 2\n".repeat(50);
    directory.write("right.scen", &format!("version 1\n{queries}"));
    let results = &directory.json("route a.map --scen right.scen", 0)["results"];
    assert_eq!(
        extract_column(results, "/cost").as_array().unwrap()[97..99],
        [json!(2), json!(1.0 + 2_f64.sqrt())]
    );
    directory.write("wrong.scen", &format!("version 1\n{queries}0 a.map 3 2 0 0 1 0 5\n"));
    let out = directory.run("route a.map --scen wrong.scen", 1).out;
    assert_eq!(out, "line 102: 0,0 to 0,1 costs 1; the file says 5\n100 of 101 lengths match\n");
}

#[test]
fn pictures_and_distances_are_written() {
    let directory = TestDirectory::with_levels();
    directory.run("route walls.txt --distances out.csv --picture out.png", 0);
    assert_eq!(directory.read("out.csv"), "0,,6,,8\n1,,5,,7\n2,3,4,5,6\n");
    let picture = Pixmap::load_png(directory.0.path().join("out.png")).unwrap();
    let on_route = picture.pixel(24 + 120, 24 + 120).unwrap();
    assert_eq!([on_route.red(), on_route.green(), on_route.blue()], [0, 114, 178]);
    for (arguments, code, words) in [
        ("route walls.txt --distances", 0, "cost to each cell"),
        ("route shut.txt --rules keys.toml --picture", 1, "starting with key = 2"),
        ("audit stuck.txt --rules keys.toml --picture", 1, "stuck after step 3"),
    ] {
        directory.run(&format!("{arguments} out.svg"), code);
        assert!(directory.read("out.svg").contains(words), "{arguments}");
    }
    assert!(
        directory.run("route walls.txt --picture missing/out.png", 2).out.starts_with("cost 8")
    );
}

#[test]
fn names_stay_text() {
    let directory = TestDirectory::with_levels();
    let rules = format!("[budgets]\nkey = 0\n{TILES}").replace("key", r#""<b>&\u001b[31m""#);
    directory.write("odd.toml", &rules);
    for (arguments, code) in [("route ok.txt", 0), ("route shut.txt", 1), ("audit stuck.txt", 1)] {
        let out =
            directory.run(&format!("{arguments} --rules odd.toml --picture out.svg"), code).out;
        assert!(out.contains("<b>&\\u{1b}[31m") && !out.contains('\x1b'), "{out}");
        let svg = directory.read("out.svg");
        assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<b>") && !svg.contains('\x1b'));
    }
    assert_eq!(
        directory.json("route ok.txt --rules odd.toml", 0)["spent"],
        json!({"<b>&\x1b[31m": 1})
    );
}

#[test]
fn no_output_overwrites_an_input() {
    let directory = TestDirectory::with_levels();
    for (name, text, arguments) in [
        ("m.csv", "0,0\n0,0\n", "route m.csv --distances ./m.csv"),
        ("m.svg", "S.G\n", "route m.svg --picture m.svg"),
        ("m.svg", "S.G\n", "audit m.svg --picture m.svg"),
        ("r.svg", "moves = 8\n", "route walls.txt --rules r.svg --picture r.svg"),
        ("p.svg", "1 1 1\n0\n", "solve 14442 p.svg --picture p.svg"),
        ("o.svg", "old", "route walls.txt --picture o.svg --distances o.svg"),
    ] {
        directory.write(name, text);
        assert!(directory.run(arguments, 2).err.contains("would overwrite"), "{arguments}");
        assert_eq!(directory.read(name), text);
    }
}

#[test]
fn a_map_that_lacks_something_gets_advice() {
    let directory = TestDirectory::with_levels();
    directory.write("start.txt", "S..\n");
    directory.write("goal.txt", "..G\n");
    directory.write("pale.pgm", "P2 3 1 255 255 200 255\n");
    directory.write(
        "objects.tmx",
        r#"<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
<layer id="1" name="a" width="2" height="1"><data encoding="csv">0,0</data></layer>
<objectgroup id="2" name="b"><object id="1" name="door" x="1" y="1"/><object id="7" x="9" y="1"/>
</objectgroup></map>"#,
    );
    for (map, code, parts) in [
        ("start.txt", 2, ["help: mark a goal with `G`", "--to"]),
        ("goal.txt", 2, ["help: mark a start with `S`", "--from"]),
        ("pale.pgm", 2, ["walls may be pale", "--threshold"]),
        ("objects.tmx", 0, ["door", "set its Class"]),
        ("objects.tmx", 0, ["object 7", "no class"]),
    ] {
        for command in ["route", "audit"] {
            let err = directory.run(&format!("{command} {map}"), code).err;
            assert!(parts.iter().all(|part| err.contains(part)), "{err}");
        }
    }
    assert!(!directory.run("route pale.pgm --threshold 220", 1).err.contains("no cell is a wall"));
}

#[test]
fn every_json_route_has_steps() {
    let directory = TestDirectory::with_levels();
    for (arguments, code, route) in [
        ("route ok.txt", 0, ""),
        ("audit ok.txt", 0, ""),
        ("audit stuck.txt", 1, "/best"),
        ("route shut.txt", 1, "/diagnosis/remedies/0"),
    ] {
        let answer = directory.json(&format!("{arguments} --rules keys.toml"), code);
        let route = answer.pointer(route).unwrap();
        assert_eq!(route["steps"], route["moves"].as_array().unwrap().len(), "{arguments}");
    }
}
