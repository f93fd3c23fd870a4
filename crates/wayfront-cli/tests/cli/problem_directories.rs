//! `check` on a problem directory, and with a reference and a generator.

use std::fs;

use serde_json::json;

use crate::test_directory::TestDirectory;

const EXAMPLE_DIRECTORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/pairs");
/// A timeout that suffices on a loaded machine. Each check here finishes long before it.
const TIME_FLAG: &str = "--time 600";

/// Copies the example problem to `pairs`, except `excluded_files`, and writes two solutions.
fn create_pairs_problem(excluded_files: &[&str]) -> TestDirectory {
    let directory = TestDirectory::empty();
    fs::create_dir(directory.0.path().join("pairs")).unwrap();
    for file in fs::read_dir(EXAMPLE_DIRECTORY).unwrap().map(Result::unwrap) {
        let name = file.file_name().into_string().unwrap();
        if !excluded_files.contains(&&*name) {
            directory.write(&format!("pairs/{name}"), &fs::read_to_string(file.path()).unwrap());
        }
    }
    directory
        .write("right.py", "input()\na = sorted(map(int, input().split()))\nprint(a[-1] + a[-2])");
    directory.write("wrong.py", &directory.read("pairs/rejected.py"));
    directory
}

#[test]
fn a_failing_input_is_shrunk_to_the_minimal_valid_one_and_reported_in_both_languages() {
    let directory = create_pairs_problem(&[]);
    let report = directory.json(&format!("check pairs wrong.py {TIME_FLAG} --save found"), 1);
    let fields = ["verdict", "input", "expected", "got", "shrunk"].map(|name| report[name].clone());
    assert_eq!(json!(fields), json!(["wrong", "2\n1 1\n", "2", "1", true]));
    assert_eq!(directory.read("found/pairs-1.in"), "2\n1 1\n");

    directory.write("pairs/sample_2.in", "2\n1 1\n");
    let korean =
        directory.run(&format!("check pairs {TIME_FLAG} --lang ko -- python3 wrong.py"), 1).out;
    assert!(korean.contains("입력") && !korean.contains("input"), "{korean}");
}

#[test]
fn the_input_is_not_shrunk_without_a_validator() {
    let directory = create_pairs_problem(&[]);
    let tools = "--reference pairs/correct.py --generator pairs/generator.py";
    let report = directory.json(&format!("check {tools} wrong.py {TIME_FLAG}"), 1);
    assert_eq!((&report["shrunk"], &report["shrinking"]), (&json!(false), &json!("no_validator")));
    assert!(report["input"].as_str().unwrap().split_whitespace().count() > 20);
}

#[test]
fn fixed_cases_and_metadata_limits_are_applied() {
    let directory = create_pairs_problem(&["generator.py"]);
    directory.write("pairs/singlegen_large.py", "print(100)\nprint(*range(1, 101))");
    directory.write("pairs/singlegen_large.py.out", "199\n");
    directory.write("pairs/testcase_1.txt", "2\r\n1 2");
    let passed = directory.json(&format!("check ./pairs right.py {TIME_FLAG}"), 0);
    assert_eq!((&passed["tried"], &passed["reached_limits"]), (&json!(3), &json!(true)));

    directory.write("pairs/metadata.yaml", "timeLimitMs: 200\ncodes:\n  correct.py: pypy3\n");
    let spin = "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); \
                for (volatile int i = n; i == 100;); puts(n == 2 ? \"3\" : \"13\"); }";
    directory.write("spin.c", spin);
    let slow = directory.json(&format!("check ./pairs spin.c {TIME_FLAG}"), 1);
    assert_eq!((&slow["verdict"], &slow["origin"]), (&json!("slow"), &json!("singlegen_large.py")));
}

