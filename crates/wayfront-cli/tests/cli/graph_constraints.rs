//! `wayfront graph` with tanks, windows and turns, and its distances and best routes.

use serde_json::json;

use crate::common::assert_has;
use crate::test_directory::{TestDirectory, extract_column};

const TRIP: &str = "graph g.csv --from s --to t";

fn create_directory() -> TestDirectory {
    let directory = TestDirectory::empty();
    directory
        .write("g.csv", "from,to,time,kwh\ns,a,10,8\na,t,10,8\ns,b,20,9\nb,c,20,-3\nc,t,20,6\n");
    directory.write("n.csv", "node,kwh_stop,kwh_rate\na,5,0.5\n");
    directory.write("w.csv", "node,kwh_stop,time_from,time_until\na,5,30,\nt,,,70\n");
    directory.write("t.csv", "from,via,to,cost\ns,a,t,no\ns,b,c,1.5\n");
    directory
}

#[test]
fn a_route_reports_where_to_stop() {
    let directory = create_directory();
    let route = directory.json(&format!("{TRIP} --tank kwh=12"), 0);
    assert_eq!((&route["stops"], &route["spent"]["kwh"]), (&json!([]), &json!(12)));
    assert_eq!(directory.json(TRIP, 0).get("stops"), None);

    let charged = format!("{TRIP} --tank KWH=12 --start kwh=9 --nodes n.csv");
    let route = directory.json(&charged, 0);
    assert_eq!(route["stops"], json!([{"node": "a", "step": 1, "added": {"kwh": 7}}]));
    assert_has(
        &directory.run(&charged, 0).out,
        &["time 28.5: s -> a -> t\nstop at a: add kwh 7\n"],
    );

    let waited = format!("{TRIP} --tank kwh=12 --nodes w.csv");
    assert_eq!(directory.json(&waited, 0)["stops"][0]["waited"], json!({"time": 20}));
    assert_has(&directory.run(&waited, 0).out, &["time 45: ", "at a: wait time 20, add kwh 4\n"]);
    assert_eq!(directory.json(&format!("{waited} --turns t.csv"), 0)["cost"], 61.5);
}

#[test]
fn no_route_comes_with_a_flag_that_would_do() {
    let directory = create_directory();
    for (options, flag, constraint) in [
        ("--tank kwh=5", "--tank kwh=12", "tank"),
        ("--tank kwh=5 --nodes n.csv", "--tank kwh=8", "tank"),
        ("--tank kwh=20 --start kwh=1", "--start kwh=12", "start"),
        ("--tank kwh=12 --max hops=2", "--max hops=3", "max"),
    ] {
        let make_arguments = format!("{TRIP} {options}");
        assert_has(&directory.run(&make_arguments, 1).out, &[&format!("\n{flag} would do")]);
        let constraints = extract_column(
            &directory.json(&make_arguments, 1)["diagnosis"]["remedies"],
            "/constraint",
        );
        assert!(constraints.as_array().unwrap().contains(&json!(constraint)), "{constraints}");
    }
    let banned = format!("{TRIP} --turns t.csv --max hops=2");
    assert_eq!(directory.json(&banned, 1)["diagnosis"]["obstacles"], json!(["turns"]));
    assert_has(&directory.run(&banned, 1).out, &["without the turns"]);

    directory.write("g.csv", "from,to,time,it's$(x)\ns,t,1,2\n");
    let out = directory.run(&format!("{TRIP} --tank it's$(x)=1"), 1).out;
    assert_has(&out, &[r"--tank 'it'\''s$(x)=2' would do"]);
}

#[test]
fn tanks_combine_with_fronts_queries_and_two_way_edges() {
    let directory = create_directory();
    directory.write("q.csv", "from,to,hops\ns,t,\ns,a,\ns,t,1\n");
    let make_arguments = "graph g.csv --queries q.csv --tank kwh=12 --nodes n.csv";
    let results = &directory.json(make_arguments, 1)["results"];
    assert_eq!((&results[0]["cost"], &results[1]["cost"]), (&json!(27), &json!(10)));
    assert_has(
        &directory.run(make_arguments, 1).out,
        &["stop at a: add kwh 4\n", "s to t: no route"],
    );

    let make_arguments = format!("{TRIP} --tank kwh=12 --nodes n.csv --tradeoff hops");
    assert_eq!(
        extract_column(&directory.json(&make_arguments, 0)["front"], "/stops/0/node"),
        json!(["a"])
    );

    directory.write("t.csv", "from,via,to,cost\nt,a,s,7\n");
    assert_eq!(
        directory.json("graph g.csv --from t --to s --undirected --turns t.csv", 0)["cost"],
        27
    );
}

#[test]
fn the_best_routes_are_cheapest_first() {
    let directory = create_directory();
    let all = directory.json(&format!("{TRIP} --best 5"), 0);
    assert_eq!(
        (extract_column(&all["routes"], "/cost"), &all["cost"]),
        (json!([20, 60]), &json!(20))
    );
    assert_has(&directory.run(&format!("{TRIP} --best 2"), 0).out, &["time 20: ", "\ntime 60: "]);
    let short = directory.json(&format!("{TRIP} --best 5 --max hops=2"), 0);
    assert_eq!(extract_column(&short["routes"], "/edges"), json!([[0, 1]]));
    assert_eq!(directory.json(&format!("{TRIP} --best 5 --max hops=1"), 1)["routes"], json!([]));
    directory.write("q.csv", "from,to\ns,t\n");
    let results = &directory.json("graph g.csv --queries q.csv --best 2", 0)["results"];
    assert_eq!(extract_column(results, "/routes/1/cost"), json!([60]));
}

