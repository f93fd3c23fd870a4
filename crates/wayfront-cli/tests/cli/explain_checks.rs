//! What the page of `check --explain` reports about the user's mistake.

use serde_json::{Value, json};

use crate::common::assert_has;
use crate::page::{get_english_text, list, read_replay_data, text};
use crate::test_directory::{TestDirectory, extract_column};

#[test]
fn check_explains_its_counterexample_and_only_that() {
    let directory = TestDirectory::empty();
    let report = directory.run("check walls --explain p.html --json -- echo </script>", 1).out;
    assert!(serde_json::from_str::<Value>(&report).is_ok());
    let replay_data = read_replay_data(&directory);
    assert_eq!(
        (&replay_data["problem"], &replay_data["source"]),
        (&json!("walls"), &json!("counterexample"))
    );
    assert!(list(&replay_data["layout"]["cells"]).len() <= 4, "the input is the shrunk one");
    assert_has(
        text(&replay_data, "en", &replay_data["answer"]),
        &["Your program printed “</script>”."],
    );
    directory.run("check walls --explain p.html -- false", 1);
    let replay_data = crate::page::read_replay_data(&directory);
    assert_has(text(&replay_data, "en", &replay_data["answer"]), &["Your program crashed."]);

    let right = env!("CARGO_BIN_EXE_wayfront");
    let run = directory.run(&format!("check maze --explain q.html -- {right} solve maze"), 0);
    assert_has(&run.err, &["no page"]);
    assert!(!directory.0.path().join("q.html").exists());
}

/// The terminal's report on a Python program, and the replay data on the page.
fn check(problem: &str, source: &str, lang: &str) -> (String, Value) {
    let directory = TestDirectory::empty();
    directory.write("main.py", source);
    let command = format!("check {problem} main.py --time 120 --lang {lang} --explain p.html");
    (directory.run(&command, 1).out, read_replay_data(&directory))
}

/// The page's findings, as the terminal writes them.
fn findings(replay_data: &Value, lang: &str) -> Vec<String> {
    let line = |finding: &Value| match ["label", "text"]
        .map(|part| text(replay_data, lang, &finding[part]))
    {
        ["", text] => text.to_owned(),
        parts => parts.join(": "),
    };
    list(&replay_data["mistake"]).iter().map(line).collect()
}

#[test]
fn a_visited_flag_has_the_terminals_cause_and_fix_and_the_lost_arrival() {
    let (report, replay_data) =
        check("walls", include_str!("../../../../examples/lessons/one_flag.py"), "ko");
    assert_has(&report, &[&findings(&replay_data, "ko").join("\n"), "추정 원인", "고치는 법"]);
    let [cause, fix] = &findings(&replay_data, "en")[..] else { panic!("{replay_data}") };
    assert!(cause.starts_with("likely cause: One visited flag") && fix.starts_with("fix: Mark"));
    assert!(replay_data["contrast"]["loss"].is_object());
    assert_eq!(extract_column(&replay_data["counts"], "/wrong"), json!([true, false, false]));
}

#[test]
fn another_mistake_brings_no_warning_of_the_visited_flag() {
    let solver = env!("CARGO_BIN_EXE_wayfront");
    let verbose_output =
        format!("import os\nprint('debug', flush=True)\nos.system('{solver} solve walls')");
    for (problem, source, finding) in [
        ("walls", verbose_output.as_str(), "likely cause: The last line is the correct answer"),
        ("keys", "print('?')", "No known mistake matches"),
        ("horse", "raise OSError(__file__)", "got: "),
    ] {
        let (report, replay_data) = check(problem, source, "en");
        let findings = findings(&replay_data, "en");
        assert!(findings[0].starts_with(finding), "{findings:?}");
        findings.iter().for_each(|line| assert_has(&report, &[line]));
        assert!(!findings.concat().contains("main.py"), "the page tells of no folder");
        assert_eq!(replay_data["contrast"], json!({ "texts": [], "loss": null }));
        assert_eq!(extract_column(&replay_data["counts"], "/rule"), json!(["full", "pruned"]));
        assert!(!get_english_text(&replay_data, &replay_data["why"]).contains("flag"), "{problem}");
    }
}
