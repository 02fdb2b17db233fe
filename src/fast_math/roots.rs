//! Roots.
//!
//! A float's bits are nearly its logarithm, so dividing them by n gives an n-th root y to within
//! 4%. The residual t then says exactly what is missing: the root is y·(1 − t)^(−1/n).

use super::support::*;
use crate::accurate;
use crate::tables::fast_roots::{CBRT, RSQRT};

/// `|x|`, and where the mask is set, times 2^1074 or 2^150. Both powers are squares and cubes.
#[inline(always)]
fn scaled_if_subnormal<L: Lanes>(x: Vector<L>) -> (Vector<L>, Mask<L>) {
    let Normalized { value, was_subnormal } = Normalized::of(x.abs());
    (if L::Float::IS_DOUBLE { value } else { value + was_subnormal.keep(value) }, was_subnormal)
}

/// The cube root of a positive normal number, from t = 1 − y³/x.
#[inline(always)]
fn positive_cbrt<L: Lanes>(x: Vector<L>) -> Vector<L> {
    // The guess keeps half the precision, so that its square is exact.
    let dropped = L::Float::FRACTION_BITS / 2 + 1;
    let binade = pow2((L::Float::FRACTION_BITS - dropped) as i32);
    // The 0.0337 makes the guess as often too large as too small.
    let offset =
        (L::Float::INTEGRAL + L::Float::BIAS as f64 * binade) * (2.0 / 3.0) - 0.0337 * binade;
    let y = ((x >> dropped) | L::Float::INTEGRAL).mul_add(1.0 / 3.0, offset) << dropped;
    let t = (-(y * y)).mul_add(y / x, 1.0);
    (y * t).mul_add(CBRT.at(t), y)
}

fast_kernel! {
    pub mod cbrt, interleave 4;

    main_path(x) {
        require!(is_ordinary(x.abs()));
        positive_cbrt(x.abs()) | x.sign()
    }

    edge_path(x) {
        let (cube, scaled) = scaled_if_subnormal(x);
        let back = scaled.select(by_width::<L>(pow2(-358), pow2(-50)), 1.0);
        x.abs().is_positive_finite().select((positive_cbrt(cube) * back) | x.sign(), x)
    }
}

/// The inverse square root of a positive normal number, from t = 1 − x·y². That takes half the
/// time of a square root and a division.
#[inline(always)]
fn positive_rsqrt<L: Lanes>(x: Vector<L>) -> Vector<L> {
    // The 1.4324 makes the guess as often too large as too small.
    let y = Vector::splat(1.4324 * pow2((L::Float::BIAS - 1) / 2)).int_sub(x >> 1);
    let t = (-(x * y)).mul_add(y, 1.0);
    (y * t).mul_add(RSQRT.at(t), y)
}

fast_kernel! {
    pub mod rsqrt, interleave 4;

    main_path(x) {
        require!(is_ordinary(x));
        positive_rsqrt(x)
    }

    edge_path(x) {
        let (square, scaled) = scaled_if_subnormal(x);
        let back = scaled.select(by_width::<L>(pow2(537), pow2(75)), 1.0);
        // The bits of ±inf and ±0 differ by those of inf.
        let special = x.ge(0.0).select(x ^ INFINITY, f64::NAN);
        x.is_positive_finite().select(positive_rsqrt(square) * back, special)
    }
}

pub mod hypot {
    use super::*;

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

    kernel! {
        pub struct Double<L: Lanes>, interleave 2;

        main_path(x, y) {
            let sum = sum_of_squares(x, y);
            // From the lower end on, a square that underflows does not count.
            require!(sum.ge(by_width::<L>(pow2(-900), pow2(-100))) & sum.lt(INFINITY));
            Attempt::finished(sum.sqrt())
        }

        edge_path(x, y) {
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
            let (long, short) = ((long | integral) - integral, (least.max(short) | integral) - integral);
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

        accurate_path(x, y) {
            accurate::hypot(x, y)
        }
    }

    pub use Double as Single;
}
