//! The input errors of the contest problems, whose text is in this crate.

use wayfront_formats::Text;
use wayfront_report::Language;

#[test]
fn bad_input_is_located() {
    for (name, input, location, cause) in [
        ("horse", "1\n2 1\n1 0\n", (3, 1), "on a wall"),
        ("horse", "1\n2", (2, 2), "the input ends"),
        ("fewest-walls", "2 3\n000\n000\n", (2, 3), "swapped"),
        ("keys", "1 3\n0g1\n", (2, 2), "found `g`"),
        ("keys", "1 3\n001\n", (2, 2), "second start"),
        ("fire", "1 2\n.F\n", (2, 3), "no start"),
        ("spread", "2 1\n- 1\n", (2, 1), "found `-`"),
        ("spread", "2 1\n-1 0 1\n", (2, 6), "this one has 3"),
        ("spread", "2 1\n1,,0\n", (2, 3), "empty"),
        ("hide-and-seek", "1 2 3\n", (1, 5), "found `3`"),
    ] {
        let text = Text::new("input", input).unwrap();
        let error = wayfront_problems::find(name).unwrap().read(&mut text.reader()).err().unwrap();
        let message = Language::English.format(&error.to_message());
        assert_eq!(error.location(), Some(location), "{message}");
        assert!(message.contains(cause), "{message}");
    }
}
