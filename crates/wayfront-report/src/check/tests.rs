//! Reports that the built-in problems do not produce.

use std::time::Duration;

use serde_json::{Value, json};
use wayfront::message;
use wayfront_problems::judge::{
    Cause, CauseSearch, Failure, Note, RunOutcome, RunResult, Shrinking,
};

use super::*;
use crate::{Out, Present};

fn render_report(report: &Report, language: Language, is_json: bool) -> String {
    let mut bytes = Vec::new();
    let check = Check { problem: None, report, seed: 0, language };
    check.write(&mut Out::new(&mut bytes, false), is_json).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn create_failed_report(expected: &str, result: RunResult) -> Report {
    let failure = Failure::new("1\n".into(), expected.into(), result);
    Report { run_count: 1, failure: Some(failure), ..Report::default() }
}

fn create_wrong_report(expected: &str, actual: &str) -> Report {
    create_failed_report(expected, RunOutcome::Output(actual.into()).into())
}

#[test]
fn long_outputs_show_where_they_first_differ() {
    let numbers = |gap: &str| (0..500).map(|n| format!("{n}{gap}")).collect::<String>();
    let text = |expected: &str, actual: &str| {
        render_report(&create_wrong_report(expected, actual), Language::English, false)
    };
    let (lines, line) = (numbers("\n"), numbers(" "));
    let changed = text(&lines, &numbers(" \n").replace("300", "x"));
    assert!(changed.contains("line 301:\n  expected: 300\n  got: x"), "{changed}");
    let short = text(&lines, "0\n1\n");
    assert!(short.contains("line 3:\n  expected: 2\n  got: (the output has ended)"), "{short}");
    let indented = text(&lines, &lines.replace("300", " 300"));
    assert!(indented.contains("line 301:\n  expected: 300\n  got:  300"), "{indented}");
    let wide = text(&line, &line.replace("300", "x"));
    assert!(wide.contains("  got: [...] 295 296 297 298 299 x 301"), "{wide}");
}

#[test]
fn the_first_line_of_a_pass_states_that_the_limits_were_not_reached() {
    for reached_limits in [false, true] {
        let report = Report { run_count: 2, reached_limits, ..Report::default() };
        for (language, words) in
            [(Language::English, "never reached the limits"), (Language::Korean, "최대 크기")]
        {
            let text = render_report(&report, language, false);
            assert_eq!(text.lines().next().unwrap().contains(words), !reached_limits, "{text}");
        }
    }
}

#[test]
fn an_unfinished_cause_search_is_not_reported_as_no_match() {
    for (cause_search, name) in
        [(CauseSearch::Done, "done"), (CauseSearch::OutOfTime, "out_of_time")]
    {
        let report = Report { cause_search, ..create_wrong_report("1", "2") };
        let problem = wayfront_problems::find("maze");
        let advice = Check { problem, report: &report, seed: 0, language: Language::English }
            .format_advice()
            .unwrap();
        assert_eq!(advice.contains("No known mistake"), cause_search == CauseSearch::Done);
        let data: Value = render_report(&report, Language::English, true).parse().unwrap();
        assert_eq!(data["cause_search"], name);
    }
}

#[test]
fn every_outcome_has_korean_text_and_english_json() {
    let (limit, reason) = (Duration::from_secs(1), message!("check-crash-exit-code", code = 1));
    for (outcome, verdict) in [
        (RunOutcome::Output("3\n".into()), "wrong"),
        (RunOutcome::Crashed { reason: reason.clone(), errors: "1".into() }, "crashed"),
        (RunOutcome::OutOfTime { limit, was_stopped: false }, "slow"),
        (RunOutcome::OutOfTime { limit, was_stopped: true }, "slow"),
        (RunOutcome::OutOfMemory { limit: 1 << 20 }, "crashed"),
    ] {
        let mut report = create_failed_report(
            "1\n2\n",
            RunResult { outcome, time: 3 * limit, peak_memory: 5 << 20 },
        );
        let failure = report.failure.as_mut().unwrap();
        (failure.origin, failure.sanitizer) =
            (Some("1".into()), Some(wayfront::message::Message::from_external("2")));
        (failure.shrinking, failure.causes) = (Shrinking::NoValidator, vec![Cause::StaleState]);
        (report.second, report.notes) =
            (report.failure.clone(), vec![Note::Custom(reason.clone())]);

        let text = render_report(&report, Language::Korean, false);
        let text = text.replace("--run-time", "").replace("--run-memory", "");
        assert!(!text.contains(|letter: char| letter.is_ascii_lowercase()), "{text}");
        let data = render_report(&report, Language::Korean, true);
        assert!(data.is_ascii(), "{data}");
        let data: Value = data.parse().unwrap();
        assert_eq!([&data["verdict"], &data["shrunk"]], [&json!(verdict), &json!(false)]);
    }
}
