//! Small files that would take much memory or time.

use wayfront_formats::ErrorKind;

use super::*;

#[test]
fn a_huge_map_with_no_tiles_is_rejected() {
    for body in ["", "<object type='Player'/>"] {
        let map = make_object_tmx(30_000, 30_000, body);
        let error = init("map", map.as_bytes(), None, &MapOptions::default()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::PastLimit);
        assert_contains(render_default(&map), "30000 wide and 30000 high");
    }
}

#[test]
fn the_cells_of_a_shape_count_against_the_memory_limit() {
    let points: String = (0..300).map(|row| format!("{},{} ", row % 2 * 4800, row * 16)).collect();
    for shape in ["polyline", "polygon"] {
        let points = if shape == "polygon" { points.repeat(4) } else { points.clone() };
        let map = make_object_tmx(
            300,
            300,
            &format!("<object type='rock'><{shape} points='{points}'/></object>"),
        );
        let read = |max_bytes| {
            read_map("map", map.as_bytes(), None, &parse_options(RULES).within(max_bytes))
        };
        assert_eq!(read(1 << 20).unwrap_err().kind(), ErrorKind::TooLong);
        assert!(read(1 << 24).is_ok());
    }
}

#[test]
fn parsing_rules_counts_against_the_memory_limit() {
    let tiles: String = (0..2000).map(|index| format!("t{index} = {{ solid = true }}\n")).collect();
    let read = |max_bytes| {
        RulesFile::read(&Text::within("rules", format!("[tiles]\n{tiles}"), max_bytes)?)
    };
    assert_eq!(read(1 << 20).unwrap_err().kind(), ErrorKind::TooLong);
    assert_eq!(read(1 << 24).unwrap().tiles().unwrap().len(), 2000);
}
