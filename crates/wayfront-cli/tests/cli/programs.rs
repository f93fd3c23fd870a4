//! How `wayfront check` builds and runs programs.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::check::scripts::{assert_all_terminated, wait_until};
use crate::common::assert_has;
use crate::test_directory::TestDirectory;

fn is_installed(tool: &str) -> bool {
    Command::new(tool).arg("-version").stdin(Stdio::null()).output().is_ok()
}

fn create_command(directory: &TestDirectory, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wayfront"));
    command.current_dir(&directory.0).env("WAYFRONT_CACHE", directory.0.path().join("cache"));
    command.args(["check", "hide-and-seek"]).args(arguments.split(' '));
    command
}

#[track_caller]
fn read_report(command: &mut Command, exit_code: i32) -> Value {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(exit_code), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[track_caller]
fn run_check(directory: &TestDirectory, arguments: &str, exit_code: i32) -> Value {
    read_report(&mut create_command(directory, &format!("--json {arguments}")), exit_code)
}

/// Returns the output of a program, which must be a wrong answer.
#[track_caller]
fn get_output(name: &str, text: impl AsRef<[u8]>, flags: &str) -> Value {
    let directory = TestDirectory::empty();
    fs::write(directory.0.path().join(name), text).unwrap();
    run_check(&directory, &format!("{name}{flags}"), 1)["got"].take()
}

#[test]
fn c_and_cpp_get_the_judges_macros_and_the_users_flags() {
    let text = "#include <stdio.h>
#if defined(BOJ) && defined(ONLINE_JUDGE)
int main() { printf(\"%d\", -LOCAL); }
#endif";
    assert_eq!(get_output("a.c", text, " --compiler-flags -DLOCAL=7"), "-7");
    assert_eq!(get_output("a.cpp", text, " --compiler-flags=-DLOCAL=8"), "-8");
    let named_boj = "#include <cstdio>\nint BOJ = -9; int main() { printf(\"%d\", BOJ); }";
    assert_eq!(get_output("a.cpp", named_boj, ""), "-9");
}

#[test]
fn java_builds_with_any_comment_encoding_and_class_name() {
    if !is_installed("javac") {
        return;
    }
    let body = b" { public static void main(String[] x) { System.out.println(-7); } }";
    let korean = "/*\n public class Old {\n*/ public class 풀이".as_bytes();
    let in_cp949 = b"// \xc7\xae\xc0\xcc\npublic class P";
    for prefix in [korean, in_cp949] {
        assert_eq!(get_output("1697.java", [prefix, body].concat(), ""), "-7");
    }
}

#[test]
fn python_runs_with_comments_in_its_declared_encoding() {
    let text = b"# -*- coding: cp949 -*-\n# \xc7\xae\xc0\xcc\nprint(-7)";
    assert_eq!(get_output("a.py", text, ""), "-7");
}

#[test]
fn javascript_reads_dev_stdin_and_recurses_deeply() {
    if is_installed("node") {
        let text = "const words = require('fs').readFileSync('/dev/stdin', 'utf8').split(' ');
            const depth = n => n && 1 + depth(n - 1);
            console.log(-depth(50000 * words.length));";
        assert_eq!(get_output("a.js", text, ""), "-100000");
    }
}

#[test]
fn go_builds_under_any_file_name() {
    if is_installed("go") {
        let text = "package main\nimport \"fmt\"\nfunc main() { fmt.Println(-7) }";
        assert_eq!(get_output("_1_test.go", text, ""), "-7");
    }
}

#[test]
fn kotlin_builds() {
    if is_installed("kotlinc") {
        assert_eq!(get_output("1697.kt", "fun main() = println(listOf(-7).first())", ""), "-7");
    }
}

#[test]
fn build_errors_suggest_a_fix() {
    let directory = TestDirectory::empty();
    directory.write("f.c", "int solution(int n) { return n; }");
    directory.write("t.c", "#include \"testlib.h\"");
    directory.write("h.c", "#include \"sibling.h\"");
    directory.write("sibling.h", "int main() {}");
    directory.write("a.cs", "");
    directory.write("a.py", "");
    directory.write("f.rs", "fn solution() {}");
    for (arguments, expected_message) in [
        ("f.rs", "needs a main function"),
        ("f.c", "needs a main function"),
        ("t.c", "--include DIR"),
        ("t.c --include absent", "absent: --include expects a directory"),
        ("h.c", "a judge compiles the source file alone"),
        ("a.py --input-file ../a", "no `..`"),
        ("a.cs", "needs a C# compiler"),
        ("f.c --compiler-flags '-DA", "a quote is not closed"),
        ("f.c --compiler-flags -fsyntax-only", "produced no executable"),
        ("a.py --compiler-flags -DLOCAL", "--compiler-flags were rejected"),
        ("--compiler-flags -DA -- true", "cannot be used with"),
    ] {
        assert_has(&directory.run(&format!("check maze {arguments}"), 2).err, &[expected_message]);
    }
}

#[test]
fn build_errors_are_in_korean() {
    let directory = TestDirectory::empty();
    directory.write("f.c", "int solution(int n) { return n; }");
    directory.write("a.cs", "");
    directory.write("a.py", "print(");
    let cases: &[(&str, &[&str])] = &[
        ("f.c", &["f.c: 컴파일 오류가 있습니다", "main 함수가 필요합니다"]),
        ("a.py", &["a.py: 컴파일 오류가 있습니다", "\nSyntaxError"]),
        ("a.cs", &["C# 컴파일러가 필요한데"]),
        ("a.py --input-file ../a", &["상대 경로의 파일 이름이 필요합니다"]),
        ("-- ./absent", &["./absent: 실행할 수 없습니다"]),
    ];
    for (arguments, expected) in cases {
        assert_has(&directory.run(&format!("check --lang ko maze {arguments}"), 2).err, expected);
    }
}

#[test]
fn a_build_is_reused_until_its_source_headers_or_flags_change() {
    let directory = TestDirectory::empty();
    let path = std::env::var("PATH").unwrap();
    for subdirectory in ["bin", "lib"] {
        fs::create_dir(directory.0.path().join(subdirectory)).unwrap();
    }
    let compiler_wrapper =
        "#!/bin/sh\n[ $1 = --version ] || echo >> builds\nPATH=${PATH#*:} exec cc \"$@\"";
    directory.write("bin/cc", compiler_wrapper);
    fs::set_permissions(directory.0.path().join("bin/cc"), fs::Permissions::from_mode(0o755))
        .unwrap();
    let main = "#include <stdio.h>\n#include \"near.h\"\nint main() { printf(\"%d\", N); }";
    directory.write("a.c", main);
    directory.write("lib/near.h", "#include <far.h>");
    directory.write("lib/far.h", "#define N -1");
    // Returns the program's output, and whether the compiler ran.
    let build = |flags: &str| {
        directory.write("builds", "");
        let mut command = create_command(&directory, &format!("a.c --json --include lib{flags}"));
        command.env("PATH", format!("{}/bin:{path}", directory.0.path().display()));
        let output = read_report(&mut command, 1)["got"].as_str().unwrap().parse::<i32>().unwrap();
        (output, !directory.read("builds").is_empty())
    };
    assert_eq!([build(""), build("")], [(-1, true), (-1, false)]);
    directory.write("lib/far.h", "#ifndef N\n#define N -2\n#endif");
    assert_eq!([build(""), build(" --compiler-flags -DN=-3")], [(-2, true), (-3, true)]);
    directory.write("a.c", &main.replace("N)", "N * 2)"));
    assert_eq!(build(""), (-4, true));
}

#[test]
fn checks_share_the_cache_concurrently_and_run_without_it() {
    let directory = TestDirectory::empty();
    directory.write("a.c", "#include <stdio.h>\nint main() { puts(\"-7\"); }");
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| assert_eq!(run_check(&directory, "a.c", 1)["got"], "-7"));
        }
    });
    let mut command = create_command(&directory, "a.c --json");
    assert_eq!(read_report(command.env("WAYFRONT_CACHE", "a.c"), 1)["got"], "-7");
}

