//! Generates the JavaScript bindings of a WebAssembly module, as `wasm-bindgen --target web` does.
//!
//! `wasm-bindgen-cli` also contains a test runner, and installing it compiles a TLS library.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args_os().skip(1));
    let [wasm_path, output_directory] = &arguments[..] else {
        return Err("usage: wayfront-bindgen WASM_PATH OUTPUT_DIRECTORY".into());
    };
    Bindgen::new()
        .input_path(wasm_path)
        .web(true)?
        .typescript(false)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(output_directory)?;
    Ok(())
}
