//! The playground's message templates, which `browser/bundle.js` embeds in the page.

use wasm_bindgen::prelude::wasm_bindgen;
use wayfront_report::ui_messages::export_templates;

/// The templates of the playground, its lessons and its replay view, as JSON.
#[wasm_bindgen(js_name = exportUiMessages)]
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only JavaScript calls it"))]
pub fn export_ui_messages() -> String {
    export_templates(&["page-", "playground-", "lessons-"])
}
