//! Real-world text maps, each with its expected result.

use crate::common::assert_has;
use crate::test_directory::TestDirectory;

const TRIMMED: &str = "+--+--+\n   |  |\n+  +  +\n|\n+--+--+\n";
const PADDED: &str = "+--+--+\n   |  |\n+  +  +\n|      \n+--+--+\n";
const MARKS_OUTSIDE: &str = "   S\n ## ###\n ##   #\n #### #\nG     #\n ######\n";
const SAVETXT: &str = "0.000000000000000000e+00 1.000000000000000000e+00\n\
                       -0.000000000000000000e+00 0.000000000000000000e+00\n";

#[test]
fn each_kind_of_text_map_gives_its_cost() {
    let directory = TestDirectory::empty();
    directory.write("other.toml", "other_tiles = {}");
    directory.write("named.toml", "other_tiles = {}\n[tiles]\n'#' = { solid = true }");
    for (map, options, cost, note) in [
        ("S,1,\n,0,0\n,1,G\n", "", 4, "blank cells"),
        ("S\t1\t\n\t0\t0\n\t1\tG\n", "", 4, "blank cells"),
        ("S;1;G\n;1;\n;;\n", "", 6, "blank cells"),
        ("S,,\n,1,\n,,G\n", "", 4, "blank cells"),
        ("\"S\",\"1\",\"G\"\n\"\",\"\",\"0\"\n", "", 4, "blank cells"),
        ("S,1,G\n,,\n0,0,0\n", "", 4, "skipped a row of blank cells"),
        ("0,1,0,\n0,1,0,\n0,0,0\n", " --to 0,2", 6, ""),
        ("\tS\t1\n\t0\tG\n", " --to 1,0", 1, "indentation"),
        (PADDED, "", 8, "lines are read as walls"),
        (TRIMMED, "", 8, "trimmed"),
        ("S # G\n. # .\n. . .\n", "", 6, ""),
        ("1 3 1\n010\n", " --breaks 1", 2, "header"),
        ("2 3\n.#.\n...\n", " --rules other.toml", 3, "header"),
        (MARKS_OUTSIDE, "", 11, "dropped the margin"),
        (MARKS_OUTSIDE, " --no-crop", 7, ""),
        ("#####\n#S G#\n\n#####\n", "", 2, "skipped an empty line"),
        ("┌─┬─┐\n│S│G│\n│ ╵ │\n│   │\n└───┘\n", "", 6, "lines"),
        ("o-o-o\n|S  |\no o o\n|  G|\no-o-o\n", "", 4, "lines"),
        ("[[0, 1, 0, 0], [0, 1, 0, 1], [1, 1, 0, 0]]", " --breaks 1", 5, ""),
        ("maze = [\n  [0, 1],  # the top\n  [0, 0],\n]\n", "", 2, ""),
        ("np.array([[0., 1.],\n [0., 0.]], dtype=float32)", "", 2, ""),
        ("[[0 1]\n [0 0]]", "", 2, ""),
        ("int[][] map = new int[][] {{0, 1}, {0, 0}};", "", 2, ""),
        ("let map = vec![vec![0, 1], vec![0, 0]];", "", 2, ""),
        ("[0, 1]\n[0, 0]\n", "", 2, ""),
        ("[[\"S\", \"#\", \"G\"], [\" \", \".\", \".\"]]", "", 4, ""),
        ("['S#G', '   ']", "", 4, ""),
        (SAVETXT, "", 2, ""),
        (&format!("# my map\n{SAVETXT}"), "", 2, "comments"),
        ("0.0e+00\n0.0e+00\n", "", 1, ""),
        ("S.,.#\n#.\".G\n", " --rules other.toml", 5, ""),
        ("  #x\nx x \n", " --rules named.toml --from 0,0 --to 0,3", 5, ""),
    ] {
        directory.write("map", map);
        let run = directory.run(&format!("route map{options}"), 0);
        assert!(run.out.starts_with(&format!("cost {cost}:")), "{map}\n{}", run.out);
        assert!(run.err.contains(note), "{map}\n{}", run.err);
    }
}

