//! Runs wasm-bindgen at the version in `Cargo.lock`, which must be the one that the module was built with.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else {
        return Err("give the module and the folder to write in".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("ludolab").web(true)?;
    Ok(bindgen.typescript(false).omit_default_module_path(true).remove_name_section(true).generate(folder)?)
}
