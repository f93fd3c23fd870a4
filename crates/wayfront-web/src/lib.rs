//! The searches and readers that the playground calls, as WebAssembly. Nothing here is public.
//!
//! Requests and replies are JSON, in the shapes of `playground/messages.d.ts`.

mod audit;
mod drawing;
mod explain;
mod files;
mod mechanics;
mod palette;
mod reply;
mod route_steps;
mod rules_file;
mod ui_messages;

use serde::Deserialize;
use serde_json::value::RawValue;
use wasm_bindgen::prelude::wasm_bindgen;
use wayfront::Limits;

use files::MEMORY_LIMIT;
use reply::{Result, to_json};

#[derive(Deserialize)]
#[serde(tag = "task", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Problems,
    Explain { problem: String, input: String, states: Option<u64> },
    Palette { rules: String },
    SetRule { rules: String, rule: String, on: bool },
    Open { source: files::Source },
    Guess { source: files::Source },
    Audit { source: files::Source, states: Option<u64>, skips_diagnosis: Option<bool> },
}

/// Answers a request. The reply to bad input has only an `error`.
#[wasm_bindgen]
pub fn answer(request: &str) -> String {
    handle_request(request).map_or_else(
        |error| serde_json::json!({ "error": error }).to_string(),
        |reply| reply.get().to_owned(),
    )
}

fn handle_request(request: &str) -> Result<Box<RawValue>> {
    match serde_json::from_str(request)? {
        Request::Problems => to_json(explain::list_problems()),
        Request::Explain { problem, input, states } => {
            to_json(explain::explain_input(&problem, input, &build_limits(states))?)
        }
        Request::Palette { rules } => to_json(palette::build_palette(&rules)?),
        Request::SetRule { rules, rule, on } => to_json(palette::set_rule(&rules, &rule, on)?),
        Request::Open { source } => to_json(source.open()?),
        Request::Guess { source } => to_json(source.infer_rules()?),
        Request::Audit { source, states, skips_diagnosis } => to_json(audit::audit_level(
            &source,
            &build_limits(states),
            skips_diagnosis == Some(true),
        )?),
    }
}

/// WebAssembly has no clock, so the page enforces the timeout by terminating the worker.
fn build_limits(states: Option<u64>) -> Limits {
    states.into_iter().fold(Limits::new().memory(MEMORY_LIMIT as usize), Limits::states)
}
