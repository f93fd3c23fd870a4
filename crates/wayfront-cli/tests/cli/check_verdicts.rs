//! The judge's rules: comparison, output size, limit extensions, isolation and the evidence for a pass.

use std::fs;

use serde_json::{Value, json};

use crate::common::assert_has;
use crate::test_directory::TestDirectory;

const ADD: &str = "print(sum(map(int, input().split())))";

/// Creates these files, and the problem `add` with one sample.
fn create_files(files: &[(&str, &str)]) -> TestDirectory {
    let directory = TestDirectory::empty();
    let problem = [("add/correct.py", ADD), ("add/sample_1.in", "1 2\n")];
    for (name, text) in problem.iter().chain(files) {
        fs::create_dir_all(directory.0.path().join(name).parent().unwrap()).unwrap();
        directory.write(name, text);
    }
    directory
}

/// Each check here ends by itself long before its `--time`.
#[track_caller]
fn run_check(directory: &TestDirectory, arguments: &str, expected_verdict: &str) -> Value {
    let exit_code = match expected_verdict {
        "passed" => 0,
        "stopped" => 3,
        _ => 1,
    };
    let output = directory.run(&format!("check --json --time 600 {arguments}"), exit_code).out;
    let report: Value = output.parse().unwrap();
    assert_eq!(report["verdict"], expected_verdict, "{report}");
    report
}

#[test]
fn only_trailing_whitespace_is_ignored_unless_tokens_are_compared() {
    let directory = create_files(&[
        ("leading.py", "print(' 3')"),
        ("trailing.py", r"print('3 \t\r\n\n')"),
        ("checker.py", "import sys\nsys.exit(open(sys.argv[2]).read() != '3')"),
    ]);
    let report = run_check(&directory, "add leading.py", "wrong");
    assert_has(&report["likely_causes"].to_string(), &["only in spaces"]);
    assert_eq!(report["cause_search"], "done");
    run_check(&directory, "add leading.py --compare tokens", "passed");
    run_check(&directory, "add trailing.py", "passed");
    run_check(&directory, "add trailing.py --checker checker.py", "passed");
}

#[test]
fn a_cpp_checker_writes_its_message_to_a_fourth_file() {
    let checker = "#include <stdio.h>\nint main(int, char **files) { int sum = 0; \
        fscanf(fopen(files[2], \"r\"), \"%d\", &sum); \
        fputs(\"not three\", fopen(files[4], \"w\")); return sum == 3 ? 0 : 2; }";
    let directory = create_files(&[("add/checker.cpp", checker), ("four.py", "print(4)")]);
    assert_eq!(run_check(&directory, "add four.py", "wrong")["checker"], "not three");
}

#[test]
fn fixed_cases_may_have_a_byte_order_mark_and_crlf() {
    let directory = create_files(&[
        ("add/sample_1.in", "\u{feff}1 2\r\n"),
        ("add/sample_1.out", "\u{feff}3\r\n"),
        ("length.py", "import sys\nprint(len(sys.stdin.buffer.read()) - 1)"),
    ]);
    run_check(&directory, "add length.py", "passed");
}

#[test]
fn an_answer_of_24_megabytes_is_judged() {
    let directory = create_files(&[
        ("large/correct.py", r"print('1234567\n' * int(input()), end='')"),
        ("large/sample_1.in", "2\n"),
        ("large/additional_1.in", "3000000\n"),
        ("capped.py", r"print('1234567\n' * min(int(input()), 1000), end='')"),
    ]);
    assert_eq!(run_check(&directory, "large capped.py", "wrong")["origin"], "additional_1.in");
}

#[test]
fn only_baekjoon_gives_a_language_more_time() {
    for (problem, expected_limit) in [("boj/1000", 5.0), ("koi/2020/1", 1.0), ("other", 1.0)] {
        let [reference, sample, metadata] =
            ["correct.py", "1.in", "metadata.yaml"].map(|name| format!("{problem}/{name}"));
        let directory =
            create_files(&[(&reference, ADD), (&sample, "1 2"), (&metadata, "timeLimitMs: 1000")]);
        let report = run_check(&directory, &format!("{problem} {reference}"), "passed");
        assert_eq!(report["time_limit"], expected_limit);
    }
    assert_eq!(run_check(&create_files(&[]), "add add/correct.py", "passed")["time_limit"], 2.0);
}

#[test]
fn memory_just_over_the_limit_is_a_crash() {
    let directory = create_files(&[
        ("add/metadata.yaml", "memoryLimitMb: 128"),
        ("large.py", "table = b'x' * (150 << 20)\nprint(3)"),
    ]);
    assert_eq!(run_check(&directory, "add large.py", "crashed")["memory_limit"], 128 << 20);
}

