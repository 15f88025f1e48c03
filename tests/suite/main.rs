//! Tests of the public library and the program, in one binary so that they link once.

mod allocation;
mod cli_input;
mod cli_run;
mod engines;
mod features;
mod files;
mod invariants;
mod reference;
mod replay;
mod rules_contact;
mod rules_moves;
mod rules_turns;
mod support;
