//! Tables of nodes and turns, and the negative and infinite values of edges.

use wayfront::graph::{Query, Router, Tank};
use wayfront_formats::{
    GraphOptions, Network, Note, Result, Text, read_graph, read_nodes, read_turns,
};

const ROADS: &str = "from,to,time,kwh,toll\na,b,10,8,0\nb,c,10,8,0\nc,d,1,-1,0\nb,a,1,1,0";

fn read_network(file: &str) -> Result<Network> {
    read_graph(&[("g", file.as_bytes())], &GraphOptions::default())
}

fn format_cost(network: &Network, query: &Query) -> String {
    let route = Router::new(&network.graph).route(query).unwrap().found();
    route.map_or("none".into(), |route| route.cost().to_string())
}

fn join_notes(notes: &[Note]) -> String {
    notes.iter().map(ToString::to_string).collect()
}

fn apply_node_table(network: &Network, table: &str) -> Result<(Query, Vec<Note>)> {
    let text = Text::new("n", table.to_owned())?;
    read_nodes(&text, network, network.query(0, 2), [("KWH", Tank::new(10))])
}

fn apply_turn_table(network: &Network, table: &str) -> Result<(Query, Vec<Note>)> {
    read_turns(&Text::new("t", table.to_owned())?, network, network.query(0, 2))
}

#[test]
fn a_node_table_is_read_in_every_dialect() {
    let network = read_network(ROADS).unwrap();
    for (table, expected, note) in [
        ("node,kwh_stop,kwh_rate\nb,5,1.5", "34", ""),
        ("\u{feff}sep=;\r\nKWH_Rate;Node;kwh_stop\r\n1,5;\"b\";5\r\n;;\r\n", "34", ""),
        ("Chargers\n,node,name,kwh_stop,kwh_rate\n0,b,Inn,5,1.5\n1,a,,,", "34", "`name`"),
        ("node  kwh_stop  kwh_rate\nb     5         1.5", "34", ""),
        ("node\tkwh_stop\tkwh_rate\nb\t\t2", "32", ""),
        ("node,kwh_stop,time_from,time_until\nb,5,30,inf\nc,,,45", "45", ""),
        ("node,kwh_stop,time_from,time_until\nb,5,30\nc,,,44.9", "none", ""),
        ("node,kwh_stop\n", "none", "no rows"),
        ("node,lat,lon,kwh_stop\nb,50.7,-7.1,5\nunconnected,1,2,", "25", "`lat`"),
        (
            "node,stop_lat,height,Remarks,time_zone,kwh_stop\nb,50.7,90,2 plugs,CET,5",
            "25",
            "`height`",
        ),
        ("node,lat,lon,type\nb,0,5,town", "none", "`type`"),
        ("node,z,elevation_m,Population,street_count,kwh_stop\nb,1,2,3,4,5", "25", "`z`"),
        ("node,price_note,kwh_stop\nb,2,5", "25", "`price_note`"),
        ("node,x,y\nb,1,2", "none", "`x`"),
    ] {
        let (query, notes) =
            apply_node_table(&network, table).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(format_cost(&network, &query), expected, "{table}");
        assert!(
            join_notes(&notes).contains(note) && notes.is_empty() == note.is_empty(),
            "{table}"
        );
    }
}

