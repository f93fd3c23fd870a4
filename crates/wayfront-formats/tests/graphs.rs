//! Valid and invalid graph files.

use std::io::Write;

use wayfront::graph::Router;
use wayfront_formats::{ErrorKind, GraphOptions, Network, Result, Text, read_graph, read_queries};

fn read_network(file: impl AsRef<[u8]>) -> Result<Network> {
    read_graph(&[("g", file.as_ref())], &GraphOptions::default())
}

fn format_cost(network: &Network, from: &str, to: &str, column: &str) -> String {
    let query = network.query(network.node(from).unwrap(), network.node(to).unwrap());
    let query = query.minimize(network.column(column).unwrap());
    Router::new(&network.graph).route(&query).unwrap().found().unwrap().cost().to_string()
}

fn compress_gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn spreadsheets_give_the_same_graph() {
    for file in [
        "from,to,km\n東京,b,1.5\nb,a long name,1000",
        "\u{feff}sep=;\r\nSOURCE;Target;KM\r\n東京;b;1,5\r\n;;\r\nb;a long name;1.000,0\r\n",
        "Roads from here to there,,\r\rFrom,To,Km,\r\"東京\", b ,\"1,5\",\rb,a long name,1 000,\r",
        "to\tfrom\tnote\tkm\nb\t東京\t\"x\ny\"\t１．５\na long name\tb\u{200b}\t\t1e3\n",
    ] {
        let with_bom = format!("\u{feff}{}", file.trim_start_matches('\u{feff}'));
        let utf16: Vec<_> = with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in
            [file.as_bytes(), &compress_gzip(file.as_bytes()), &compress_gzip(&utf16), &utf16]
        {
            assert_eq!(
                format_cost(&read_network(bytes).unwrap(), "東京", "a long name", "km"),
                "1001.5",
                "{file}"
            );
        }
    }
}

#[test]
fn the_documented_example_is_read() {
    let page = include_str!("../../../docs/graph-files.md");
    let network =
        read_network(page.split("```").find_map(|block| block.strip_prefix("csv")).unwrap())
            .unwrap();
    assert_eq!(format_cost(&network, "Köln", "Koblenz", "km"), "87.5");
    assert!(network.notes[0].to_string().contains("skipped the column `Road`"));
    assert!(network.column("road").unwrap_err().to_string().contains("holds text"));
    assert!(network.column("kn").unwrap_err().to_string().contains("`Km`"));
    assert!(network.node("Bon").unwrap_err().to_string().contains("did you mean `Bonn`"));
}

