//! Outputs replace no input, errors quote no unrelated file, and `init` has limits.

use crate::common::assert_has;
use crate::test_directory::TestDirectory;

fn make_map(body: &str) -> String {
    format!(
        "<map width='2' height='1' tilewidth='16' tileheight='16'>{body}\
         <layer name='Ground'><data encoding='csv'>0,0</data></layer></map>"
    )
}

#[test]
fn no_output_replaces_a_linked_file() {
    let directory = TestDirectory::empty();
    std::fs::create_dir(directory.0.path().join("sets")).unwrap();
    directory.write("sets/a.tsx", "<tileset><image source='../sheet.png'/></tileset>");
    directory.write("set.csv", r#"{"type":"tileset","tiles":[{"id":0,"image":"tile.png"}]}"#);
    directory.write("object.html", "<template><object/></template>");
    let body = "<tileset firstgid='1' source='sets/a.tsx'/><tileset firstgid='9' source='set.csv'/>\
        <imagelayer><image source='sky.svg'/></imagelayer>\
        <objectgroup><object template='object.html'/></objectgroup>";
    directory.write("a.tmx", &make_map(body));
    directory.write("ros.png", "P2\n2 1\n255\n254 254\n");
    directory
        .write("ros.yaml", "image: ros.png\nfree_thresh: 0.196\noccupied_thresh: 0.65\nnegate: 0");
    for name in ["sheet.png", "tile.png", "sky.svg"] {
        directory.write(name, "image");
    }
    for (command, output) in [
        ("route a.tmx --picture", "sheet.png"),
        ("audit a.tmx --picture", "tile.png"),
        ("route a.tmx --distances", "./sky.svg"),
        ("route a.tmx --distances", "set.csv"),
        ("route a.tmx --explain", "object.html"),
        ("route ros.yaml --picture", "ros.png"),
        ("audit ros.yaml --picture", "ros.png"),
    ] {
        let original = directory.read(output);
        let run = directory.run(&format!("{command} {output} --from 0,0 --to 0,1"), 2);
        assert_has(&run.err, &[output, "a file that the map refers to"]);
        assert_eq!(directory.read(output), original);
    }
    directory.write("old.svg", "image");
    directory.run("route a.tmx --picture old.svg", 0);
    assert_has(&directory.read("old.svg"), &["<svg"]);
}

#[cfg(unix)]
#[test]
fn no_output_replaces_a_fifo() {
    use std::os::unix::fs::FileTypeExt;

    let directory = TestDirectory::with_levels();
    for (command, output) in [
        ("route walls.txt --picture out.png", "out.png"),
        ("route walls.txt --distances out.csv", "out.csv"),
        ("init walls.txt -o out.toml", "out.toml"),
        ("man -o .", "wayfront.1"),
    ] {
        let path = directory.0.path().join(output);
        assert!(std::process::Command::new("mkfifo").arg(&path).status().unwrap().success());
        assert_has(&directory.run(command, 2).err, &[output]);
        assert!(path.metadata().unwrap().file_type().is_fifo());
    }
}

#[test]
fn errors_quote_a_linked_file_only_if_it_has_the_expected_format() {
    let directory = TestDirectory::empty();
    directory.write("tileset.tmx", &make_map("<tileset firstgid='1' source='private'/>"));
    directory.write(
        "template.tmx",
        &make_map("<objectgroup><object template='private'/></objectgroup>"),
    );
    directory.write(
        "level.ldtk",
        r#"{"jsonVersion":"1.5.3","levels":[{"identifier":"A","pxWid":16,"pxHei":16,
        "externalRelPath":"private"}]}"#,
    );
    directory
        .write("ros.yaml", "image: private\nfree_thresh: 0.2\noccupied_thresh: 0.6\nnegate: 0");
    for content in [
        &b"secret text"[..],
        b"secret \xff",
        b"<secret>",
        b"<a></secret>",
        b"<secret name='secret'><object gid='secret'/></secret>",
        b"\"secret\"",
        br#"{"name":"secret","object":"secret","pxWid":"secret"}"#,
        br#"{"secret":"#,
    ] {
        std::fs::write(directory.0.path().join("private"), content).unwrap();
        for map in ["tileset.tmx", "template.tmx", "level.ldtk", "ros.yaml"] {
            let error = directory.run(&format!("audit {map}"), 2).err;
            assert!(error.contains("private") && !error.contains("secret"), "{error}");
        }
    }
    directory.write("private", "<tileset tilewidth='wide'/>");
    assert_has(&directory.run("audit tileset.tmx", 2).err, &["tilewidth='wide'"]);
}

#[test]
fn init_obeys_the_limits() {
    let directory = TestDirectory::empty();
    directory.write("a.tmx", &make_map(""));
    directory.run("init a.tmx --max-memory 1M --timeout 600", 0);
    assert_has(&directory.run("init a.tmx --max-memory 1K", 3).err, &["--max-memory"]);

    // Standard input stays open, so only the timeout can end the command.
    let mut child = std::process::Command::new(env!("CARGO_BIN_EXE_wayfront"))
        .args(["init", "-", "--timeout", "0.01"])
        .stdin(std::process::Stdio::piped())
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    let _stdin = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn json_has_the_notes_of_its_own_map() {
    let directory = TestDirectory::with_levels();
    directory.write("a.tmx", &make_map(""));
    for (command, exit_code) in [
        ("route a.tmx --explain old.html", 0),
        ("route a.tmx --breaks 1 --explain old.html --max-states 0", 3),
        ("route a.tmx --level all", 0),
        ("audit a.tmx", 0),
        ("audit a.tmx walls.txt", 0),
    ] {
        let run = directory.run(&format!("{command} --json"), exit_code);
        let expected: Vec<_> =
            run.err.lines().filter_map(|line| line.strip_prefix("note: ")).collect();
        assert!(!expected.is_empty());
        for (index, line) in run.out.lines().enumerate() {
            let answer: serde_json::Value = line.parse().unwrap();
            let expected = if index == 0 { &expected[..] } else { &[] };
            assert_eq!(answer["notes"], serde_json::json!(expected), "{command}");
        }
    }
}
