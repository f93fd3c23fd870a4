//! The behavior of every command on a broken pipe, a limit or a signal.

use std::process::Command;

use crate::common::assert_has;
use crate::graphs::{self, TRIP};
use crate::test_directory::TestDirectory;

#[test]
fn a_broken_pipe_prints_no_error_and_keeps_the_exit_code() {
    let directory = TestDirectory::with_levels();
    directory.write("in", "1 3 1\n010\n");
    directory.write("g.csv", "from,to,price\ns,t,1\n");
    directory.write("q.csv", "from,to\nt,s\ns,t\n");
    for (arguments, code) in [
        ("solve walls in --path", 0),
        ("completions bash", 0),
        ("man", 0),
        ("route shut.txt --rules keys.toml", 1),
        ("audit stuck.txt --rules keys.toml", 1),
        ("audit stuck.txt ok.txt --rules keys.toml", 1),
        ("graph g.csv --from t --to s", 1),
        ("graph g.csv --queries q.csv --json", 1),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(env!("CARGO_BIN_EXE_wayfront"));
        command.current_dir(&directory.0).args(arguments.split(' ')).stdout(writer);
        let output = command.output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(code), vec![]), "{arguments}");
    }
}

#[test]
fn a_stop_reports_a_stale_output_file() {
    let directory = graphs::create_directory();
    directory.write("in", "3 3 1\n000\n110\n000\n");
    directory.write("map", "S#.#G\n.#.#.\n.....\n");
    for (arguments, name) in [
        (&*format!("{TRIP} --tradeoff time --picture"), "a.svg"),
        ("solve night-walls in --picture", "b.svg"),
        ("explain walls in -o", "c.html"),
        ("route map --breaks 1 --picture", "d.png"),
        ("route map --breaks 1 --distances", "e.csv"),
        ("route map --breaks 1 --explain", "f.html"),
        ("audit map --breaks 1 --picture", "g.svg"),
    ] {
        let stopped = format!("{arguments} {name} --max-states 0");
        assert!(!directory.run(&stopped, 3).err.contains("not written"), "{arguments}");
        directory.write(name, "old");
        assert_has(&directory.run(&stopped, 3).err, &[&format!("note: {name} was not written")]);
        assert_eq!(directory.read(name), "old");
    }
}

#[test]
fn a_stopped_tradeoff_gives_the_points_found_so_far() {
    let directory = TestDirectory::with_levels();
    let make_arguments =
        |states: u32| format!("route walls.txt --breaks 2 --tradeoff breaks --max-states {states}");
    let complete = directory.json(&make_arguments(1000), 0);
    let has_points =
        |states: &u32| directory.json(&make_arguments(*states), 3)["front"][0].is_object();
    let states = (0..1000).find(has_points).unwrap();
    assert_eq!(directory.json(&make_arguments(states), 3)["front"][0], complete["front"][0]);
    assert_eq!(
        directory.run(&make_arguments(states), 3).out,
        "breaks  cost  steps  saves\n     2     4      4      -\n"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_during_a_write_leaves_no_temporary_file() {
    use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

    let directory = TestDirectory::empty();
    let has_temporary_file = || {
        let mut files = std::fs::read_dir(&directory.0).unwrap();
        files.any(|file| file.unwrap().file_name().to_string_lossy().starts_with('.'))
    };
    // The tests themselves may have been started with signals ignored.
    let mut command = Command::new("env");
    command.args(["--default-signal", env!("CARGO_BIN_EXE_wayfront")]);
    command.current_dir(&directory.0).args("generate maze --count 20000 -o .".split(' '));
    let mut child = command.spawn().unwrap();
    let id = Pid::from_child(&child);
    // Stops and resumes the process until it is stopped during a write.
    loop {
        kill_process(id, Signal::STOP).unwrap();
        assert!(waitpid(Some(id), WaitOptions::UNTRACED).unwrap().unwrap().1.stopped());
        if has_temporary_file() {
            break;
        }
        kill_process(id, Signal::CONT).unwrap();
        std::thread::sleep(std::time::Duration::from_micros(200));
    }
    kill_process(id, Signal::INT).unwrap();
    kill_process(id, Signal::CONT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(!has_temporary_file());
}
