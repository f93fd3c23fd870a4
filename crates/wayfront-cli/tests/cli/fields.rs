//! The fields of every JSON object. Scripts rely on them, so one may be added but never changed.

use serde_json::Value;

use crate::graphs::{self, TRIP};
use crate::test_directory::TestDirectory;

const STOP: &str = "status reason bound";
const ROUTE: &str = "steps cost spent path moves events";
const GRAPH_ROUTE: &str = "cost path edges spent";

/// The object at `pointer` has just the fields that the `groups` name.
#[track_caller]
fn assert_fields(answer: &Value, pointer: &str, groups: &[&str]) {
    let object = answer.pointer(pointer).and_then(Value::as_object);
    let object = object.unwrap_or_else(|| panic!("no object at {pointer} in {answer}"));
    let mut expected: Vec<_> = groups.iter().flat_map(|group| group.split(' ')).collect();
    let mut found: Vec<_> = object.keys().map(String::as_str).collect();
    expected.sort_unstable();
    found.sort_unstable();
    assert_eq!(found, expected, "at {pointer:?} in {answer}");
}

#[test]
fn solve() {
    let directory = TestDirectory::empty();
    for (problem, input, fields) in [
        ("walls", "1 3 1\n010\n", "status answer path broken"),
        ("keys", "1 2\n01\n", "status answer path broken"),
        ("jump", "4 0\n", "status answer path"),
        ("hide-and-seek", "3 23\n", "status answer path"),
        ("coins", "1 4\n2\n", "status answer coins"),
        ("coins", "1 3\n2\n", "status"),
    ] {
        directory.write("in", input);
        assert_fields(&directory.json(&format!("solve {problem} in"), 0), "", &["notes", fields]);
    }
    assert_fields(&directory.json("solve coins in --max-memory 1", 3), "", &["notes", STOP]);
}

#[test]
fn explain() {
    let directory = TestDirectory::empty();
    directory.write("in", "6 3 1\n000\n110\n000\n011\n011\n010\n");
    let replay_data = directory.json("explain walls in", 0);
    for (pointer, fields) in [
        ("", "status answer path broken counts naive arrivals notes"),
        ("/counts", "naive full pruned"),
        ("/counts/full", "states complete"),
        ("/naive", "status answer loss"),
        ("/naive/loss", "lost rival"),
        ("/naive/loss/lost", "place cost state"),
        ("/arrivals/0", "place cost state parent fate rival"),
    ] {
        assert_fields(&replay_data, pointer, &[fields]);
    }
    assert_fields(&directory.json("explain walls in --max-states 1", 3), "", &["notes", STOP]);
}

#[cfg(unix)]
#[test]
fn check() {
    let directory = TestDirectory::empty();
    let check = |arguments: &str, code| -> Value {
        directory.run(&format!("check maze --json {arguments}"), code).out.parse().unwrap()
    };
    let failure = "smallest largest input expected got likely_causes cause_search fixes shrunk \
        shrinking size_before";
    assert_fields(
        &check("--time 3 -- echo x", 1),
        "",
        &["verdict seed tried reached_limits", failure],
    );
    assert_fields(
        &check("--time 2 -- sleep 60", 3),
        "",
        &["verdict seed tried reached_limits", "reason input"],
    );
}

#[test]
fn route() {
    let directory = TestDirectory::with_levels();
    let found = directory.json("route ok.txt --rules keys.toml", 0);
    assert_fields(&found, "", &["notes", "status", ROUTE]);
    assert_fields(&found, "/events/0", &["step cell action amounts"]);
    let traded = directory.json("route walls.txt --breaks 2 --tradeoff breaks", 0);
    assert_fields(&traded, "", &["notes", "status front", ROUTE]);
    assert_fields(&traded, "/front/0", &[ROUTE]);
    let stopped = directory.json("route walls.txt --breaks 2 --tradeoff breaks --max-states 0", 3);
    assert_fields(&stopped, "", &["notes", STOP, "front"]);
    let shut = directory.json("route shut.txt --rules keys.toml", 1);
    assert_fields(&shut, "", &["notes", "status diagnosis"]);
    assert_fields(&shut, "/diagnosis", &["reached barriers remedies complete"]);
    assert_fields(&shut, "/diagnosis/remedies/0", &["budget amount", ROUTE]);
    assert_fields(
        &directory.json("route ok.txt --rules keys.toml --max-states 0", 3),
        "",
        &["notes", STOP],
    );
}

#[test]
fn boxes_and_collections() {
    let directory = TestDirectory::empty();
    directory.write("a.xsb", "#####\n#@$.#\n#####\n\n######\n#@$ .#\n######\n");
    let pushed = directory.json("route a.xsb --level 1", 0);
    assert_fields(&pushed, "", &["notes", "status lurd", ROUTE]);
    assert_fields(&pushed, "/events/0", &["step cell to action amounts"]);
    let first_line = |arguments: &str, code| -> Value {
        directory.run(arguments, code).out.lines().next().unwrap().parse().unwrap()
    };
    let all = "route a.xsb --level all --json";
    assert_fields(&first_line(all, 0), "", &["notes", "level status lurd", ROUTE]);
    assert_fields(&first_line(&format!("{all} --max-states 0"), 3), "", &["notes", "level", STOP]);
}

