//! What `wayfront solve` promises besides the answer: exit codes, messages and files.

use tiny_skia::Pixmap;

use crate::common::{solve, stdout};

fn open_grid(rows: usize, columns: usize) -> String {
    format!("{rows} {columns} 1\n") + &("0".repeat(columns) + "\n").repeat(rows)
}

fn get_error_output(arguments: &[&str], input: &str) -> String {
    String::from_utf8(solve(arguments, input).code(2).stdout("").get_output().stderr.clone())
        .unwrap()
}

#[test]
fn bad_input_and_usage_exit_with_2() {
    for (arguments, input, words) in [
        (&["walls"][..], "2 2\n00\n00\n", "line 1, column 4: expected the number of breaks"),
        (&["walls"], "1 1 18446744073709551616\n0\n", "must be from 0 to"),
        (&["14442", "-"], "1 2 1\n10\n", "line 2, column 1: the start"),
        (&["maze"], "1 2\n01\n", "1 is open"),
        (&["jump"], "10000001 0\n", "from 1 to 10000000"),
        (&["jump"], "9 1\n1\n", "stone 1, is banned"),
        (&["jump"], "9 1\n10\n", "from 1 to 9"),
        (&["jump"], "9 999999999999\n3\n", "after 1 of 999999999999"),
        (&["coins"], "1 5\n0\n", "a coin's value is 0"),
        (&["coins"], "1 5\n1 2 3\n", "count to 3"),
        (&["coins"], "n=3 k=15\n1\n5\n12\n", "line 1, column 1: expected"),
        (&["jump"], "N=19 M=3\n11\n1\n6", "line 1, column 1: expected"),
        (&["walls"], "N=2 M=2 K=1\n00\n00\n", "line 1, column 1: expected"),
        (&["walls"], "Title\n2x2 1\n00\n00\n", "line 2, column 1: expected"),
        (&["walls"], "Title\n0 2 1\n00\n", "skipped the title"),
        (&["walls"], "1 3 1\n0,,0,0\n", "line 2, column 3: expected a value"),
        (&["walls"], "1;;1;1\n0\n", "field is empty"),
        (&["coins"], "2 5\n\"1\",\"\",\"2\"\n", "field is empty"),
        (&["walls", "--max-memory", "-1"], "", "2G"),
        (&["walls", "--max-memory", "-1G"], "", "2G"),
        (&["wall"], "", "walls (14442)"),
        (&["walls", "missing\x1b.txt"], "", "missing\\u{1b}.txt: cannot open"),
        (&["walls", "--picture", "out.bmp"], "", ".png or .svg"),
        (&["walls", "--timeout", "-1"], "", "seconds"),
        (&["walls", "--max-memory", "lots"], "", "2G"),
    ] {
        let message = get_error_output(arguments, input);
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_limit_exits_with_3_and_gives_no_answer() {
    for (option, value, reason) in [
        ("--timeout", "0", "time"),
        ("--max-states", "1", "states"),
        ("--max-memory", "1K", "memory"),
    ] {
        let input = "3 9999\n7\n11\n5000\n".to_owned() + &" ".repeat(2000);
        solve(&["coins", option, value], &input).code(3).stdout("");
        let json = stdout(solve(&["coins", "--json", option, value], &input).code(3));
        assert!(json.starts_with(&format!(r#"{{"status":"stopped","reason":"{reason}""#)));
    }
}

#[test]
fn a_title_gets_a_note_on_standard_error() {
    let note = "note: standard input, line 1: skipped the title `Sample 1`\n";
    solve(&["jump"], "Sample 1\r\n4 0").success().stdout("2\n").stderr(note);
}

#[test]
fn a_long_file_reads_the_same_in_every_encoding() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("grid.txt");
    let marked = "\u{feff}".to_owned() + &open_grid(300, 400);
    let wide = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [open_grid(300, 400).into_bytes(), marked.into_bytes(), wide] {
        std::fs::write(&path, bytes).unwrap();
        solve(&["walls", path.to_str().unwrap()], "").success().stdout("699\n");
    }
}

#[test]
fn help_shows_every_format() {
    let help = stdout(solve(&["--help"], "").success());
    assert!(wayfront_problems::CATALOG.iter().all(|problem| help.contains(
        &wayfront_report::localize!(wayfront_report::Language::English, problem.format_id)
    )));
}

#[test]
fn pictures_of_every_size_show_the_route() {
    let directory = tempfile::tempdir().unwrap();
    let [png, svg] = ["a.png", "a.SVG"].map(|name| directory.path().join(name));
    let (blue, orange) = ([0, 114, 178], [230, 159, 0]);
    for (problem, input, color) in [
        ("walls", open_grid(1, 1), [0, 158, 115]),
        ("walls", "1 3 1\n010\n".into(), orange),
        ("walls", open_grid(300, 300), blue),
        ("walls", open_grid(1, 50_001), blue),
        ("walls", open_grid(50_001, 1), blue),
        ("jump", "16 1\n7\n".into(), blue),
        ("jump", "100000 0\n".into(), [0, 158, 115]),
        ("night-walls", "1 4 1\n0010\n".into(), orange),
        ("night-walls", open_grid(300, 300), blue),
        ("keys", "1 5\na.0A1\n".into(), blue),
        ("hide-and-seek", "3 23\n".into(), blue),
        ("hide-and-seek", "100000 0\n".into(), blue),
        ("coins", "2 1001\n1\n10\n".into(), orange),
    ] {
        for path in [&png, &svg] {
            solve(&[problem, "--picture", path.to_str().unwrap()], &input).success();
        }
        let picture = Pixmap::load_png(&png).unwrap();
        assert!(picture.width().max(picture.height()) < 2100);
        assert!(picture.data().chunks(4).any(|pixel| pixel[..3] == color), "{problem}");
        assert!(std::fs::read_to_string(&svg).unwrap().ends_with("</svg>\n"));
    }
    assert_eq!(directory.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_failed_picture_leaves_nothing_behind() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("taken.png");
    std::fs::create_dir(&path).unwrap();
    solve(&["jump", "--picture", path.to_str().unwrap()], "4 0").code(2).stdout("2\n");
    assert_eq!(directory.path().read_dir().unwrap().count(), 1);
}

#[test]
fn padding_and_a_final_ctrl_z_are_not_data() {
    solve(&["walls"], "1,2,1,,\r\n0,0,,,\r\n").success().stdout("2\n");
    solve(&["coins"], "Title\n2\n5,,\n1,2,,").success().stdout("3\n");
}

#[test]
fn the_stages_share_one_memory_limit() {
    // The text and the grid take 90 KB each.
    solve(&["walls", "--max-memory", "150K"], &open_grid(300, 300)).code(3);
    // The list stays while the search runs, so its 4 KB add to the minimum memory limit.
    let minimum = |repeats: usize| {
        let input = format!("9000 {repeats}\n") + &"7 ".repeat(repeats);
        let sizes: Vec<_> = (1..2000).map(|size| (256 * size).to_string()).collect();
        sizes.partition_point(|size| {
            !solve(&["jump", "--max-memory", size], &input).get_output().status.success()
        })
    };
    assert!(minimum(1001) >= minimum(1) + 15);
}

#[test]
fn a_missing_directory_is_named() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("no/a.png");
    let run = solve(&["jump", "--picture", path.to_str().unwrap()], "4 0").code(2);
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("no does not exist"));
}

#[cfg(unix)]
#[test]
fn an_overwritten_picture_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let file = tempfile::Builder::new().suffix(".svg").tempfile().unwrap();
    file.as_file().set_permissions(PermissionsExt::from_mode(0o640)).unwrap();
    solve(&["jump", "--picture", file.path().to_str().unwrap()], "4 0").success();
    assert_eq!(file.path().metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
