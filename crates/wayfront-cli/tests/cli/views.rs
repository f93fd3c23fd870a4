//! What `--path` and `--picture` show.

use crate::common::{assert_has, solve};
use crate::test_directory::TestDirectory;

const LEGEND: &str = "S start, G goal, * route, # wall";

#[test]
fn a_board_shows_waits_leaps_keys_and_fire() {
    for (problem, input, drawing, legend, route) in [
        (
            "night-walls",
            "1 4 1\n0010\n",
            "5\nS*XG",
            ", X broken wall\nbroken (row,column): 0,2",
            "0,0 0,1 0,1 0,2 0,3",
        ),
        ("horse", "1\n3 2\n0 1 0\n1 1 0\n", "1\nS#.\n##G", "", "0,0 1,2"),
        (
            "keys",
            "1 5\na.0A1\n",
            "6\na*SAG",
            ", a-f keys, A-F doors",
            "0,2 0,1 0,0 0,1 0,2 0,3 0,4",
        ),
        ("spread", "3 1\n1 0 0\n", "2\nS*G", " (empty), o ripe", "0,0 0,1 0,2"),
        ("fire", "3 4\n####\nFJ..\n####\n", "3\n####\n^S*G\n####", ", ^ fire", "1,1 1,2 1,3"),
    ] {
        let shown = format!("{drawing}\n{LEGEND}{legend}\nroute (row,column): {route}\n");
        solve(&[problem, "--path"], input).success().stdout(shown);
    }
    solve(&["keys", "--path"], "1 3\n0A1\n").success().stdout("-1\n");
}

#[test]
fn a_line_lists_its_positions() {
    solve(&["hide-and-seek", "--path"], "3 23\n").success().stdout("4\npositions: 3 6 12 24 23\n");
    solve(&["hide-and-seek", "--path"], "5 5\n").success().stdout("0\npositions: 5\n");
}

#[test]
fn pictures_of_boards_and_lines_are_labeled() {
    let directory = TestDirectory::empty();
    for (problem, input, labels) in [
        ("night-walls", "1 4 1\n0010\n", &[">4 moves<", ">wait<", ">broken wall<"][..]),
        ("keys", "1 5\na.0A1\n", &[">6 moves<", ">a<", ">A<"]),
        ("keys", "1 3\n0A1\n", &[">no route<", ">S<", ">G<"]),
        ("hide-and-seek", "3 23\n", &[">4 moves<", ">12<", ">24<"]),
        ("hide-and-seek", "5 5\n", &[">0 moves<", ">5<"]),
    ] {
        directory.write("in", input);
        directory.run(&format!("solve {problem} in --picture p.svg"), 0);
        assert_has(&directory.read("p.svg"), labels);
    }
}

#[test]
fn a_tile_with_a_long_name_is_assigned_a_letter_of_its_own() {
    let directory = TestDirectory::empty();
    directory.write("a.tmx", r#"<map version="1.10" orientation="orthogonal" width="6" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="20" columns="20">
        <tile id="0" type="Gate"/><tile id="1" type="key"/><tile id="2" type="kelp"/></tileset>
        <layer name="L" width="6" height="1"><data encoding="csv">0,2,3,1,12,0</data></layer></map>"#);
    directory.write(
        "a.toml",
        "[budgets]\nbrass = 0\nair = 2\n[tiles]\n0 = {}\n\
        key = { gives = { brass = 1 } }\nkelp = { spends = { air = 1 } }\n\
        Gate = { needs = { brass = 1 } }\n12 = { spends = { air = 1 } }\n",
    );
    let out = directory.run("route a.tmx --rules a.toml --from 0,0 --to 0,5 --path", 0).out;
    assert_has(
        &out,
        &[
            "\nSkeabG\n",
            "k: \"key\" gives brass\n",
            "e: \"kelp\" spends air\n",
            "a: \"Gate\" needs brass\n",
            "b: \"12\" spends air\n",
        ],
    );
}
