//! sqrt(x² + y²), scaled where a square would leave the range.

use crate::accurate;
use crate::fast_kernels::support::*;

/// It is not fused, so that swapping the arguments gives the same bits.
#[inline(always)]
fn sum_of_squares<L: Lanes>(x: Vector<L>, y: Vector<L>) -> Vector<L> {
    x * x + y * y
}

pub struct Hypot<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L, 2> for Hypot<L::Float> {
    type Prepared = ();

    #[inline(always)]
    fn evaluate([x, y]: [Vector<L>; 2], (): &()) -> Attempt<L> {
        // Each side is raised until its square is normal. That cannot change a sum that passes the
        // test below.
        let least = pow2((1 - L::Float::BIAS) / 2);
        let sum = sum_of_squares(x.abs().at_least(least), y.abs().at_least(least));
        require!(sum.ge(by_width::<L>(pow2(-900), pow2(-100))) & sum.lt(INFINITY));
        Attempt::finished(sum.sqrt())
    }

    #[inline(always)]
    fn edge_path([x, y]: [Vector<L>; 2]) -> Attempt<L> {
        let (x, y) = (x.abs(), y.abs());
        // A NaN ends up in one of the two.
        let (short, long) = (y.min(x), x.max(y));
        let ScaledLegs { small, large, shift } = ScaledLegs::new(short, long);
        let sum = sum_of_squares(small, large);
        // An exponent that overflows gives the bits of a NaN, which `min` replaces.
        let size = times_power(sum.sqrt(), shift).min(INFINITY);

        // Only correct rounding can tell on which side of the overflow threshold a result lies,
        // unless the short side is too short to count.
        let counts = short.gt(pow2(L::Float::BIAS - L::Float::FRACTION_BITS as i32 / 2 - 2));

        let infinite = short.eq(INFINITY) | long.eq(INFINITY);
        // Two zeros and NaNs fail the comparison.
        let ordinary = long.gt(short.at_most(0.0)) & !infinite;
        Attempt::new(size, is_clear_of(counts.keep(sum), 4.0))
            .or_else(ordinary, infinite.select(INFINITY, short | long))
    }

    fn accurate_path([x, y]: [L::Float; 2]) -> [L::Float; 1] {
        [accurate::hypot(x.to_f64(), y.to_f64())]
    }
}
