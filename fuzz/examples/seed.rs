//! Writes each target's first inputs into `corpus/`, from the project's examples and some more.

use std::error::Error;
use std::fs;
use std::path::Path;

use wayfront_formats::internal::stored::{write_graph, write_level};
use wayfront_formats::{GraphOptions, MapOptions, RulesFile, Text, read_graph, read_map};
use wayfront_problems::CATALOG;

const RULES: &str = "version = 1\nmoves = 8\ncorners = 'one'\nbudgets = { a = 9, b = 0 }\n\
    step = { spends = { a = 1 }, turn_cost = 0.5 }\ngoal.holds.b = 1\n\
    leaps = [{ offsets = [[0, 2], [-1, 2]], spends = { a = 2 } }]\n[tiles]\n\
    S.start = true\nG.goal = true\nk.gives.b = 2\nD.opens.b = 1\nN.needs.b = 1\n\
    f.refills = ['a']\nW = { enclosed = true, cost = 2.5, spends.a = 1 }\n'#'.solid = true\n";
const TERRAIN: &str = "moves = 8\n[tiles]\n'~'.cost = 3\nmud.cost = 1e3\n'#'.solid = true\n";
const SMALL_MAP: &str = "SkD#\nWfNG\n";
const TNTP: &str = "NODES> 3\n<NUMBER OF LINKS> 2\n<FIRST THRU NODE> 2\n\
    ~\tinit\tterm\tlength\t;\n1 2 3;\n2 3 0.5;\n";
const GRAPHML: &str = "<key id='k' for='edge' attr.name='weight'><default>1</default></key>\
    <graph edgedefault='directed'><node id='a'/><edge source='a' target='b' directed='false'>\
    <data key='k'>2</data></edge></graph></graphml>";
const DIMACS: &str = "c roads\np sp 3 3\na 1 2 7\na 2 3 0.5\na 1 3 9\n";
const TILED: &str = r#"version="1.10" orientation="orthogonal"
width="2" height="2" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="2" columns="2">
<image source="t.png" width="16" height="8" margin="0" spacing="0"/>
<tile id="1" type="goal"/></tileset><group name="G" offsetx="0">
<layer name="Walls" width="2" height="2"><data encoding="csv">0,1,2,0</data></layer></group>
<objectgroup><object id="1" type="start" x="1" y="1" width="4" height="4"><ellipse/></object>
<object id="2" gid="2" x="8" y="16" width="8" height="8" rotation="0"/></objectgroup></map>"#;
const TILED_JSON: &str = r#"width":2,"height":2,"tilewidth":8,"tileheight":8,
"tilesets":[{"firstgid":1,"tiles":[{"id":0,"properties":[{"name":"solid","value":true}]}]}],
"layers":[{"type":"tilelayer","data":[0,1,2,0],"offsetx":0},{"type":"objectgroup","objects":[
{"type":"wall","x":1,"y":1,"rotation":0,"polygon":[{"x":0,"y":0},{"x":9,"y":2},{"x":3,"y":9}]},
{"name":"key","gid":2,"x":0,"y":16,"width":16,"height":8}]}]}"#;
const LDTK: &str = r#"levels":[{"identifier":"A","pxWid":16,"pxHei":8,"worldX":8,"layerInstances":[
{"__identifier":"W","__type":"IntGrid","__cWid":2,"__cHei":1,"__gridSize":8,"intGridCsv":[0,1],
"__pxTotalOffsetX":0,"entityInstances":[{"__identifier":"Key","px":[0,0],"width":16,"height":8}]}]},
{"identifier":"B","pxWid":8,"pxHei":8,"layerInstances":[]}]}"#;

