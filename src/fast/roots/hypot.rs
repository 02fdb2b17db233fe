//! sqrt(x² + y²), scaled where a square would leave the range.

use crate::accurate;
use crate::fast_kernels::support::*;
use crate::rounded::roots::RootEstimate;

/// It is not fused, so that swapping the arguments gives the same bits.
#[inline(always)]
fn sum_of_squares<L: Lanes>(x: Vector<L>, y: Vector<L>) -> Vector<L> {
    x * x + y * y
}

/// The sum of squares on AVX-512. The first constant keeps a side from being subnormal, and the second
/// its square. Neither counts in a sum whose root is about [`least_root`] or more.
#[inline(always)]
fn floored_sum<L: Lanes>(x: Vector<L>, y: Vector<L>) -> Vector<L> {
    let (offset, floor) = (L::Float::MIN_NORMAL / L::Float::ROUNDOFF, L::Float::MIN_NORMAL);
    let (x, y) = (x + offset, y + offset);
    x.mul_add(x, floor) + y.mul_add(y, floor)
}

/// From half of this on, the residual of Newton's iteration does not underflow.
const fn least_root<L: Lanes>() -> f64 {
    by_width::<L>(pow2(-450), pow2(-39))
}

// Beside a zero, the one rounded square moves the root by at most 0.36 ulp. With the second item that
// is under half an ulp, so the result is exactly the other side.
const _: () = assert_ulps(&[
    1.0,  // the squares and their sum, of whose errors the root keeps half
    0.11, // what Newton's iteration leaves on AVX-512
    0.5,  // the last rounding
]);

#[inline(always)]
fn estimate<L: Lanes>(sum: Vector<L>) -> RootEstimate<L> {
    RootEstimate::new(sum, sum.rough_inverse_root())
}

pub struct Hypot<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L, 2> for Hypot<L::Float> {
    type Prepared = ();

    #[inline(always)]
    fn evaluate([x, y]: [Vector<L>; 2], (): &()) -> Attempt<L> {
        if const { is_avx512::<L>() } {
            let sum = floored_sum(x, y);
            let estimate = estimate(sum);
            // The estimate for an infinite sum is NaN.
            require!(estimate.root.ge(least_root::<L>()));
            return Attempt::finished(estimate.improved(sum));
        }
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
        let (root, shift) = if const { is_avx512::<L>() } {
            // Scaling could change the last bit of a result that the main path gives.
            let unscaled = floored_sum(x, y);
            let least = 0.5 * least_root::<L>() * least_root::<L>();
            let needs_none = unscaled.ge(least) & unscaled.lt(INFINITY);
            let sum = needs_none.select(unscaled, sum);
            (estimate(sum).improved(sum), (!needs_none).keep(shift))
        } else {
            (sum.sqrt(), shift)
        };
        // An exponent that overflows gives the bits of a NaN, which `min` replaces.
        let size = times_power(root, shift).min(INFINITY);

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
