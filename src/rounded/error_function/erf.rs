//! erf x, which is odd: piecewise polynomials, or in some styles of f32 one rational
//! function. Saturated arguments are clamped, so they stay on the main path.

use crate::accurate;
use crate::numeric::*;
use crate::tables::error_function::{ERF, ERF_SLOPE, ERF_WIDE};
use crate::tables::f32_avx512;

/// From 5.93 on the result rounds to 1.
const LIMIT: f64 = 5.9375;

pub struct Erf<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Erf<f64> {
    const INTERLEAVE: usize = 4;

    type Prepared = (Vector<L>, GridPoint<L>);

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let size = x.abs().max(tiny::<L>()).min(LIMIT);
        (size, ERF.grid.near(size))
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (size, point): &Self::Prepared) -> Attempt<L> {
        // Zeros, tiny numbers and NaN were replaced by `tiny`, so they are left undone.
        ERF.rounded_at(point, *size).flip_sign(x.sign()).within(size.gt(tiny::<L>()))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let size = ERF
            .precisely_at(x.abs().flush_tiny().min(LIMIT))
            .round()
            .linear_if_tiny(x.abs(), ERF_SLOPE);
        size.flip_sign(x.sign()).except(x.is_nan(), x)
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurate::erf(x)]
    }
}

/// From 3.92 on the result rounds to 1.
const SINGLE_LIMIT: f64 = 3.9375;

/// erf|x| from the f64 table, which leaves the slow accurate path far fewer lanes than the rational
/// function does. NaN stays NaN.
#[inline(always)]
fn by_table<L: Singles>(x: Vector<L>) -> WideEstimate<L> {
    WideEstimate::new(ERF.roughly_at(x.abs().at_most(SINGLE_LIMIT).widen()), ERF.rough_error)
}

impl<L: Singles> Kernel<L> for Erf<f32> {
    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        // Only a subnormal x has a subnormal result, so only those are left undone, and not zeros
        // or NaNs. Adding 2^31 − 1 to the bits of |x| makes subnormals the lowest of all `i32`.
        let order = x.abs().int_add(Vector::bits(i32::MAX as u64));
        let result = match L::STYLE {
            Style::FusedScalar(_) => by_table(x).round_normal().flip_sign(x.sign()),
            _ => {
                let bounded = x.at_most(SINGLE_LIMIT).at_least(-SINGLE_LIMIT);
                ERF_WIDE.odd_at(bounded.widen()).round_normal()
            }
        };
        result.within(Vector::bits((1 << 31) + f32::FRACTION_MASK).int_lt(order))
    }

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        // Subtracting 1 from the bits turns a zero into a NaN, so zeros are served and other tiny
        // numbers are not.
        let served = !x.abs().int_sub(Vector::bits(1)).lt(pow2(-70));
        let size = served.keep(x.abs().at_most(SINGLE_LIMIT));
        let result = f32_avx512::ERF.at(f32_avx512::ERF_INDEX, size, fma);
        result.round().flip_sign(x.sign()).within(served)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        by_table(x).round().flip_sign(x.sign())
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::erf(x.into())]
    }
}
