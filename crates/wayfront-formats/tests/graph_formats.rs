//! Graphs as libraries and benchmarks write them.

use wayfront::graph::Router;
use wayfront_formats::{ErrorKind, GraphOptions, Network, Result, Text, read_graph, read_queries};

fn read_network(file: &str) -> Result<Network> {
    read_graph(&[("g", file.as_bytes())], &GraphOptions::default())
}

/// Formats the default cost's name, and the cost and nodes of the optimal route.
fn describe_route(network: &Network, from: &str, to: &str) -> String {
    let query = network.query(network.node(from).unwrap(), network.node(to).unwrap());
    let Some(route) = Router::new(&network.graph).route(&query).unwrap().found() else {
        return "none".into();
    };
    let path: Vec<_> = route.path().iter().map(|&node| network.name(node)).collect();
    format!("{} {}: {}", route.spent()[0].0, route.cost(), path.join(" "))
}

fn make_graphml(keys: &str, direction: &str, edges: &[(u8, u8, &str)]) -> String {
    let format_edge = |(from, to, rest): &(u8, u8, &str)| {
        format!("<edge source='{from}' target='{to}' {rest}</edge>\n")
    };
    let edges: String = edges.iter().map(format_edge).collect();
    format!(
        "<?xml version='1.0'?><graphml>{keys}<graph edgedefault='{direction}'>\n{edges}</graph></graphml>"
    )
}

#[test]
fn every_format_gives_the_same_route() {
    for file in [
        "1 2 2\n1 3 9\n2 3 2\n3 4 1\n",
        "1 2 2\n0 1 1\n1 3 9\n2 3 2\n3 4 1\n",
        "# Nodes: 4\n# FromNodeId\tToNodeId\n1\t2\t2.0\n  1   3 9 # far\n% c\n\n2 3\t2\n3\t4\t1e0",
        "1,2,2,7\r\n#x\r\n1,3,9,7\r\n2,3,2,7\r\n3,4,1,7\r\n",
        "1;2;2,5\n1;3;9\n2;3;1,5\n3;4;1\n",
        "# from to weight\n1\t2\t2\n1\t3\t9\n2\t3\t2\n3\t4\t1\n",
        "u,v,key,osmid,weight\n1,2,0,8,2\n1,3,0,\"[1, 2]\",9\n2,3,0,8,2\n3,4,0,8,1\n",
        "from  to  weight\n1     2   2\n1     3   9\n2     3   2\n3     4   1\n",
        "1 2 {'id': 4, 'weight': 2}\n1 3 {'x': \"it's, {\", 'weight': 9}\n\
         2 3 {'weight': np.float64(2.0), 'lanes': [1, 2]}\n3,4,{'weight': 1}\n",
        "%%MatrixMarket matrix coordinate integer general\n%\n4 4 4\n1 2 2\n2 3 2\n1 3 9\n3 4 1\n",
        "%%MatrixMarket matrix coordinate real symmetric\n4 4 4\n2 1 2\n3 2 2\n3 1 9\n4 3 1E0\n",
        "%%MatrixMarket matrix array real symmetric\n4 4\n0\n2\n9\n0\n0\n2\nInfinity\n0\n1\n0\n",
        &make_graphml(
            "<key id='a' for='edge' attr.name='weight'><default>2</default></key>\
             <key id='b' for='edge' attr.name='weight'/><key id='b' for='node' attr.name='x'/>",
            "undirected",
            &[
                (2, 1, ">"),
                (1, 3, "><data key='b'>&#57;.0</data>"),
                (3, 2, ">"),
                (3, 4, "><data key='a'> 1 </data>"),
            ],
        ),
    ] {
        let network = read_network(file).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(describe_route(&network, "1", "4"), "weight 5: 1 2 3 4", "{file}");
    }
}

