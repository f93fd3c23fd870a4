//! Margins, orientation, lossy colors and ROS maps, from pictures that the tests make.
#![cfg(feature = "image")]

use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageEncoder, Rgb, RgbImage};
use wayfront::level::{Level, Router};
use wayfront_formats::{Map, MapOptions, Result, RulesFile, Text, read_map};

const MAZE: [&str; 7] =
    [".......", ".#.###.", ".#...#.", ".###.#.", ".#...#.", ".#.###.", "......."];

fn draw_image(rows: &[&str], cell_size: u32) -> RgbImage {
    RgbImage::from_fn(rows[0].len() as u32 * cell_size, rows.len() as u32 * cell_size, |x, y| {
        Rgb(match rows[(y / cell_size) as usize].as_bytes()[(x / cell_size) as usize] {
            b'#' => [0; 3],
            b'?' => [205; 3],
            b'f' => [254; 3],
            b'p' => [160; 3],
            b'r' => [255, 0, 0],
            b'g' => [0, 255, 0],
            b'b' => [0, 0, 255],
            _ => [255; 3],
        })
    })
}

fn encode_png(rows: &[&str]) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    draw_image(rows, 1).write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

fn encode_jpeg(picture: &RgbImage, orientation: u8) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut file, 60);
    let exif = [b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0", &[orientation][..], &[0; 6]];
    encoder.set_exif_metadata(exif.concat()).unwrap();
    encoder.encode_image(picture).unwrap();
    file
}

fn parse_options(rules: &'static str) -> MapOptions {
    MapOptions::default().rules(&RulesFile::read(&Text::new("rules", rules).unwrap()).unwrap())
}

fn read_test_map(bytes: &[u8], options: &MapOptions) -> Result<Map> {
    read_map("map", bytes, None, options)
}

fn compute_cost(level: &Level) -> Option<f64> {
    Router::new(level).route().unwrap().found().map(|route| route.cost())
}

#[test]
fn the_margin_of_a_maze_is_dropped() {
    let (maze, default_options) = (encode_png(&MAZE), MapOptions::default());
    let level = read_test_map(&maze, &default_options).unwrap().level;
    assert_eq!((level.starts(), level.goals()), (&[(1, 2)][..], &[(5, 2)][..]));
    assert_eq!(compute_cost(&level), Some(8.0));

    let blocked = encode_png(&[".....", ".#.#.", ".###.", ".#.#.", "....."]);
    let endpoints = default_options.clone().from((1, 2)).to((3, 2));
    assert_eq!(compute_cost(&read_test_map(&blocked, &endpoints).unwrap().level), None);
    assert_eq!(
        compute_cost(&read_test_map(&blocked, &endpoints.clone().crop()).unwrap().level),
        None
    );
    assert_eq!(
        compute_cost(&read_test_map(&blocked, &endpoints.no_crop()).unwrap().level),
        Some(10.0)
    );

    let outside = default_options.clone().crop().from((0, 2)).to((5, 2));
    assert!(
        read_test_map(&maze, &outside).unwrap_err().to_string().contains("0,2 is in the margin")
    );
    let markers = parse_options("[tiles]\n'#00ff00' = { start = true }").crop().to((2, 1));
    let error = read_test_map(&encode_png(&[".g.", "#.#", "#.#"]), &markers).unwrap_err();
    assert!(error.to_string().contains("`#00ff00` is in the margin"), "{error}");
}

#[test]
fn cells_follow_the_exif_orientation() {
    let stored = draw_image(&["#..", "##."], 8);
    for exif in 1..=8 {
        let options = MapOptions::default().cell(8).without_ends();
        let level = read_test_map(&encode_jpeg(&stored, exif), &options).unwrap().level;
        let mut displayed = DynamicImage::from(stored.clone());
        displayed.apply_orientation(Orientation::from_exif(exif).unwrap());
        for (x, y, pixel) in displayed.to_rgb8().enumerate_pixels() {
            let tile = level.get((y as usize / 8, x as usize / 8)).unwrap();
            assert_eq!(tile.solid, pixel[0] == 0, "orientation {exif}");
        }
    }
}

#[test]
fn a_lossy_file_keeps_its_named_colors_and_its_walls() {
    let markers =
        parse_options("[tiles]\n'#00ff00' = { start = true }\n'#ff0000' = { goal = true }");
    let solve = |rows| {
        read_test_map(&encode_jpeg(&draw_image(rows, 5), 1), &markers)
            .map(|map| compute_cost(&map.level))
    };
    assert_eq!(solve(&["#####", "#g.r#", "#####"]).unwrap(), Some(6.0));
    assert_eq!(solve(&["#####", "#g#r#", "#####"]).unwrap(), None);
    assert!(solve(&["gbr"]).unwrap_err().to_string().contains("unknown tile"));
}

