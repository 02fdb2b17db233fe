//! What the tools know of a function. The entries themselves are in `entries.rs`.

use crate::{Distribution, ENTRIES, Form};
use halfulp::Backend;

/// The facts about both widths of one function.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// The name of the `f64` function.
    pub name: &'static str,
    pub family: Family,
    /// Where each argument lies in ordinary use.
    pub everyday: &'static [Distribution],
    /// Whether the result is constant for all arguments beyond a moderate size.
    pub saturates: bool,

    /// For a function that is odd or even in its first argument, the parity of each output.
    pub symmetry: &'static [Parity],
    /// Whether no result passes ±1, in the fast tier too.
    pub within_one: bool,
    /// Pairs of an argument and the result that the fast tier gives exactly.
    pub exact_at: &'static [(f64, f64)],
    /// Whether IEEE 754 has the operation. Then it has no rounding test, and both tiers share it.
    pub is_basic_operation: bool,
    /// Whether the `f32` edge path needs no rounding test, so that no lane gets past it.
    pub single_edge_is_exact: bool,
    /// Whether its second stage needs no error bound.
    pub second_stage_is_exact: bool,

    pub aim: Aim,
    /// The constant whose multiples the argument reduction takes away.
    pub period: f64,
    /// From the number that a kernel looks up in a table, back to the argument.
    pub argument_of: fn(f64) -> f64,
    /// The functions whose published hard cases serve for this one.
    pub hard_cases: &'static [&'static str],
    /// For a function of one argument, its hand-written kernels. Each needs a digest.
    pub assembly: &'static [Assembly],

    /// The function that other libraries' users call for this one. It names the entry whose
    /// [`Crate`](crate::Crate)s are timed, and the symbol in glibc, libmvec and SLEEF.
    pub peer: &'static str,
    pub svml: &'static str,
    /// Empty where MKL has no such function.
    pub mkl: &'static str,

    /// One formula for each output.
    #[cfg(feature = "mpfr")]
    pub formulas: &'static [Formula],
}

/// Replaces the first argument with the result, rounded at its precision. It is given the others.
#[cfg(feature = "mpfr")]
pub type Formula = fn(&mut rug::Float, &[rug::Float; 2], rug::float::Round) -> std::cmp::Ordering;

/// The family decides which further kinds of input a function is tried on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Root,
    MultiplyAdd,
    Exponential,
    Logarithm,
    Power,
    Radians,
    HalfTurns,
    InverseTrig,
    Hyperbolic,
    ErrorFunction,
    Degrees,
    Gamma,
    Bessel,
    ModifiedBessel,
    Normal,
    Logistic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parity {
    Odd,
    Even,
}

/// Which generator finds the inputs at which the function is most likely to go wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    OneArgument,
    Powers,
    /// x^(1/n)
    Roots,
    /// (1 + x)^n
    Growth,
    Hypotenuses,
    Quotients,
    LogSums,
    /// x·ln y and x·ln(1 + y)
    WeightedLogs,
    Betas,
    Products,
}

/// A hand-written kernel, and the calls that reach it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assembly {
    /// Its path in `asm/`.
    pub file: &'static str,
    pub backend: Backend,
    pub form: Form,
}

impl Entry {
    /// The facts that hold unless an entry says otherwise.
    pub(crate) const fn usual(name: &'static [&'static str; 1], family: Family) -> Self {
        Self {
            name: name[0],
            family,
            everyday: &[],
            saturates: false,
            symmetry: &[],
            within_one: false,
            exact_at: &[],
            is_basic_operation: false,
            single_edge_is_exact: false,
            second_stage_is_exact: false,
            aim: Aim::OneArgument,
            period: 1.0,
            argument_of: |t| t,
            hard_cases: name,
            assembly: &[],
            peer: name[0],
            svml: name[0],
            mkl: "",
            #[cfg(feature = "mpfr")]
            formulas: &[],
        }
    }
}

/// The entry of the function whose `f64` form is called `base`.
///
/// # Panics
/// If it has none.
pub fn entry(base: &str) -> &'static Entry {
    let found = ENTRIES.iter().find(|entry| entry.name == base);
    found.unwrap_or_else(|| panic!("{base} has no entry in tools/catalog/src/entries.rs"))
}

/// Where each argument of a function lies in ordinary use.
pub fn everyday(base: &str) -> &'static [Distribution] {
    entry(base).everyday
}
