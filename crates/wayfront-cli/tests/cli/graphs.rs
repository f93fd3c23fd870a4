//! What `wayfront graph` promises: answers, exit codes, messages and files.

use serde_json::json;

use crate::test_directory::{TestDirectory, extract_column};

pub const TRIP: &str = "graph g.csv --from s --to t";

pub fn create_directory() -> TestDirectory {
    let directory = TestDirectory::empty();
    directory.write("g.csv", "from,to,price,time\ns,a,1,0\na,t,10,0\ns,b,2,0\nb,t,3,2\n");
    directory
}

#[test]
fn a_route_is_minimal_within_its_limits() {
    let directory = create_directory();
    let route = directory.json(&format!("{TRIP} --max time=2"), 0);
    assert_eq!((&route["status"], &route["cost"]), (&json!("found"), &json!(5)));
    assert_eq!((&route["path"], &route["edges"]), (&json!(["s", "b", "t"]), &json!([2, 3])));
    assert_eq!(route["spent"], json!({"price": 5, "time": 2, "hops": 2}));
    assert_eq!(directory.json(&format!("{TRIP} --max TIME=1.9 --max time=5"), 0)["cost"], 11);
    assert_eq!(directory.json(&format!("{TRIP} --minimize Time"), 0)["cost"], 0);
    assert_eq!(directory.json("graph g.csv --from t --to s --undirected", 0)["cost"], 5);
    assert_eq!(directory.json("graph g.csv --from s --to s", 0)["path"], json!(["s"]));
}