#[test]
fn what_cannot_be_read_is_named() {
    let directory = TestDirectory::empty();
    for (map, cause) in [
        ("0 -1\n0 0\n", "unknown tile `-1`"),
        ("+---+\n|SoG|\n+---+\n", "unknown tile `o` at 1,2"),
        ("0.0e+00 5.0e-01\n", "unknown tile `0.5`"),
        ("S,,1\n0,G\n", "expected a row of length 3"),
        ("[[0, 1], [0]]", "expected a row of length 2"),
        ("[[0, 1], 0, [0, 0]]", "expected a row in brackets"),
        ("[[0] * 3, [0] * 3]", "expected a row in brackets"),
        ("[[[0], [1]], [[0], [0]]]", "not in the same list"),
        ("[[0, 1], [0, 0]", "never closed"),
        (&format!("{}]", "[".repeat(9999)), "nest too deeply"),
        (&format!("S{}G\n{}", " ".repeat(9999), "#\n".repeat(9999)), "short of a rectangle"),
    ] {
        directory.write("map", map);
        assert_has(&directory.run("route map", 2).err, &[cause]);
    }
    directory.write("map", "S.G");
    directory.write("two.scen", "version 1\n0 x/a.map 3 1 0 0 2 0 2\n0 b.map 3 1 0 0 2 0 2\n");
    assert_has(&directory.run("route map --scen two.scen", 2).err, &["line 3", "another map"]);
}

#[test]
fn ambiguous_maps_are_rejected_with_their_readings() {
    let directory = TestDirectory::empty();
    directory.write("other.toml", "other_tiles = {}");
    for (map, options, expected) in [
        ("1 3 1\n010\n", "", "--breaks 1"),
        ("2 2\n0 1\n0 0\n", " --rules other.toml", "a header `rows columns` or a row"),
        ("3 2\n.#.\n...\n", " --rules other.toml", "swapped"),
        ("My maze\nS#G\n.#.\n", " --rules other.toml", "may be a title"),
        ("Level one,,\nS,1,G\n0,1,0\n", " --rules other.toml", "may be a title"),
        ("0,1,2,3\nS,1,1,G\n", " --rules other.toml", "header=False"),
        (",0,1\n0,0,1\n1,0,0\n", "", "index=False"),
        ("S # G\n  #\n\n# # #\n", "", "line 3, column 1: this empty line"),
        ("S # #\n# # G\n", "", "separators or open ground"),
        ("S#.\n .#G\n.#.\n", "", "indentation or open ground"),
        ("S,1,G\n,,\n1,1,1\n", "", "spacing or open ground"),
        (",S,\n1,1,\n,G,\n", "", "padding, or a column"),
        ("S.G\n", " --level 2", "leave out --level"),
        ("S\n ## ##\n ##  #\n ## ##\n      G\n", "", "--no-crop"),
    ] {
        directory.write("map", map);
        assert_has(&directory.run(&format!("route map{options}"), 2).err, &[expected]);
    }
    directory.write("map", "1 3 1\n010\n");
    assert_has(&directory.run("init map", 0).out, &["solid = true"]);
}

#[test]
fn a_scenario_on_a_wall_leaves_the_others_answered() {
    let directory = TestDirectory::empty();
    directory.write("a.map", "type octile\nheight 1\nwidth 3\nmap\n..@\n");
    let queries =
        ["2 0 0 0 2", "0 0 1 0 1", "0 0 2 0 2"].map(|ends| format!("0 a.map 3 1 {ends}\n"));
    directory.write("a.scen", &queries.concat());
    assert_eq!(
        directory.run("route a.map --scen a.scen", 1).out,
        "line 1: 0,2 to 0,0 starts on a wall; the file says 2\n\
         line 3: 0,0 to 0,2 ends on a wall; the file says 2\n1 of 3 lengths match\n"
    );
}

/// The first piece of advice in backticks after `marker`.
fn quoted<'a>(text: &'a str, marker: &str) -> &'a str {
    text.split_once(marker).unwrap().1.split('`').nth(1).unwrap()
}

#[test]
fn advice_works_when_it_is_followed() {
    let directory = TestDirectory::empty();
    directory.write("map", "S#G");
    assert_has(&directory.run("route map", 1).out, &["--breaks 1 would reach it"]);
    directory.run("route map --breaks 1", 0);
    directory.write("rules", "[budgets]\nbreaks = 1");
    assert_has(&directory.run("route map --rules rules", 2).err, &["replace it with --breaks 1"]);

    directory.write("map", "S\\G");
    directory.write("rules", quoted(&directory.run("route map", 2).err, "; or"));
    directory.run("route map --rules rules", 0);
    let tiles = "[tiles]\nS = { start = true }\nG = { goal = true, gives = { 'red key' = 1 } }\n";
    directory.write("rules", tiles);
    let error = directory.run("route map --rules rules", 2).err;
    let rules = format!("[budgets]\n{}\n{tiles}", quoted(&error, "help:"));
    directory.write("rules", &rules);
    let error = directory.run("route map --rules rules", 2).err;
    directory.write("rules", &(rules + quoted(&error, "help:")));
    directory.run("route map --rules rules", 0);
}
