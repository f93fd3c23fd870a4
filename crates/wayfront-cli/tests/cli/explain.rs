//! `wayfront explain`, and `route --explain`.

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;
use wayfront_problems::CATALOG;

use crate::common::assert_has;
use crate::page::{get_english_text, list, read_replay_data, text};
use crate::test_directory::{TestDirectory, extract_column};

const HARMLESS: &str = "3 3 1\n000\n110\n000\n";
/// The first arrival at 2,0 has spent the one break, which the last wall needs.
const SPENT: &str = "6 3 1\n000\n110\n000\n011\n011\n010\n";

fn with_input(input: &str) -> TestDirectory {
    let directory = TestDirectory::empty();
    directory.write("in", input);
    directory
}

fn explain(problem: &str, input: &str) -> (Value, Value) {
    let directory = with_input(input);
    let events = directory.json(&format!("explain {problem} in -o p.html"), 0);
    (read_replay_data(&directory), events)
}

fn is_korean(text: &str) -> bool {
    text.chars().any(|letter| ('가'..='힣').contains(&letter))
}

#[test]
fn every_problem_is_reported_in_both_languages() {
    for problem in CATALOG {
        let (directory, name) = (with_input(problem.example), problem.name);
        for lang in ["en", "ko"] {
            let out = directory.run(&format!("explain {name} in --lang {lang}"), 0).out;
            assert_eq!(is_korean(&out), lang == "ko", "{out}");
            assert!(
                out.lines().count() < 80 && out.lines().all(|line| line.width() <= 100),
                "{out}"
            );
        }
        let (replay_data, events) = explain(name, problem.example);
        for (field, value) in directory.json(&format!("solve {name} in"), 0).as_object().unwrap() {
            let page_note = serde_json::json!(["p.html has the replay"]);
            assert_eq!(&events[field], if field == "notes" { &page_note } else { value }, "{name}");
        }
        let answer = problem.example_answer.to_string();
        assert_has(text(&replay_data, "en", &replay_data["answer"]), &[&answer]);
        assert_has(text(&replay_data, "ko", &replay_data["answer"]), &[&answer]);
        assert_eq!(replay_data["counts"][1]["wrong"], false);
        assert_eq!(replay_data["counts"][2]["wrong"], false);

        let (run, arrivals) = (&replay_data["runs"]["pruned"], &events["arrivals"]);
        assert_eq!(run["cost"], extract_column(arrivals, "/cost"));
        assert_eq!(list(&run["layers"]).last().unwrap()["end"], list(arrivals).len());
        let goal = run["goal"].as_u64().unwrap() as usize;
        assert_eq!(list(&replay_data["route"]).last(), Some(&run["cellIndex"][goal]));
        for (index, arrival) in list(arrivals).iter().enumerate() {
            let verdict = |lang| text(&replay_data, lang, &run["verdict"][index]);
            let is_discarded = arrival["fate"] == "discarded";
            assert_eq!(verdict("en").starts_with("Discarded"), is_discarded);
            assert_eq!(verdict("ko").starts_with("버립니다"), is_discarded);
            assert_has(
                text(&replay_data, "ko", &run["reached"][index]),
                &[&arrival["cost"].to_string()],
            );
        }
    }
}

#[test]
fn a_later_arrival_is_kept_for_its_breaks_and_the_naive_rule_loses_it() {
    let (replay_data, events) = explain("walls", HARMLESS);
    assert_eq!((&events["answer"], &events["naive"]["answer"]), (&json!(5), &json!(5)));
    assert_has(
        &get_english_text(&replay_data, &replay_data["contrast"]["texts"]),
        &["no difference", "other inputs"],
    );
    assert_has(
        &get_english_text(&replay_data, &replay_data["runs"]["pruned"]["verdict"]),
        &[
            "Discarded: already reached at step 0 with 0 breaks.",
            "Discarded: it has broken 1 wall, and the earlier arrival (step 0) had broken 0.",
        ],
    );

    let (replay_data, events) = explain("walls", SPENT);
    assert_eq!((&events["answer"], &events["naive"]["answer"]), (&json!(12), &Value::Null));
    let loss = &events["naive"]["loss"];
    assert_eq!(loss["lost"]["state"], json!({"breaks": 0}));
    assert_eq!(loss["rival"]["state"], json!({"breaks": 1}));
    assert_has(
        &get_english_text(&replay_data, &replay_data["contrast"]["texts"]),
        &["finds no route", "12 cells", "cannot reach the goal"],
    );
    let run = &replay_data["runs"]["pruned"];
    let is_late =
        |arrival: &Value| arrival["place"] == json!([2, 0]) && arrival["state"]["breaks"] == 0;
    let late = list(&events["arrivals"]).iter().position(is_late).unwrap();
    assert_eq!(text(&replay_data, "en", &run["reached"][late]), "Reached at step 6 with 0 breaks.");
    assert_eq!(
        text(&replay_data, "en", &run["verdict"][late]),
        "Kept: it has broken 0 walls, and the earlier arrival (step 2) had broken 1."
    );
    assert_eq!(
        text(&replay_data, "ko", &run["verdict"][late]),
        "남깁니다. 이 경로는 벽을 0개 부쉈고, 먼저 온 경로(2걸음째)는 1개 부쉈습니다."
    );
}

