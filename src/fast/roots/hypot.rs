//! sqrt(x² + y²), scaled where a square would leave the range.

use crate::accurate;
use crate::fast_kernels::support::*;

/// Not fused, so that the arguments can be swapped.
#[inline(always)]
fn sum_of_squares<L: Lanes>(x: Vector<L>, y: Vector<L>) -> Vector<L> {
    x * x + y * y
}

/// Adding these bits to a number multiplies it by `power`.
#[inline(always)]
fn exponent_bits<L: Lanes>(power: f64) -> Vector<L> {
    Vector::splat(power).int_sub(1.0)
}

pub struct Hypot<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L, 2> for Hypot<L::Float> {
    const INTERLEAVE: usize = 2;

    type Lead = ();

    #[inline(always)]
    fn lead(_: [Vector<L>; 2]) {}

    #[inline(always)]
    fn follow([x, y]: [Vector<L>; 2], (): &()) -> Attempt<L> {
        let sum = sum_of_squares(x, y);
        // From the lower end on, a square that underflows does not count.
        require!(sum.ge(by_width::<L>(pow2(-900), pow2(-100))) & sum.lt(INFINITY));
        Attempt::finished(sum.sqrt())
    }

    #[inline(always)]
    fn edge_path([x, y]: [Vector<L>; 2]) -> Attempt<L> {
        let (x, y) = (x.abs(), y.abs());
        // A NaN ends up in one of the two.
        let (long, short) = (x.max(y), y.min(x));
        let large = long.gt(by_width::<L>(pow2(420), pow2(60)));
        let subnormal = (x | y).lt(L::Float::MIN_NORMAL);
        let small = long.lt(by_width::<L>(pow2(-400), pow2(-40))) & !subnormal;
        let (up, down) = (by_width::<L>(pow2(600), pow2(100)), pow2(-L::Float::BIAS / 2 - 2));
        let shift = small.keep(exponent_bits(up)) | large.keep(exponent_bits(down));
        let scale = shift.int_add(1.0);

        // Subnormal sides are read as integers. A side too short to count is lengthened, so
        // that its square does not underflow.
        let integral = subnormal.keep(L::Float::INTEGRAL);
        let least = long.int_add(exponent_bits(by_width::<L>(pow2(-30), pow2(-13))));
        let (long, short) =
            ((long | integral) - integral, (least.max(short) | integral) - integral);
        let sum = sum_of_squares(long * scale, short * scale);

        // The root of integers counts last places. Below 2^52 or 2^23, adding that much rounds
        // it into the low bits; from there on, only its exponent is off.
        let rounder = sum.lt(L::Float::INTEGRAL * L::Float::INTEGRAL).keep(integral);
        let excess = rounder.max(subnormal.keep(0.5 * L::Float::INTEGRAL));
        let size = sum.sqrt().mul_add(Vector::splat(1.0).int_sub(shift), rounder).int_sub(excess);

        // Only correct rounding can tell on which side of the overflow threshold a result lies.
        // No sum but that of large sides comes near this one.
        let done = is_clear_of(sum, pow2(L::Float::BIAS - 1));
        Attempt::new((x.eq(INFINITY) | y.eq(INFINITY)).select(INFINITY, size), done)
    }

    fn accurate_path([x, y]: [L::Float; 2]) -> [L::Float; 1] {
        [accurate::hypot(x.to_f64(), y.to_f64())]
    }
}
