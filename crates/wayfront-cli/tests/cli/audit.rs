//! What `wayfront audit` promises.

use serde_json::{Value, json};

use crate::levels::TILES;
use crate::test_directory::{TestDirectory, extract_column};

#[test]
fn an_audit_of_many_maps_keeps_their_order_and_gives_the_greatest_code() {
    let directory = TestDirectory::with_levels();
    let maps = ["stuck.txt", "ragged.txt", "ok.txt", "shut.txt"].repeat(10);
    let run = directory.run(&format!("audit {} --rules keys.toml --json", maps.join(" ")), 2);
    let lines: Value =
        run.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect();
    assert_eq!(extract_column(&lines, "/file"), json!(maps));
    assert_eq!(
        extract_column(&lines, "/status"),
        json!(["softlock", "error", "ok", "unsolvable"].repeat(10))
    );
    assert_eq!(lines[0]["path"], json!([[0, 3], [0, 2], [0, 1], [0, 0]]));

    directory.run("audit stuck.txt ok.txt --rules keys.toml", 1);
    directory.run("audit shut.txt --rules keys.toml --allow softlock", 1);
    assert_eq!(
        directory.json("audit stuck.txt --rules keys.toml --allow softlock", 0)["status"],
        "softlock"
    );
}

#[test]
fn an_audit_warns_of_pickups_and_explains_a_drained_budget() {
    let directory = TestDirectory::with_levels();
    directory.write("walled.txt", "k#S.G\n");
    let out = directory.run("audit walled.txt --rules keys.toml", 0).out;
    assert!(out.contains("warning: pickup out of reach at 0,0"), "{out}");
    directory.write("fuel.toml", "[budgets]\nfuel = 9\n[step]\nspends = { fuel = 1 }\n");
    let out = directory.run("audit walls.txt --rules fuel.toml", 1).out;
    assert!(out.contains("softlock") && out.contains("every step spends fuel"), "{out}");
}

#[test]
fn a_drained_budget_does_not_hide_another_softlock() {
    let directory = TestDirectory::with_levels();
    let rules = "[budgets]\nkey = 0\nfuel = 6\n[step]\nspends = { fuel = 1 }";
    directory.write("fuel.toml", &format!("{rules}{TILES}"));
    directory.write("both.txt", "LkS.LG\n");
    let out = directory.run("audit both.txt --rules fuel.toml", 1).out;
    let seal = "even with unlimited fuel: stuck after step 2, the move from 0,1 to 0,0";
    assert!(out.contains(seal), "{out}");
    let audit = directory.json("audit both.txt --rules fuel.toml", 1);
    assert_eq!(audit["softlock"]["besides"]["path"], json!([[0, 2], [0, 1], [0, 0]]));
    directory.write("plain.txt", "S..G\n");
    let audit = directory.json("audit plain.txt --rules fuel.toml", 1);
    assert_eq!(audit["softlock"].get("besides"), Some(&Value::Null));
}
