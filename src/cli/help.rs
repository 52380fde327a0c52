//! The first page of `--help`, which lists the commands by who is asking.

use std::fmt::Write;

use clap::Command;

const GROUPS: [(&str, &[&str]); 4] = [
    ("Deploying a model", &["run", "compare", "profile"]),
    ("Checking a compiler's output", &["validate", "inspect"]),
    (
        "Verifying a kernel or a design",
        &["check", "explain", "gen", "export", "harness", "test", "identify", "diff"],
    ),
    ("About qdmsim", &["list", "bench", "schema", "completions"]),
];

/// Replaces clap's one list of commands by the groups.
pub(super) fn grouped(command: Command) -> Command {
    let (header, literal) = (command.get_styles().get_header(), command.get_styles().get_literal());
    let mut template = String::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for (title, names) in GROUPS {
        let _ = writeln!(template, "\n{header}{title}:{header:#}");
        for member in names.iter().filter_map(|name| command.find_subcommand(name)) {
            let (name, about) = (member.get_name(), member.get_about().unwrap_or_default());
            let _ = writeln!(template, "  {literal}{name:<11}{literal:#}  {about}");
        }
    }
    let _ = write!(template, "\n{header}Common options:{header:#}\n{{options}}{{after-help}}");
    command.help_template(template)
}

#[test]
fn every_command_is_in_one_group() {
    let command = <super::Cli as clap::CommandFactory>::command();
    let mut commands: Vec<_> = command.get_subcommands().map(Command::get_name).collect();
    let mut grouped = GROUPS.map(|(_, names)| names).concat();
    commands.sort_unstable();
    grouped.sort_unstable();
    assert_eq!(commands, grouped);
}