#[test]
fn values_keep_every_digit() {
    let directory = create_directory();
    directory.write("g.csv", "from,to,big,small\ns,a,9007199254740992,0.1\na,t,1,0.2\n");
    let out = directory.run(&format!("{TRIP} --max small=0.3 --json"), 0).out;
    assert!(out.contains(r#""spent":{"big":9007199254740993,"small":0.3,"hops":2}"#), "{out}");
}

#[test]
fn no_route_comes_with_the_reason() {
    let directory = create_directory();
    assert!(
        directory.run("graph g.csv --from t --to s", 1).out.contains("nothing connects t to s")
    );
    let cause = &directory.json(&format!("{TRIP} --max hops=1"), 1)["diagnosis"];
    assert_eq!((&cause["connected"], &cause["too_tight"]), (&json!(true), &json!({"hops": 2})));
    let conflict = format!("{TRIP} --max price=6 --max time=1");
    assert!(directory.run(&conflict, 1).out.contains("not all together"));
    assert_eq!(
        extract_column(&directory.json(&conflict, 1)["diagnosis"]["remedies"], "/amount"),
        json!([11, 2])
    );
    let out = directory.run(&format!("{TRIP} --max price=1 --max hops=1"), 1).out;
    assert!(out.contains("one limit alone is not enough"), "{out}");
}

#[test]
fn a_files_own_ends_and_limits_are_only_defaults() {
    let directory = create_directory();
    directory.write("rcsp.txt", "3 3 1\n0\n4\n0\n0\n0\n1 3 1 9\n1 2 2 1\n2 3 3 1\n");
    let route = directory.json("graph rcsp.txt", 0);
    assert_eq!(route["path"], json!(["1", "2", "3"]));
    let mut columns = route["spent"].as_object().unwrap().keys();
    let resource = columns.find(|name| !["cost", "hops"].contains(&name.as_str())).unwrap();
    assert_eq!(directory.json(&format!("graph rcsp.txt --max {resource}=9"), 0)["cost"], 1);
    assert_eq!(directory.json("graph rcsp.txt --to 2", 0)["cost"], 2);
}

#[test]
fn queries_are_answered_in_order_under_their_own_limits() {
    let directory = create_directory();
    directory.write("q.csv", &format!("from,to,time\n{}", "s,t,2\ns,t,0\nt,s,9\n".repeat(50)));
    let all = directory.json("graph g.csv --queries q.csv --max time=1", 1);
    let costs: Vec<_> =
        all["results"].as_array().unwrap().iter().map(|result| result["cost"].as_u64()).collect();
    assert_eq!(costs, [Some(5), Some(11), None].repeat(50));
    assert_eq!(all["status"], "unreachable");
}

#[test]
fn a_front_is_cheapest_first_and_names_stay_text() {
    let directory = create_directory();
    directory.write("g.csv", "from,to,<b>,t&\ns,\x1b[2J,1,5\n\x1b[2J,t,1,5\ns,t,7,1\ns,t,8,1\n");
    let front = &directory.json(&format!("{TRIP} --tradeoff t& --picture f.png"), 0)["front"];
    assert_eq!(
        (extract_column(front, "/cost"), extract_column(front, "/spent/t&")),
        (json!([2, 7]), json!([10, 1]))
    );
    assert!(tiny_skia::Pixmap::load_png(directory.0.path().join("f.png")).unwrap().width() > 600);
    let out = directory.run(&format!("{TRIP} --tradeoff t& --picture f.svg"), 0).out;
    assert!(out.contains(r"s -> \u{1b}[2J -> t"), "{out}");
    let svg = directory.read("f.svg");
    assert!(svg.contains(">&lt;b&gt;<") && svg.contains(">t&amp;<"), "{svg}");
    assert_eq!(svg.matches("<circle").count(), 2);
}

#[test]
fn a_stop_is_never_no_route() {
    let directory = create_directory();
    directory.write("q.csv", "from,to\ns,t\n");
    for make_arguments in [TRIP, "graph g.csv --queries q.csv"] {
        for limit in ["--max-states 0", "--max-memory 10"] {
            let answer = directory.json(&format!("{make_arguments} --tradeoff time {limit}"), 3);
            assert_eq!(answer["status"], "stopped");
        }
    }
}

#[test]
fn bad_usage_names_its_cause() {
    let directory = create_directory();
    directory.write("g.svg", &directory.read("g.csv"));
    for (arguments, cause) in [
        ("g.csv --from s", "--to is missing"),
        ("g.csv --from s --to nowhere", "nowhere"),
        ("g.csv --max tiem=1", "`time`"),
        ("g.csv --max time", "COLUMN=N"),
        ("g.csv --max time=-1", "negative"),
        ("g.csv --max time=1,5", "separator: 1.5\n"),
        ("g.csv --max time=1,500", "1.500 or 1500"),
        ("g.csv --max time=1.234,5", "such as 1234.5"),
        ("g.csv --tradeoff price", "is minimised"),
        ("g.csv --picture f.svg", "--tradeoff"),
        ("g.svg --tradeoff time --picture g.svg", "overwrite an input"),
        ("- --queries -", "only one file"),
    ] {
        let run = directory.run(&format!("graph {arguments}"), 2);
        assert!(run.out.is_empty() && run.err.contains(cause), "{arguments}: {}", run.err);
    }
}

#[test]
fn an_id_is_not_minimized_by_default() {
    let directory = create_directory();
    directory.write("ids.csv", "Source,Target,Id,Weight\na,b,0,1\n");
    assert!(directory.run("graph ids.csv --from a --to b", 0).out.starts_with("Weight 1"));
}

#[test]
fn a_bad_first_column_needs_minimize() {
    let directory = create_directory();
    directory.write("g.csv", "from,to,length,time\ns,t,5 km,3\n");
    for options in ["", "--minimize length", "--minimize time --max length=9"] {
        let err = directory.run(format!("{TRIP} {options}").trim(), 2).err;
        assert!(err.contains("line 2, column 5") && err.contains("`5 km`"), "{err}");
    }
    directory.write("q.csv", "id,from,to\n1,s,t\n");
    let run = directory.run("graph g.csv --queries q.csv --minimize time", 0);
    assert!(run.out.starts_with("s to t: time 3"), "{}", run.out);
    assert!(run.err.contains("skipped the column `length`"), "{}", run.err);
    assert!(run.err.contains("ignored the column `id`"), "{}", run.err);
}

#[test]
fn json_has_every_note() {
    let directory = create_directory();
    directory.write("g.csv", "from,to,km,road\ns,t,1,A1\n");
    directory.write("q.csv", "id,from,to\n1,s,t\n");
    directory.write("n.csv", "node,lat,km_until\nt,50.1,9\n");
    for (command, note_count) in [
        (TRIP, 1),
        (&format!("{TRIP} --nodes n.csv"), 2),
        (&format!("{TRIP} --max-states 0"), 1),
        ("graph g.csv --queries q.csv", 2),
        ("graph g.csv --from s --distances d.csv", 1),
        ("graph g.csv --from s --distances e.csv --max-states 0", 1),
    ] {
        let exit_code = if command.contains("--max-states") { 3 } else { 0 };
        let run = directory.run(&format!("{command} --json"), exit_code);
        let printed: Vec<_> =
            run.err.lines().filter_map(|line| line.strip_prefix("note: ")).collect();
        let answer: serde_json::Value = serde_json::from_str(&run.out).unwrap();
        assert_eq!((printed.len(), &answer["notes"]), (note_count, &json!(printed)), "{command}");
    }
}

#[test]
fn ends_that_would_omit_a_vertex_use_are_rejected() {
    let directory = create_directory();
    directory.write("rcsp.txt", "3 2 1\n0\n9\n0\n20\n0\n1 2 4 1\n2 3 5 1\n");
    directory.write("q.csv", "from,to\n1,3\n2,3\n");
    for options in ["--from 2", "--from 2 --distances d.csv", "--queries q.csv"] {
        let run = directory.run(&format!("graph rcsp.txt {options}"), 2);
        assert!(run.out.is_empty() && run.err.contains("start at vertex 2"), "{}", run.err);
    }
}