#[test]
fn errors_have_a_location() {
    for (file, location, cause) in [
        ("from,to,x\na,b,1\n\n\"b\",c,two", (4, 7), "found `two`"),
        ("from,to,x\r\na,b,1\r\nb,c,\r\n", (3, 5), "empty"),
        ("from,to,x\na,b,n/a\na,b,n/a\nb,c,1", (2, 5), "found `n/a`"),
        ("from,to,x\na,b,-1", (2, 5), "negative"),
        ("from,to,x,y\na,b,5 km,1", (2, 5), "found `5 km`"),
        ("from,to,road,x,y\na,b,A1,1:30,1", (2, 8), "--minimize"),
        ("from,to,x,y\na,b,5,1\nb,c,shut,1\nc,d,shut,1", (3, 5), "found `shut`"),
        ("from,to,x,y\na,b,1,-2\nb,c,3\n", (3, 6), "empty"),
        ("from,to,x\na,b,$5", (2, 5), "found `$5`"),
        ("from,to,x\na,b,1,234", (2, 7), "expected 3 fields"),
        ("from,to,x,note\na,b,1,hi\na,b,1,hi\na,b,1,234,", (4, 11), "expected 4 fields"),
        ("from,to,x\na,b,\"1,234\"", (2, 5), "thousands"),
        ("from;to;x\na;b;1.234", (2, 5), "thousands"),
        ("from;to;x\na;b;1,234\na;b;0.5", (2, 5), "thousands"),
        ("from,to,x,note\na,b,1,\"oh\nb,c,2,no\n", (2, 7), "not closed"),
        ("from,to,x,X\na,b,1,2", (1, 11), "two columns"),
        ("from,to,x\na,,1", (2, 3), "expected a node"),
        ("here,there,km\na,b,1", (1, 1), "expected a header"),
        ("p sp 2 2\na 1 2 3\n", (2, 8), "ends after 1"),
        ("p sp 2 1\na 1 2 3\na 2 1 3", (3, 1), "there are more"),
        ("p sp 2 1\na 1 3 3", (2, 5), "from 1 to 2"),
        ("p sp 2 1\na 1 2 -3", (2, 7), "negative"),
        ("p sp 999999999 1\na 1 2 3", (1, 6), "far more"),
        ("2 1 1\n4\n9\n0 0\n1 2 1 1", (2, 1), "lower limit"),
        ("2 1 1\n0\n9\n0 0\n1 2 -1 1", (5, 5), "negative"),
        ("999999999 1 1000\n0", (2, 2), "the file ends"),
    ] {
        let error = read_network(file).unwrap_err();
        assert!(error.location() == Some(location) && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn an_invalid_column_is_an_error_only_when_it_is_used() {
    let rows = "a,b,1,2,3,4,5\n".repeat(1500);
    let file = format!("from,to,climb,km,lanes,toll,time\n{rows}b,c,-1,2,two,,5\n");
    assert_eq!(read_network(&file).unwrap_err().location(), Some((1502, 5)));
    let network = read_graph(&[("g", file.as_bytes())], &GraphOptions::default().named_cost());
    let network = network.unwrap();
    assert_eq!(
        [format_cost(&network, "a", "c", "km"), format_cost(&network, "a", "c", "time")],
        ["4", "10"]
    );
    assert_eq!((network.graph.edges(), network.notes.len()), (1501, 2));
    assert_eq!(network.column("climb").unwrap_err().location(), Some((1502, 5)));
    assert_eq!(network.graph.columns().next(), Some("km"));
    for (note, (name, column)) in network.notes.iter().zip([("lanes", 10), ("toll", 14)]) {
        assert!(note.to_string().contains(&format!("line 1502: skipped the column `{name}`")));
        assert_eq!(network.column(name).unwrap_err().location(), Some((1502, column)));
    }
    let network = read_network("from,to,km,climb\na,b,2,-1").unwrap();
    assert_eq!(network.graph.columns().collect::<Vec<_>>(), ["km", "climb", "hops"]);
}

#[test]
fn legacy_encodings_are_rejected() {
    // Windows-1252, Windows-1250 and Korean.
    for name in [&b"K\xf6ln"[..], b"\xa3\xf3d\x9f", b"\xbc\xad\xbf\xef"] {
        let error = read_network([b"from,to\na,", name].concat()).unwrap_err();
        assert!(error.to_string().contains("save the file as UTF-8"), "{error}");
        assert_eq!(error.location().map(|(line, _)| line), Some(2));
    }
}

#[test]
fn queries_ignore_only_labels_and_text() {
    let network = read_network("from,to,time,fuel (l),climb,road\na,b,1,1,-1,A1").unwrap();
    let read_with = |name: &str, cell: &str| {
        let file = format!("from,to,{name},time\na,b,{cell},9");
        read_queries(&Text::new("q", file).unwrap(), &network)
    };
    for (name, cell) in
        [("id", "7"), ("name", "7"), ("", ""), ("road", "A1"), ("tiem", ""), ("start_lat", "7")]
    {
        let queries = read_with(name, cell).unwrap();
        assert_eq!(queries.rows[0].max, [("time".into(), 9.into())]);
        assert!(queries.notes[0].to_string().contains("ignored"), "{name}");
    }
    for name in
        ["tiem", "time (min)", "MaxTime", "limit", "fuel", "feul", "hop", "deadline", "max_x", ""]
    {
        assert_eq!(read_with(name, "7").unwrap_err().location(), Some((1, 9)), "{name}");
    }
    let numbered = read_network("id,from,to,km\n9,a,b,1").unwrap();
    let queries = read_queries(&Text::new("q", ",id,from,to\n0,1,a,b").unwrap(), &numbered);
    assert_eq!(queries.unwrap().rows[0].max, []);
    assert!(read_with("climb", "7").unwrap_err().to_string().contains("negative"));
}

#[test]
fn dimacs_files_are_columns_that_must_agree() {
    let time = compress_gzip(b"c roads\np sp 4 2\na 1 2 5\na 2 3 7\n");
    let read_with = |other: &str| {
        let files = [("maps/time.gr.gz", &time[..]), ("km.gr", other.as_bytes())];
        read_graph(&files, &GraphOptions::default().undirected())
    };
    let network = read_with("p sp 4 2\na 1 2 1\nc\na 2 3 0.5").unwrap();
    assert_eq!(
        [format_cost(&network, "3", "1", "time"), format_cost(&network, "1", "3", "km")],
        ["12", "1.5"]
    );
    assert!(network.name(3) == "4" && network.node("4").is_ok() && network.node("5").is_err());
    assert_eq!(read_with("p sp 4 2\na 1 2 1\na 2 4 1").unwrap_err().location(), Some((3, 3)));
    assert_eq!(read_with("p sp 4 1\na 1 2 1").unwrap_err().location(), Some((1, 8)));
}

#[test]
fn every_vertex_on_the_route_consumes_resources() {
    let network = read_network("3 2 1\n0\n200\n100\n20\n3\n1 2 4 1\n2 3 5 1\n").unwrap();
    assert_eq!(
        [format_cost(&network, "1", "3", "cost"), format_cost(&network, "1", "3", "r1")],
        ["9", "125"]
    );
    assert_eq!(
        (network.ends(), network.limits()),
        (Some((0, 2)), &[("r1".into(), 200.into())][..])
    );
}

#[test]
fn gzip_is_bounded_and_checked() {
    let compressed = compress_gzip(&vec![b'\n'; 1 << 22]);
    let error = read_graph(&[("g", &compressed)], &GraphOptions::default().within(1 << 20));
    assert_eq!(error.unwrap_err().kind(), ErrorKind::TooLong);
    assert!(read_network(&compressed[..100]).unwrap_err().to_string().contains("cut short"));
}

#[test]
fn queries_name_nodes_and_limits() {
    let network = read_network("from,to,Km\na,b,1").unwrap();
    let parse_queries = |file: &'static str| {
        read_queries(&Text::new("q", file).unwrap(), &network).map(|queries| queries.rows)
    };
    let pairs = parse_queries("a b\r\n\r\nb a").unwrap();
    assert_eq!(
        pairs.iter().map(|row| (row.from, row.to, row.line)).collect::<Vec<_>>(),
        [(0, 1, 1), (1, 0, 3)]
    );
    let limited = parse_queries("From;To;km\na;b;2\nb;a;").unwrap();
    assert_eq!((&limited[0].max[..], limited[1].max.len()), (&[("Km".into(), 2.into())][..], 0));
    for (file, location) in [("a,c", (1, 3)), ("from,to,kg\na,b,1", (1, 9)), ("a,b,3", (1, 5))] {
        assert_eq!(parse_queries(file).unwrap_err().location(), Some(location), "{file}");
    }
}

#[test]
fn corrupt_files_never_panic() {
    let mut rng = fastrand::Rng::with_seed(1);
    let files = [
        "from;to;x;n\n\"a\";b;1,5;\"p\nq\"\nb;é;2;\n",
        "c\np sp 2 1\na 1 2 3\n",
        "2 1 1\n0\n9\n1 0\n1 2 1 1",
        "# list\n1 2 3\n\"2\"\t3 1.5 # x\n",
        "id,source,target,cost,reverse_cost\n1,1,2.0,1,-1\n2,2,3,-1,5\n",
        "# x: from to (m)\n(0, 1) (2, 3)\n(2, 3) 4 5\n",
        "1 2 {'cost': 1, 'reverse_cost': -1, 'x': 2}\n2 3 {'cost': 1, 'reverse_cost': 4}\n",
        "a b {'w': 1, 'x': [1, '}']}\nb a {}\n",
        "%%MatrixMarket matrix array real symmetric\n2 2\n0\n1\n0\n",
        "<NUMBER OF NODES> 2\n<FIRST THRU NODE> 2\n~\tinit\tterm\tx\t;\n1 2 3 ;\n",
        "<graphml><graph edgedefault='directed'><edge source='a' target='b'><data key='w'>1</data></edge></graph></graphml>",
    ];
    for iteration in 0..16_000 {
        let mut bytes = files[iteration % files.len()].as_bytes().to_vec();
        for _ in 0..rng.usize(1..4) {
            let index = rng.usize(..bytes.len());
            bytes[index] = *rng.choice(b"\"\n\r;,. -09ae\xff").unwrap();
        }
        if let Err(error) = read_network(&bytes) {
            assert!(error.location().is_some(), "{error}");
        }
        // The readers assume that they never split valid text inside a character.
        let mut characters = Vec::from_iter(files[iteration % files.len()].chars());
        for _ in 0..rng.usize(1..5) {
            let character =
                rng.choice(['é', '東', '，', '５', '\u{feff}', '\u{a0}', '"', '(', '\r']);
            characters.insert(rng.usize(..characters.len()), character.unwrap());
        }
        if let Err(error) = read_network(String::from_iter(characters)) {
            assert!(error.location().is_some(), "{error}");
        }
    }
}
