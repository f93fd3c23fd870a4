//! Assembles the replay page: one offline HTML file with the sources in `page/` and a replay.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, json};

use crate::ui_messages::export_templates;
use crate::{Language, localize};

macro_rules! concat_sources {
    ($($name:literal),+) => {
        concat!($(include_str!(concat!("../../page/", $name)), "\n"),+)
    };
}

macro_rules! include_modules {
    ($($name:literal),+ $(,)?) => {
        &[$((concat!("#page/", $name), include_str!(concat!("../../page/", $name)))),+]
    };
}

const BODY: &str = concat_sources!("header.html", "body.html");
const STYLE: &str = concat_sources!("theme.css", "layout.css", "panels.css");
/// The import specifier and the source of each ES module.
const MODULES: &[(&str, &str)] = include_modules!(
    "board.js",
    "colors.js",
    "contrast.js",
    "curve.js",
    "dom.js",
    "draw-heat-map.js",
    "draw-replay.js",
    "draw-routes.js",
    "events.js",
    "init.js",
    "keyboard.js",
    "language.js",
    "lattice.js",
    "legend.js",
    "main.js",
    "markers.js",
    "observable.js",
    "overview.js",
    "path-layout.js",
    "playback.js",
    "preferences.js",
    "run.js",
    "scene.js",
    "selection.js",
    "snapshot.js",
    "state.js",
    "status.js",
    "unpack.js",
    "viewport.js",
);

/// Forbids every network request. The page's empty icon prevents the request for `favicon.ico`.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'unsafe-inline' data:; \
    style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

/// Renders the page. `replay_json` is a `Replay` of `page/replay.d.ts`.
pub fn html(language_code: &str, replay_json: &str) -> String {
    let language_code = if language_code == "ko" { "ko" } else { "en" };
    let replay = escape_script_json(replay_json);
    let messages = escape_script_json(&export_templates(&["page-"]));
    let import_map = build_import_map();
    let noscript_text =
        Language::ALL.map(|language| localize!(language, "page-needs-javascript")).join(" ");
    format!(
        r##"<!doctype html>
<html lang="{language_code}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{CONTENT_SECURITY_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Wayfront</title>
<link rel="icon" href="data:,">
<style>
{STYLE}</style>
</head>
<body>
<noscript>{noscript_text}</noscript>
{BODY}<script type="application/json" id="replay">{replay}</script>
<script type="application/json" id="messages">{messages}</script>
<script type="importmap">{import_map}</script>
<script type="module">import "#page/main.js";</script>
</body>
</html>
"##
    )
}

/// Escapes `<`, which JSON has only inside strings, so that `json` cannot close its script element.
fn escape_script_json(json: &str) -> String {
    json.replace('<', "\\u003c")
}

/// Maps each specifier to a `data:` URL, so that the browser links the modules without a bundler.
fn build_import_map() -> String {
    let imports = Map::from_iter(MODULES.iter().map(|&(specifier, source)| {
        // Stack traces and debuggers show the `sourceURL` instead of the whole `data:` URL.
        let named_source = format!("{source}//# sourceURL={}", specifier.trim_start_matches('#'));
        let url = format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(named_source));
        (specifier.into(), url.into())
    }));
    json!({ "imports": imports }).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn embedded_replay_round_trips_and_cannot_close_its_element() {
        let replay = json!({"source": "</script><!--<script>{import_map}{STYLE}\\<"});
        let page = html("en", &replay.to_string());
        let (_, rest) = page.split_once(r#"id="replay">"#).unwrap();
        let (embedded, _) = rest.split_once('<').unwrap();
        assert_eq!(serde_json::from_str::<serde_json::Value>(embedded).unwrap(), replay);
    }

    #[test]
    fn page_without_its_replay_fits_the_margin_of_the_size_limit() {
        let byte_count = html("en", "").len();
        assert!(byte_count < 200_000, "{byte_count} bytes");
    }

    #[test]
    fn every_imported_module_is_in_the_import_map() {
        let specifiers = (MODULES.iter().flat_map(|(_, source)| source.lines()))
            .filter_map(|line| line.strip_suffix("\";")?.split_once("} from \""));
        for (_, specifier) in specifiers {
            assert!(MODULES.iter().any(|(name, _)| *name == specifier), "{specifier} is missing");
        }
    }
}
