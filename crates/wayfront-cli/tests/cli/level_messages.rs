//! A level's verdict and events in both languages.

use std::collections::BTreeSet;

use wayfront::level::{Direction, Leap, Level, Router, Rules, Slide, Tile};
use wayfront_report::Language;
use wayfront_report::describe::format_events;
use wayfront_report::level::{AuditReport, advice};

/// Every name is Korean, so that a Latin letter in a sentence comes from a catalog.
fn build_level(rules: Rules, rows: &[&str]) -> Level {
    let tiles = vec![
        Tile::new("."),
        Tile::new("#").solid(),
        Tile::new("@").start(),
        Tile::new("!").goal(),
        Tile::new("+").gives("열쇠", 1),
        Tile::new("%").opens("열쇠", 1),
        Tile::new("&").needs("열쇠", 1).only_if("문", 1),
        Tile::new("^").spends("연료", 2),
        Tile::new("*").refills("연료"),
        Tile::new("/").toggles("문"),
        Tile::new("-").sets("문", 0),
        Tile::new("?").to("@"),
        Tile::new("_").slides(Slide::Ahead),
        Tile::new("<").slides(Slide::Towards(Direction::Left)),
        Tile::new(">").enter([Direction::Right]).leave([Direction::Right, Direction::Down]),
        Tile::new("~").collapses(),
        Tile::new("$").r#box(),
    ];
    let rules = rules.budget("열쇠", 0).budget("문", 0).budget("연료", 5);
    Level::from_lines(rules, tiles, rows).unwrap()
}

fn format_verdict(report: &AuditReport, level: &Level, language: Language) -> Vec<String> {
    report.describe_verdict(level).iter().map(|line| language.format(line)).collect()
}

fn run_audit(level: &Level) -> AuditReport {
    let mut router = Router::new(level);
    let audit = router.audit().unwrap().found().unwrap();
    let diagnosis = audit.best.is_none().then(|| router.diagnose().unwrap().found().unwrap());
    AuditReport { audit: Some(audit), diagnosis, ..AuditReport::default() }
}

#[test]
fn a_verdict_and_its_events_read_in_korean() {
    let level = build_level(Rules::new(), &["%+.@.%!"]);
    let report = run_audit(&level);
    assert_eq!(
        format_verdict(&report, &level, Language::Korean)[..3],
        [
            "소프트락이 있습니다. 7걸음 만에 깰 수 있습니다 (비용 7)",
            "3걸음째에 (0,1) 칸에서 (0,0) 칸으로 가고 나면 갇힙니다",
            "(0,0) 칸의 자물쇠를 연 탓에 열쇠 잔량이 바닥났습니다",
        ]
    );
    let best = report.audit.unwrap().best.unwrap();
    let format_last_event =
        |language| format_events(&level, &best, language).map(|line| (line.step, line.text)).last();
    assert_eq!(
        format_last_event(Language::English),
        Some((6, "step 6: opens 0,5 with 열쇠".into()))
    );
    assert_eq!(
        format_last_event(Language::Korean),
        Some((6, "6걸음째: 열쇠 1개를 써서 (0,5) 칸을 엽니다".into()))
    );
}

#[test]
fn korean_has_every_line_and_number_of_the_english_and_no_word_of_it() {
    const TILES: &[u8] = b"......###++%%&^^*/-?__<>>~~$";
    let mut seed = 1_u64;
    let mut pick_tile = || {
        seed = seed * 48271 % 2_147_483_647;
        char::from(TILES[seed as usize % TILES.len()])
    };
    let find_numbers = |line: &str| -> BTreeSet<u64> {
        line.split(|letter: char| !letter.is_ascii_digit()).flat_map(str::parse).collect()
    };
    let mut statuses = BTreeSet::new();
    for round in 0..600 {
        let mut cells = || String::from_iter((0..3).map(|_| pick_tile()));
        let rows = [format!("@{}", cells()), format!("{}.", cells()), format!("{}!", cells())];
        let rules = match round % 5 {
            0 => Rules::new().breaks(1),
            1 => Rules::new().gravity().leap(Leap::new([(-1, 1)]).spends("연료", 1)),
            2 => Rules::new().step_spends("연료", 1),
            3 => Rules::new().goal_holds("열쇠", 1),
            _ => Rules::new(),
        };
        let level = build_level(rules, &rows.each_ref().map(String::as_str));
        let report = run_audit(&level);
        statuses.insert(report.status().name());
        let best = report.audit.as_ref().and_then(|audit| audit.best.as_ref());
        let [english, korean] = [Language::English, Language::Korean].map(|language| {
            let mut lines = format_verdict(&report, &level, language);
            let events = best.into_iter().flat_map(|best| format_events(&level, best, language));
            lines.extend(events.map(|line| line.text));
            lines.extend(
                advice::describe_state_growth(&level).iter().map(|line| language.format(line)),
            );
            lines
        });
        assert_eq!(english.len(), korean.len(), "{rows:?}");
        for (english, korean) in english.iter().zip(&korean) {
            // A key of the rules file is between backticks.
            let prose = String::from_iter(korean.split('`').step_by(2));
            assert!(!prose.contains(|letter: char| letter.is_ascii_alphabetic()), "{korean}");
            assert!(find_numbers(english).is_subset(&find_numbers(korean)), "{english}\n{korean}");
        }
    }
    assert_eq!(Vec::from_iter(statuses), ["ok", "softlock", "unsolvable"]);
}
