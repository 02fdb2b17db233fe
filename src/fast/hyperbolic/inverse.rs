//! What `asinh` and `acosh` share.

use crate::fast_kernels::logarithm::reduction::Reduced;
use crate::fast_kernels::support::*;

/// Below this, squares do not overflow. From here on, asinh x and acosh x are ln 2 + ln(1 + x).
pub const LARGE: f64 = pow2(60);

/// ln(1 + `excess`) below `LARGE`, and ln(2·`size`) from there on, infinity and NaN included.
#[inline(always)]
pub fn ln_or_large<L: Lanes>(excess: Vector<L>, size: Vector<L>) -> Vector<L> {
    let large = size.ge(LARGE);
    let ln = Reduced::of_one_plus(large.select(size, excess)).times_power(large.keep(1.0)).ln();
    size.lt(INFINITY).select(ln, size)
}
