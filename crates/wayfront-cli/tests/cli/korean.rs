//! `--lang ko`: answers, notes, input errors and usage errors.

use crate::common::assert_has;
use crate::test_directory::TestDirectory;

#[test]
fn the_option_is_accepted_before_and_after_the_subcommand() {
    let directory = TestDirectory::empty();
    directory.write("map", "S#G\n");
    let before = directory.run("--lang ko route map", 1).out;
    assert_has(&before, &["경로 없음"]);
    assert_eq!(directory.run("route map --lang ko", 1).out, before);
    assert_has(&directory.run("route map", 1).out, &["no route"]);
}

#[test]
fn json_and_the_bare_answer_do_not_depend_on_the_language() {
    let directory = TestDirectory::empty();
    directory.write("in", "1 3 1\n010\n");
    directory.write("map", "S.G\n");
    for (arguments, code) in [
        ("solve walls in", 0),
        ("route map --explain p.html --json", 0),
        ("audit map absent --json", 2),
    ] {
        let korean = directory.run(&format!("{arguments} --lang ko"), code).out;
        assert_eq!(korean, directory.run(arguments, code).out, "{arguments}");
    }
}

#[test]
fn input_errors_and_stops_are_in_korean() {
    let directory = TestDirectory::empty();
    directory.write("in", "3 3 1\n000\n110\n000\n");
    for (arguments, code, expected) in [
        (
            "solve walls absent",
            2,
            "오류: absent: 파일을 열 수 없습니다: 파일이나 디렉터리가 없습니다",
        ),
        ("solve walls", 2, "오류: 표준 입력, 1번째 줄"),
        ("solve night-walls in --max-states 0", 3, "중단: 상태 수 제한에 도달했습니다"),
    ] {
        assert_has(&directory.run(&format!("{arguments} --lang ko"), code).err, &[expected]);
    }
}

#[test]
fn usage_errors_are_in_korean() {
    let directory = TestDirectory::empty();
    let cases: &[(&str, &[&str])] = &[
        ("rout", &["알 수 없는 명령입니다: `rout`", "`route`"]),
        ("route map --jsn", &["알 수 없는 인자입니다: `--jsn`", "`--json`"]),
        ("route", &["필수 인자가 없습니다: <MAP>", "사용법: wayfront route"]),
        ("route map --moves 5", &["값이 올바르지 않습니다: `5`", "가능한 값: 4, 8"]),
        ("route map --crop --no-crop", &["함께 쓸 수 없습니다"]),
        ("route map --json=1", &["불필요한 값이 있습니다: `1`"]),
        ("route map --from x", &["행,열 형식"]),
        ("route map --breaks x", &["음수가 아닌 정수"]),
        ("route map --threshold 300", &["0 이상 255 이하"]),
    ];
    for (arguments, expected) in cases {
        let stderr = directory.run(&format!("--lang=ko {arguments}"), 2).err;
        assert!(stderr.starts_with("오류: "), "{stderr}");
        assert_has(&stderr, expected);
    }
    assert_has(&directory.run("route --help --lang ko", 0).out, &["Usage: wayfront route"]);
    assert_has(&directory.run("check --jsn -- --lang ko", 2).err, &["unexpected argument"]);
}
