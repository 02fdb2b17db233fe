//! The long checks. A cheaper reference screens each input, and MPFR decides.

mod exhaustive;
mod random;
mod screen;
mod verdict;

use anyhow::{Result, ensure};
use clap::Parser;
use clap::builder::PossibleValuesParser;
use halfulp::Backend;
use halfulp_catalog::rounded;
use halfulp_digest::exhaustible;

/// Checks halfulp on very many inputs, fused and unfused.
#[derive(Parser)]
enum Command {
    /// Try all 2^32 inputs of f32 functions of one argument, and write data/digests.txt
    Exhaustive {
        /// [default: all]
        #[arg(value_parser = PossibleValuesParser::new(names(true)))]
        functions: Vec<String>,
    },
    /// Try random inputs of the other functions
    Random {
        /// [default: all]
        #[arg(value_parser = PossibleValuesParser::new(names(false)))]
        functions: Vec<String>,
        /// Inputs for each function
        #[arg(long, default_value_t = 100_000_000, value_parser = clap::value_parser!(u64).range(1..))]
        count: u64,
        #[arg(long, default_value_t = 1)]
        seed: u32,
    },
}

/// The functions that are checked exhaustively, or the others.
fn names(exhaustive: bool) -> Vec<&'static str> {
    let (mut names, few_inputs) = (rounded().names(), exhaustible(&rounded()));
    names.retain(|&name| few_inputs.iter().any(|function| function.name == name) == exhaustive);
    names
}

/// The best backend that this CPU has, and the best one without FMA if that is another.
fn arithmetics() -> Vec<Backend> {
    let available = Backend::available().iter().copied();
    let unfused = |backend: &Backend| matches!(backend, Backend::Portable | Backend::Sse2);
    let mut backends = Vec::from_iter(available.clone().next_back());
    backends.extend(available.rev().find(unfused));
    backends.dedup();
    backends
}

fn main() -> Result<()> {
    let command = Command::parse();
    let (Command::Exhaustive { functions } | Command::Random { functions, .. }) = &command;
    let mut names = names(matches!(command, Command::Exhaustive { .. }));
    names.retain(|name| functions.is_empty() || functions.iter().any(|wanted| wanted == name));

    let (tier, mut failed) = (rounded(), Vec::new());
    for name in names {
        let double = tier.doubles.iter().find(|function| function.name == name);
        let single = tier.singles.iter().find(|function| function.name == name);
        let passed = match (&command, double, single) {
            (Command::Exhaustive { .. }, _, Some(single)) => exhaustive::check(&tier, single)?,
            (&Command::Random { count, seed, .. }, Some(f), _) => random::check(f, count, seed),
            (&Command::Random { count, seed, .. }, _, Some(f)) => random::check(f, count, seed),
            _ => unreachable!("the names come from the tier"),
        };
        failed.extend((!passed).then_some(name));
    }
    ensure!(failed.is_empty(), "these have wrong results: {}", failed.join(", "));
    Ok(())
}
