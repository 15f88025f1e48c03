//! Telling the name of something that comes with the program from the name of a file.

use std::path::Path;

use crate::{Result, refuse};

/// Before a name, it asks for what comes with the program, whatever files there are.
pub const BUILT_IN: &str = "builtin:";

/// What follows [`BUILT_IN`], if `typed` begins with that.
pub fn after_built_in(typed: &str) -> Option<&str> {
    let (prefix, name) = typed.split_at_checked(BUILT_IN.len())?;
    prefix.eq_ignore_ascii_case(BUILT_IN).then_some(name)
}

/// Refuses the name of a built-in `what` if a file in the current folder has it too.
pub fn refuse_two_meanings(what: &str, name: &str) -> Result<()> {
    if Path::new(name).is_file() {
        refuse!(
            "`{name}` is both a built-in {what} and a file in this folder; write ./{name} for the file, or \
             {BUILT_IN}{name} for the built-in"
        );
    }
    Ok(())
}
