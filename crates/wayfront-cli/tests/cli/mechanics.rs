//! What the command reports about portals, ice, switches, boxes and the other mechanics.

use serde_json::{Value, json};

use crate::common::assert_has;
use crate::page::{get_english_text, list, read_replay_data, text};
use crate::test_directory::{TestDirectory, extract_column};

const TILES: &str = r##"
[budgets]
key = 0
gate = 0
[tiles]
"." = {}
"#" = { solid = true }
S = { start = true }
G = { goal = true }
k = { gives = { key = 1 } }
L = { opens = { key = 1 } }
t = { sets = { key = 0 } }
P = { to = "P" }
Q = { to = "q" }
q = {}
_ = { slides = "ahead" }
r = { slides = "right" }
">" = { enter = ["right"], leave = ["right"] }
"/" = { toggles = ["gate"] }
"=" = { only_if = { gate = 1 } }
o = { collapses = true }
"$" = { box = true }
x = { target = true }
"##;

/// A directory with the files `map` and `rules`. `top` goes above the tables.
fn level(map: &str, top: &str) -> TestDirectory {
    let directory = TestDirectory::empty();
    directory.write("map", map);
    directory.write("rules", &format!("{top}{TILES}"));
    directory
}

fn toml(value: &Value) -> String {
    match value {
        Value::Object(table) => format!("{{ {} }}", entries(table).join(", ")),
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(toml)).join(", ")),
        other => other.to_string(),
    }
}

fn entries(table: &serde_json::Map<String, Value>) -> Vec<String> {
    table.iter().map(|(key, value)| format!("{} = {}", json!(key), toml(value))).collect()
}

/// The answers come from an unpruned search. Every view of each level must be made too.
#[test]
fn the_worked_examples_have_their_costs_and_verdicts() {
    let (directory, cases) = (TestDirectory::empty(), include_str!("../cases/mechanics.jsonl"));
    for case in cases.lines().map(|line| line.parse::<Value>().unwrap()) {
        let rows = Vec::from_iter(list(&case["map"]).iter().map(|row| row.as_str().unwrap()));
        directory.write("map", &rows.join("\n"));
        directory.write("rules", &entries(case["rules"].as_object().unwrap()).join("\n"));
        let (name, cost) = (&case["name"], case["cost"].as_f64());
        println!("{name}");
        let views = "--path --picture a.svg --distances d.csv --explain p.html";
        let route =
            directory.json(&format!("route map --rules rules {views}"), cost.is_none().into());
        let audit = directory
            .json("audit map --rules rules --picture b.svg", (case["audit"] != "ok").into());
        assert_eq!(audit["status"], case["audit"], "{name}");
        for found in [&route, &audit].map(|answer| answer["cost"].as_f64()) {
            let is_near = found.zip(cost).map(|(found, cost)| (found - cost).abs() < 1e-6);
            assert!(is_near.unwrap_or(found == cost), "{name}: {found:?}");
        }
        // The full and the pruned search of the page agree with the route.
        assert_eq!(
            extract_column(&read_replay_data(&directory)["counts"], "/wrong").as_array().unwrap()
                [1..],
            [false; 2]
        );
        assert!(
            !directory.read("a.svg").contains("NaN") && !directory.read("b.svg").contains("NaN")
        );
    }
}

#[test]
fn events_are_reported_and_runs_take_one_line() {
    for (map, top, lines) in [
        ("S___.G", "", &["steps 2 to 4: slides to 0,4"][..]),
        ("S.\n#.\n#.\n#G", "gravity = true", &["steps 2 to 4: falls to 3,1"]),
        ("SP#PG", "", &["step 1: teleports from 0,1 to 0,3"]),
        (
            "S$..x",
            "goal.covered = true",
            &["lurd: RRR", "steps 1 to 3: pushes the box from 0,1 to 0,4"],
        ),
        ("SoooG", "", &["steps 2 to 4: 3 cells collapse, from 0,1 to 0,3"]),
        ("SktG", "", &["step 1: takes key at 0,1", "step 2: sets key to 0 at 0,2"]),
        ("S/=G", "", &["step 1: toggles gate to 1 at 0,1", "step 2: passes 0,2 while gate is 1"]),
    ] {
        let out = level(map, top).run("route map --rules rules", 0).out;
        assert_eq!(Vec::from_iter(out.lines().skip(1)), lines);
    }
}

#[test]
fn a_portal_and_a_box_report_where_they_lead() {
    let directory = level("SP#P$.x", "goal.covered = true");
    let route = directory.json("route map --rules rules", 0);
    assert_eq!(extract_column(&route["path"], "/1"), json!([0, 3, 4, 5]));
    assert_eq!(extract_column(&route["events"], "/to"), json!([[0, 3], [0, 5], [0, 6]]));
    let out = directory.run("route map --rules rules --path", 0).out;
    assert!(out.ends_with("SP#P$Gx\nthe pushed boxes end at 0,6\n"), "{out}");
}

