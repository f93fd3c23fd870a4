//! The options that limit a search, shared by all commands.

use std::time::Duration;

use wayfront::{Limits, message};
use wayfront_formats::internal::memory;

use crate::usage::ValueError;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitOptions {
    /// Stop the search after this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,
    /// Stop the search after this many states
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_states: Option<u64>,
    /// Stop before using more than this, such as 500M or 2G [default: half the machine's memory]
    #[arg(long, value_name = "SIZE", value_parser = parse_size, allow_hyphen_values = true)]
    max_memory: Option<u64>,
}

impl LimitOptions {
    /// The memory limit in bytes.
    pub fn memory(&self) -> u64 {
        self.max_memory.unwrap_or_else(memory::default_limit)
    }

    /// The limits for a search that may use `memory` bytes.
    pub fn with_memory(&self, memory: u64) -> Limits {
        let mut limits = Limits::new().memory(usize::try_from(memory).unwrap_or(usize::MAX));
        if let Some(time) = self.timeout {
            limits = limits.time(time);
        }
        if let Some(states) = self.max_states {
            limits = limits.states(states);
        }
        limits
    }
}

pub fn parse_seconds(text: &str) -> Result<Duration, ValueError> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err(ValueError(message!("usage-expected-seconds"))),
    }
}

pub fn parse_size(text: &str) -> Result<u64, ValueError> {
    memory::parse_size(text).ok_or(ValueError(message!("usage-expected-size")))
}
