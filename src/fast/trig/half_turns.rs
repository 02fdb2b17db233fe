//! The trigonometric functions of πx. Their reductions are exact, or harmless where they are not.

use super::radians::{finite_size, quotient, within_one};
use crate::fast_kernels::support::*;
use crate::tables::fast_trig::{PI_PARTS, SINPI, TANPI_DENOMINATOR, TANPI_NUMERATOR};
use core::f64::consts::PI;

/// `x` less the nearest even number, for `x` from 0 to 2^53, or 2^24.
#[inline(always)]
fn within_a_turn<L: Lanes>(x: Vector<L>) -> Vector<L> {
    x - ((x + all_even::<L>()) - all_even::<L>())
}

/// From here on, every float is even.
const fn all_even<L: Lanes>() -> f64 {
    2.0 * L::Float::INTEGRAL
}

/// sin πr + `zero`, for |r| ≤ 1/2. Adding +0 turns −0 into +0.
#[inline(always)]
fn sine<L: Lanes>(r: Vector<L>, z: Vector<L>, zero: Vector<L>) -> Vector<L> {
    let p = SINPI.at(z);
    // Without FMA, the exact 2r is split off from πr, which makes up for the extra roundings.
    within_one(if L::FUSED {
        r.mul_add(z.mul_add(p, PI), zero)
    } else {
        (r + r + zero) + r * (z * p + (Vector::splat(PI) - 2.0))
    })
}

/// sin πx, for x from 0 up to 2^52, or 2^23.
#[inline(always)]
fn positive_sinpi<L: Lanes>(size: Vector<L>) -> Vector<L> {
    let shifted = size + L::Float::INTEGRAL;
    let r = size - (shifted - L::Float::INTEGRAL);
    sine(r ^ parity(shifted), square(r), Vector::splat(0.0))
}

pub struct Sinpi<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L> for Sinpi<L::Float> {
    const INTERLEAVE: usize = 4;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        require!(is_within(x.abs(), minute::<L>(), L::Float::INTEGRAL));
        Attempt::finished(positive_sinpi(x.abs()) ^ x.sign())
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        // Large numbers are integers, and give zero. So do infinity and NaN, until the last step.
        let ordinary = (!is_minute(x.abs())).keep(x);
        let size = positive_sinpi(ordinary.abs().min(L::Float::INTEGRAL));
        linear_if_minute(size ^ (ordinary * 0.0), x, PI)
    }
}

/// cos πx = sin π(1/2 − |x|), for |x| ≤ 1.
pub struct Cospi<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L> for Cospi<L::Float> {
    const INTERLEAVE: usize = 4;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        let r = 0.5 - within_a_turn(x.abs().min(all_even::<L>())).abs();
        // The difference is +0, or NaN for infinity and NaN.
        #[expect(clippy::eq_op)]
        let zero = x - x;
        Attempt::finished(sine(r, square(r), zero))
    }
}

/// Below this, `Integer` can round twice the argument.
const fn limit<L: Lanes>() -> f64 {
    L::Float::INTEGRAL / 4.0
}

/// tan πx, for x from 0 up to `limit`.
#[inline(always)]
fn positive_tanpi<L: Lanes>(x: Vector<L>) -> Vector<L> {
    const PI_LESS_3: f64 = (PI - 3.0) + PI_PARTS.double[1];

    let k = Integer::nearest_product(x, 2.0);
    // Zeros and poles are negative in the second half of a turn. There the sign is flipped here and
    // again at the end, and adding +0 in between makes a zero positive. No other value changes.
    let second_half = k.parity_of_half();
    let r = (k.value().mul_add(-0.5, x) ^ (k.parity() ^ second_half)) + 0.0;
    let z = square(r);
    let small = r * z.mul_add(TANPI_NUMERATOR.at(z), PI_LESS_3);
    let sine = if L::FUSED {
        r.mul_add(3.0, small)
    } else {
        let triple = Sum::ordered(r + r, r);
        triple.hi + (triple.lo + small)
    };
    quotient(sine, z.mul_add(TANPI_DENOMINATOR.at(z), 1.0), k.parity()) ^ second_half
}

pub struct Tanpi<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L> for Tanpi<L::Float> {
    const INTERLEAVE: usize = 4;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        require!(is_within(x.abs(), minute::<L>(), limit::<L>() / 2.0));
        Attempt::finished(positive_tanpi(x.abs()) ^ x.sign())
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let size = finite_size(x.abs());
        let reduced = within_a_turn(size.at_most(all_even::<L>())) + 2.0;
        let size = size.lt(limit::<L>()).select((!is_minute(size)).keep(size), reduced);
        linear_if_minute(positive_tanpi(size) ^ x.sign(), x, PI)
    }
}