#[test]
fn an_audit_names_what_seals_the_level() {
    for (map, top, cause) in [
        ("LkS.LG", "", "opening the lock at 0,0 uses the last key"),
        ("LkkSLLG", "", "opening the lock at 0,0 leaves only 1 key"),
        ("tkSLG", "", "setting key to 0 at 0,0 cannot be undone"),
        ("G.S>.", "", "entering the one-way tile at 0,3 cannot be undone"),
        ("G.Sr.", "", "stepping onto the conveyor at 0,3 cannot be undone"),
        ("G.SQ#q", "", "taking the portal at 0,3 cannot be undone"),
        ("G.So.", "", "leaving the floor at 0,3 to collapse cannot be undone"),
        ("GS.\n##.", "gravity = true", "dropping from 0,1 cannot be undone"),
        ("GS/=/", "", "toggling gate to 0 at 0,4 cannot be undone"),
        ("S..\n.$x\n...", "goal.covered = true", "pushing the box to 2,1 cannot be undone"),
    ] {
        let out = level(map, top).run("audit map --rules rules", 1).out;
        assert_eq!(out.lines().nth(2).map(str::trim), Some(cause), "{out}");
    }
}

#[test]
fn no_route_is_explained() {
    for (map, top, reason) in [
        ("G>S", "", "stopped at 0,1 (\">\" is crossed only going right)"),
        ("S=G", "", "stopped at 0,1 (\"=\" is open while gate is 1)"),
        ("S$xx", "goal.covered = true", "1 box cannot cover 2 targets"),
        ("SG\n#.", "gravity = true\ngoal.at_rest = true", "can be reached, but not at rest"),
    ] {
        let out = level(map, top).run("route map --rules rules", 1).out;
        assert!(out.starts_with("no route\n") && out.contains(reason), "{out}");
        assert_eq!(out.matches("no route\n").count(), 1);
    }
}

#[test]
fn a_portal_without_one_destination_is_located() {
    for (map, cause) in [("SPG", "no other cell"), ("SPPPG", "both 0,2 and 0,3")] {
        let err = level(map, "").run("route map --rules rules", 2).err;
        assert_has(&err, &["map: ", "the portal at 0,1", cause, "help: `to` names"]);
    }
    let err = level("S$.", "goal.covered = true").run("route map --rules rules", 2).err;
    assert_has(&err, &["`target = true`"]);
}

#[test]
fn a_stop_names_the_boxes() {
    let directory = level("S....\n.$$..\n..xx.", "goal.covered = true");
    let err = directory.run("route map --rules rules --max-states 1", 3).err;
    assert_has(&err, &["each box multiplies the states"]);
}

#[test]
fn the_page_distinguishes_each_state_component() {
    let directory = level("S/=oP#P__.$.x", "goal.covered = true");
    directory.run("route map --rules rules --explain p.html", 0);
    let replay_data = read_replay_data(&directory);
    let labels = extract_column(&replay_data["labels"], "/text");
    let [en, ko] = ["en", "ko"].map(|lang| {
        Vec::from_iter(list(&labels).iter().map(|index| text(&replay_data, lang, index))).join("\n")
    });
    assert_has(&en, &["gate set to 1, the box at (0,10), (0,3) collapsed and momentum →"]);
    assert_has(&ko, &["gate 값이 1이고", "상자 위치가 (0,10)", "무너진 칸이 (0,3)", "방향이 →"]);
    assert!(!en.contains("left") && !en.contains("emptied"), "{en}");
    assert_has(
        &get_english_text(&replay_data, &replay_data["why"]),
        &["Ice repeats", "switches", "every box"],
    );
    assert_eq!(replay_data["layout"]["exits"], json!([4, 6]));
}

/// The cheapest route through so many pickups takes too long to prove.
#[test]
fn an_audit_reports_when_its_route_is_not_proven_the_cheapest() {
    let directory = TestDirectory::empty();
    let rows = "dddddddddd\nd#d#dd#d#d\n".repeat(5);
    directory.write("many", &rows.replacen('d', "S", 1));
    directory.write("few", "d.S.d");
    let rules = |dots| {
        format!(
            "budgets.dot = 0\ngoal.holds.dot = {dots}\n[tiles]\n'.' = {{}}\n'#'.solid = true\nS.start = true\nd.gives.dot = 1"
        )
    };
    directory.write("rules", &rules(79));
    assert_eq!(directory.json("audit many --rules rules", 0)["optimal"], false);
    assert_has(&directory.run("audit many --rules rules", 0).out, &["--exact"]);
    directory.run("audit many --rules rules --exact --max-states 20000", 3);
    directory.write("rules", &rules(2));
    let audit = directory.json("audit few --rules rules --exact", 0);
    assert_eq!((&audit["optimal"], &audit["cost"]), (&json!(true), &json!(6)));
}