#[test]
fn errors_in_a_node_table_have_a_location() {
    let network = read_network(ROADS).unwrap();
    for (table, location, cause) in [
        ("", (1, 1), "a header with `node`"),
        ("town,kwh_stop\nb,1", (1, 1), "a header with `node`"),
        ("node\nb", (1, 5), "expected a column"),
        ("node,kwh_stop\nx,1", (2, 1), "no node `x`"),
        ("node,kwh_stop\n,1", (2, 1), "expected a node"),
        ("node,kwh_stpo\nb,1", (1, 6), "did you mean `kwh_stop`"),
        ("node,tiem_from\nb,1", (1, 6), "did you mean `time`"),
        ("node,kwh_stop,deadline\nb,1,2", (1, 15), "no column `deadline`"),
        ("node,kwh_stop,kwh rate\nb,1,2", (1, 15), "did you mean `kwh_rate`"),
        ("node,kwh_stop,Time\nb,1,9:30", (1, 15), "no column `Time`"),
        ("node,kwh_stop,DUE DATE\nb,1,90", (1, 15), "no column `DUE DATE`"),
        ("node,time_from,minutes_to\nb,0,5", (1, 16), "`_note`"),
        ("node,time_from,end\nb,0,5", (1, 16), "`_note`"),
        ("node,time_from,arrive_by\nb,0,5", (1, 16), "`_note`"),
        ("node,kwh_stop,price\nb,5,2", (1, 15), "`_note`"),
        ("node,lat,max_height\nb,5,2", (1, 10), "`_note`"),
        ("node,fast\nb,yes", (1, 10), "expected a column"),
        ("node,toll_rate\nb,1", (1, 6), "--tank"),
        ("node,kwh_stop,KWH_stop\nb,1,2", (1, 15), "two columns"),
        ("node,kwh_stop\nb,1\na,1\nb,2", (4, 1), "line 2 already"),
        ("node,kwh_stop\nb,-1", (2, 3), "negative"),
        ("node,kwh_rate\nb,inf", (2, 3), "found `inf`"),
        ("node,time_from\nb,9:30", (2, 3), "found `9:30`"),
        ("node,time_from,time_until\nb,9,8", (2, 5), "before it begins"),
        ("node,kwh_stop\nb,1,5", (2, 5), "expected 2 fields"),
        ("node,,kwh_stop\nb,1,5", (2, 3), "has no name"),
        ("node kwh_stop kwh_rate\nb          2", (2, 13), "expected 3 fields"),
        ("node,kwh_stop\nb,\"1,200\"", (2, 3), "thousands"),
        // This location is in the graph's file.
        ("node,kwh_until\nb,1", (4, 7), "negative"),
    ] {
        let error = apply_node_table(&network, table).unwrap_err();
        assert!(error.location() == Some(location) && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_turn_table_sets_costs_and_bans() {
    let network = read_network(ROADS).unwrap();
    for (table, expected) in [
        ("from,via,to,cost\na,b,c,2.5\na,b,a,no", "22.5"),
        ("Cost;To;Via;From\n2,5;c;b;a", "22.5"),
        ("Turns from A to B\nfrom via to cost\na b c NO", "none"),
        ("id,from,via,to,cost\n1,a,b,c,inf", "none"),
        ("from,via,to,cost", "20"),
    ] {
        assert_eq!(
            format_cost(&network, &apply_turn_table(&network, table).unwrap().0),
            expected,
            "{table}"
        );
    }
}

#[test]
fn errors_in_a_turn_table_have_a_location() {
    let network = read_network(ROADS).unwrap();
    for (table, location, cause) in [
        ("from,to,cost\na,c,1", (1, 1), "`via`"),
        ("from,via,to\na,b,c", (1, 12), "the column `cost`"),
        ("from,via,to,cots\na,b,c,1", (1, 13), "did you mean `cost`"),
        ("from,via,to,cost\na,x,c,1", (2, 3), "no node `x`"),
        ("from,via,to,cost\na,c,d,1", (2, 1), "no edge from `a` to `c`"),
        ("from,via,to,cost\nb,c,b,1", (2, 5), "the other way"),
        ("from,via,to,cost\na,b,c,1\na,b,c,no", (3, 1), "line 2 already"),
        ("from,via,to,cost\na,b,c,-1", (2, 7), "negative"),
        ("from,via,to,cost\na,b,c,yes", (2, 7), "or `no`"),
        ("from,via,to,cost\na,b,c,", (2, 7), "empty"),
    ] {
        let error = apply_turn_table(&network, table).unwrap_err();
        assert!(error.location() == Some(location) && error.to_string().contains(cause), "{error}");
    }
}

/// Two edges from 1 to 2, with these values in `weight` and `x`, in each format that names both.
fn write_each_format(values: [[&str; 2]; 2]) -> [String; 3] {
    let [first, second] = values;
    let format_edge = |[weight, x]: [&str; 2]| {
        format!(
            "<edge source='1' target='2'><data key='weight'>{weight}</data><data key='x'>{x}</data></edge>"
        )
    };
    [
        format!("from,to,weight,x\n1,2,{}\n1,2,{}", first.join(","), second.join(",")),
        [first, second]
            .map(|[weight, x]| format!("1 2 {{'weight': {weight}, 'x': {x}}}\n"))
            .concat(),
        format!(
            "<graphml><graph edgedefault='directed'>{}{}</graph></graphml>",
            format_edge(first),
            format_edge(second)
        ),
    ]
}

#[test]
fn a_column_with_a_negative_value_is_only_for_a_tank() {
    for file in write_each_format([["1", "9"], ["2", "-0.5"]]) {
        let network = read_network(&file).unwrap();
        let error = network.column("x").unwrap_err();
        assert!(error.location().is_some() && error.to_string().contains("-0.5"), "{error}");
        let query = network.query(0, 1).tank(network.tank_column("X").unwrap(), Tank::new(5));
        assert_eq!(
            (format_cost(&network, &query), join_notes(&network.notes)),
            ("2".into(), String::new())
        );
    }
    let named_cost_options = GraphOptions::default().named_cost();
    for (values, columns) in [("9", ["x", "weight", "hops"]), ("-9", ["hops", "weight", "x"])] {
        for file in write_each_format([["1", values], ["-2", "1"]]) {
            assert!(read_network(&file).unwrap_err().to_string().contains("negative"), "{file}");
            let network = read_graph(&[("g", file.as_bytes())], &named_cost_options).unwrap();
            assert_eq!(network.graph.columns().collect::<Vec<_>>(), columns, "{file}");
        }
    }
    let files = [("time.gr", &b"p sp 2 1\na 1 2 3"[..]), ("kwh.gr", b"p sp 2 1\na 1 2 -3")];
    let network = read_graph(&files, &GraphOptions::default()).unwrap();
    assert!(network.graph.is_signed("kwh"));
    assert_eq!(network.column("kwh").unwrap_err().location(), Some((2, 7)));
}

#[test]
fn infinity_closes_an_edge_to_a_query_that_uses_its_column() {
    let find_edges = |network: &Network, query: Query| {
        let route = Router::new(&network.graph).route(&query).unwrap();
        route.found().unwrap().edges().to_vec()
    };
    let other_files = ["p sp 2 2\na 1 2 inf\na 1 2 7", "1 2 Inf\n1 2 7"].map(String::from);
    for file in write_each_format([["inf", "1"], ["7", "1"]]).iter().chain(&other_files) {
        let network = read_network(file).unwrap();
        assert_eq!(find_edges(&network, network.query(0, 1)), [1], "{file}");
    }
    for file in write_each_format([["1", "Infinity"], ["7", "1"]]) {
        let network = read_network(&file).unwrap();
        assert_eq!(find_edges(&network, network.query(0, 1)), [0], "{file}");
        assert_eq!(find_edges(&network, network.query(0, 1).max("x", 9)), [1], "{file}");
    }
    for (file, expected) in [
        ("from,to,km\na,b,inf", "none"),
        ("from,to,km,capacity\na,b,1,inf\na,b,7,3", "1"),
        ("from,to,capacity,km\na,b,inf,1", "1"),
        ("a b {'weight': 1, 'capacity': inf}", "1"),
    ] {
        let network = read_network(file).unwrap();
        assert_eq!(format_cost(&network, &network.query(0, 1)), expected, "{file}");
    }
    assert_eq!(read_network("from,to,km\na,b,1\na,b,-inf").unwrap_err().location(), Some((3, 5)));
}

#[test]
fn ordinary_floats_are_read() {
    let weights: Vec<_> = (0..12).map(|node| (-f64::from(node * node) / 2.0).exp()).collect();
    let format_edge = |(node, weight)| format!("{node} {} {weight:?}\n", node + 1);
    let network =
        read_network(&weights.iter().enumerate().map(format_edge).collect::<String>()).unwrap();
    let sum: f64 = format_cost(&network, &network.query(0, 12)).parse().unwrap();
    assert!((sum - weights.iter().sum::<f64>()).abs() < 1e-15);
    assert!(join_notes(&network.notes).contains("rounded `weight`"));
}

#[test]
fn an_adjacency_matrix_is_rejected() {
    for file in [
        "0,1,5\n1,0,2\n5,2,0",
        "0,0;1,5;5\n1;0,0;2\n5;2;0,0",
        "inf 1 5\n1 inf 2\n5 2 inf",
        "0,1,2\n0,4,5\n4,0,2\n5,2,0",
        "0 1 1 0\n1 0 1 1\n1 1 0 1\n0 1 1 0",
        "0 4\n4 0",
        "1 1 0\n0 1 1\n0 0 1",
        "1 2 3\n4 5 6\n7 8 9",
        "1 2 3\n2 3 1\n3 1 2",
        "9 1 5 2\n1 8 2 3\n5 2 7 4\n6 1 1 9",
        "1,2,3\n0,4,5\n4,0,2\n5,2,0",
        "0 1 4 X\n1 0 2 X\n4 2 0 1\nX X 1 0",
        "x 1 4\n1 x 2\n4 2 x",
        "Matrix of 2024\n0 1 4\n1 0 2\n4 2 0",
        "10,20,30\n0,5,9\n5,0,2\n9,2,0",
        "Matrix of 2024\n10 20 30\n0 5 9\n5 0 2\n9 2 0",
        "a 0 1 5\nb 1 0 2\nc 5 2 0",
    ] {
        assert!(read_network(file).unwrap_err().to_string().contains("adjacency matrix"), "{file}");
    }
    for file in ["1 2 5\n2 3 5\n1 3 20", "a b 5\nb c 5\na c 20", "from to km\n0 1 5\n1 0 2\n5 2 0"]
    {
        assert_eq!(read_network(file).unwrap().graph.edges(), 3, "{file}");
    }
}