#[test]
fn a_source_is_decoded_by_its_byte_order_mark_and_an_undecodable_one_is_rejected() {
    let utf16 = "\u{feff}print('가')".encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(get_output("a.py", Vec::from_iter(utf16), ""), "가");
    assert_eq!(get_output("a.py", b"# \xc7\xae\xc0\xcc\r\nprint(-7)\r\n", ""), "-7");
    let directory = TestDirectory::empty();
    for (name, bytes) in [
        ("a.java", &b"public class P_\xb9\xcc\xb7\xce {}"[..]),
        ("a.c", b"int main() { puts(\"\xb9\xcc\xb7\xce\"); }"),
        ("b.c", b"i\0n\0t\0"),
    ] {
        fs::write(directory.0.path().join(name), bytes).unwrap();
        let error = directory.run(&format!("check maze {name}"), 2).err;
        assert_has(&error, &[name, "save the file with the encoding UTF-8"]);
    }
}

#[test]
fn an_uncalled_function_is_diagnosed_in_both_languages() {
    let directory = TestDirectory::empty();
    directory.write("a.py", "def solution(a, b):\n    return abs(a - b)\n");
    assert_has(
        &run_check(&directory, "a.py", 1)["likely_causes"].to_string(),
        &["nothing calls it"],
    );
    assert_has(&directory.run("check maze a.py --lang ko", 1).out, &["함수만 정의했고"]);
}