#[test]
fn a_flag_that_only_wins_a_tie_is_shown_losing_it() {
    // The second grid is the first one transposed, so one order of moves cannot fail on both.
    let grids = ["2 4 1\n0011\n1010\n", "4 2 1\n01\n00\n11\n10\n"].map(|grid| ("walls", grid));
    for (problem, input) in grids.into_iter().chain([("jump", "8 1\n6\n")]) {
        let (_, events) = explain(problem, input);
        assert!(events["answer"].is_u64(), "{problem}");
        assert_ne!(events["naive"]["answer"], events["answer"], "{problem}");
        assert!(events["naive"]["loss"].is_object(), "{problem}");
    }
}

#[test]
fn the_explanation_reports_lucky_results_skipped_moves_and_an_empty_queue() {
    for (problem, input, part) in [
        ("walls", "4 3 1\n010\n000\n101\n110\n", "right by luck"),
        ("hide-and-seek", "7 3\n", "is not tried"),
        ("fire", "3 5\n#####\n#FJ.#\n#####\n", "Fire is not followed"),
        ("walls", "1 4 1\n0110\n", "the queue ran empty"),
        ("night-walls", "1 4 1\n0010\n", "has to wait here"),
    ] {
        let (replay_data, _) = explain(problem, input);
        let explanation = get_english_text(&replay_data, &replay_data["why"])
            + &get_english_text(&replay_data, &replay_data["contrast"]["texts"]);
        assert_has(&explanation, &[part]);
    }
}

#[test]
fn each_kind_of_state_has_its_own_reason() {
    for (problem, input, reason) in [
        (
            "jump",
            "9 0\n",
            "Kept: the first here with speed 1. The arrival at jump 2 came with speed 2.",
        ),
        ("keys", "1 5\na.0A1\n", "with key a. The arrival at step 0 came with no keys."),
        (
            "night-walls",
            "1 4 1\n0010\n",
            "with day next. The arrival at step 1 came with night next.",
        ),
        ("fire", "3 5\n#####\nF.J..\n#####\n", "Discarded: the fire was here first, at minute 1."),
        (
            "horse",
            "2\n4 4\n0 0 0 0\n0 0 0 0\n0 0 1 1\n0 1 1 1\n",
            "Kept: it has made 0 leaps, and the earlier arrival (step 1) had made 1.",
        ),
        (
            "walls",
            "2 4 2\n0111\n0110\n",
            "Kept: it has broken 1 wall, and the earlier arrival (also step 2) had broken 2.",
        ),
        ("coins", "2 4\n1 2\n", "Discarded: already reached with 1 coin."),
    ] {
        let (replay_data, _) = explain(problem, input);
        assert_has(
            &get_english_text(&replay_data, &replay_data["runs"]["pruned"]["verdict"]),
            &[reason],
        );
    }
    let (replay_data, _) = explain("keys", "1 5\na.0A1\n");
    assert_has(
        &get_english_text(&replay_data, &replay_data["contrast"]["texts"]),
        &["has to come back"],
    );
}

#[test]
fn no_route_and_no_moves_are_explanations_too() {
    for (problem, input, answer) in [
        ("maze", "1 3\n101\n", "no route, so the answer is -1"),
        ("fire", "3 3\n###\n#J#\n###\n", "IMPOSSIBLE"),
        ("coins", "1 3\n2\n", "cannot be made"),
        ("spread", "2 1\n0 0\n", "never ripens"),
        ("spread", "1 1\n-1\n", "0 days"),
        ("walls", "1 1 0\n0\n", "1 cell."),
        ("jump", "1 0\n", "0 jumps"),
        ("hide-and-seek", "0 0\n", "0 steps"),
    ] {
        let (replay_data, _) = explain(problem, input);
        assert_has(text(&replay_data, "en", &replay_data["answer"]), &[answer]);
        assert_eq!(extract_column(&replay_data["counts"], "/wrong"), json!([false, false, false]));
        assert_has(&with_input(input).run(&format!("explain {problem} in"), 0).out, &[answer]);
    }
}

