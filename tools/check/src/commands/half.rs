//! Verifies the 16-bit results of every argument, or of every pair.

use super::Functions;
use anyhow::{Result, ensure};
use halfulp_check::half::stored::HalfDigests;
use halfulp_check::half::sweep::{is_exhaustible, sweep, takes_two_floats};
use halfulp_check::half::{Half, rounded};
use std::time::Instant;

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
            if takes_two_floats(&function) {
                HalfDigests::record(&function, verified.digest)?;
            }
        }
        Ok(())
    }
}