#[test]
fn distances_keep_every_constraint() {
    let directory = create_directory();
    for (options, rows) in [
        ("", "s,0\na,10\nt,20\nb,20\nc,40\n"),
        (" --max time=19", "s,0\na,10\n"),
        (" --max hops=1", "s,0\na,10\nb,20\n"),
        (" --tank kwh=8 --nodes n.csv", "s,0\na,10\nt,29\n"),
        (" --turns t.csv", "s,0\na,10\nt,61.5\nb,20\nc,41.5\n"),
    ] {
        let summary =
            directory.json(&format!("graph g.csv --from s --distances d.csv{options}"), 0);
        assert_eq!(directory.read("d.csv"), format!("node,cost\n{rows}"), "{options}");
        assert_eq!(summary["reached"], rows.lines().count());
    }
    assert_eq!(directory.json(&format!("{TRIP} --distances e.csv"), 0)["cost"], 20);
    assert_eq!(directory.read("e.csv").lines().count(), 6);
    let stopped = directory.json("graph g.csv --from s --distances f.csv --max-states 0", 3);
    assert!(stopped["status"] == "stopped" && !directory.0.path().join("f.csv").exists());
}

#[test]
fn names_in_the_distances_stay_text() {
    let directory = create_directory();
    directory.write(
        "g.csv",
        "from,to\ns,=1+1\ns,-5\ns,-A1\ns,\"a,\"\"b\"\ns,007\ns,a;=1+1\ns,-2+3\ns,a =1\ns,a-b\n",
    );
    let run = directory.run("graph g.csv --from s --distances d.csv", 0);
    assert_eq!(
        directory.read("d.csv"),
        "node,cost\ns,0\n'=1+1,1\n-5,1\n'-A1,1\n\"a,\"\"b\",1\n007,1\n\"a;=1+1\",1\n'-2+3,1\n\"a =1\",1\na-b,1\n"
    );
    assert_has(&(run.out + &run.err), &["s reaches 10 of 10 nodes", "before `=1+1`"]);
}

#[test]
fn a_zone_is_one_node_to_the_user() {
    let directory = create_directory();
    let links = "1 3 9 1 1;\n3 2 9 1 1;\n2 4 9 1 1;\n3 4 9 1 7;\n4 1 9 1 20;\n4 2 9 1 5;\n";
    directory.write("g.tntp", &format!("<NUMBER OF NODES> 4\n<FIRST THRU NODE> 3\n{links}"));
    directory.run("graph g.tntp --from 1 --distances d.csv", 0);
    assert_eq!(directory.read("d.csv"), "node,cost\n1,0\n2,2\n3,1\n4,8\n");
    let trip = "graph g.tntp --from 1 --to 2";
    assert_eq!(
        extract_column(&directory.json(&format!("{trip} --best 9"), 0)["routes"], "/cost"),
        json!([2, 13])
    );
    directory.write("t.csv", "from,via,to,cost\n1,3,4,1\n1,3,2,no\n3,2,4,1\n");
    assert_eq!(directory.json(&format!("{trip} --turns t.csv"), 0)["cost"], 14);
    directory.write("w.csv", "node,free_flow_time_from\n1,3\n2,50\n");
    let stops = &directory.json(&format!("{trip} --nodes w.csv --max hops=2"), 0)["stops"];
    assert_eq!(extract_column(stops, "/node"), json!(["1", "2"]));
    assert_eq!(extract_column(stops, "/waited/free_flow_time"), json!([3, 45]));
}

#[test]
fn what_cannot_be_answered_is_rejected_by_name() {
    let directory = create_directory();
    directory.write("both.csv", "node,kwh_rate,time_until\na,1,50\n");
    for (options, cause) in [
        ("--tank kwh", "COLUMN=N"),
        ("--tank kwh=-1", "negative"),
        ("--tank kw=1", "`kwh`"),
        ("--tank kwh=1 --tank KWH=2", "twice"),
        ("--start kwh=1", "has no tank"),
        ("--tank kwh=1 --start kwh=2", "capacity"),
        ("--minimize kwh", "g.csv, line 5, column 8"),
        ("--max kwh=9", "g.csv, line 5, column 8"),
        ("--tradeoff kwh", "g.csv, line 5, column 8"),
        ("--nodes n.csv", "n.csv, line 1, column 6"),
        ("--turns n.csv", "n.csv, line 1, column 1"),
        ("--tank kwh=12 --nodes both.csv", "exactly"),
        ("--best 0", "a positive integer"),
        ("--best 2 --tank kwh=12", "--tank"),
        ("--best 2 --turns t.csv", "--turns"),
        ("--best 2 --tradeoff hops", "--tradeoff"),
        ("--distances d.png", ".csv"),
        ("--turns t.csv --distances t.csv", "overwrite an input"),
        ("--nodes - --turns -", "only one file"),
    ] {
        let run = directory.run(&format!("{TRIP} {options}"), 2);
        assert!(run.out.is_empty() && run.err.contains(cause), "{options}: {}", run.err);
    }
}

#[test]
fn a_descent_on_a_two_way_edge_is_rejected() {
    let run = create_directory().run(&format!("{TRIP} --tank kwh=12 --undirected"), 2);
    assert_has(&run.err, &["g.csv, line 5, column 8", "in both directions"]);
}
