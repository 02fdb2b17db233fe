//! Where the exact value lies, when even its `f64` is a midpoint of two 16-bit floats.

#![allow(dead_code, reason = "some rules are for functions that a feature adds")]

use crate::accurate::power_comparison;
use crate::format::Format;
use core::array::from_fn;

/// The 16-bit floats that are converted, and tested for midpoints, at a time.
pub const GROUP: usize = 32;

type Group = [f64; GROUP];

#[derive(Clone, Copy)]
pub enum TieRule<const IN: usize> {
    /// The `f64` lands on a midpoint only when that is the exact value. `halfulp-check half` tries
    /// every argument, or pair of them.
    Exact,
    /// `±a·b ± c`, with whether the product and the addend are negated.
    MultiplyAdd([bool; 2]),
    /// One of this module's functions, which does the work of [`Self::excess`].
    By(fn([&Group; IN], &Group) -> Group),
}

impl<const IN: usize> TieRule<IN> {
    /// Given the arguments and the `f64` results, returns numbers with the sign of the exact value
    /// less the result. A result that is in no doubt is given as NaN, and its number means nothing.
    #[inline(always)]
    pub fn excess(self, args: [&Group; IN], results: &Group) -> Group {
        match (self, &args[..]) {
            (Self::By(rule), _) => rule(args, results),
            (Self::MultiplyAdd(negations), &[a, b, c]) => sum_error([a, b, c], results, negations),
            _ => [0.0; GROUP],
        }
    }
}

/// A product of 16-bit floats is exact in `f64`, so the error of the sum is that of a two-sum.
fn sum_error([a, b, c]: [&Group; 3], sums: &Group, negations: [bool; 2]) -> Group {
    let [product_sign, addend_sign] = negations.map(|negate| if negate { -1.0 } else { 1.0 });
    from_fn(|lane| {
        let (product, addend) = (product_sign * a[lane] * b[lane], addend_sign * c[lane]);
        let added = sums[lane] - product;
        (product - (sums[lane] - added)) + (addend - added)
    })
}

/// For a series whose first term can be a subnormal midpoint, and whose second has the other sign:
/// `y/x` of `atan2`, `x/2` of `j1` and `i1e`, and the like of `jn`.
pub fn nearer_zero<const IN: usize>(_: [&Group; IN], results: &Group) -> Group {
    results.map(|result| -result)
}

/// For `x/2 + c·x²` with a positive c, as `gelu` and `silu` start.
pub fn above_half(_: [&Group; 1], _: &Group) -> Group {
    [1.0; GROUP]
}

/// The first term is `x·y`, and the second `−x·y²/2`.
pub fn xlog1py([x, _]: [&Group; 2], _: &Group) -> Group {
    x.map(|x| -x)
}

/// Far to the left the result is `−x²/2`, and all that follows is negative too.
pub fn log_ndtr(_: [&Group; 1], results: &Group) -> Group {
    *results
}

/// Whether the `f64` of `base^n` is exact. It holds for every power that has few enough bits to be
/// a midpoint.
fn is_short_power(base: f64, n: f64) -> bool {
    let bits = 53 - (base.to_bits() | 1 << 52).trailing_zeros();
    bits == 1 || n > 0.0 && f64::from(bits) * n <= 53.0
}

/// `growth` is given `x`, `n` and the result. It has the sign of the exact magnitude less the
/// result's.
#[inline(always)]
fn by_magnitude(
    [x, n]: [&Group; 2],
    results: &Group,
    growth: impl Fn(f64, f64, f64) -> f64,
) -> Group {
    from_fn(|lane| match results[lane] {
        result if result.is_nan() => 0.0,
        result => growth(x[lane], n[lane], result) * 1.0.with_sign_of(result),
    })
}

pub fn powi(args: [&Group; 2], results: &Group) -> Group {
    by_magnitude(args, results, |x, n, result| {
        if is_short_power(x, n) { 0.0 } else { power_comparison::power(x, n, result) }
    })
}

pub fn compoundn(args: [&Group; 2], results: &Group) -> Group {
    by_magnitude(args, results, |x, n, result| {
        let base = 1.0 + x;
        let is_exact = base - 1.0 == x && base - x == 1.0 && is_short_power(base, n);
        if is_exact { 0.0 } else { power_comparison::compound(x, n, result) }
    })
}

/// No power of a midpoint is a 16-bit float, so no root is a tie. The root's power rises with the
/// root if `n` is positive.
pub fn rootn(args: [&Group; 2], results: &Group) -> Group {
    by_magnitude(args, results, |x, n, result| -n * power_comparison::power(result, n, x))
}
