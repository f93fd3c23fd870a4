//! `wayfront check` and `wayfront generate`, end to end.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::tempdir;

use crate::common::assert_has;

const WAYFRONT: &str = env!("CARGO_BIN_EXE_wayfront");

/// Returns standard output and standard error. `options` is split at spaces, and `command` is not.
#[track_caller]
fn run_wayfront(directory: &Path, options: &str, command: &[&str], exit_code: i32) -> [String; 2] {
    let mut wayfront = Command::new(WAYFRONT);
    wayfront.env_remove("CLICOLOR_FORCE").env("WAYFRONT", WAYFRONT).current_dir(directory);
    let run = wayfront.args(options.split(' ')).args(command).assert().code(exit_code);
    [&run.get_output().stdout, &run.get_output().stderr]
        .map(|bytes| String::from_utf8(bytes.clone()).unwrap())
}

#[test]
fn a_correct_program_passes_without_a_claim_of_proof() {
    let [stdout, _] =
        run_wayfront(tempdir().unwrap().path(), "check maze --", &[WAYFRONT, "solve", "maze"], 0);
    assert_has(&stdout, &["passed: correct on", "in size from", "not proof"]);
}

#[test]
fn a_program_that_cannot_be_run_is_a_usage_error() {
    let directory = tempdir().unwrap();
    fs::write(directory.path().join("bad.rs"), "fn main() { missing() }").unwrap();
    fs::write(directory.path().join("main.txt"), "").unwrap();
    for (options, message) in [
        ("check maze -- ./absent", "./absent: cannot run it"),
        ("check maze absent.c", "absent.c: cannot open it"),
        ("check maze main.txt", "expected a .c"),
        ("check maze bad.rs", "does not compile"),
        ("check maze bad.rs --time 0", "more than 0"),
        ("check maze", "required"),
    ] {
        assert_has(&run_wayfront(directory.path(), options, &[], 2)[1], &[message]);
    }
}

#[test]
fn a_source_file_is_built_out_of_tree_and_its_failing_input_is_saved() {
    let directory = tempdir().unwrap();
    fs::write(directory.path().join("my 1st.rs"), r#"fn main() { println!("-7") }"#).unwrap();
    let [stdout, _] =
        run_wayfront(directory.path(), "check maze --json --save found", &["my 1st.rs"], 1);
    let report: Value = serde_json::from_str(&stdout).unwrap();
    assert_eq!([&report["verdict"], &report["got"]], ["wrong", "-7"]);
    assert_eq!(report["likely_causes"], serde_json::json!([]));
    let read_file = |name| fs::read_to_string(directory.path().join(name)).unwrap();
    assert_eq!(report["input"], read_file("found/maze-1.in"));
    assert_eq!(report["expected"], read_file("found/maze-1.out").trim_end());
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 2);
}

#[test]
fn generated_tests_are_correct_deterministic_and_overwrite_no_file() {
    let directory = tempdir().unwrap();
    let read_file = |name: String| fs::read_to_string(directory.path().join(name)).unwrap();
    for output_directory in ["a", "b"] {
        run_wayfront(
            directory.path(),
            "generate walls --seed 3 --count 4 -o",
            &[output_directory],
            0,
        );
    }
    for number in 1..=4 {
        assert_eq!(read_file(format!("a/00{number}.in")), read_file(format!("b/00{number}.in")));
        let [answer, _] =
            run_wayfront(directory.path(), &format!("solve walls a/00{number}.in"), &[], 0);
        assert_eq!(answer, read_file(format!("a/00{number}.out")));
    }
    assert_has(&run_wayfront(directory.path(), "generate walls -o a", &[], 2)[1], &["already"]);
}

#[cfg(unix)]
pub mod scripts {
    use std::process;
    use std::time::Duration;

    use super::*;

    #[track_caller]
    fn check_script(options: &str, script: &str, exit_code: i32) -> String {
        let options = format!("check maze {options} -- sh -c");
        run_wayfront(tempdir().unwrap().path(), &options, &[script], exit_code).concat()
    }

    /// Waits for a condition that another process is about to make true.
    #[track_caller]
    pub fn wait_until(mut condition: impl FnMut() -> bool) {
        assert!((0..1000).any(|_| condition() || {
            std::thread::sleep(Duration::from_millis(10));
            false
        }));
    }

    #[track_caller]
    pub fn assert_all_terminated(pid_file: &Path) {
        let ids = fs::read_to_string(pid_file).unwrap();
        assert!(!ids.is_empty());
        let mut system = sysinfo::System::new().unwrap();
        for id in ids.lines().map(|id| id.parse::<sysinfo::Pid>().unwrap()) {
            wait_until(|| {
                system.refresh_processes(sysinfo::ProcessesToUpdate::Some(&[id]), true);
                system
                    .process(id)
                    .is_none_or(|process| process.status() == sysinfo::ProcessStatus::Zombie)
            });
        }
    }

    #[test]
    fn a_wrong_answer_is_shown_escaped_with_an_optimal_route() {
        let report = check_script("--time 60", r"printf '\033[2J'", 1);
        assert_has(
            &report,
            &["wrong:", "input:\n", r"got: \u{1b}[2J", "S start", "No known mistake"],
        );
    }