#[test]
fn a_naive_search_that_was_cut_short_is_not_one_that_found_no_route() {
    for (input, status) in
        [("1 4\n2\n", "found"), ("1 3\n2\n", "unreachable"), ("1 100000000\n1\n", "stopped")]
    {
        assert_eq!(with_input(input).json("explain coins in", 0)["naive"]["status"], status);
    }
}

#[test]
fn korean_columns_line_up() {
    let out = with_input(SPENT).run("explain walls in --lang ko", 0).out;
    let start = |line: &str| line[..line.find("12칸").unwrap()].width();
    let starts: Vec<_> = out.lines().rev().take(2).map(start).collect();
    assert_eq!(starts[0], starts[1], "{out}");
}

#[test]
fn a_long_50_by_50_grid_is_replayed_completely() {
    let row = |row: usize| match row % 4 {
        1 => "1".repeat(49) + "0\n",
        3 => "0".to_owned() + &"1".repeat(49) + "\n",
        _ => "0".repeat(50) + "\n",
    };
    let input = "50 50 10\n".to_owned() + &(0..50).map(row).collect::<String>();
    let open_course = "10\n50 50\n".to_owned() + &("0 ".repeat(50) + "\n").repeat(49);
    let course = open_course + &"0 ".repeat(49) + "1\n";
    for (problem, input) in [("walls", &input), ("night-walls", &input), ("horse", &course)] {
        let directory = with_input(input);
        directory.run(&format!("explain {problem} in -o p.html"), 0);
        let replay_data = read_replay_data(&directory);
        assert!(
            list(&replay_data["runs"]["pruned"]["cellIndex"]).len() > 10_000
                && replay_data["heat"].is_null()
        );
    }
}

#[test]
fn a_large_input_gets_a_summary_and_a_short_explanation() {
    let input = format!("1 100000 0\n{}\n", "0".repeat(100_000));
    let (replay_data, events) = explain("walls", &input);
    assert_eq!(events["answer"], 100_000);
    assert!(replay_data["runs"].is_null() && replay_data["heat"]["complete"] == true);
    assert_eq!(
        (&replay_data["heat"]["block"], &replay_data["heat"]["cost"][1]),
        (&json!([1, 200]), &json!(200))
    );
    assert_eq!(
        (list(&replay_data["route"]).len(), &replay_data["route"][39_999]),
        (40_000, &json!(99_999))
    );
    assert_has(
        &get_english_text(&replay_data, &replay_data["notes"]),
        &["too large", "40000 of its 100000"],
    );
    assert!(with_input(&input).run("explain walls in", 0).out.len() < 4000);
}

#[test]
fn a_limit_or_a_bad_target_leaves_no_page() {
    let directory = with_input(SPENT);
    assert_eq!(directory.json("explain walls in -o p.html --max-states 3", 3)["status"], "stopped");
    assert_has(&directory.run("explain walls in -o main.cpp", 2).err, &["ends in .html"]);
    let run = directory.run("explain walls in -o absent/p.html", 2);
    assert_has(&(run.out + &run.err), &["12 cells", "does not exist"]);
    assert_has(
        &directory.run("route in --scen in --explain p.html", 2).err,
        &["cannot be used with"],
    );

    assert_eq!(std::fs::read_dir(&directory.0).unwrap().count(), 1);
    directory.write("p.html", SPENT);
    for command in ["explain walls p.html -o p.html", "route p.html --explain p.html"] {
        assert_has(&directory.run(command, 2).err, &["would overwrite an input"]);
    }
    assert_eq!(directory.read("p.html"), SPENT);
}

#[cfg(unix)]
#[test]
fn the_names_of_files_tiles_and_budgets_stay_text() {
    let (directory, name) = (with_input(""), "<script>x<!--\u{1b}[31m.txt");
    directory.write(name, "<S&G\n");
    let rules = r#"budgets = { "</script>" = 0 }
        [tiles]
        "<" = { gives = { "</script>" = 1 } }
        "&" = { needs = { "</script>" = 1 } }
        S = { start = true }
        G = { goal = true }"#;
    directory.write("r.toml", rules);
    let run = directory.run(&format!("route {name} --rules r.toml --explain p.html --lang ko"), 0);
    assert_has(&run.out, &["비용 4"]);
    let replay_data = read_replay_data(&directory);
    assert_eq!((&replay_data["source"], &replay_data["lang"]), (&json!(name), &json!("ko")));
    assert_eq!(extract_column(&replay_data["layout"]["tiles"], "/glyph"), json!(["<", "", "&"]));
    assert_has(
        &get_english_text(&replay_data, &replay_data["runs"]["pruned"]["reached"]),
        &["with </script> held."],
    );
    assert_eq!(directory.read("p.html").matches("</script>").count(), 4);
}