#[test]
fn scenarios() {
    const RESULT: &str = "from to cost expected matches";
    let directory = TestDirectory::empty();
    directory.write("a.map", "type octile\nheight 2\nwidth 3\nmap\n..@\n...\n");
    directory.write("a.scen", "version 1\n0 a.map 3 2 0 0 2 1 2.41421\n");
    let all = directory.json("route a.map --scen a.scen", 0);
    assert_fields(&all, "", &["notes", "status results"]);
    assert_fields(&all, "/results/0", &["status", RESULT]);
    assert_eq!(all["results"][0]["to"], serde_json::json!([1, 2]));
    let stopped = directory.json("route a.map --scen a.scen --max-states 0", 3);
    assert_fields(&stopped, "", &["notes", STOP, "results"]);
    assert_fields(&stopped, "/results/0", &[STOP, RESULT]);
}

#[test]
fn audit() {
    const SEARCHED: &str = "status file unreachable_pickups unreachable_goals complete optimal";
    let directory = TestDirectory::with_levels();
    let audit = |map: &str, code| directory.json(&format!("audit {map} --rules keys.toml"), code);
    assert_fields(&audit("ok.txt", 0), "", &["notes", SEARCHED, ROUTE]);
    assert_fields(&audit("shut.txt", 1), "", &["notes", SEARCHED, "diagnosis"]);
    let stuck = audit("stuck.txt", 1);
    assert_fields(&stuck, "", &["notes", SEARCHED, "cost path drained softlock best"]);
    assert_fields(&stuck, "/softlock", &[ROUTE, "held besides complete"]);
    assert_fields(&stuck, "/best", &[ROUTE]);
    assert_fields(&audit("ok.txt --max-states 0", 3), "", &["notes", STOP, "file"]);
    let lines = directory.run("audit ragged.txt walls.txt --json", 2).out;
    assert_fields(
        &lines.lines().next().unwrap().parse().unwrap(),
        "",
        &["notes", "status file error"],
    );
    directory.write("caves.ldtk", include_str!("../../../../examples/editors/caves.ldtk"));
    let lines = directory.run("audit caves.ldtk --from 0,0 --json", 2).out;
    assert_fields(
        &lines.lines().nth(1).unwrap().parse().unwrap(),
        "",
        &["notes", "status file level error"],
    );
}

#[test]
fn graph() {
    let directory = graphs::create_directory();
    assert_fields(&directory.json(TRIP, 0), "", &["notes", "status from to", GRAPH_ROUTE]);
    let traded = directory.json(&format!("{TRIP} --tradeoff time"), 0);
    assert_fields(&traded, "", &["notes", "status from to front", GRAPH_ROUTE]);
    assert_fields(&traded, "/front/0", &[GRAPH_ROUTE]);
    let tight = directory.json(&format!("{TRIP} --max hops=1"), 1);
    assert_fields(&tight, "", &["notes", "status from to diagnosis"]);
    assert_fields(&tight, "/diagnosis", &["connected too_tight remedies"]);
    assert_fields(&tight, "/diagnosis/remedies/0", &["column amount constraint", GRAPH_ROUTE]);

    directory.write("q.csv", "from,to\ns,t\n");
    let all = directory.json("graph g.csv --queries q.csv", 0);
    assert_fields(&all, "", &["notes", "status results"]);
    assert_fields(&all, "/results/0", &["status from to", GRAPH_ROUTE]);
    let stopped = directory.json("graph g.csv --queries q.csv --tradeoff time --max-states 0", 3);
    assert_fields(&stopped, "", &["notes", STOP, "results"]);
    assert_fields(&stopped, "/results/0", &[STOP, "from to front"]);
}

#[test]
fn graph_constraints_and_lists() {
    let directory = TestDirectory::empty();
    directory.write("g.csv", "from,to,time,kwh\ns,a,10,8\na,t,10,8\n");
    directory.write("n.csv", "node,kwh_stop,time_from\na,5,30\n");
    let stopping = directory.json(&format!("{TRIP} --tank kwh=9 --nodes n.csv"), 0);
    assert_fields(&stopping, "", &["notes", "status from to stops", GRAPH_ROUTE]);
    assert_fields(&stopping, "/stops/0", &["node step added waited"]);
    let empty = directory.json(&format!("{TRIP} --tank kwh=9"), 1);
    assert_fields(&empty, "/diagnosis", &["connected too_tight remedies obstacles"]);
    let best = directory.json(&format!("{TRIP} --best 2"), 0);
    assert_fields(&best, "", &["notes", "status from to routes", GRAPH_ROUTE]);
    assert_fields(&best, "/routes/0", &[GRAPH_ROUTE]);
    let summary = directory.json("graph g.csv --from s --distances d.csv", 0);
    assert_fields(&summary, "", &["notes", "status from reached nodes"]);
}
