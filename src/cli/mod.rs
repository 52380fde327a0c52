//! The command line: arguments, rendering and exit codes.

mod arguments;
mod bench;
mod check;
mod diff;
mod explain;
mod export;
mod generate;
mod help;
mod identify;
mod list;
mod model;
mod output;
mod signals;
mod test;

use std::ffi::OsString;
use std::num::NonZeroUsize;

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};

use crate::error::bail;
use crate::simd::Level;
use crate::vectors::schema::schema;
use crate::{Error, ErrorKind, Isa, Render, Result, Verdict};

const MAX_THREADS: usize = 1024;

/// A bit-exact simulator of the BM1880-family TPU, and of the host kernels beside it.
#[derive(Parser)]
#[command(name = "qdmsim", version, max_term_width = 100)]
#[command(after_help = "Exit status: 0 if everything agreed, 1 on a difference or finding, 2 if \
                        the job could not be done.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    shared: Shared,
}

#[derive(Subcommand)]
enum Command {
    /// Check vector files against the references and every SIMD level
    Check(check::Check),
    /// Show one value's way through each rounding step
    Explain(explain::Explain),
    /// Show the ops, their semantics and this CPU's SIMD levels
    List(list::List),
    /// Time the references and kernels on one thread
    Bench(bench::Bench),
    /// Generate vectors that catch a wrong rounding
    Gen(generate::Gen),
    /// Write vectors as npz, $readmemh files, one stream or a C header
    Export(export::Export),
    /// Compare two semantics over every input
    Diff(diff::Diff),
    /// Find the semantics or mistake that gives each case's expected values
    Identify(identify::Identify),
    /// Write the C main that makes a program for `test` out of a kernel
    Harness(test::Harness),
    /// Test a program against a semantics, and find out why it fails
    Test(test::Test),
    #[command(flatten)]
    Model(Box<model::Command>),
    /// Print the JSON Schema of vector files
    Schema,
    /// Print a shell's completion script
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

/// The options of every command.
#[derive(Args)]
#[command(next_help_heading = "Common options")]
struct Shared {
    /// The form of standard output
    #[arg(long, global = true, value_enum, ignore_case = true, default_value_t = Format::Text)]
    format: Format,
    /// Use only these instruction sets: sse2, avx2, avxvnni, avx512, neon, neondot, or scalar for none
    #[arg(long, global = true, value_name = "NAME", value_delimiter = ',')]
    isa: Vec<String>,
    /// How many threads to use [default: one per core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// When to colour text
    #[arg(long, global = true, value_enum, value_name = "WHEN", default_value_t = clap::ColorChoice::Auto)]
    color: clap::ColorChoice,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
    /// JUnit XML, from check and validate
    Junit,
}

fn is_scalar(isa: &str) -> bool {
    isa.eq_ignore_ascii_case("scalar")
}

impl Shared {
    /// The levels that `--isa` names, slowest first, or all of this CPU's. `--isa scalar` gives none.
    fn levels(&self) -> Result<Vec<Level>> {
        if self.isa.is_empty() {
            return Ok(Level::all().collect());
        }
        let simd = self.isa.iter().filter(|name| !is_scalar(name));
        let isas =
            simd.map(|name| name.parse::<Isa>()).collect::<Result<std::collections::BTreeSet<_>>>();
        isas.and_then(|isas| isas.into_iter().map(Isa::level).collect())
            .map_err(|error| error.about("--isa"))
    }

    /// Prints a report in the chosen form, with its warnings and errors, and gives its verdict.
    fn show(&self, report: &impl Render, verbose: bool) -> Result<Verdict> {
        report.warnings().iter().for_each(output::warning);
        self.show_with_own_warnings(report, verbose)
    }

    /// For a report that has its warnings in each of its forms.
    fn show_with_own_warnings(&self, report: &impl Render, verbose: bool) -> Result<Verdict> {
        output::text(&match self.format {
            Format::Text => report.styled(verbose),
            Format::Json => output::json_text(&report.json())?,
            Format::Junit => report.junit().unwrap_or_default(),
        })?;
        report.errors().iter().for_each(output::error);
        Ok(report.verdict())
    }
}

/// Runs the `qdmsim` command, whose name is the first of `arguments`, and gives its exit status. It
/// takes over the process, and is public only for the binary and the Python package.
#[doc(hidden)]
pub fn cli_main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let matches = help::grouped(Cli::command()).get_matches_from(arguments);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let Cli { command, shared } = cli;
    let outcome =
        signals::install().and_then(|()| run(command, &shared, matches.subcommand_name()));
    signals::obey();
    let verdict = outcome
        .or_else(|error| shared.show(&error, false).inspect_err(|_| output::error(&error)))
        .unwrap_or(Verdict::Incomplete);
    verdict as u8
}

fn run(command: Command, shared: &Shared, name: Option<&str>) -> Result<Verdict> {
    match shared.color {
        clap::ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        clap::ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
        clap::ColorChoice::Auto => {}
    }
    if shared.format == Format::Junit && !matches!(name, Some("check" | "validate")) {
        bail!("only check and validate write JUnit; use --format text or json");
    }
    shared.levels()?;
    if let Some(threads) = shared.threads {
        if threads.get() > MAX_THREADS {
            bail!("--threads is past the limit of {MAX_THREADS}");
        }
        rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build_global().map_err(
            |cause| {
                let cause = format!("{threads} threads could not start ({cause}); lower --threads");
                Error::new(cause).of_kind(ErrorKind::Io)
            },
        )?;
    }
    match command {
        Command::Check(command) => command.run(shared),
        Command::Explain(command) => command.run(shared),
        Command::List(command) => command.run(shared),
        Command::Bench(command) => command.run(shared),
        Command::Gen(command) => command.run(shared),
        Command::Export(command) => command.run(shared),
        Command::Diff(command) => command.run(shared),
        Command::Identify(command) => command.run(shared),
        Command::Harness(command) => command.run(shared),
        Command::Test(command) => command.run(shared),
        Command::Model(command) => command.run(shared),
        Command::Schema => output::json(&schema()).map(|()| Verdict::Agreed),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "qdmsim", &mut script);
            output::text(&String::from_utf8_lossy(&script)).map(|()| Verdict::Agreed)
        }
    }
}
