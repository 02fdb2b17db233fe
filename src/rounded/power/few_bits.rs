//! The second stage of `pow` and `powi`: bases beside a power of two, and exact ties.

use super::special::Parity;
use crate::numeric::*;

/// The lanes that hold an integer, for numbers under 2^22 in size.
#[inline(always)]
fn is_small_integer<L: Lanes>(x: Vector<L>) -> Mask<L> {
    ((x + L::Float::SHIFTER) - L::Float::SHIFTER).eq(x)
}

/// `power·2^exponent`, done only where the exponent is an integer and the result is surely normal.
/// The power is from 1/2 up to 2^`binades`.
#[inline(always)]
pub fn scaled<L: Lanes>(power: Attempt<L>, binades: Vector<L>, exponent: Vector<L>) -> Attempt<L> {
    let bias = L::Float::BIAS as f64;
    let in_range = exponent.ge(2.0 - bias) & (exponent + binades).le(bias);
    let bits = (exponent + L::Float::SHIFTER) << L::Float::FRACTION_BITS;
    Attempt::new(power.value().int_add(bits), power.done & in_range & is_small_integer(exponent))
}

/// A positive normal number as 2^e·(1 + t), for the nearest power of two: 2^e, e and t. The power
/// is infinite if it overflows.
#[inline(always)]
pub fn from_power_of_two<L: Lanes>(x: Vector<L>) -> [Vector<L>; 3] {
    let power = x.int_add(Vector::bits(1 << (L::Float::FRACTION_BITS - 1)))
        & Vector::bits(L::Float::EXPONENT_MASK);
    [power, power.exponent_field(0), x.int_sub(power).int_add(1.0) - 1.0]
}

/// (2^e·(1 + t))^y = 2^(e·y)·(1 + t)^y, for a tiny t and an integer e·y.
#[inline(always)]
fn beside_power_of_two<L: Lanes>(x: Vector<L>, y: Vector<L>) -> Attempt<L> {
    let limit = series_limit::<L::Float>();
    let [_, e, t] = from_power_of_two(x);
    let served = t.abs().lt(limit) & (t * y).abs().lt(limit);
    if !served.any() {
        return Attempt::undone();
    }
    let exponent = Sum::product(e, y);
    let near_one = binomial(served.keep(t), y).within(served & exponent.lo.eq(0.0));
    scaled(near_one, Vector::splat(1.0), exponent.hi)
}

/// x^y, in the lanes where it is r^n for an r that is x or an exact repeated square root of x, and
/// r^(n − 1) is a float. One multiplication then rounds the result correctly. Every tie is such a
/// power, with n from 2 to 34.
#[inline(always)]
pub fn of_short_root<L: Lanes>(x: Vector<L>, y: Vector<L>) -> Attempt<L> {
    if L::TRUNCATES {
        return Attempt::undone();
    }
    // For y ≥ 1.5, the base of a tie has at most 2/3 as many bits as the result.
    let short = x & Vector::bits(!0 << (L::Float::FRACTION_BITS / 3 - 1));
    let served = may_be_short(y, 1.0) & (short.eq(x) | y.lt(1.5));
    let Some(ShortPower { root, n, factors: [first, second], exact }) = short_power(x, y, served)
    else {
        return Attempt::undone();
    };
    scaled(Attempt::new(first * second, exact), n, root.exponent() * n)
}

/// The exponents above `least` for which [`short_power`] may succeed. r has an odd factor of at least
/// 3, so x is at most r^32, and y is a multiple of 1/32.
#[inline(always)]
pub fn may_be_short<L: Lanes>(y: Vector<L>, least: f64) -> Mask<L> {
    y.gt(least) & y.lt(35.0) & is_small_integer(y * 32.0)
}

/// x^y as r^n, for a whole n.
pub struct ShortPower<L: Lanes> {
    pub root: Vector<L>,
    pub n: Vector<L>,
    /// The significand of r to the power n − 1, and that significand.
    pub factors: [Vector<L>; 2],
    /// The lanes in which all of these are exact.
    pub exact: Mask<L>,
}

/// For a positive normal x, in those of the lanes of [`may_be_short`] that are given.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn short_power<L: Lanes>(
    mut x: Vector<L>,
    mut n: Vector<L>,
    mut exact: Mask<L>,
) -> Option<ShortPower<L>> {
    loop {
        let fractional = exact & !is_small_integer(n);
        if !fractional.any() {
            break;
        }
        // The root is taken of the significand, doubled if the exponent is odd, so that nothing
        // underflows.
        let even =
            x.int_sub(L::Float::MIN_NORMAL) & Vector::bits(!0 << (L::Float::FRACTION_BITS + 1));
        let power = even.int_add(L::Float::MIN_NORMAL);
        let reduced = x.int_sub(power).int_add(1.0);
        let root = reduced.sqrt();
        exact = exact & (cancelling_mul_add(-root, root, reduced).eq(0.0) | !fractional);
        let half_power = (power >> 1).int_sub(Vector::splat(1.0) >> 1);
        x = fractional.select(root.int_add(half_power), x);
        n = n + fractional.keep(n);
    }
    exact = exact & n.lt(35.0);
    if !exact.any() {
        return None;
    }

    // Square and multiply, from the lowest bit of n − 1. Products of significands stay under 2^64.
    let significand = x.significand();
    let mut bits = exact.keep(n + (L::Float::INTEGRAL - 1.0)) & Vector::bits(63);
    let (mut square, mut product, mut lost) = (significand, Vector::splat(1.0), Vector::splat(0.0));
    loop {
        let is_odd = bits << L::Float::SIGN_BIT.ilog2();
        let step = Sum::product(product, is_odd.select_by_sign(square, Vector::splat(1.0)));
        (product, lost, bits) = (step.hi, lost | step.lo, bits >> 1);
        let more = (bits | 1.0).gt(1.0);
        if !more.any() {
            break;
        }
        let step = Sum::product(square, more.select(square, 1.0));
        (square, lost) = (step.hi, lost | step.lo);
    }
    let exact = exact & lost.abs().eq(0.0);
    Some(ShortPower { root: x, n, factors: [product, significand], exact })
}

/// x^y, in the lanes that either method serves.
#[inline(always)]
pub fn second_stage<L: Lanes>(x: Vector<L>, y: Vector<L>, parity: Parity<L>) -> Attempt<L> {
    // These bounds on y keep every product normal, and an `i32` in them is exact in either width.
    let served = x.abs().is_positive_normal()
        & y.abs().ge(pow2(-10))
        & y.abs().lt(pow2(22))
        & !y.eq(1.0)
        & (x.gt(0.0) | parity.integer);
    // A result that far out of range is left to the edge path.
    let binades = x.abs().exponent_field(0) * served.keep(y);
    let served = served & binades.abs().lt(L::Float::BIAS as f64 + 2.0);
    if !served.any() {
        return Attempt::undone();
    }
    let (size, y) = (served.select(x.abs(), 1.5), served.select(y, -1.0));
    let mut power = beside_power_of_two(size, y);
    if !(power.done | !served).all() {
        power = power.or(of_short_root(size, y));
    }
    power.flip_sign(x & parity.odd).within(served)
}
