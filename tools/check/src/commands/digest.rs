//! Checks each style and assembly kernel against the digests of the verified results.

use super::Functions;
use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use halfulp_check::digest::stored::Digests;
use halfulp_check::digest::{Code, Inputs, digest, exhaustible};
use std::collections::BTreeSet;
use std::time::Instant;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    functions: Functions,
    /// The styles and assembly kernels to run [default: all that this CPU can]
    #[arg(long, value_delimiter = ',', ignore_case = true, value_parser = code_names())]
    code: Vec<String>,
    /// With `sample`, each code runs in every way that this CPU has, not only in the fastest
    #[arg(long, default_value = "all", ignore_case = true, value_parser = inputs())]
    inputs: Inputs,
    /// Record each run that matches in data/digests.txt
    #[arg(long)]
    write: bool,
    /// The emulator that this program runs in, for the record
    #[arg(long, requires = "write", value_parser = ["qemu", "bochs"], ignore_case = true)]
    emulator: Option<String>,
}

pub fn code_names() -> impl TypedValueParser<Value = String> {
    let names: BTreeSet<_> = exhaustible().iter().flat_map(Code::all).map(Code::name).collect();
    let names = names.into_iter().map(|name| &*name.leak());
    PossibleValuesParser::new(names).map(|name| name.to_lowercase())
}

pub fn inputs() -> impl TypedValueParser<Value = Inputs> {
    PossibleValuesParser::new(Inputs::ALL.map(Inputs::name)).map(|name| {
        let named = |inputs: &Inputs| inputs.name().eq_ignore_ascii_case(&name);
        Inputs::ALL.into_iter().find(named).expect("it is a possible value")
    })
}

impl Arguments {
    pub fn run(&self) -> Result<()> {
        let (digests, inputs) = (Digests::read()?, self.inputs);
        let mut runs = Vec::new();
        for function in self.functions.exhaustible()? {
            let expected = digests.reference(function.name, inputs)?;
            for code in Code::all(&function) {
                let (name, mut runners) = (code.name(), code.runners(&function));
                if !self.code.is_empty() && !self.code.contains(&name) {
                    continue;
                }
                if runners.is_empty() {
                    ensure!(self.code.is_empty(), "this CPU cannot run {name}");
                    println!("{} {name}: skipped, as this CPU cannot run it", function.name);
                }
                if inputs != Inputs::Sample {
                    runners.truncate(1);
                }
                runs.extend(runners.into_iter().map(|runner| (runner, expected)));
            }
        }
        ensure!(!runs.is_empty(), "none of these functions has that code");

        let mut failed = Vec::new();
        for (mut runner, expected) in runs {
            let (name, code, start) = (runner.function.name, runner.code.name(), Instant::now());
            let found = digest(&runner, inputs);
            let verdict = if found == expected { "matches" } else { "DIFFERS" };
            println!("{name} {code}, as {}: {verdict} ({:.1?})", runner.how, start.elapsed());
            if found != expected {
                failed.push(format!("halfulp-check exhaustive {name} --code {code}"));
            } else if self.write {
                let place = self.emulator.as_ref().map(|name| format!(", in {name}"));
                runner.how += &place.unwrap_or_default().to_lowercase();
                Digests::record(&runner, inputs, found)?;
            }
        }
        failed.dedup();
        ensure!(failed.is_empty(), "these commands show the inputs:\n{}", failed.join("\n"));
        Ok(())
    }
}
