//! Compares the public items of the stable crates with their snapshots. A changed or removed line
//! breaks users. After adding to the API, run this with `SNAPSHOTS=overwrite`.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// `None` if this toolchain's rustdoc writes a format that `public-api` cannot read.
fn list_public_items(name: &str) -> Option<String> {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("public-api");
    let status = Command::new(env!("CARGO"))
        .args(["rustdoc", "--quiet", "--locked", "--lib", "--all-features", "--package", name])
        .args(["-Zunstable-options", "--output-format=json", "--target-dir"])
        .arg(&target)
        // Rustdoc's JSON is unstable, and this lets a stable toolchain write it.
        .env("RUSTC_BOOTSTRAP", "1")
        .status();
    assert!(status.unwrap().success());
    let json = target.join("doc").join(name.replace('-', "_")).with_extension("json");
    match public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build() {
        Ok(api) => Some(api.to_string()),
        Err(error) if env::var_os("CI").is_none() => {
            eprintln!("{name} is not checked, as this rustdoc's JSON cannot be read: {error}");
            None
        }
        Err(error) => panic!("{error}"),
    }
}

/// Without the auto traits that are unstable or that newer compilers add.
fn filter_stable_items(items: &str) -> BTreeSet<&str> {
    let is_noise =
        |line: &str| ["Freeze", "UnsafeUnpin", "UnwindSafe"].iter().any(|name| line.contains(name));
    items.lines().filter(|line| !is_noise(line)).collect()
}

/// Without what private code decides: the inner modules in a path, and the order of an auto
/// trait's bounds.
fn normalize_item(line: &str) -> String {
    let is_module = |name: &str| name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    let names: Vec<_> = line.split("::").collect();
    let is_inner = |index: usize| {
        index > 0
            && index + 1 < names.len()
            && is_module(names[index - 1])
            && is_module(names[index])
    };
    let line = Vec::from_iter(
        (0..names.len()).filter(|&index| !is_inner(index)).map(|index| names[index]),
    )
    .join("::");
    match line.split_once(" where ") {
        Some((item, bounds)) if item.starts_with("impl") => {
            let bounds = Vec::from_iter(bounds.split(", ").collect::<BTreeSet<_>>());
            format!("{item} where {}", bounds.join(", "))
        }
        _ => line,
    }
}

#[test]
fn public_items_match_the_snapshots() {
    for name in ["wayfront", "wayfront-formats"] {
        let Some(items) = list_public_items(name) else { continue };
        let (path, current) = (format!("tests/snapshots/{name}.txt"), filter_stable_items(&items));
        if env::var_os("SNAPSHOTS").is_some_and(|value| value == "overwrite") {
            fs::write(&path, current.iter().flat_map(|line| [line, "\n"]).collect::<String>())
                .unwrap();
        }
        let snapshot = fs::read_to_string(&path).unwrap();
        let [before, current] = [filter_stable_items(&snapshot), current]
            .map(|lines| lines.into_iter().map(normalize_item).collect::<BTreeSet<_>>());
        let [removed, new] = [&before - &current, &current - &before];
        assert!(
            removed.is_empty() && new.is_empty(),
            "{name} lost {removed:#?} and gained {new:#?}"
        );
    }
}
