//! The special values of ln|B(x, y)|, which are SciPy's, and the order of its other arguments.

use super::reflection::is_pole;
use crate::numeric::*;

/// The least integer at which B is continued as a limit.
const LEAST_LIMIT: f64 = -2147483648.0;

#[derive(Clone, Copy)]
pub struct Arguments<L> {
    /// Arguments with the same result, where |a| ≤ |b| and neither they nor their sum is a pole. They
    /// are 2 in the special lanes.
    pub a: Vector<L>,
    pub b: Vector<L>,
    /// An infinity or a NaN in the special lanes, and 0 in the others.
    pub special: Vector<L>,
}

impl<L: Doubles> Arguments<L> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn of(x: Vector<L>, y: Vector<L>) -> Self {
        let (lower, upper) = (x.min(y), x.max(y));
        // For integers, the poles of Γ(lower) and Γ(lower + upper) may cancel.
        let is_limit = is_pole(lower) & lower.ge(LEAST_LIMIT) & is_pole(-upper) & upper.ge(1.0);
        let is_limit = is_limit & (lower + upper).le(0.0);
        let lower = is_limit.select((1.0 - lower) - upper, lower);

        let sum = Sum::of(lower, upper);
        let special = (is_pole(sum.hi) & sum.lo.eq(0.0)).keep(f64::NEG_INFINITY);
        let special = upper.eq(f64::INFINITY).select(upper ^ (-lower).sign(), special);
        let special = (x.is_nan() | y.is_nan() | lower.eq(f64::INFINITY)).select(f64::NAN, special);
        let special = ((is_pole(x) | is_pole(y)) & !is_limit).select(f64::INFINITY, special);

        // B(1, x) is 1/x. Making x positive takes −1 + ε to where the result's zero is expanded.
        let lower = upper.eq(1.0).select(lower.abs(), lower);
        let (ordinary, swapped) = (special.eq(0.0), lower.abs().gt(upper.abs()));
        Self {
            a: ordinary.select(swapped.select(upper, lower), 2.0),
            b: ordinary.select(swapped.select(lower, upper), 2.0),
            special,
        }
    }
}