fn main() -> Result<(), Box<dyn Error>> {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR"));
    let example = |name: &str| fs::read_to_string(directory.join("../examples").join(name));
    let mut seeds: Vec<(&str, Vec<u8>)> = Vec::new();
    let mut add = |target, options: u8, files: &[&str]| {
        seeds.push((target, [&[options], files.join("%%\n").as_bytes()].concat()));
    };
    for (index, problem) in (0..).zip(CATALOG) {
        add("contest", index, &[problem.example]);
    }
    let mut levels = vec![(RULES.to_owned(), SMALL_MAP.to_owned())];
    for name in ["dungeon", "mine", "vault"] {
        let file = |extension| example(&format!("levels/{name}.{extension}"));
        levels.push((file("toml")?, file("txt")?));
    }
    for (rules, map) in &levels {
        add("text_map", 0, &[map, rules]);
        add("rules", 0, &[rules, map]);
        add("rules", 0, &[rules]);
    }
    add("rules", 0, &[TERRAIN]);
    add("text_map", 0, &["mud,~\n#,mud\n", TERRAIN]);
    for map in [&example("walls.txt")?, "S.#\n..G\n", "sep=;\n0;1.0\n\"0\";0\n"] {
        add("text_map", 0, &[map]);
    }
    add("sokoban", 0, &[&example("levels/boxes.xsb")?]);
    add("sokoban", 16, &["2(3#)|#pb-.#|6#\nTitle: Runs\n"]);
    add("sokoban", 32, &["<Level Id=\"a\"><L>#@$.#</L></Level></SokobanLevels>"]);
    add("moving_ai", 0, &["height 3\nwidth 4\nmap\n.@..\n.TWW\nGS..\n"]);
    let chunk = r#"<chunk x="0" y="0" width="2" height="2">0,1,2,0</chunk>"#;
    let infinite = format!("infinite=\"1\" {}", TILED.replace("0,1,2,0", chunk));
    let packed = TILED.replace(r#"csv">0,1,2,0"#, r#"base64">AAAAAAEAAAACAAAAAAAAAA=="#);
    for map in [TILED, &infinite, &packed] {
        add("tiled", 0, &[map]);
    }
    add("tiled", 32, &[&TILED.replace("<ellipse/>", r#"<polygon points="0,0 9,2 3,15"/>"#)]);
    add("editor_json", 0, &[TILED_JSON]);
    add("editor_json", 16, &[LDTK]);
    add("dimacs", 0, &[DIMACS]);
    add("dimacs", 1, &[DIMACS, DIMACS]);
    add("or_library", 0, &["3 3 1\n0\n5\n0\n1\n0\n1 2 1 2\n2 3 1 2\n1 3 9 1\n"]);
    add("or_library", 1, &["3 2 2\n0 0\n5 6\n0 0 0 0 0 0\n1 2 1 2 3\n2 3 1 2 3\n"]);
    add("edge_list", 0, &["# list\n1 2 3\n2\t3 0.5\n", "p aux sp p2p 1\nq 1 3\n"]);
    add("edge_list", 0, &["a b {'weight': np.float64(2.5), 'lanes': [1, '}']}\n"]);
    add("matrix_market", 0, &["coordinate real general\n%\n3 3 2\n1 2 0.5\n2 3 1\n"]);
    add("matrix_market", 0, &["array integer symmetric\n2 2\n0\n4\n0\n"]);
    add("tntp", 1, &[TNTP]);
    add("graphml", 0, &[GRAPHML]);
    let trips = example("graphs/trips.csv")?;
    add("edge_list", 0, &[&trips, &example("graphs/queries.csv")?]);
    add("edge_list", 3, &["Roads\nSource;Target;Km;Note\nKöln;\"Bonn\";27,5;x\n", "Bonn;Köln\n"]);
    let roads = example("graphs/roads.csv")?;
    add("node_table", 0, &[&roads, &example("graphs/chargers.csv")?]);
    add("node_table", 0, &[&roads, &example("graphs/windows.csv")?]);
    add("turn_table", 1, &[&roads, &example("graphs/turns.csv")?]);
    seeds.push(("scenarios", b"version 1\n0\tmy map.map\t4\t3\t0\t0\t3\t2\t3.82842712\n".into()));

    let mut stored = Vec::new();
    for (rules, map) in levels {
        let options = MapOptions::default().rules(&RulesFile::read(&Text::new("rules", rules)?)?);
        stored.push(write_level(&read_map("map", map.as_bytes(), None, &options)?.level));
    }
    for file in [&trips, DIMACS] {
        let network = read_graph(&[("graph", file.as_bytes())], &GraphOptions::default())?;
        stored.push(write_graph(&network.graph));
    }
    // The target adds the checksum.
    seeds.extend(stored.iter().map(|bytes| ("stored", bytes[..bytes.len() - 4].to_vec())));

    for (index, (target, bytes)) in seeds.iter().enumerate() {
        let corpus = directory.join("corpus").join(target);
        fs::create_dir_all(&corpus)?;
        fs::write(corpus.join(format!("seed-{index}")), bytes)?;
    }
    Ok(())
}