#[test]
fn a_ros_map_is_read_by_its_thresholds() {
    let directory = tempfile::tempdir().unwrap();
    let picture = encode_png(&[".?#"]);
    std::fs::write(directory.path().join("my map.png"), &picture).unwrap();
    let yaml = "# lab\nimage: 'my map.png'\norigin: [0, 0, 0]\nnegate: 0\n\
                occupied_thresh: 0.65\nfree_thresh: 0.196\n";
    let describe = |yaml: &str, options: MapOptions| {
        let map = read_map("map", yaml.as_bytes(), Some(directory.path()), &options.without_ends());
        map.map_or_else(
            |error| error.to_string(),
            |Map { level, notes, .. }| {
                let tiles = [0, 1, 2].map(|column| level.get((0, column)).unwrap());
                let solid = tiles.iter().filter(|tile| tile.solid).count();
                let notes = Vec::from_iter(notes.iter().map(ToString::to_string));
                format!("{} {solid} {notes:?}", tiles.map(|tile| &*tile.name).join(" "))
            },
        )
    };
    for (old, new, expected) in [
        ("lab", "hall", "free unknown occupied 2"),
        ("negate: 0", "negate: true", "occupied occupied free 2"),
        ("0.196", "0.25", "makes grey 205 free"),
        ("# lab", "mode: raw", "unknown unknown free 2"),
        ("negate: 0", "negate: yes", "occupied occupied free 2"),
        ("0.65", "65", "line 5, column 18: `occupied_thresh` cannot be `65`"),
        ("negate: 0", "", "needs `negate`"),
        ("# lab", "negate: 1", "given twice"),
        ("my map", "lost", "cannot read `lost.png`"),
        ("[0, 0, 0]", &format!("{}{}", "[".repeat(99), "]".repeat(99)), "nest"),
    ] {
        let actual = describe(&yaml.replace(old, new), MapOptions::default());
        assert!(actual.contains(expected), "{actual}");
    }
    assert!(describe(yaml, parse_options("[tiles]\nunknown = {}")).contains("occupied 1"));
    assert!(describe(yaml, MapOptions::default().from((0, 1))).contains("in unknown space"));
}

#[test]
fn ros_modes_follow_nav2() {
    let directory = tempfile::tempdir().unwrap();
    let classify = |settings: &str, gray: u8, alpha: u8| {
        let pixel = image::GrayAlphaImage::from_pixel(1, 1, image::LumaA([gray, alpha]));
        pixel.save(directory.path().join("map.png")).unwrap();
        let yaml = format!("image: map.png\nfree_thresh: 0.25\noccupied_thresh: 0.6\n{settings}");
        let options = MapOptions::default().without_ends();
        let map = read_map("map", yaml.as_bytes(), Some(directory.path()), &options).unwrap();
        let tile = map.level.get((0, 0)).unwrap();
        assert_eq!(tile.solid, matches!(&*tile.name, "occupied" | "unknown"));
        tile.name.clone()
    };
    for (mode, negate, gray, alpha, expected) in [
        ("trinary", 0, 192, 255, "free"),
        ("trinary", 0, 191, 255, "unknown"),
        ("trinary", 0, 255, 254, "unknown"),
        ("trinary", 1, 153, 255, "occupied"),
        ("trinary", 1, 152, 255, "unknown"),
        ("scale", 0, 191, 255, "free"),
        ("scale", 0, 150, 255, "partial"),
        ("scale", 0, 101, 255, "occupied"),
        ("Scale", 0, 255, 0, "unknown"),
        ("scale", 1, 64, 255, "free"),
        ("raw", 0, 0, 0, "free"),
        ("raw", 1, 30, 255, "partial"),
        ("raw", 0, 99, 255, "partial"),
        ("raw", 0, 100, 255, "occupied"),
        ("raw", 0, 101, 255, "unknown"),
    ] {
        let settings = format!("mode: {mode}\nnegate: {negate}");
        assert_eq!(classify(&settings, gray, alpha), expected, "{settings}, {gray}, {alpha}");
    }
}

#[test]
fn grays_that_may_be_walls_are_never_opened_by_default() {
    let options = MapOptions::default().from((0, 0)).to((0, 2));
    let route = |row, options: &MapOptions| {
        read_test_map(&encode_png(&[row]), options)
            .map(|map| compute_cost(&map.level))
            .map_err(|error| error.to_string())
    };
    assert_eq!(route("f?f#", &options), Ok(None));
    assert_eq!(route("f?f#", &options.clone().threshold(128)), Ok(Some(2.0)));
    assert!(route(".?.#", &options).unwrap_err().contains("--threshold 206"));
    assert!(route(".p.", &options).unwrap_err().contains("--threshold 207"));
    assert_eq!(route(".p.", &options.clone().threshold(207)), Ok(None));
    assert_eq!(route("...", &options), Ok(Some(2.0)));
}

