//! An unambiguous graph file is read, and an ambiguous one is rejected.

use wayfront::graph::{Query, Router, Tank};
use wayfront_formats::{GraphOptions, Network, Result, read_graph};

fn read_network(file: &str) -> Result<Network> {
    read_graph(&[("g", file.as_bytes())], &GraphOptions::default())
}

fn make_query(network: &Network, from: &str, to: &str) -> Query {
    network.query(network.node(from).unwrap(), network.node(to).unwrap())
}

fn find_cost(network: &Network, query: &Query) -> Option<u64> {
    let route = Router::new(&network.graph).route(query).unwrap().found()?;
    route.cost().to_u64()
}

/// Checks the cost between two nodes of each file.
fn assert_costs(cases: &[(&str, &str, &str, Option<u64>)]) {
    for &(file, from, to, expected) in cases {
        let network = read_network(file).unwrap_or_else(|error| panic!("{file}\n{error}"));
        assert_eq!(find_cost(&network, &make_query(&network, from, to)), expected, "{file}");
    }
}

fn make_graphml(keys: &str, body: &str) -> String {
    format!("<graphml>{keys}<graph edgedefault='directed'>{body}</graph></graphml>")
}

fn make_edge(from: &str, to: &str, attributes: &[(&str, i32)]) -> String {
    let format_data = |(key, value): &(&str, i32)| format!("<data key='{key}'>{value}</data>");
    let data: String = attributes.iter().map(format_data).collect();
    format!("<edge source='{from}' target='{to}'>{data}</edge>")
}

#[test]
fn weight_or_cost_is_the_default_in_any_position() {
    for name in ["weight", "cost", "Cost", "WEIGHT"] {
        for file in [
            format!("source,target,lanes,length,{name}\n1,2,3,4,9"),
            format!("{name};from;to;lanes\n9;1;2;3"),
            format!("# from to lanes {name}\n1 2 3 9"),
            format!("1 2 {{'lanes': 3, 'length': 4, '{name}': 9}}"),
            make_graphml("", &make_edge("1", "2", &[("length", 4), (name, 9)])),
            format!("<NUMBER OF NODES> 2\n~\tinit\tterm\tfree_flow_time\t{name}\t;\n1 2 3 9;"),
        ] {
            assert_costs(&[(&file, "1", "2", Some(9))]);
        }
    }
    let files = [("km.gr", &b"p sp 2 1\na 1 2 3"[..]), ("cost.gr", b"p sp 2 1\na 1 2 9")];
    let network = read_graph(&files, &GraphOptions::default()).unwrap();
    assert_eq!(find_cost(&network, &network.query(0, 1)), Some(9));
}

#[test]
fn reverse_cost_gives_the_opposite_direction() {
    let names = ["km", "cost", "reverse_cost", "time", "reverse_time"];
    let rows = [
        ("1", "2", [7, 1, 4, 10, 40]),
        ("2", "3", [7, -1, 5, -1, 50]),
        ("1", "3", [1, 20, -1, 200, -1]),
    ];
    let (mut table, mut dicts, mut edges) =
        (format!("source,target,{}\n", names.join(",")), String::new(), String::new());
    for (from, to, values) in rows {
        let attributes: Vec<_> = names.into_iter().zip(values).collect();
        let items: Vec<_> =
            attributes.iter().map(|(name, value)| format!("'{name}': {value}")).collect();
        table += &format!("{from},{to},{}\n", values.map(|value| value.to_string()).join(","));
        dicts += &format!("{from} {to} {{{}}}\n", items.join(", "));
        edges += &make_edge(from, to, &attributes);
    }
    for file in [table, dicts, make_graphml("", &edges)] {
        assert_costs(&[
            (&file, "3", "1", Some(9)),
            (&file, "1", "3", Some(20)),
            (&file, "2", "3", Some(24)),
        ]);
        let network = read_network(&file).unwrap();
        assert!(network.graph.columns().eq(["cost", "km", "time", "hops"]), "{file}");
        for (column, expected) in [("km", 14), ("time", 90), ("hops", 2)] {
            let query = make_query(&network, "3", "1").minimize(network.column(column).unwrap());
            let route = Router::new(&network.graph).route(&query).unwrap().found().unwrap();
            assert_eq!((route.cost(), route.edges()), (expected.into(), &[4, 3][..]), "{file}");
        }
        let options = GraphOptions::default().undirected();
        let network = read_graph(&[("g", file.as_bytes())], &options).unwrap();
        assert_eq!(find_cost(&network, &make_query(&network, "3", "1")), Some(6), "{file}");
    }
}

