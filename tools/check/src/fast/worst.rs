//! The largest error found so far.

use crate::{Oracle, ulp_error};
use halfulp_catalog::{Case, Function, Real, Results};

#[derive(Clone, Copy, Default)]
pub struct Worst<T> {
    pub ulps: f64,
    pub case: Case<T>,
}

impl<T: Real> Worst<T> {
    /// The error by MPFR. It is infinite for a wrong sign, a result out of range, or anything but
    /// zero where the exact result is zero.
    pub fn of(function: &Function<T>, case: Case<T>, results: Results<T>) -> Self {
        let error = |output: usize| {
            let (result, exact) = (results[output], Oracle::of(function).value(case, output, 80));
            let wrong = exact.is_sign_negative() != result.wide().is_sign_negative()
                || (exact.is_zero() && result.wide() != 0.0)
                || (function.entry().within_one && result.wide().abs() > 1.0);
            if wrong && !exact.is_nan() { f64::INFINITY } else { ulp_error(result, &exact) }
        };
        Self { ulps: (0..function.outputs).map(error).fold(0.0, f64::max), case }
    }
}
