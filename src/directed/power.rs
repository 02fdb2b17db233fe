//! The sides of the powers.

use super::prelude::*;
use crate::rounded::power::few_bits::{ShortPower, may_be_short, short_power};

/// The exponent of an ordinary number.
#[cfg_attr(not(unoptimized), inline(always))]
fn exponent<L: Lanes>(x: Vector<L>) -> Vector<L> {
    let size = Normalized::of(x.abs());
    size.value.exponent_field(0) + size.exponent()
}

/// How |base|^y compares with the size of a `power` that is less than a factor of 2 from it.
struct Comparison<L: Lanes> {
    is_equal: Mask<L>,
    /// The lanes in which |base|^y is a product of two floats, and the low part of that product.
    is_short: Mask<L>,
    low: Vector<L>,
}

impl<L: Lanes> Comparison<L> {
    /// A float is a power of a power of two, or a whole power of an exact root of its base.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn of(base: Vector<L>, y: Vector<L>, power: Vector<L>) -> Self {
        let size = base.abs();
        let mut is_equal = size.eq(power.abs()) & (size.eq(1.0) | y.eq(1.0));
        let (mut is_short, mut low) = (!Mask::full(), Vector::splat(0.0));
        // Any other exponent has a float only for a base of 1.
        let served = y.abs().ge(pow2(-10)) & y.abs().lt(pow2(11)) & is_ordinary(power);
        let y = served.select(y, -1.0);

        let binades = Sum::product(exponent(base), y);
        let has_exponent = binades.hi.eq(exponent(power)) & binades.lo.eq(0.0);
        is_equal =
            is_equal | served & has_exponent & is_power_of_two(base) & is_power_of_two(power);

        let served = size.is_positive_normal() & may_be_short(y, 0.0) & !is_equal;
        if served.any()
            && let Some(ShortPower { factors, exact, .. }) =
                short_power(served.select(size, 1.5), y, served)
        {
            let product = Sum::product(factors[0], factors[1]);
            let has_significand = product.hi.significand().eq(significand(power));
            is_equal = is_equal | exact & product.lo.eq(0.0) & has_significand;
            (is_short, low) = (exact, product.lo);
        }
        Self { is_equal, is_short, low }
    }
}

/// Where a power or a root rounds to ±1, it is outward if the exponent has the sign of |x| − 1.
#[cfg_attr(not(unoptimized), inline(always))]
fn beside_one<L: Lanes>(side: Side<L>, [x, y]: [Vector<L>; 2], result: Vector<L>) -> Side<L> {
    side.by_sign(result.abs().eq(1.0), (x.abs() - 1.0) ^ y.sign())
}

/// An integer exponent is the same.
pub struct Power<const IS_WHOLE: bool>;
pub type Pow = Power<false>;
pub type Powi = Power<true>;
#[cfg(feature = "c23")]
pub type Powr = Pow;

impl<const IS_WHOLE: bool> Sides<2> for Power<IS_WHOLE> {
    const ACCURATE: fn([f64; 2]) -> Truncated = |[x, y]| accurate::pow(x, y);
    const HAS_INTEGER: bool = IS_WHOLE;

    #[inline(always)]
    fn evident<L: Lanes>([x, n]: [Vector<L>; 2]) -> Option<Attempt<L, 2>> {
        let (is_zero, is_one) = (n.same_bits(0.0), n.same_bits(integer_lanes(1)));
        let exact = Attempt { values: [is_zero.select(1.0, x); 2], done: is_zero | is_one };
        if IS_WHOLE { Some(exact) } else { None }
    }

    #[inline(always)]
    fn side<L: Lanes>([x, y]: [Vector<L>; 2], power: Vector<L>) -> Side<L> {
        let Comparison { is_equal, is_short, low } = Comparison::of(x, y, power);
        // A normal result is the high part of the product, scaled.
        let side = Side::exact(x.eq(0.0) | y.eq(0.0) | is_equal)
            .by_sign(is_short & power.abs().gt(L::Float::MIN_NORMAL), low);
        beside_one(side, [x, y], power)
    }
}

#[cfg(feature = "c23")]
pub struct Rootn;

#[cfg(feature = "c23")]
impl Sides<2> for Rootn {
    const ACCURATE: fn([f64; 2]) -> Truncated = |[x, n]| accurate::rootn(x, n as i64);
    const HAS_INTEGER: bool = true;

    #[inline(always)]
    fn side<L: Lanes>([x, n]: [Vector<L>; 2], root: Vector<L>) -> Side<L> {
        beside_one(Side::exact(x.eq(0.0) | Comparison::of(root, n, x).is_equal), [x, n], root)
    }
}

#[cfg(feature = "c23")]
pub struct Compoundn;

#[cfg(feature = "c23")]
impl Sides<2> for Compoundn {
    const ACCURATE: fn([f64; 2]) -> Truncated = |[x, n]| accurate::compoundn(x, n as i64);
    const HAS_INTEGER: bool = true;

    #[inline(always)]
    fn evident<L: Lanes>([x, n]: [Vector<L>; 2]) -> Option<Attempt<L, 2>> {
        let (is_zero, is_one) = (n.same_bits(0.0), n.same_bits(integer_lanes(1)));
        let sum = super::arithmetic::Add::evaluate([Vector::splat(1.0), is_one.keep(x)], &());
        Some(sum.within((is_zero | is_one) & x.gt(-1.0)))
    }

    /// If the result is the power of the rounded base, what that rounding lost decides.
    #[inline(always)]
    fn side<L: Lanes>([x, n]: [Vector<L>; 2], power: Vector<L>) -> Side<L> {
        let base = Sum::of(Vector::splat(1.0), x);
        let is_power = Comparison::of(base.hi, n, power).is_equal;
        Side::exact(n.eq(0.0) | x.eq(-1.0)).by_excess(is_power, base.lo ^ n.sign())
    }
}
