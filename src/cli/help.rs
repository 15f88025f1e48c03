//! The program's own help, with its commands under headings.

use clap::Command;

/// Each of the `purposes` heads so many of the program's commands, in their order.
pub fn grouped(program: Command, purposes: &[(&str, usize)]) -> Command {
    let width = program.get_subcommands().map(|command| command.get_name().len()).max().unwrap_or(0);
    let (header, literal) = (*program.get_styles().get_header(), *program.get_styles().get_literal());
    let mut groups = String::new();
    let mut commands = program.get_subcommands();
    for &(purpose, count) in purposes {
        groups += &format!("{header}{purpose}:{header:#}\n");
        for command in commands.by_ref().take(count) {
            let about = command.get_about().map(ToString::to_string).unwrap_or_default();
            groups += &format!("  {literal}{:width$}{literal:#}  {about}\n", command.get_name());
        }
        groups += "\n";
    }
    drop(commands);
    program.help_template(format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{groups}{header}Options:{header:#}\n{{options}}{{after-help}}"
    ))
}
