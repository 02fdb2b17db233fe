//! From |x|^y to x^y: signs, special values (C23 F.10.4.5) and the common exact ties.

use crate::numeric::*;

/// Whether an exponent is an integer, and whether it is odd.
#[derive(Clone, Copy)]
pub struct Parity<L: Lanes> {
    /// Infinities count as even integers.
    pub integer: Mask<L>,
    /// −0 for an odd integer, else +0.
    pub odd: Vector<L>,
}

#[inline(always)]
fn is_integer<L: Lanes>(size: Vector<L>) -> Mask<L> {
    let size = size.at_most(L::Float::INTEGRAL);
    ((size + L::Float::INTEGRAL) - L::Float::INTEGRAL).eq(size)
}

impl<L: Lanes> Parity<L> {
    #[inline(always)]
    pub fn of(y: Vector<L>) -> Self {
        // Halving a subnormal is slow, so the size is at least 1/4. That makes y = 0 no integer,
        // but its result is a special case of its own.
        let size = y.abs().at_least(0.25);
        let integer = is_integer(size);
        Self { integer, odd: (integer & !is_integer(size * 0.5)).keep(-0.0) }
    }
}

/// x^y, from a `power` that is |x|^y wherever |x| is positive and finite and y is not NaN.
#[inline(always)]
pub fn with_special_cases<L: Lanes>(
    x: Vector<L>,
    y: Vector<L>,
    parity: Parity<L>,
    power: Attempt<L>,
) -> Attempt<L> {
    let size = x.abs();

    // Squares and cubes of integers are often ties. A cube that is a tie has a base of under half
    // the precision, whose square is exact. So plain multiplication rounds either just once.
    let short = (size & Vector::bits(!0 << (L::Float::FRACTION_BITS / 2 + 1))).eq(size);
    let cube = y.eq(3.0) & short;
    // The products must not underflow.
    let least = cube.select(pow2((1 - L::Float::BIAS) / 3), pow2((1 - L::Float::BIAS) / 2));
    let plain = (y.eq(2.0) | cube) & size.ge(least);
    // A scalar branches around the products. Otherwise the compiler would also multiply whatever is
    // in the rest of its register, which may be subnormal.
    let power = if L::LEN > 1 || plain.any() {
        let base = plain.keep(size);
        power.except(plain, (base * base) * cube.select(base, 1.0))
    } else {
        power
    };

    // For 0 and infinity: the base itself if y > 0, and the other of the two if y < 0.
    let ordinary = size.is_positive_finite();
    let limit = size ^ y.lt(0.0).keep(f64::INFINITY);
    let invalid = (x.lt(0.0) & ordinary & !parity.integer) | x.is_nan() | y.is_nan();
    let power = power.or_else(ordinary, limit).flip_sign(x & parity.odd);
    power.except(invalid, f64::NAN).except(y.eq(0.0) | x.eq(1.0), 1.0)
}

/// x^y where x is zero, infinite or NaN, or y is infinite or NaN, in fewer steps.
#[inline(always)]
pub fn special_values<L: Lanes>(x: Vector<L>, y: Vector<L>, odd: Vector<L>) -> Attempt<L> {
    // The limit is infinite if y has the sign of |x| − 1.
    let limit =
        ((x.abs() - 1.0) ^ y).select_by_sign(Vector::splat(0.0), Vector::splat(f64::INFINITY));
    let limit = x.abs().eq(1.0).select(1.0, limit | (x & odd));
    let power = (x.is_nan() | y.is_nan()).select(f64::NAN, limit);
    let power = (y.eq(0.0) | x.eq(1.0)).select(1.0, power);
    Attempt::new(power, x.is_zero_or_not_finite() | y.is_not_finite())
}
