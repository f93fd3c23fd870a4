//! What the page of `route --explain` reports about a level.

use serde_json::{Value, json};

use crate::common::assert_has;
use crate::page::{get_english_text, list, read_replay_data, text};
use crate::test_directory::{TestDirectory, extract_column};

const RULES: &str = r##"
    budgets = { bombs = 1, fuel = 9, key_red = 0, key_blue = 0 }
    step = { spends = { fuel = 1 } }
    [tiles]
    "." = {}
    "#" = { solid = true }
    S = { start = true }
    G = { goal = true }
    "%" = { opens = { bombs = 1 } }
    F = { refills = ["fuel"] }
    r = { gives = { key_red = 1 } }
    b = { gives = { key_blue = 1 } }
    D = { needs = { key_red = 1, key_blue = 1 } }"##;

fn explain_route(map: &str, flags: &str) -> Value {
    let directory = TestDirectory::empty();
    directory.write("map", map);
    directory.write("rules.toml", RULES);
    directory.run(&format!("route ./map --rules rules.toml --explain p.html{flags}"), 0);
    read_replay_data(&directory)
}

#[test]
fn the_page_omits_directory_names() {
    assert_eq!(explain_route("SG", "")["source"], "map");
}

#[test]
fn keys_with_like_names_get_the_letters_of_their_tiles() {
    let shorts = extract_column(&explain_route("Srb%DG", "")["labels"], "/short");
    assert!(
        ["1", "1 r", "0 rb"].iter().all(|short| list(&shorts).contains(&json!(short))),
        "{shorts}"
    );
}

#[test]
fn the_curve_is_for_the_budget_that_was_named() {
    for (flags, name, points) in [
        ("", "bombs used", json!([[0, 4.0], [1, 2.0]])),
        (" --tradeoff fuel", "fuel used", json!([[2, 2.0]])),
    ] {
        let replay_data = explain_route("S%G\n...", flags);
        assert_eq!(text(&replay_data, "en", &replay_data["curve"]["usedName"]), name);
        assert_eq!(replay_data["curve"]["points"], points);
    }
}

#[test]
fn forgetting_is_reported_only_where_it_happens() {
    for (map, forgets) in [("S%G", true), ("S.G", false), ("S%FG", false)] {
        let replay_data = explain_route(map, "");
        assert_eq!(
            get_english_text(&replay_data, &replay_data["why"]).contains("paying again"),
            forgets,
            "{map}"
        );
    }
}

#[test]
fn a_flag_on_uneven_ground_is_said_to_be_a_best_cost() {
    let replay_data = explain_route("S.\n.G", " --diagonal");
    assert_has(
        &get_english_text(&replay_data, &replay_data["contrast"]["texts"]),
        &["one best cost at each place"],
    );
}

#[test]
fn a_later_arrival_is_kept_for_a_budget_that_is_named() {
    let replay_data = explain_route("S%.%G\n...##", "");
    assert_has(
        &get_english_text(&replay_data, &replay_data["runs"]["pruned"]["verdict"]),
        &["Kept: it has bombs × 1 left, and the earlier arrival (step 2) had bombs × 0."],
    );
}

/// Of two best routes, the solver may take one and the replay the other.
#[test]
fn the_events_are_those_of_the_route_that_is_drawn() {
    for map in ["Sr\nbG", "Sb\nrG", "Gr\nbS", "rS\nGb", "bG\nSr"] {
        let replay_data = explain_route(map, "");
        let cell_index = replay_data["route"][1].as_u64().unwrap() as usize;
        let key = if map.replace('\n', "")[cell_index..].starts_with('r') { "red" } else { "blue" };
        let (row, column) = (cell_index / 2, cell_index % 2);
        let [event] = list(&replay_data["events"]) else { panic!("{}", replay_data["events"]) };
        assert_eq!(event["step"], 1);
        assert_eq!(
            ["en", "ko"].map(|lang| text(&replay_data, lang, &event["text"])),
            [
                format!("step 1: takes key_{key} at {row},{column}"),
                format!("1걸음째: ({row},{column}) 칸에서 key_{key} 1개를 얻습니다")
            ]
        );
    }
}