#[test]
fn a_list_with_no_header_keeps_its_first_edge_and_its_names() {
    for (file, from, to, expected) in [
        (
            "source a 1\na target 2\nsource target 9",
            "source",
            "target",
            "weight 3: source a target",
        ),
        ("Stop 1,Stop 2\n", "Stop 1", "Stop 2", "hops 1: Stop 1 Stop 2"),
        ("a\tStop 2\n", "a", "Stop 2", "hops 1: a Stop 2"),
        ("\"New York\" b 2,5\n", "New York", "b", "weight 2.5: New York b"),
        ("u v\nv w\n", "u", "w", "hops 2: u v w"),
        ("0 1 {}\n1 2 {}\n", "0", "2", "hops 2: 0 1 2"),
        ("3 1 1\n0 2 5\n1 2 1\n2 1 1\n", "3", "2", "weight 2: 3 1 2"),
        ("# Undirected graph: x\n0\t1\n", "1", "0", "hops 1: 1 0"),
        ("# Directed graph: x\n0\t1\n", "1", "0", "none"),
    ] {
        assert_eq!(describe_route(&read_network(file).unwrap(), from, to), expected);
    }
    let network = read_network("a b 1 2 3").unwrap();
    assert!(network.graph.columns().eq(["weight", "weight2", "weight3", "hops"]));
}

#[test]
fn an_identifier_is_never_the_default_cost() {
    for name in ["Id", "key", "osmid", "edge_id", "LinkID", "OBJECTID", "Label", "Unnamed: 0"] {
        let network = read_network(&format!("from,to,{name},km\na,b,7,2")).unwrap();
        assert_eq!(describe_route(&network, "a", "b"), "km 2: a b");
        assert!(network.column(name).is_ok());
        let network = read_network(&format!("from,to,{name}\na,b,7")).unwrap();
        assert_eq!(describe_route(&network, "a", "b"), "hops 1: a b");
    }
    for name in ["paid", "GRID", "risk_index", "keys"] {
        let network = read_network(&format!("from,to,{name},km\na,b,7,2")).unwrap();
        assert_eq!(describe_route(&network, "a", "b"), format!("{name} 7: a b"));
    }
}

#[test]
fn edges_have_the_direction_that_the_file_declares() {
    let mixed = make_graphml("", "directed", &[(1, 2, "directed='false'>"), (2, 3, ">")]);
    for file in [&mixed, "Source,Target,Type,Id\n1,2,Undirected,0\n2,3,Directed,1"] {
        let network = read_network(file).unwrap();
        assert_eq!(
            [describe_route(&network, "2", "1"), describe_route(&network, "3", "2")],
            ["hops 1: 2 1", "none"]
        );
    }
    assert!(!read_network("Source,Target,Type\n1,2,Undirected").unwrap().graph.is_directed());
}

#[test]
fn names_are_compared_in_one_unicode_form() {
    let network = read_network("from,to,km\nA,K\u{f6}ln,1\nKo\u{308}ln,C,1\nA,C,9").unwrap();
    assert_eq!(describe_route(&network, "A", "C"), "km 2: A Köln C");
    assert_eq!(describe_route(&network, "Ko\u{308}ln", "C"), "km 1: Köln C");
}

#[test]
fn a_point_that_may_separate_thousands_is_noted() {
    let read_notes =
        |other| read_network(&format!("from\tto\tkm\nA\tB\t1.200\nB\tC\t{other}")).unwrap().notes;
    assert!(read_notes("900")[0].to_string().contains("`1.200`"));
    assert!(read_notes("0.5").is_empty());
}

#[test]
fn osmnx_streets_are_routed_by_length() {
    let keys = "<key id='d2' for='edge' attr.name='lanes'/><key id='d1' for='edge' attr.name='length'/>\
                <key id='d0' for='edge' attr.name='osmid'/>";
    let edges = [
        (1, 2, "id='0'><data key='d0'>7</data><data key='d2'>2</data><data key='d1'>30.5</data>"),
        (1, 2, "id='1'><data key='d0'>[8, 9]</data><data key='d1'>12.25</data>"),
    ];
    let network = read_network(&make_graphml(keys, "directed", &edges)).unwrap();
    assert_eq!(describe_route(&network, "1", "2"), "length 12.25: 1 2");
    let error = network.column("lanes").unwrap_err();
    assert!(error.location() == Some((3, 1)) && error.to_string().contains("no `lanes`"));
}

