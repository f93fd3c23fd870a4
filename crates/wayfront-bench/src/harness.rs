//! Runs ours and a peer in turn, compares their answers and reports medians and ratios.

use std::fmt::Debug;
use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

#[derive(clap::Args)]
pub struct Options {
    /// Fewer repeats, and only the peers that a target names
    #[arg(long)]
    pub quick: bool,
    /// Print the ratios as JSON
    #[arg(long)]
    json: bool,
    /// Run only the cases whose GROUP/CASE contains this
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Seed for the generated inputs
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

/// A peer's name, and the function that computes its answer.
pub type Peer<'a, T> = (&'a str, &'a mut dyn FnMut() -> T);

struct Row {
    group: String,
    case: String,
    peer: String,
    ratio: f64,
}

pub struct Bench {
    pub options: Options,
    rows: Vec<Row>,
}

impl Bench {
    pub fn new(options: Options) -> Self {
        Self { options, rows: Vec::new() }
    }

    /// Whether `--only` selects a case. Suites call it before they build an expensive input.
    pub fn is_selected(&self, group: &str, case: &str) -> bool {
        self.options.only.as_ref().is_none_or(|text| format!("{group}/{case}").contains(text))
    }

    /// Times `ours` against the fastest of `peers`.
    pub fn compare<T: PartialEq + Debug>(
        &mut self,
        group: &str,
        case: &str,
        ours: &mut dyn FnMut() -> T,
        peers: &mut [Peer<T>],
    ) -> Result<()> {
        if !self.is_selected(group, case) {
            return Ok(());
        }
        let (min_runs, max_runs, time_budget) = if self.options.quick {
            (1, 5, Duration::from_millis(300))
        } else {
            (3, 21, Duration::from_secs(1))
        };
        let mut our_times = Vec::new();
        let mut peer_times = vec![Vec::new(); peers.len()];
        let start_time = Instant::now();
        while our_times.len() < min_runs
            || our_times.len() < max_runs && start_time.elapsed() < time_budget
        {
            let answer = measure_time(ours, &mut our_times);
            for ((name, peer), times) in peers.iter_mut().zip(&mut peer_times) {
                let peer_result = measure_time(peer, times);
                ensure!(
                    answer == peer_result,
                    "{group}/{case}: we returned {answer:?}, and {name} returned {peer_result:?}"
                );
            }
        }
        let ours = find_median(&mut our_times);
        let medians =
            peers.iter().zip(&mut peer_times).map(|(peer, times)| (peer.0, find_median(times)));
        let Some((peer, peer_time)) = medians.min_by_key(|&(_, time)| time) else { return Ok(()) };
        let ratio = peer_time.as_secs_f64() / ours.as_secs_f64();
        let [ours, peer_time] = [ours, peer_time].map(|time| time.as_secs_f64() * 1e3);
        self.print_line(&format!(
            "{group:<10} {case:<22} {ours:>10.3} ms   {peer:<18} {peer_time:>10.3} ms {ratio:>9.2}x"
        ));
        self.rows.push(Row { group: group.into(), case: case.into(), peer: peer.into(), ratio });
        Ok(())
    }

    /// Prints a line of the report; to standard error if standard output is JSON.
    pub fn print_line(&self, line: &str) {
        if self.options.json { eprintln!("{line}") } else { println!("{line}") }
    }

    pub fn finish(self) -> Result<()> {
        ensure!(!self.rows.is_empty(), "no case was run");
        let mut groups: Vec<&str> = Vec::new();
        for row in &self.rows {
            if !groups.contains(&row.group.as_str()) {
                groups.push(&row.group);
            }
        }
        self.print_line("");
        for group in groups {
            let rows = self.rows.iter().filter(|row| row.group == group);
            let ratios: Vec<f64> = rows.map(|row| row.ratio).collect();
            let mean =
                (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
            let min_ratio = ratios.iter().copied().fold(f64::INFINITY, f64::min);
            self.print_line(&format!(
                "{group:<10} geometric mean {mean:.2}x, minimum {min_ratio:.2}x"
            ));
        }
        if self.options.json {
            let rows = self.rows.iter().map(|Row { group, case, peer, ratio }| {
                serde_json::json!({ "group": group, "case": case, "peer": peer, "ratio": ratio })
            });
            println!("{}", rows.collect::<serde_json::Value>());
        }
        Ok(())
    }
}

fn measure_time<T>(run: &mut dyn FnMut() -> T, times: &mut Vec<Duration>) -> T {
    let start_time = Instant::now();
    let answer = black_box(run());
    times.push(start_time.elapsed());
    answer
}

fn find_median(times: &mut [Duration]) -> Duration {
    times.sort();
    times[times.len() / 2]
}
