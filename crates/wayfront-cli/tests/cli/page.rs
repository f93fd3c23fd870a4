//! Extracts the replay data from a replay page.

use serde_json::Value;

use crate::test_directory::TestDirectory;

/// The replay data in `p.html`, which must be under the size limit.
pub fn read_replay_data(directory: &TestDirectory) -> Value {
    let page = directory.read("p.html");
    assert!(page.len() < 10_000_000, "{} bytes", page.len());
    let (_, rest) = page.split_once(r#"id="replay">"#).unwrap();
    let mut replay_data: Value = serde_json::from_str(rest.split_once('<').unwrap().0).unwrap();
    let runs = replay_data["runs"].as_object_mut().into_iter().flat_map(|runs| runs.values_mut());
    for column in runs.flat_map(|run| run.as_object_mut().unwrap().values_mut()) {
        if let Some(packed) = column.as_str() {
            *column = decode_column(packed).into();
        }
    }
    replay_data
}

fn decode_column(packed: &str) -> Vec<i64> {
    let add = |number: &mut i64, digits: &str| {
        let digits = digits.bytes().rev().map(|digit| i64::from(digit.to_ascii_lowercase() - b'a'));
        let signed = digits.fold(0, |sum, digit| 26 * sum + digit);
        *number += if signed % 2 == 1 { -(signed / 2) } else { signed / 2 };
        Some(*number)
    };
    packed.split_inclusive(char::is_uppercase).scan(0, add).collect()
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

pub fn text<'a>(replay_data: &'a Value, lang: &str, index: &Value) -> &'a str {
    replay_data["texts"][lang][index.as_u64().unwrap() as usize].as_str().unwrap()
}

pub fn get_english_text(replay_data: &Value, indices: &Value) -> String {
    list(indices).iter().map(|index| text(replay_data, "en", index)).collect::<Vec<_>>().join("\n")
}