#[test]
fn a_tank_is_rejected_if_a_two_way_edge_would_fill_it() {
    let undirected = GraphOptions::default().undirected();
    for network in [
        read_graph(&[("g", b"from,to,time,kwh\na,b,1,-2")], &undirected),
        read_network("from,to,type,time,kwh\na,b,Undirected,1,-2\nb,c,Directed,1,1"),
        read_network("from,to,cost,reverse_cost,kwh\na,b,1,1,-2"),
        read_network("a b {'cost': 1, 'reverse_cost': 1, 'kwh': -2}"),
    ] {
        let error = network.unwrap().tank_column("kwh").unwrap_err();
        assert!(error.location().is_some() && error.to_string().contains("both directions"));
    }
    for file in [
        "from,to,type,time,kwh\na,b,Directed,1,-2\nb,a,Undirected,1,3",
        "from,to,cost,reverse_cost,kwh,reverse_kwh\na,b,1,1,-2,3",
    ] {
        let network = read_network(file).unwrap();
        let tank = network.tank_column("kwh").unwrap();
        let find_tank_cost = |from, to| {
            find_cost(&network, &make_query(&network, from, to).tank(tank, Tank::new(2)))
        };
        assert_eq!((find_tank_cost("a", "b"), find_tank_cost("b", "a")), (Some(1), None), "{file}");
    }
}

#[test]
fn networkx_files_may_lack_weights_and_have_tuples_for_nodes() {
    let graphml = make_graphml(
        "",
        &[
            make_edge("0", "1", &[]),
            make_edge("1", "2", &[("weight", 3)]),
            make_edge("2", "3", &[]),
        ]
        .concat(),
    );
    assert_costs(&[
        (&graphml, "0", "3", Some(5)),
        ("0 1 {}\n1 2 {'weight': 3}\n2 3 {'km': 9}\n", "0", "3", Some(5)),
        ("0 1\n1 2 3\n2 3\n", "0", "3", Some(5)),
        ("0 1 3\n1 2\n2 3 1\n", "0", "3", Some(5)),
        ("a b\nb c 2.5\nc d 1.5\n", "a", "d", Some(5)),
        ("(0, 0) (0, 1) {'weight': 2}\n(0, 1) end {}\n", "(0,0)", "end", Some(3)),
        ("(0, 0),(0, 1),{'weight': 2}\n", "(0, 0)", "(0, 1)", Some(2)),
        (
            "(0, 0, 1) (0, 1, 1) 2\n(0, 1, 1) ((1, 2), 'x') 3\n",
            "(0, 0, 1)",
            "((1, 2), 'x')",
            Some(5),
        ),
        ("(0, 0) (0, 1)\n(0, 1) (1, 1)\n", "(0, 0)", "(1, 1)", Some(2)),
        ("(0, 0)\t(0, 1)\t4\n", "(0, 0)", "(0, 1)", Some(4)),
    ]);
}

