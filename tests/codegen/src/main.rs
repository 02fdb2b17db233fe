//! Checks the rules on generated code.
//!
//! It reads its own executable, or the build of `halfulp-execution` for another architecture that
//! `HALFULP_EXECUTABLE` names. The arguments are those of any test binary.

mod code;
mod constants;
mod decode;
mod fixtures;
mod rule;
mod rules;

use anyhow::{Context, Result, ensure};
use halfulp_execution::harness::{self, Check};
use std::env;

fn main() -> Result<()> {
    ensure!(!cfg!(debug_assertions), "the rules hold for optimized code; run this with --release");
    halfulp_execution::specimens::keep();

    let path =
        env::var_os("HALFULP_EXECUTABLE").map_or_else(env::current_exe, |path| Ok(path.into()))?;
    let mut program =
        decode::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    rules::restore_merged_names(&mut program);
    let program = &*Box::leak(Box::new(program));

    let mut checks: Vec<_> = (rules::all(program.architecture).into_iter())
        .map(|rule| Check::new(rule.name.clone(), rule.condition, move || rule.check(program)))
        .collect();
    checks.extend(fixtures::checks(program));
    harness::run(checks);
    Ok(())
}