pub fn has_sanitizers() -> bool {
    let directory = TestDirectory::empty();
    directory.write("empty.c", "int main() {}");
    let probe = ["-c", "cc -fsanitize=address,undefined empty.c && ./a.out"];
    let mut shell = Command::new("sh");
    shell.args(probe).env("ASAN_OPTIONS", "detect_leaks=0").current_dir(&directory.0);
    shell.output().unwrap().status.success()
}

#[test]
fn the_sanitizers_report_the_source_line() {
    if !has_sanitizers() {
        return;
    }
    let directory = TestDirectory::empty();
    let recursion = "int f(int); f(0); } int f(int n) { volatile char d[999] = {}; f(d[n]); d[0];";
    for (name, faulty_statement, finding) in [
        ("a.c", "static int d[5]; n = d[n];", Some("index 5 out of bounds")),
        ("b.c", "int *d = calloc(n, 4); n = d[n];", Some("outside an array")),
        ("c.cpp", "std::vector<int> d(n); d.reserve(9); n = d[n];", Some("out of bounds")),
        ("e.c", recursion, Some("too deep")),
        ("d.c", "malloc(n);", None),
    ] {
        let vector = if name.ends_with("pp") { "#include <vector>" } else { "" };
        let prefix = format!("#include <stdlib.h>\n{vector}\nint main(int n, char **x) {{ n += 4;");
        directory.write(name, &format!("{prefix}\n{faulty_statement}\nreturn n * 0 + 1; }}"));
        let report = run_check(&directory, name, 1);
        match finding {
            Some(description) => {
                let location = format!("{name}:4: ");
                assert_has(
                    report["sanitizer"].as_str().unwrap(),
                    &[&location, description, faulty_statement],
                );
            }
            None => assert_eq!(report["sanitizer"], Value::Null),
        }
    }
    let korean = directory.run("check hide-and-seek b.c --lang ko", 1).out;
    assert_has(&korean, &["b.c:4: 배열 범위 밖에 접근했습니다", "\n    int *d"]);
}

#[test]
fn a_fatal_signal_terminates_the_program_and_its_children() {
    for signal in [Signal::QUIT, Signal::KILL, Signal::TERM] {
        let directory = TestDirectory::empty();
        let temporary_directory = tempfile::tempdir().unwrap();
        directory.write("ids", "");
        directory.write("a.sh", "sleep 60 & sleep 0.2; printf '%s\\n' $$ $! >> ids; wait");
        let check = create_command(&directory, "--time 50 --run-time 50 -- sh a.sh");
        // The tests themselves may have been started with signals ignored.
        let mut wayfront = Command::new("env");
        wayfront.args(cfg!(target_os = "linux").then_some("--default-signal"));
        wayfront.arg(check.get_program()).args(check.get_args()).current_dir(&directory.0);
        wayfront
            .env("TMPDIR", temporary_directory.path())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let mut wayfront = wayfront.spawn().unwrap();
        wait_until(|| directory.read("ids").lines().count() >= 2);
        kill_process(Pid::from_child(&wayfront), signal).unwrap();
        assert!(!wayfront.wait().unwrap().success());
        assert_all_terminated(&directory.0.path().join("ids"));
        wait_until(|| fs::read_dir(&temporary_directory).unwrap().count() == 0);
    }
}