#[test]
fn zones_are_not_passed_through() {
    for nodes in [4, 3] {
        // With too few nodes declared, their numbers are only names.
        let file = format!(
            "<NUMBER OF NODES> {nodes}\n<FIRST THRU NODE> 3\n<END OF METADATA>\n\
             ~\tInit node\tTerm node\tCapacity\tLength (ft)\tFree Flow Time (min)\t;\n\
             1 3 9 1 1;\n3 2 9 1 1;\n2 4 9 1 1;\n3 4 9 1 7;\n4 1 9 1 20;\n"
        );
        let network = read_network(&file).unwrap();
        for (from, to, expected) in [
            ("1", "4", "8: 1 3 4"),
            ("1", "2", "2: 1 3 2"),
            ("2", "1", "21: 2 4 1"),
            ("2", "2", "0: 2"),
        ] {
            assert_eq!(describe_route(&network, from, to), format!("free_flow_time {expected}"));
        }
        assert_eq!(describe_route(&network, "4", "3"), "none");
        let network = read_graph(&[("g", file.as_bytes())], &GraphOptions::default().undirected());
        assert_eq!(describe_route(&network.unwrap(), "4", "3"), "free_flow_time 7: 4 3");
    }
}

#[test]
fn a_column_whose_sum_overflows_is_skipped() {
    let network =
        read_network("a b {'weight': 1, 'b': 1e-30}\nb c {'weight': 1, 'b': 1e30}").unwrap();
    assert_eq!(describe_route(&network, "a", "c"), "weight 2: a b c");
    assert!(network.column("b").unwrap_err().to_string().contains("37 digits"));
}

#[test]
fn dimacs_queries_name_nodes() {
    let network = read_network("p sp 3 1\na 1 2 5").unwrap();
    let parse_queries = |file: &'static str| read_queries(&Text::new("q", file).unwrap(), &network);
    let rows = parse_queries("c x\np aux sp p2p 2\nq 1 2\nc\nq 3 1\n").unwrap().rows;
    assert!(rows.iter().map(|row| (row.from, row.to, row.line)).eq([(0, 1, 3), (2, 0, 5)]));
    for (file, cause) in [
        ("p aux sp p2p 2\nq 1 2", "counts 2 queries"),
        ("p aux sp p2p 1\nq 1 4", "no node `4`"),
        ("p aux sp ss 1\ns 1", "a start and a goal"),
    ] {
        assert!(parse_queries(file).unwrap_err().to_string().contains(cause), "{file}");
    }
}