#[test]
fn files_beside_a_source_do_not_affect_it() {
    let directory = create_files(&[
        ("main.py", &format!("from queue import Queue\n{ADD}")),
        ("queue.py", "print(input())"),
        ("random.py", &format!("from random import choice\n{ADD}")),
        ("helper.py", ADD),
        ("imports.py", "import helper"),
    ]);
    run_check(&directory, "add main.py", "passed");
    run_check(&directory, "add random.py", "passed");
    let report = run_check(&directory, "add imports.py", "crashed");
    assert_has(report["got"].as_str().unwrap(), &["File \"imports.py\"", "No module named"]);
}

#[test]
fn compiler_flags_replace_the_defaults() {
    let source = "fn main() { if let Some(sum) = Some(3) && sum > 0 { println!(\"{sum}\") } }";
    let directory = create_files(&[("main.rs", source)]);
    run_check(&directory, "add main.rs --compiler-flags=--edition=2024", "passed");
}

#[test]
fn a_program_that_needs_files_fails_with_that_cause_unless_the_judge_uses_them() {
    let c_source = "#include <stdio.h>\nint main() { int a = 0, b = 0; \
        freopen(\"input.txt\", \"r\", stdin); scanf(\"%d %d\", &a, &b); printf(\"%d\", a + b); }";
    let directory = create_files(&[
        ("input.txt", "1 2"),
        ("reads.c", c_source),
        ("reads.py", &format!("import sys\nsys.stdin = open('input.txt')\n{ADD}")),
        ("writes.py", &format!("import sys\nsys.stdout = open('output.txt', 'w')\n{ADD}")),
        ("guarded.py", "import os\nif os.path.exists('input.txt'): open('input.txt')\nprint(4)"),
    ]);
    for (source, verdict, flag, name) in [
        ("reads.c", "crashed", "--input-file", "input.txt"),
        ("reads.py", "crashed", "--input-file", "input.txt"),
        ("writes.py", "wrong", "--output-file", "output.txt"),
    ] {
        let report = run_check(&directory, &format!("add {source}"), verdict);
        assert_has(&report["likely_causes"].to_string(), &[name]);
        assert_has(&report["fixes"].to_string(), &[flag]);
        run_check(&directory, &format!("add {source} {flag} {name}"), "passed");
    }
    assert_eq!(run_check(&directory, "add guarded.py", "wrong")["likely_causes"], json!([]));
    run_check(&directory, "add --output-file output.txt -- python3 writes.py", "passed");
    // A judge that uses files ignores the standard streams.
    run_check(&directory, "add add/correct.py --input-file input.txt", "crashed");
    run_check(&directory, "add add/correct.py --output-file output.txt", "wrong");
    assert_eq!(directory.read("input.txt"), "1 2");
    assert!(!directory.0.path().join("output.txt").exists());
}

#[test]
fn an_infinite_loop_on_one_input_is_never_a_pass() {
    let directory = create_files(&[
        ("add/sample_2.in", "5 5\n"),
        ("loop.py", "text = input()\nwhile text == '5 5': pass\nprint(3)"),
    ]);
    let report = directory.json("check add loop.py --time 2 --run-time 600 --save found", 3);
    assert_eq!(report["verdict"], "stopped");
    // A loaded machine may not reach the second sample.
    if report["tried"] == 1 && report["input"].is_string() {
        assert_eq!(report["input"], "5 5\n");
        assert_eq!(directory.read("found/add-1.in"), "5 5\n");
    }
    assert_eq!(run_check(&directory, "add loop.py", "slow")["input"], "5 5\n");
}

#[test]
fn a_generator_that_does_not_build_rules_out_a_pass_but_not_a_failure() {
    let directory = create_files(&[
        ("add/singlegen_1.py", "print(2, 2)"),
        ("add/singlegen_2.py", "("),
        ("three.py", "print(3)"),
    ]);
    run_check(&directory, "add three.py", "wrong");
    let error = directory.run("check add add/correct.py --time 600", 2).err;
    assert_has(&error, &["the generator cannot be built", "singlegen_2.py"]);
}

#[test]
fn undefined_behavior_on_a_passing_input_is_a_crash() {
    if !crate::programs::has_sanitizers() {
        return;
    }
    let source = "#include <stdio.h>\nint table[3]; int main() { int a, b; \
        scanf(\"%d %d\", &a, &b);\nvolatile int unused = table[a + b];\nprintf(\"%d\", a + b); }";
    let directory = create_files(&[("main.c", source), ("fixed.c", &source.replace("[3]", "[4]"))]);
    let report = run_check(&directory, "add main.c", "crashed");
    assert_has(report["sanitizer"].as_str().unwrap(), &["main.c:3: index 3 out of bounds"]);
    // A function that is only `inline` links only if it is optimized.
    let inlined =
        source.replace("int table", "inline int get_sum(int a, int b) { return a + b; } int table");
    directory.write("inlined.c", &inlined.replace("table[a + b]", "table[get_sum(a, b)]"));
    run_check(&directory, "add inlined.c", "crashed");
    run_check(&directory, "add fixed.c", "passed");
    run_check(&directory, "add main.c --compiler-flags=-fno-sanitize=all", "passed");
}
