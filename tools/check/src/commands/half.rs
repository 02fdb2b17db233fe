//! Verifies the 16-bit results of every argument, or of every pair.

use super::Functions;
use anyhow::{Result, ensure};
use halfulp::Backend;
use halfulp_check::files;
use halfulp_check::half::sweep::{is_exhaustible, sweep};
use halfulp_check::half::{Half, rounded};
use std::time::Instant;

const DIGESTS: &str = "data/half-digests.txt";

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    functions: Functions,
}

impl Arguments {
    pub fn run(&self) -> Result<()> {
        let all = rounded::<half::f16>();
        for name in &self.functions.names {
            let named = all.iter().find(|function| function.double.name.eq_ignore_ascii_case(name));
            ensure!(
                named.is_some_and(is_exhaustible),
                "{name} is not the f64 name of a function of one or two floats"
            );
        }
        self.run_in::<half::f16>()?;
        self.run_in::<half::bf16>()
    }

    fn run_in<H: Half>(&self) -> Result<()> {
        for function in rounded::<H>() {
            let (name, start) = (function.double.name, Instant::now());
            if !self.functions.include(name) || !is_exhaustible(&function) {
                continue;
            }
            let verified = sweep(&function, 1)?;
            let (format, referred, time) = (H::NAME, verified.referred, start.elapsed());
            println!("{name} in {format}: all right, {referred} of them by MPFR ({time:.1?})");
            if function.double.arguments.len() == 2 {
                record(&format!("{name:9} {format:4}"), verified.digest)?;
            }
        }
        Ok(())
    }
}

/// Adds the line that starts with `key`, or fails if it is there with another digest.
fn record(key: &str, digest: u128) -> Result<()> {
    let (text, verified) = (files::read(DIGESTS)?, format!("{key} {digest:032x}"));
    let mut lines = Vec::from_iter(text.lines());
    if let Some(line) = lines.iter().find(|line| line.starts_with(key)) {
        ensure!(
            line.starts_with(&verified),
            "{DIGESTS} has `{line}`, but this run has `{verified}`"
        );
        return Ok(());
    }
    let (line, header) = (
        format!("{verified} {}", Backend::active()),
        lines.partition_point(|line| line.starts_with('#')),
    );
    lines.push(&line);
    lines[header..].sort_unstable();
    files::write(DIGESTS, &(lines.join("\n") + "\n"))
}
