//! MPFR's last word on the inputs that a screen does not clear.

use crate::Oracle;
use halfulp::Backend;
use halfulp_catalog::{Case, Function, Real, Results, agree};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A broken kernel may be wrong on billions of inputs, so checking stops at this many.
const MOST_WRONG: u64 = 8;

pub struct Verdict<'a, T> {
    function: &'a Function<T>,
    oracle: Oracle,
    decided: AtomicU64,
    wrong: AtomicU64,
}

impl<'a, T: Real> Verdict<'a, T> {
    pub fn new(function: &'a Function<T>) -> Self {
        Self { function, oracle: Oracle::of(function), decided: 0.into(), wrong: 0.into() }
    }

    /// Compares the active backend's results with MPFR's, and prints them if they are wrong.
    pub fn decide(&self, case: Case<T>, results: Results<T>) {
        if self.wrong.load(Relaxed) >= MOST_WRONG {
            return;
        }
        self.decided.fetch_add(1, Relaxed);
        let expected = self.oracle.rounded(case);
        if !agree(results, expected) {
            self.wrong.fetch_add(1, Relaxed);
            println!(
                "{} on {}",
                self.function.mismatch(case, results, expected),
                Backend::active()
            );
        }
    }

    /// Prints a summary, and returns whether every result was right.
    pub fn conclude(&self, inputs: u64, how: &str) -> bool {
        let (name, wrong, decided) =
            (self.function.name, self.wrong.load(Relaxed), self.decided.load(Relaxed));
        match wrong {
            0 => {
                println!("{name}: right on {inputs} inputs, as {how}; MPFR decided {decided}")
            }
            _ => println!("{name}: at least {wrong} WRONG"),
        }
        wrong == 0
    }
}
