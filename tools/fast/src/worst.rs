//! The largest error found so far, with FMA and without.

use crate::facts::WITHIN_ONE;
use halfulp::Backend;
use halfulp_catalog::{Case, Function, Real, Results};
use halfulp_reference::{Oracle, ulp_error};

/// The widest backend without FMA, and then the widest with it, if the CPU has one. A test checks
/// that the others give the same bits as one of these.
pub fn arithmetics() -> Vec<Backend> {
    let widest = |fused| Backend::available().iter().rfind(|&&backend| fuses(backend) == fused);
    [false, true].into_iter().filter_map(widest).copied().collect()
}

pub fn fuses(backend: Backend) -> bool {
    !matches!(backend, Backend::Portable | Backend::Sse2 | Backend::Simd128)
}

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
                || (WITHIN_ONE.contains(&function.base) && result.wide().abs() > 1.0);
            if wrong && !exact.is_nan() { f64::INFINITY } else { ulp_error(result, &exact) }
        };
        Self { ulps: (0..function.outputs).map(error).fold(0.0, f64::max), case }
    }
}
