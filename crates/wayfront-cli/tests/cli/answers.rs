//! The binary's answers and routes on inputs that catch common mistakes.

use serde_json::{Value, from_value};

use crate::common::{solve, stdout};

const CASES: &[(&str, &str, &str)] = &[
    ("walls", "2 4 1\n0011\n1010\n", "5"),
    ("walls", "4 2 2\n00\n11\n11\n10\n", "5"),
    ("walls", "1 1 1\n0\n", "1"),
    ("walls", "1 3 1\n010\n", "3"),
    ("walls", "1 4 1\n0110\n", "-1"),
    ("walls", "2 5 1\n00000\n00110\n", "6"),
    ("walls", "2 6 1\n000000\n000110\n", "7"),
    ("walls", "6 5 3\n01000\n11011\n11011\n00011\n00111\n10110\n", "12"),
    ("walls", "3 8 1\n01001000\n10101010\n00100010\n", "14"),
    ("walls", "14 2 4\n00\n10\n10\n10\n10\n10\n00\n01\n01\n01\n00\n10\n10\n00\n", "15"),
    ("maze", "2 4\n1111\n1101\n", "5"),
    ("maze", "2 5\n10111\n11101\n", "8"),
    ("maze", "2 2\n10\n01\n", "-1"),
    ("jump", "8 1\n6\n", "4"),
    ("jump", "8 2\n3\n6\n", "5"),
    ("jump", "3 1\n2\n", "-1"),
    ("jump", "37 0\n", "8"),
    ("jump", "14 2\n10\n11\n", "6"),
    ("coins", "3 6\n1\n3\n4\n", "2"),
    ("coins", "2 4\n2\n3\n", "2"),
    ("coins", "1 2\n3\n", "-1"),
    ("walls", "1 3 18446744073709551615\n011\n", "3"),
    ("walls", "1 2 0\n01\n", "-1"),
    ("maze", "1 2\n10\n", "-1"),
    ("jump", "1 0\n", "0"),
    ("jump", "4 3 4 4 4", "-1"),
    ("coins", "1 0\n5\n", "0"),
    ("coins", "2 1000000000000000000\n1\n1000\n", "1000000000000000"),
];

#[test]
fn the_answer_is_all_that_is_printed() {
    for &(problem, input, answer) in CASES {
        solve(&[problem], input).success().stdout(format!("{answer}\n")).stderr("");
    }
}

#[test]
fn json_contains_a_valid_route() {
    for &(problem, input, answer) in CASES {
        let json: Value = stdout(solve(&[problem, "--json"], input).success()).parse().unwrap();
        let Ok(answer) = answer.parse::<u64>() else {
            assert_eq!(json, serde_json::json!({"status": "unreachable", "notes": []}));
            continue;
        };
        assert_eq!((&json["status"], &json["answer"]), (&"found".into(), &answer.into()));
        let words: Vec<_> = input.split_whitespace().collect();
        let length = match problem {
            "jump" => check_jumps(&words, from_value(json["path"].clone()).unwrap()),
            "coins" => check_coins(&words, from_value(json["coins"].clone()).unwrap()),
            _ => check_walk(problem, &words, from_value(json["path"].clone()).unwrap()),
        };
        assert_eq!(length, answer, "{input}");
    }
}

fn check_walk(problem: &str, words: &[&str], path: Vec<(usize, usize)>) -> u64 {
    let (rows, wall, breaks) = match problem {
        "maze" => (&words[2..], b'0', 0),
        _ => (&words[3..], b'1', words[2].parse::<u64>().unwrap()),
    };
    assert_eq!([path[0], path[path.len() - 1]], [(0, 0), (rows.len() - 1, rows[0].len() - 1)]);
    assert!(path.windows(2).all(|w| w[0].0.abs_diff(w[1].0) + w[0].1.abs_diff(w[1].1) == 1));
    assert!(path.iter().filter(|&&(r, c)| rows[r].as_bytes()[c] == wall).count() as u64 <= breaks);
    path.len() as u64
}

fn check_jumps(words: &[&str], path: Vec<u64>) -> u64 {
    assert_eq!([path[0], path[path.len() - 1]], [1, words[0].parse().unwrap()]);
    assert!(path.iter().all(|stone| !words[2..].contains(&stone.to_string().as_str())));
    let mut speed = 0;
    for jump in path.windows(2) {
        assert!(jump[1] > jump[0] && (jump[1] - jump[0]).abs_diff(speed) <= 1);
        speed = jump[1] - jump[0];
    }
    path.len() as u64 - 1
}

fn check_coins(words: &[&str], coins: Vec<(u64, u64)>) -> u64 {
    assert!(coins.iter().all(|(value, _)| words[2..].contains(&value.to_string().as_str())));
    assert_eq!(coins.iter().map(|(value, count)| value * count).sum::<u64>().to_string(), words[1]);
    coins.iter().map(|(_, count)| count).sum()
}