#[test]
fn an_endpoint_in_the_margin_must_face_a_gap() {
    let maze = encode_png(&[
        ".........",
        ".#.#####.",
        ".#.....#.",
        ".#####.#.",
        ".#.....#.",
        ".#.#####.",
        ".........",
    ]);
    let route = |from, to| read_test_map(&maze, &MapOptions::default().from(from).to(to));
    assert_eq!(compute_cost(&route((0, 2), (6, 2)).unwrap().level), Some(14.0));
    assert!(route((0, 0), (6, 2)).unwrap_err().to_string().contains("--no-crop"));

    // Neither a solid block nor two bars enclose anything.
    let options = MapOptions::default().from((2, 0)).to((2, 6));
    for bar in [".#####.", ".#...#."] {
        let map =
            read_test_map(&encode_png(&[".......", bar, bar, bar, "......."]), &options).unwrap();
        assert_eq!(compute_cost(&map.level), Some(10.0));
    }
}

#[test]
fn a_round_maze_has_a_margin_too() {
    // A ring with a gap at the top and at the bottom, and a wall across its middle.
    let draw_cell = |row: i32, column: i32| {
        let radius = f64::from(row).hypot(f64::from(column));
        let is_ring = (18.0..20.5).contains(&radius) && column.abs() > 1;
        if is_ring || (row == 0 && radius < 20.0) { '#' } else { '.' }
    };
    let rows = (-23..=23).map(|row| (-23..=23).map(|column| draw_cell(row, column)).collect());
    let rows: Vec<String> = rows.collect();
    let maze = encode_png(&rows.iter().map(String::as_str).collect::<Vec<_>>());
    let options = MapOptions::default().from((10, 23)).to((36, 23));
    assert_eq!(compute_cost(&read_test_map(&maze, &options).unwrap().level), None);
    assert!(compute_cost(&read_test_map(&maze, &options.no_crop()).unwrap().level).is_some());
    assert!(
        read_test_map(&maze, &MapOptions::default()).unwrap_err().to_string().contains("--no-crop")
    );
}

#[test]
fn specks_and_a_caption_are_part_of_the_margin() {
    let options = MapOptions::default().crop().from((3, 3)).to((7, 3));
    let maze = MAZE.map(|row| format!(".{row}."));
    for (above, below) in [("#........", "........#"), (".........", "..#.#.#..")] {
        let rows = [above, "........."].into_iter().chain(maze.iter().map(String::as_str));
        let Map { level, .. } =
            read_test_map(&encode_png(&rows.chain([below]).collect::<Vec<_>>()), &options).unwrap();
        assert!(level.get((2, 3)).unwrap().solid && level.get((8, 3)).unwrap().solid);
        assert_eq!(compute_cost(&level), Some(8.0));
    }
    let open = MapOptions::default().crop().without_ends();
    let notes = read_test_map(&encode_png(&["....", ".#..", "..#."]), &open).unwrap().notes;
    assert!(notes[0].to_string().contains("no frame of walls"));
}

#[test]
fn a_dark_speck_does_not_hide_pale_walls() {
    let mut rows = ["......p......"; 12];
    rows[9] = ".#....p......";
    let error = read_test_map(&encode_png(&rows), &MapOptions::default()).unwrap_err();
    assert!(error.to_string().contains("walls may be pale"), "{error}");
    assert_eq!(
        compute_cost(
            &read_test_map(&encode_png(&rows), &MapOptions::default().threshold(200))
                .unwrap()
                .level
        ),
        None
    );

    let mut antialiased = ["............."; 12];
    antialiased[5] = ".....p#p.....";
    assert_eq!(
        compute_cost(
            &read_test_map(&encode_png(&antialiased), &MapOptions::default()).unwrap().level
        ),
        Some(23.0)
    );
}

#[test]
fn a_maze_with_a_protrusion_needs_a_crop_option() {
    let maze = encode_png(&[
        ".........",
        ".....#...",
        ".#.#####.",
        ".#.....#.",
        ".#######.",
        ".#.....#.",
        ".#.#####.",
        ".........",
    ]);
    let options = MapOptions::default().from((3, 2)).to((5, 2));
    assert!(
        read_test_map(&maze, &options).unwrap_err().to_string().contains("touches the outer wall")
    );
    assert_eq!(compute_cost(&read_test_map(&maze, &options.clone().crop()).unwrap().level), None);
    assert_eq!(compute_cost(&read_test_map(&maze, &options.no_crop()).unwrap().level), Some(14.0));
}
