//! `wayfront completions` and `wayfront man`.

use crate::common::assert_has;
use crate::test_directory::TestDirectory;

/// The commands that the main help lists.
fn commands(directory: &TestDirectory) -> Vec<String> {
    let help = directory.run("--help", 0).out;
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = lines.map_while(|line| line.split_whitespace().next());
    let names: Vec<_> = names.filter(|name| *name != "help").map(str::to_owned).collect();
    assert!(names.iter().any(|name| name == "graph"), "{help}");
    names
}

#[test]
fn every_command_has_its_help_recorded() {
    for name in commands(&TestDirectory::empty()) {
        assert_has(include_str!("help.trycmd"), &[&format!("$ wayfront {name} --help")]);
    }
}

#[test]
fn every_shell_gets_a_script() {
    let directory = TestDirectory::empty();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert_has(
            &directory.run(&format!("completions {shell}"), 0).out,
            &["audit", "max-states"],
        );
    }
    assert_has(&directory.run("completions cmd", 2).err, &["powershell"]);
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_commands_problems_options_and_values() {
    let directory = TestDirectory::empty();
    directory.write("script", &directory.run("completions bash", 0).out);
    let completion_script = r#"source ./script; COMP_WORDS=(wayfront "$@"); COMP_CWORD=$#
        _wayfront wayfront "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[*]}""#;
    for (input_words, completions) in [
        ("g", "generate graph\n"),
        ("solve ni", "night-walls\n"),
        ("route --tr", "--tradeoff\n"),
        ("audit --corners n", "never\n"),
    ] {
        let mut bash = assert_cmd::Command::new("bash");
        bash.current_dir(&directory.0)
            .args(["-c", completion_script, "bash"])
            .args(input_words.split(' '));
        bash.assert().success().stdout(completions);
    }
}

#[test]
fn there_is_a_manual_page_for_every_command() {
    let directory = TestDirectory::empty();
    let (main, commands) = (directory.run("man", 0).out, commands(&directory));
    assert_has(&main, &[".TH wayfront 1", ".nf\nExit codes:\n"]);
    let report = format!("wrote {} pages to man/man1\n", commands.len() + 1);
    assert_eq!(directory.run("man -o man/man1", 0).out, report);
    assert_eq!(directory.read("man/man1/wayfront.1"), main);
    for name in commands {
        assert_has(&main, &[&format!(r"wayfront\-{name}(1)")]);
        let page = directory.read(&format!("man/man1/wayfront-{name}.1"));
        assert_has(
            &page,
            &[&format!(".TH wayfront-{name} 1"), &format!(r"\fBwayfront {name}\fR ")],
        );
        assert!(!page.contains('\x1b'), "{name}");
    }
    assert_has(
        &directory.run("man -o man/man1/wayfront.1", 2).err,
        &["cannot create the directory"],
    );
}
