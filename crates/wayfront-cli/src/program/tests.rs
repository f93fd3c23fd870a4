//! The resource usage that a run reports.

use std::hint::black_box;

use wayfront::Handle;

use super::*;

const MEGABYTE: u64 = 1 << 20;

fn run_shell(script: &str) -> Run {
    let builder = Builder::new(&Flags::default(), 1 << 30, &Handle::new()).unwrap();
    let time = TimeLimit::Cpu(Duration::from_secs(60));
    let limits = ResourceLimits { time, memory: 1 << 30, output: 1 << 10 };
    builder.wrap_command(&["sh", "-c", script].map(Into::into)).run("", &limits, || false).unwrap()
}

#[test]
fn the_time_includes_a_childs_cpu_time() {
    let busy_child_script = "(ulimit -t 1; while :; do :; done); true";
    assert!(run_shell(busy_child_script).time > Duration::from_millis(900));
}

#[test]
fn the_peak_memory_excludes_the_parent_process() {
    let parent_allocation = black_box(vec![1u8; 100 * MEGABYTE as usize]);
    assert!(run_shell("true").peak_memory < 50 * MEGABYTE);
    let peak = run_shell("dd if=/dev/zero of=/dev/null bs=209715200 count=1").peak_memory;
    assert!((200..250).contains(&(peak / MEGABYTE)), "{peak}");
    drop(black_box(parent_allocation));
}
