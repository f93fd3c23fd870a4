//! Runs the command's examples in the README and the docs, and follows their links.

use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// The path and the text of each README and each page of the docs.
fn pages() -> Vec<(PathBuf, String)> {
    let directories =
        [ROOT.into(), format!("{ROOT}/docs")].map(|directory| fs::read_dir(directory).unwrap());
    (directories.into_iter().flatten().map(|entry| entry.unwrap().path()))
        .filter(|path| path.extension().is_some_and(|suffix| suffix == "md"))
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

fn prose(page: &str) -> impl Iterator<Item = &str> {
    page.split("```").step_by(2)
}

/// The fragment that GitHub gives each heading.
fn anchors(page: &str) -> impl Iterator<Item = String> {
    prose(page).flat_map(str::lines).filter(|line| line.starts_with('#')).map(|heading| {
        let mut anchor = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        anchor.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
        anchor
    })
}

#[test]
fn links_lead_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for (path, page) in pages() {
        let links = prose(&page).flat_map(|text| text.split("](").skip(1));
        for link in links.map(|rest| rest.split_once(')').unwrap().0) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_anchor =
                || anchors(&fs::read_to_string(&target).unwrap()).any(|name| name == anchor);
            let is_found = target.exists() && (anchor.is_empty() || has_anchor());
            if !is_found && !link.starts_with("https://") {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_lists_every_page() {
    let readme = fs::read_to_string(format!("{ROOT}/README.md")).unwrap();
    for (path, _) in pages().iter().filter(|(path, _)| path.parent().unwrap().ends_with("docs")) {
        let link = format!("(docs/{})", path.file_name().unwrap().display());
        assert!(readme.contains(&link), "the README lacks {link}");
    }
}

/// The guides show a file and then run the command on its copy in `examples`.
#[test]
fn the_guides_show_the_example_files_as_they_are() {
    let directories = ["levels", "cookbook", "graphs"]
        .map(|directory| fs::read_dir(format!("{ROOT}/examples/{directory}")).unwrap());
    let examples: Vec<_> = (directories.into_iter().flatten())
        .map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap())
        .collect();
    for guide in ["levels", "cookbook", "graphs", "tanks"] {
        let page = fs::read_to_string(format!("{ROOT}/docs/{guide}.md")).unwrap();
        let shown: Vec<_> =
            ["text", "toml", "csv"].into_iter().flat_map(|kind| blocks(&page, kind)).collect();
        assert!(!shown.is_empty(), "{guide}");
        for block in shown {
            assert!(examples.iter().any(|file| file.contains(block)), "{guide}:\n{block}");
        }
    }
}

#[test]
fn console_blocks_print_what_the_docs_report() {
    // No other test of this file depends on the working directory.
    std::env::set_current_dir(ROOT).unwrap();
    trycmd::TestCases::new()
        .register_bin("wayfront", Path::new(env!("CARGO_BIN_EXE_wayfront")))
        .case("*.md")
        .case("docs/*.md");
}

/// These write files, so each runs in its own directory, which is also its home.
#[cfg(unix)]
#[test]
fn commands_in_shell_blocks_do_their_job() {
    let pages: String = pages().into_iter().map(|(_, text)| text).collect();
    let commands: Vec<_> = (blocks(&pages, "sh").flat_map(str::lines))
        .filter_map(|line| {
            line.strip_prefix("wayfront ").or(line.strip_prefix("cargo run --release -- "))
        })
        .collect();
    assert!(commands.len() > 5, "{commands:?}");
    for arguments in commands {
        let home = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(format!("{ROOT}/examples"), home.path().join("examples"))
            .unwrap();
        // Every program that the docs check has a bug.
        let is_check = arguments.starts_with("check ");
        let mut shell = assert_cmd::Command::new("sh");
        shell.args(["-c", &format!("\"$0\" {arguments}"), env!("CARGO_BIN_EXE_wayfront")]);
        // Python may be found through the real home.
        shell.current_dir(&home).envs((!is_check).then_some(("HOME", home.path())));
        shell.assert().append_context("arguments", arguments.to_owned()).code(i32::from(is_check));
    }
}