#[test]
fn igraph_names_its_vertices_in_an_attribute() {
    let make_file = |names: [&str; 2]| {
        let make_node = |index: usize| {
            format!("<node id='n{index}'><data key='name'>{}</data></node>", names[index])
        };
        let keys = "<!-- Created by igraph --><key id='name' for='node' attr.name='name'/>";
        make_graphml(
            keys,
            &[make_node(0), make_node(1), make_edge("n0", "n1", &[("weight", 2)])].concat(),
        )
    };
    let (named, swapped, repeated) =
        (make_file(["A &amp; B", "Cy"]), make_file(["n1", "n0"]), make_file(["x", "x"]));
    assert_costs(&[
        (&named, "A & B", "Cy", Some(2)),
        (&named, "n0", "n1", Some(2)),
        (&swapped, "n1", "n0", Some(2)),
        (&repeated, "n0", "n1", Some(2)),
    ]);
    assert_eq!(read_network(&named).unwrap().name(1), "Cy");
    assert!(read_network(&repeated).unwrap().node("x").is_err());
}

#[test]
fn an_unambiguous_first_line_or_comment_is_accepted() {
    assert_costs(&[
        ("# columns: from to lanes weight\n1 2 3 9", "1", "2", Some(9)),
        ("# to from time (min) weight [kg]\n# ----\n1 2 3 9", "2", "1", Some(9)),
        ("# from to km for each road\n1 2 3", "1", "2", Some(3)),
        ("# from to lanes weight\n2 1\n1 2 3 9", "1", "2", Some(9)),
        ("end,start\nb,a", "a", "b", Some(1)),
        ("to from\nb a", "a", "b", Some(1)),
        ("start,end\nend,a", "start", "a", Some(2)),
        ("4 1\n1 2\n2 3\n3 4", "4", "2", Some(2)),
        ("3 2\n1 2\n2 7", "3", "7", Some(2)),
        ("source,target\n-1,1e+05\n100000,-2.0\n-2,5", "-1", "5", Some(3)),
        ("from,to,km,oneway\na,b,1,yes\nb,c,1,no\nc,b,1,no", "a", "c", Some(2)),
        ("From,To,Cost,Reverse Cost\n1.0,2.0,3,4", "2", "1", Some(4)),
        ("Road network 2024\nfrom to km\na b 2", "a", "b", Some(2)),
    ]);
    assert_eq!(read_network("start,end\na,b").unwrap().graph.nodes(), 2);
}

#[test]
fn an_undirected_marker_applies_above_any_header() {
    for marker in ["# Undirected graph: x", "#undirected graph", "% sym\tunweighted", "% sym"] {
        for edges in
            ["1 2", "source,target\n1,2", "src,dst\n1,2", "# from\tto\n1\t2", "1 2 {'weight': 1}"]
        {
            assert_costs(&[(&format!("{marker}\n{edges}\n"), "2", "1", Some(1))]);
        }
    }
    for comment in ["# Directed graph", "# undirected: false", "% asym unweighted"] {
        assert_costs(&[(&format!("{comment}\nfrom,to\n1,2\n"), "2", "1", None)]);
    }
}

#[test]
fn direction_flags_that_match_the_rows_are_accepted() {
    let osmnx = "u,v,key,oneway,length\n1,2,0,False,3\n2,2,0,False,9\n2,3,0,True,4\n2,1,0,False,3";
    assert_costs(&[
        (osmnx, "1", "3", Some(7)),
        (osmnx, "3", "1", None),
        ("from,to,oneway,km\na,b,1,5\nb,c,1,7", "a", "c", Some(12)),
        ("from,to,km,bidirectional\na,b,1,\nb,c,1,false", "a", "c", Some(2)),
        ("from,to,km,direction\na,b,1,N\nb,c,1,SW", "a", "c", Some(2)),
    ]);
}

