//! cbrt(x) = ±2^q · cbrt(z), where |x| = 2^3q · z and z = 2^i · m, with i in {−1, 0, 1} and m in
//! [1, 2).
//!
//! A polynomial in m times one in i gives a guess y. With t = (z − y³)/z,
//! cbrt(z) = y·(1 − t)^(−1/3) = y + y·t·(1/3 + 2t/9 + 14t²/81 + …).

use crate::accurate;
use crate::numeric::*;
use crate::tables::roots::{CBRT_GUESS, CBRT_OF_POWER};

/// The guess is within 2^-19 of cbrt(z), relatively: the polynomial, and 16 roundings in f32.
const GUESS_ERROR: f64 = pow2(-19) * 1.25;
const _: () = assert!(CBRT_GUESS.error + 16.0 * pow2(-24) < GUESS_ERROR);

/// The error relative to the result. The correction to y is at most `GUESS_ERROR` of it, so |t| is
/// at most 3 times that.
const fn error<T: Format>() -> Budget {
    let t = 3.0 * GUESS_ERROR;
    // The first term left out: 35t⁴/243 in f64, 14t³/81 in f32.
    let truncation = if T::IS_DOUBLE { 0.145 * t * t * t * t } else { 0.173 * t * t * t };
    Budget::new(
        T::ROUNDOFF * GUESS_ERROR,
        &[
            (2.1, 2.2), // z − y³: two roundings, the first of a value up to u·z larger
            (1.0, 1.0), // the division
            (1.5, 1.5), // the series: the constant 1/3, and its last step
            (2.0, 2.0), // the products with y and with the series
            (1.0, 1.0), // the rounding test
        ],
    )
    .plus(truncation)
}

/// The cube root of a positive normal number.
#[inline(always)]
fn positive_root<L: Lanes>(x: Vector<L>) -> Attempt<L> {
    // `vgetexp` would pass on a NaN's payload, whose bits could make z subnormal.
    let exponent = x.exponent_field(0);
    let shifted_q = exponent.mul_add(1.0 / 3.0, L::Float::SHIFTER);
    let i = (shifted_q - L::Float::SHIFTER).mul_add(-3.0, exponent);
    let q_bits = shifted_q << L::Float::FRACTION_BITS;
    let z = x.int_sub(q_bits).int_sub(q_bits << 1);

    let m = x.significand() - 1.5;
    let y = CBRT_GUESS.at(m) * CBRT_OF_POWER.at(i);

    let square = Sum::product(y, y);
    let t = (-y).mul_add(square.lo, cancelling_mul_add(-y, square.hi, z)) / z;
    let series = if L::Float::IS_DOUBLE {
        t.mul_add(14.0 / 81.0, 2.0 / 9.0)
    } else {
        Vector::splat(2.0 / 9.0)
    };
    let correction = (y * t) * t.mul_add(series, 1.0 / 3.0);

    let root = Sum::new(y, correction).within(const { error::<L::Float>() }).round();
    Attempt::new(root.value().int_add(q_bits), root.done)
}

pub struct Cbrt<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L> for Cbrt<L::Float> {
    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        let size = x.abs();
        // For one lane, ±0, ±inf and NaN cost a single test of the bits.
        if L::LEN == 1
            && !size
                .int_sub(Vector::bits(1))
                .abs()
                .lt(Vector::bits(L::Float::EXPONENT_MASK - 1))
                .all()
        {
            return Attempt::finished(x + x);
        }
        positive_root(size).flip_sign(x.sign()).within(size.is_positive_normal())
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        // A subnormal is replaced by its bits read as an integer, which is 2^1074 or 2^149 times as
        // large. In `f32` that is doubled, so that the factor is a cube.
        let size = Normalized::of(x.abs());
        let third = (Normalized::<L>::SHIFT + 2) / 3;
        let cube = size.was_subnormal.keep(Vector::bits(
            ((3 * third - Normalized::<L>::SHIFT) as u64) << L::Float::FRACTION_BITS,
        ));
        let root = positive_root(size.value.int_add(cube));
        let back = size.was_subnormal.keep(Vector::bits((third as u64) << L::Float::FRACTION_BITS));
        Attempt::new(root.value().int_sub(back) | x.sign(), root.done)
            .or_else(x.abs().is_positive_finite(), x)
    }

    fn accurate_path([x]: [L::Float; 1]) -> [L::Float; 1] {
        [accurate::cbrt(x.to_f64())]
    }
}
