//! b^x for a fused f64 scalar, with r in one float: fewer steps than [`double`] takes, for a test
//! that leaves one argument in 200 to the edge path.

use super::double;
use crate::math::support::*;
use crate::tables::exponential::EXP_TAIL;

/// `step` is log_b 2/256. Its first part leaves an exact difference, as in [`double::Reduced`].
#[inline(always)]
pub fn exp<L: Doubles>(
    x: Vector<L>,
    shifted: &Vector<L>,
    (ln_base, step): ([f64; 2], [f64; 2]),
    budget: Budget,
) -> Attempt<L> {
    let (k, (power, tau)) = (*shifted - f64::SHIFTER, double::power(shifted));
    let low = if step[1] == 0.0 { tau } else { k.mul_add(-step[1] * ln_base[0], tau) };
    let r = k.mul_add(-step[0], x).mul_add(ln_base[0], low);
    let r2 = r * r;
    round_corrected(power, [r2, EXP_TAIL.in_pairs(r, r2), r], budget)
}

/// Of [`exp`], relative to T. The unit is one rounding of a number under 2^-9.
pub const fn error(ln_base: [f64; 2]) -> Budget {
    let items = [
        (1.0, 1.0), // r
        (2.0, 2.0), // the rounding test
        (0.1, 0.1), // the low part of r, the term in r², and its polynomial
    ];
    Budget::new(pow2(-63), &items).plus((ln_base[1] / ln_base[0]).abs() * 0.001354)
}
