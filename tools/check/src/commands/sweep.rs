//! The commands that verify very many results.

use super::Functions;
use super::digest::{code_names, inputs};
use anyhow::{Context, Result, ensure};
use halfulp_catalog::rounded;
use halfulp_check::digest::stored::Digests;
use halfulp_check::digest::{Code, Inputs, exhaustible};
use halfulp_check::sweep::{exhaustive, random};

#[derive(clap::Args)]
pub struct Exhaustive {
    #[command(flatten)]
    functions: Functions,
    /// The style or assembly kernel whose results are verified
    #[arg(long, default_value = "fused-vector", ignore_case = true, value_parser = code_names())]
    code: String,
    /// Verify only this set of inputs [default: each]
    #[arg(long, ignore_case = true, value_parser = inputs())]
    inputs: Option<Inputs>,
}

impl Exhaustive {
    pub fn run(&self) -> Result<()> {
        let (code, mut runners) = (&self.code, Vec::new());
        for function in self.functions.exhaustible()? {
            let found = Code::all(&function).into_iter().find(|found| found.name() == *code);
            let found = found.with_context(|| format!("{} has no {code}", function.name))?;
            let runner = found.runners(&function).into_iter().next();
            runners.push(runner.with_context(|| format!("this CPU cannot run {code}"))?);
        }

        let (sets, mut failed) =
            (self.inputs.map_or(Inputs::ALL.into(), |one| vec![one]), Vec::new());
        for runner in runners {
            let name = runner.function.name;
            for &inputs in &sets {
                let Some(digest) = exhaustive::check(&runner, inputs) else {
                    failed.push(name);
                    break;
                };
                Digests::record_reference(name, inputs, digest)?;
                if inputs == Inputs::All {
                    Digests::record(&runner, inputs, digest)?;
                }
            }
        }
        ensure!(failed.is_empty(), "these failed: {}", failed.join(", "));
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct Random {
    #[command(flatten)]
    functions: Functions,
    /// Inputs for each function; a hundredth of this where only MPFR can check them
    #[arg(long, default_value_t = 100_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

impl Random {
    pub fn run(&self) -> Result<()> {
        let (Self { functions, count, seed }, swept) = (self, exhaustible());
        let skipped = |name| functions.names.is_empty() && swept.iter().any(|f| f.name == name);
        functions.check(
            &rounded(),
            |double| Ok(random::check(double, *count, *seed)),
            |single| Ok(skipped(single.name) || random::check(single, *count, *seed)),
        )
    }
}
