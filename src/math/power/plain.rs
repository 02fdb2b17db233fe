//! The powers that are one IEEE operation, for slices with a single exponent.

use crate::math::support::*;

single_operation! {
    /// x^2
    pub struct Square = |x| x * x;
    /// x^−1
    pub struct Reciprocal = |x| 1.0 / x;
    /// x^(1/2), which unlike the square root is +0 for −0 and +inf for −inf.
    pub struct HalfPower = |x| x.eq(f64::NEG_INFINITY).select(f64::INFINITY, (x + 0.0).sqrt());
}