#[test]
fn a_checker_decides_the_verdict_and_includes_testlib_from_the_clone() {
    let directory = TestDirectory::empty();
    for path in ["third_party/testlib", "testcase/odd"] {
        fs::create_dir_all(directory.0.path().join(path)).unwrap();
    }
    directory.write("third_party/testlib/testlib.h", "#include <stdio.h>\n");
    directory.write("testcase/odd/metadata.yaml", "isSpecialJudge: true\noutputOnly: true\n");
    directory.write("testcase/odd/correct.py", "print(1)");
    directory.write("three.py", "print(3)");
    directory.write("four.py", "print(4)");
    assert!(directory.run("check testcase/odd three.py", 2).err.contains("no checker.cpp"));

    let checker = "#include \"testlib.h\"\nint main(int count, char **files) { int n; \
                   fscanf(fopen(files[2], \"r\"), \"%d\", &n); \
                   if (n % 2 == 0) fputs(\"it is \\x1b[2Jeven\", stderr); return n % 2 == 0; }";
    directory.write("testcase/odd/checker.c", checker);
    directory.run(&format!("check testcase/odd three.py {TIME_FLAG}"), 0);
    let wrong = directory.run(&format!("check testcase/odd four.py {TIME_FLAG}"), 1).out;
    assert!(wrong.contains("[2Jeven") && !wrong.contains('\x1b'), "{wrong}");
}

#[test]
fn a_checker_crash_is_an_error_and_a_failed_assertion_is_a_rejection() {
    let directory = create_pairs_problem(&["generator.py"]);
    directory.write("one.py", "print(1)");
    let mismatch_condition = "import sys\nif open(sys.argv[2]).read() != open(sys.argv[3]).read():";
    for (statement, exit_code) in [("misspelt()", 2), ("assert False", 1)] {
        directory.write("checker.py", &format!("{mismatch_condition} {statement}"));
        directory.run(&format!("check pairs one.py --checker checker.py {TIME_FLAG}"), exit_code);
    }
}

#[test]
fn a_pass_on_only_small_inputs_has_a_warning_on_its_first_line() {
    let passed = create_pairs_problem(&["generator.py"])
        .run(&format!("check pairs right.py {TIME_FLAG}"), 0)
        .out;
    assert!(passed.lines().next().unwrap().contains("far below the limits"), "{passed}");
}

#[test]
fn a_broken_problem_is_an_error_that_names_the_file() {
    let cases = [
        ("correct.py", "print(", "the reference cannot be built: pairs/correct.py"),
        ("correct.py", "print(12)", "correct.py disagrees with another answer to sample_1.in"),
        ("correct.py", "1 / 0", "ZeroDivisionError"),
        ("generator.py", "raise ValueError('\\x1b[2J')", "generator.py fails on generator.py "),
        ("generator.py", "print(1)\nprint(1)", "the validator validator.py rejects generator.py "),
        ("validator.py", "(", "the validator cannot be built"),
        ("metadata.yaml", "title: x\ntimeLimitMs: 2s", "`timeLimitMs` cannot be `2s`"),
        ("metadata.yaml", "codes:\n  correct.py: cobol", "metadata.yaml, line 2"),
        ("metadata.yaml", "timeLimitMS: 200", "write `timeLimitMs`"),
        ("metadata.yaml", "title: [", "not valid YAML"),
    ];
    for (file, text, expected_message) in cases {
        let directory = create_pairs_problem(&[]);
        directory.write(&format!("pairs/{file}"), text);
        let error = directory.run(&format!("check pairs right.py {TIME_FLAG}"), 2).err;
        assert!(
            error.contains(expected_message) && !error.contains('\x1b'),
            "{expected_message}: {error}"
        );
    }
}

#[test]
fn a_built_in_problem_takes_precedence_over_a_directory_and_usage_errors_are_explained() {
    let directory = create_pairs_problem(&["generator.py"]);
    fs::rename(directory.0.path().join("pairs"), directory.0.path().join("coins")).unwrap();
    directory.run(&format!("check coins right.py {TIME_FLAG}"), 1);
    directory.run(&format!("check ./coins right.py {TIME_FLAG}"), 0);
    let cases = [
        ("./pairs right.py", "neither a problem nor a directory"),
        (". right.py", "no reference solution"),
        ("./coins", "a program is required"),
        ("--reference right.py wrong.py", "both --reference and --generator"),
        ("coins right.py --checker right.py", "write ./coins"),
        ("./coins right.py --explain page.html", "needs a built-in problem"),
        ("./coins right.py --generator absent.py", "absent.py: cannot open it"),
    ];
    for (arguments, expected_message) in cases {
        let error = directory.run(&format!("check {arguments}"), 2).err;
        assert!(error.contains(expected_message), "{arguments}: {error}");
        if !arguments.contains("absent.py") {
            let error = directory.run(&format!("check {arguments} --lang ko"), 2).err;
            assert!(error.contains(|character| ('가'..='힣').contains(&character)), "{error}");
        }
    }
}