    #[test]
    fn debug_lines_are_diagnosed() {
        assert_has(
            &check_script("--time 60", r#"echo here; "$WAYFRONT" solve maze"#, 1),
            &["debug lines"],
        );
    }

    #[test]
    fn a_crash_shows_the_end_of_standard_error() {
        let report = check_script("--time 60", "seq 1000 >&2; exit 7", 1);
        assert_has(&report, &["crashed:", "status: 7", "999\n1000"]);
        assert!(!report.contains("\n500\n"));
    }

    #[test]
    fn each_limit_terminates_a_run() {
        assert_has(
            &check_script("--time 10 --run-time 0.1", "sleep 60", 1),
            &["slow:", "in 0.1 s", "may never terminate"],
        );
        assert_has(
            &check_script("--time 10 --run-output 1K", "yes", 1),
            &["crashed:", "--run-output"],
        );
        assert_has(
            &check_script("--time 10 --run-memory 1K", "sleep 60", 1),
            &["crashed:", "--run-memory"],
        );
    }

    #[test]
    fn the_judges_limit_is_in_cpu_time_with_a_margin() {
        let directory = tempdir().unwrap();
        let source = "fn main() { loop { std::hint::spin_loop() } }";
        fs::write(directory.path().join("spin.rs"), source).unwrap();
        let [stdout, _] = run_wayfront(directory.path(), "check maze spin.rs --json", &[], 1);
        let report: Value = serde_json::from_str(&stdout).unwrap();
        assert_eq!((&report["verdict"], &report["time_limit"]), (&"slow".into(), &1.0.into()));
        assert!(report["seconds"].as_f64() > Some(2.0), "{report}");
        assert_eq!(report["reached_limits"], false);
    }

    #[test]
    fn flags_replace_the_judges_limits() {
        let directory = tempdir().unwrap();
        let source = "fn main() { std::hint::black_box(vec![1_u8; 250 << 20]); println!(\"-7\") }";
        fs::write(directory.path().join("big.rs"), source).unwrap();
        let get_verdict = |flags: &str| {
            let [stdout, _] = run_wayfront(
                directory.path(),
                &format!("check coins big.rs --json{flags}"),
                &[],
                1,
            );
            serde_json::from_str::<Value>(&stdout).unwrap()["verdict"].take()
        };
        assert_eq!(get_verdict(""), "crashed");
        assert_eq!(get_verdict(" --run-time 60 --run-memory 2G"), "wrong");
    }

    #[test]
    fn a_program_that_blocks_on_large_inputs_is_slow() {
        let script = r#"text=$(cat); [ ${#text} -gt 9000 ] && sleep 600; echo "$text" | "$WAYFRONT" solve maze"#;
        assert_has(&check_script("--json", script, 1), &[r#""verdict":"slow""#]);
    }

    #[test]
    fn the_report_can_be_korean_and_the_json_stays_english() {
        let script = r#"echo $(($("$WAYFRONT" solve maze) - 1))"#;
        let report = check_script("--time 60 --lang ko", script, 1);
        assert_has(
            &report,
            &["오답: 반례를", "정답 경로", "추정 원인: 칸 수가 아니라 이동 횟수를"],
        );
        let text = report.replace(" x ", "");
        assert!(!text.contains(|character: char| character.is_ascii_lowercase()), "{report}");
        assert_has(
            &check_script("--time 60 --lang ko --json", script, 1),
            &["Counts moves, not cells"],
        );
    }

    #[test]
    fn a_check_that_finishes_no_run_is_no_pass() {
        assert_has(
            &check_script("--time 4 --json", "sleep 60", 3),
            &[
                r#""stopped""#,
                r#""input":"#,
                "4 s ran out",
                "infinite loop",
                "a shorter --run-time",
            ],
        );
    }

    #[test]
    fn children_that_keep_the_pipes_open_are_terminated() {
        let directory = tempdir().unwrap();
        let script = r#"sleep 60 & echo $! >> ids; echo 0"#;
        run_wayfront(directory.path(), "check maze -- sh -c", &[script], 1);
        assert_all_terminated(&directory.path().join("ids"));
    }

    #[test]
    fn an_interrupt_terminates_the_runs() {
        use rustix::process::{Pid, Signal, kill_process};
        let directory = tempdir().unwrap();
        let ids = directory.path().join("ids");
        let mut wayfront = process::Command::new(WAYFRONT)
            .args("check maze --time 50 --run-time 50 -- sh -c".split(' '))
            .arg("sleep 60 & echo $! >> ids; wait")
            .current_dir(&directory)
            .stderr(process::Stdio::null())
            .spawn()
            .unwrap();
        wait_until(|| ids.metadata().is_ok_and(|file| file.len() > 0));
        kill_process(Pid::from_child(&wayfront), Signal::INT).unwrap();
        assert_eq!(wayfront.wait().unwrap().code(), Some(130));
        assert_all_terminated(&ids);
    }
}