#[test]
fn errors_have_a_location() {
    let make_matrix = |rest| format!("%%MatrixMarket matrix coordinate {rest}");
    for (file, location, cause) in [
        ("1 2 3\n2 3 4\n3 4", (3, 4), "expected a number"),
        ("1,2,3\n2,3,4\n3,4\n4,5,1\n", (3, 4), "expected a number"),
        ("a b 1\nb c -1", (2, 5), "negative"),
        ("0 1 5\n1 0 2\n5 2 0\n", (1, 1), "adjacency matrix"),
        ("a b {'length': 1}\nb c {}", (2, 1), "no `length`"),
        ("a b {'weight': 1, 'weight': 2}", (1, 29), "twice"),
        ("a b {'weight': [1}", (1, 6), "expected an item"),
        (&make_matrix("complex general"), (1, 34), "found `complex`"),
        (&make_matrix("real general\n2 3 0"), (2, 3), "square"),
        (&make_matrix("real general\n2 2 2\n1 2 1"), (2, 1), "counts 2 entries"),
        (&make_matrix("real general\n2 2 1\n0 1 1"), (3, 1), "from 1 to 2"),
        (&make_matrix("real general\n2 2 1\n1 2 -1"), (3, 5), "negative"),
        ("<NUMBER OF LINKS> 2\n1 2 3;", (1, 19), "counts 2 links"),
        ("<NUMBER OF NODES> 2\n1 2 3 4;\n2 1 3;", (3, 6), "expected 4 fields"),
        ("<NUMBER OF NODES> 2\n1\t2\t3\t4\t5;\n2\t1\t3\t\t5;\n1 2 3 4 x", (4, 9), "is `x`"),
        ("<NUMBER OF ZONES> 2\n<TOTAL OD FLOW> 5\n", (2, 17), "trips"),
        ("p aux sp co 1\nv 1 2 3", (1, 10), "coordinates"),
        ("<graphml><graph><node id='a'/>", (1, 31), "the file ends"),
        ("<graphml><graph><edge source='a'/>", (1, 17), "no `target`"),
        ("<graphml><graph><hyperedge/>", (1, 17), "hyperedge"),
        ("<graphml><graph/><graph/>", (1, 18), "second graph"),
    ] {
        let error = read_network(file).unwrap_err();
        assert!(error.location() == Some(location) && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn input_past_a_limit_is_rejected() {
    let keys: String = (0..300).map(|key| format!("<key id='{key}'/>")).collect();
    for file in [
        format!("<graphml>{}", "<a>".repeat(100)),
        format!("<graphml>{keys}"),
        format!("a b {}", "1 ".repeat(20_000)),
        "%%MatrixMarket matrix coordinate real general\n999999999 999999999 0".into(),
        "<NUMBER OF NODES> 999999999\n1 2 3;".into(),
    ] {
        assert_eq!(read_network(&file).unwrap_err().kind(), ErrorKind::PastLimit, "{file:.50}");
    }
}

#[test]
fn unsupported_formats_are_not_read_as_edge_lists() {
    for file in [
        "digraph G {\n a -> b\n}",
        "graph {\n a -- b\n}",
        "<?xml version='1.0'?>\n<gexf>",
        "graph [\n  node [\n    id 0\n  ]\n]",
        "Creator \"igraph\"\nVersion 1\ngraph\n[\n]",
        "*Vertices 2\n*Arcs\n1 2 3\n",
        "*Vertices 2\n1 a\n2 b\n*Edges\n1 2\n",
        "PK\x03\x04\x14\0\x06\0\x08\0\0\0!\0",
        "<?xml version='1.0'?>\n<osm version='0.6'>\n</osm>",
        "{\"directed\": true, \"links\": []}",
        "[[1, 2, 5, 3],\n [2, 3, 4, 1]]",
    ] {
        assert_eq!(read_network(file).expect_err(file).kind(), ErrorKind::Malformed, "{file}");
    }
}

#[test]
fn headers_counts_and_floats_are_read_or_noted() {
    for (file, expected, note) in [
        ("u,v,key,lanes,length\n1,3,0,2,90", "lanes 2: 1 3", "for `length`, give"),
        ("# id from to cost\n7 1 3 5", "cost 5: 1 3", ""),
        ("# from here to there\n1 3 5 6", "weight 5: 1 3", ""),
        ("start,end,km\n1,3,4", "km 4: 1 3", ""),
        ("3 2\n1 2 5\n2 3 5", "weight 10: 1 2 3", "counts the nodes and edges"),
        ("1 2\n2 3\n3 4", "hops 2: 1 2 3", ""),
        ("1.000e+00 2.0 5\n2 3.0 5", "weight 10: 1 2 3", "as whole numbers"),
        ("from,to,km\n1,2.0,1\n2,3,1", "km 2: 1 2 3", "as whole numbers"),
        ("1 3 {'weight': 1, 'b': 1e-600}", "weight 1: 1 3", "skipped `b`"),
    ] {
        let network = read_network(file).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(describe_route(&network, "1", "3"), expected, "{file}");
        let notes: String = network.notes.iter().map(ToString::to_string).collect();
        assert!(notes.contains(note) && notes.is_empty() == note.is_empty(), "{file}: {notes}");
    }
    assert!(read_network("% bip unweighted\n1 2").unwrap_err().to_string().contains("bipartite"));
}