#[test]
fn ambiguous_input_is_rejected_at_its_line() {
    let matrix = "%%MatrixMarket matrix coordinate real";
    for (file, line, cause) in [
        ("3 2\n1 2\n2 3", 1, "an edge from 3 to 2, or the numbers"),
        ("4 5\n1 2\n2 3\n3 4", 1, "or the numbers"),
        ("4 2\n0 1\n1 2\n2 3", 1, "or the numbers"),
        ("4 3\n1 2 3\n2 3 4\n", 1, "or the numbers"),
        ("Road network\na b 2\n", 2, "expected 2 fields"),
        ("start,end\nstart,a\na,end", 1, "a header, or an edge"),
        ("# from to lanes weight of each road\n1 2 3 9", 1, "name the columns"),
        ("# to from and more\n1 2", 1, "name the columns"),
        ("# a b lanes weight\n1 2 3 9", 1, "name the columns"),
        ("from to travel time toll\na b 3 9", 1, "5 names"),
        ("a,b,1\nfrom,to,km\nb,c,1", 1, "a row above the header"),
        ("from,to,km,one_way\na,b,1,yes\nb,c,1,no", 3, "as two-way"),
        ("from,to,km,oneway\na,b,1,no\nb,c,1,no", 2, "as two-way"),
        ("from,to,km,oneway\na,b,1,\nb,c,1,yes", 2, "as two-way"),
        ("u,v,km,oneway\na,b,1,no\nb,c,1,yes", 2, "as two-way"),
        ("from,to,km,bidirectional\na,b,1,true", 2, "as two-way"),
        ("from,to,km,is_oneway\na,b,1,0\nb,c,1,1", 2, "as two-way"),
        ("from,to,km,direction\na,b,1,forward\nb,c,1,both", 3, "as two-way"),
        ("from,to,km,oneway\nc,d,1,no\nd,c,1,no\na,b,1,no", 4, "as two-way"),
        ("from,to,km,oneway\na,b,1,no\nb,a,9,yes", 2, "as two-way"),
        ("from,to,km,oneway\na,b,1,1\nb,c,1,-1", 3, "against its endpoint order"),
        ("1 2 5\n2 3 5\n3 4 5\n4 1 5\n1 4\n", 5, "a start and a goal"),
        ("1 2 5\n2 3 5\n1 3\n3 1\n", 3, "a start and a goal"),
        ("0 1 4\n1 0 2\n4 2 0\n0 2\n", 4, "a start and a goal"),
        ("1 2 5\n2 3 5\n2\n1 3\n3 1\n", 3, "expected a node"),
        ("9 2\n1 2 5\n2 3 5\n1 3\n", 1, "or the numbers"),
        ("from,to\n1,1.1\n1.0,2", 3, "one node or two"),
        ("from,to,km,weight\na,b,1,heavy", 2, "--minimize"),
        ("from,to,cost,reverse_cost\na,b,1,", 2, "`reverse_cost`"),
        ("a b {'cost': 1, 'reverse_cost': 1}\nb c {'cost': 1}", 2, "no `reverse_cost`"),
        (&format!("{matrix} general\n2 2 3\n1 2 3\n2 1 1\n1 2 4"), 5, "line 3 already"),
        (&format!("{matrix} symmetric\n2 2 2\n1 2 3\n2 1 3"), 4, "line 3 already"),
        ("<graphml><graph><edge source='a' target='b'/></graph></graphml>", 1, "edgedefault"),
    ] {
        let error =
            read_network(file).err().unwrap_or_else(|| panic!("expected an error for {file}"));
        let actual_line = error.location().map(|(line, _)| line);
        assert!(actual_line == Some(line) && error.to_string().contains(cause), "{file}\n{error}");
    }
}

#[test]
fn or_library_endpoints_are_rejected_if_vertex_consumption_would_be_omitted() {
    let network = read_network("3 3 1\n0\n200\n100\n20\n0\n1 2 4 1\n3 2 5 1\n3 1 5 1\n").unwrap();
    let find_route = |from, to| Router::new(&network.graph).route(&make_query(&network, from, to));
    for (from, to, expected) in [("1", "2", 121), ("3", "2", 21)] {
        assert_eq!(find_route(from, to).unwrap().found().unwrap().spent()[1].1, expected.into());
    }
    for (from, to, cause) in [("2", "3", "start at vertex 2"), ("3", "1", "end at vertex 1")] {
        assert!(find_route(from, to).unwrap_err().to_string().contains(cause));
    }
}
