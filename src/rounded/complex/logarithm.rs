//! log(x + iy) = ½·ln(x² + y²) + i·atan2(y, x), and `log1p` is that at 1 + x + iy.
//!
//! The sum of squares is a double-double, whose error the real logarithm's budget allows for. That
//! is too coarse within 2^-28 of the unit circle. There its excess over 1 is summed from exact
//! products, and three terms of the series follow.

use super::rounding::{round_times_pow2, round_wide};
use super::scaling::{Legs, is_own_real_part};
use super::sums::{accurate_sum, norm};
use super::{Method, Parts, direction, is_infinite, nan_where};
use crate::accurate;
use crate::numeric::*;
use crate::rounded::inverse_trig::atan2::{self, Octant};
use crate::rounded::logarithm::f32_widened::{Reduced, nearest_power};
use crate::rounded::logarithm::f64::{OfSum, SumKey};
use crate::tables::logarithm::{LN_WIDE, LOG2_E, LOG10_E};
use core::f64::consts::LN_2;

/// Under this size of t, ln(1 + t) comes from [`series`].
pub const NEAR: f64 = pow2(-28);

/// ln(1 + t) for a normalized t under [`NEAR`]. Five roundings of t²/2, the product of t's parts
/// and the fourth term come to under 2^-79 of the result. That is inside the relative item of the
/// real logarithm's budget, whose table is not used here.
#[inline(always)]
pub fn series<L: Doubles>(t: Sum<L>) -> Sum<L> {
    t.plus_small_product(t.hi * t.hi, t.hi.mul_add(1.0 / 3.0, -0.5))
}

/// `near` with the bound `scale` where the mask is set, and `log` elsewhere.
#[inline(always)]
pub fn replaced<L: Doubles>(
    log: Estimate<L>,
    mask: Mask<L>,
    near: Sum<L>,
    scale: Vector<L>,
) -> Estimate<L> {
    Estimate {
        value: Sum::select(mask, near, log.value),
        scale: mask.select(scale, log.scale),
        ..log
    }
}

/// ln(1 + t) for t = `addend` + x² + y² in the lanes that are `near`, and `log` in the others.
///
/// All of t but the low part of x² is the sum of two exact double-doubles. So t errs by 4u² of that
/// low part, and 5u² of itself.
#[inline(always)]
fn near_circle<L: Doubles>(
    log: Estimate<L>,
    near: Mask<L>,
    addend: Vector<L>,
    [x, y]: Parts<L>,
) -> Estimate<L> {
    if !near.any() {
        return log;
    }
    let (xx, yy) = (Sum::product(x, x), Sum::product(y, y));
    let most = accurate_sum(Sum::of(addend, xx.hi), yy);
    let t = Sum::of(most.hi, xx.lo).plus_small(most.lo).normalized();
    replaced(log, near, series(t), xx.lo.abs().mul_add(pow2(-26), t.hi.abs()))
}

/// The angle of a point of moderate size whose parts are double-doubles, for y ≥ 0. It is that of
/// the high parts, plus (x·y.lo − y·x.lo)/(x² + y²).
///
/// The low parts are under 16u, and the parts err by 300u². With the correction's own errors and
/// its second order, that adds under 2^-94.5 of the angle and one rounding of the tail, which is
/// less than half of the real function's bound.
#[inline(always)]
pub fn angle_of_sums<L: Doubles>(y: Sum<L>, x: Sum<L>) -> Estimate<L> {
    let (octant, point) = atan2::of_moderate(y.hi, x.hi);
    let angle = octant.angle(&point);
    let turn = x.hi.mul_add(y.lo, -y.hi * x.lo) / x.hi.mul_add(x.hi, y.hi * y.hi);
    let value = angle.value.flip_sign(angle.value.hi.sign()).plus_small(turn);
    Estimate { value, scale: angle.scale, error: 1.5 * angle.error }
}

/// The first steps of the logarithm of a number of moderate size.
#[derive(Clone, Copy)]
pub struct Polar<L: Doubles> {
    z: Parts<L>,
    key: SumKey<L>,
    near: Mask<L>,
    octant: Octant<L>,
    point: GridPoint<L>,
}

impl<L: Doubles> Polar<L> {
    #[inline(always)]
    pub fn of([x, y]: Parts<L>) -> Self {
        let norm = norm(Sum::product(x, x), Sum::product(y, y));
        let (octant, point) = atan2::of_moderate(y, x);
        Self {
            z: [x, y],
            key: SumKey::of(norm),
            near: (norm.hi - 1.0).abs().lt(NEAR),
            octant,
            point,
        }
    }

    /// ln(x² + y²), for the number times `2^shift`. The shift is zero near the unit circle.
    #[inline(always)]
    pub fn log_norm(&self, shift: Option<Vector<L>>) -> Estimate<L> {
        let mut reduced = self.key.reduce().0;
        if let Some(shift) = shift {
            reduced = reduced.times_pow2(shift + shift);
        }
        near_circle(OfSum(reduced).precise(), self.near, Vector::splat(-1.0), self.z)
    }

    /// The angle, with either sign. It is NaN for zero.
    #[inline(always)]
    pub fn angle(&self) -> Estimate<L> {
        self.octant.angle(&self.point)
    }
}

/// ln(norm) for an `f32` result, within [`WIDE_LOG_ERROR`]. `excess` is norm − 1, to a few u of
/// itself. It is NaN for a norm of zero.
#[inline(always)]
fn wide_log<W: Doubles>(norm: Vector<W>, excess: Vector<W>) -> Vector<W> {
    let power = nearest_power(norm);
    let s = power.eq(1.0).select(excess, norm - power) / (norm + power);
    Reduced { e: power.exponent(), s }.log(&LN_WIDE, LN_2)
}

pub const WIDE_LOG_ERROR: f64 = LN_WIDE.error;

/// `addend` + x² + y² for widened `f32`, to a few u of itself. The squares are exact, and where
/// the terms cancel the first sum is too.
#[inline(always)]
pub fn wide_plus_squares<W: Doubles>(addend: impl Splat<W>, [x, y]: Parts<W>) -> Vector<W> {
    let (xx, yy) = (x * x, y * y);
    (xx.max(yy) + addend) + xx.min(yy)
}

/// ln(x² + y²) for an `f32` result.
#[inline(always)]
pub fn wide_log_norm<W: Doubles>([x, y]: Parts<W>) -> Vector<W> {
    wide_log(x * x + y * y, wide_plus_squares(-1.0, [x, y]))
}

/// The stand-ins of a logarithm at the point `zero` + 0i, or of one that is not finite: a point
/// far from there, at the same angle.
#[inline(always)]
fn stand_ins<L: Lanes>([x, y]: Parts<L>, zero: f64) -> Parts<L> {
    let [run, rise] = direction([x, y], pow2(90));
    let is_zero = run.eq(zero) & rise.eq(0.0);
    [is_zero.select(if zero == 0.0 { x.sign() | 2.0 } else { Vector::splat(2.0) }, run), rise]
}

#[inline(always)]
fn with_special<L: Lanes>([x, y]: Parts<L>, [re, im]: Parts<L>, zero: f64) -> Parts<L> {
    let has_nan = x.is_nan() | y.is_nan();
    let re = (x.eq(zero) & y.eq(0.0)).select(f64::NEG_INFINITY, nan_where(has_nan, re));
    [(is_infinite(x) | is_infinite(y)).select(f64::INFINITY, re), nan_where(has_nan, im)]
}

/// The logarithm to the base `BASE`, where 0 stands for e.
pub struct Log<const BASE: u8>;

impl<const BASE: u8> Log<BASE> {
    const LOG_E: [f64; 2] = match BASE {
        2 => LOG2_E,
        10 => LOG10_E,
        _ => [1.0, 0.0],
    };

    /// The product adds 8u², which the margins of the real functions' budgets cover.
    #[inline(always)]
    fn in_base<L: Doubles>(natural: Estimate<L>) -> Estimate<L> {
        if BASE == 0 {
            return natural;
        }
        let value = natural.value.normalized().times(Sum::constant(Self::LOG_E));
        Estimate { value, error: natural.error * Self::LOG_E[0], ..natural }
    }
}

#[inline(always)]
pub fn times_exactly<L: Lanes>(result: Attempt<L>, power_of_two: f64) -> Attempt<L> {
    Attempt::new(result.value() * power_of_two, result.done)
}

impl<const BASE: u8> Method for Log<BASE> {
    type Prepared<L: Doubles> = Polar<L>;

    #[inline(always)]
    fn prepare<L: Doubles>(z: Parts<L>) -> Polar<L> {
        Polar::of(z)
    }

    #[inline(always)]
    fn moderate<L: Doubles>([_, y]: Parts<L>, polar: &Polar<L>) -> Attempt<L, 2> {
        let re = times_exactly(Self::in_base(polar.log_norm(None)).round(), 0.5);
        re.and(Self::in_base(polar.angle()).round().with_sign_of(y))
    }

    /// Beside a part of ±1 the real part is half the square of the other. Elsewhere it is over
    /// 2^-54, and raising a part moves it by 2^-308. The angle is linear in a raised y if x > 0, and
    /// otherwise moves by 2^-154.
    #[inline(always)]
    fn any<L: Doubles>([x, y]: Parts<L>) -> Attempt<L, 2> {
        let legs = Legs::of(x, y);
        let polar = Polar::of([legs.x.size | x.sign(), legs.y.size]);
        let is_unit = legs.x.size.max(legs.y.size).eq(1.0);
        let k = is_unit.keep(legs.x.shortfall + legs.y.shortfall).mul_add(2.0, -1.0);
        let re = round_times_pow2(Self::in_base(polar.log_norm(Some(legs.shift))), k);
        let k = x.gt(0.0).keep(legs.y.shortfall);
        re.and(round_times_pow2(Self::in_base(polar.angle()), k).with_sign_of(y))
    }

    #[inline(always)]
    fn wide<L: Singles>([x, y]: Parts<L>, _: bool) -> Attempt<L, 2> {
        let z = [x.widen(), y.widen()];
        let re = round_wide::<L>(wide_log_norm(z) * (0.5 * Self::LOG_E[0]), WIDE_LOG_ERROR);
        let angle = atan2::wide_of_doubles::<L>(z[1], z[0]);
        re.and(round_wide(angle.value * Self::LOG_E[0], angle.error).with_sign_of(y))
    }

    #[inline(always)]
    fn stand_ins<L: Lanes>(z: Parts<L>) -> Parts<L> {
        stand_ins(z, 0.0)
    }

    #[inline(always)]
    fn with_special<L: Lanes>(z: Parts<L>, result: Parts<L>) -> Parts<L> {
        with_special(z, result, 0.0)
    }

    fn accurate<T: Format>(x: f64, y: f64) -> [T; 2] {
        accurate::complex::log::<T, BASE>(x, y)
    }
}

/// The first steps of `log1p`, at `run + iy` where `run` is 1 + x.
#[derive(Clone, Copy)]
pub struct Shifted<L: Doubles> {
    z: Parts<L>,
    run: Sum<L>,
    key: SumKey<L>,
    near: Mask<L>,
}

impl<L: Doubles> Shifted<L> {
    #[inline(always)]
    fn new(z: Parts<L>, run: Sum<L>) -> Self {
        let norm = norm(run.times(run), Sum::product(z[1], z[1]));
        Self { z, run, key: SumKey::of(norm), near: (norm.hi - 1.0).abs().lt(NEAR) }
    }

    /// Twice the real part, given the logarithm of the norm, and the imaginary part.
    #[inline(always)]
    fn parts(&self, log: OfSum<L>) -> [Estimate<L>; 2] {
        let [x, y] = self.z;
        [
            near_circle(log.precise(), self.near, x + x, self.z),
            angle_of_sums(Sum::exactly(y), self.run),
        ]
    }
}

pub struct Log1p;

impl Method for Log1p {
    type Prepared<L: Doubles> = Shifted<L>;

    #[inline(always)]
    fn prepare<L: Doubles>([x, y]: Parts<L>) -> Shifted<L> {
        Shifted::new([x, y.abs()], Sum::of(Vector::splat(1.0), x))
    }

    #[inline(always)]
    fn moderate<L: Doubles>([x, y]: Parts<L>, shifted: &Shifted<L>) -> Attempt<L, 2> {
        let [re, im] = shifted.parts(shifted.key.reduce());
        let re = times_exactly(re.round(), 0.5).except(x.eq(0.0) & y.eq(0.0), x);
        re.and(im.round().with_sign_of(y))
    }

    /// As for `log`. If the parts are scaled, the low part of 1 + x is under 2^-110 of the larger.
    #[inline(always)]
    fn any<L: Doubles>([x, y]: Parts<L>) -> Attempt<L, 2> {
        let flushed = x.flush_tiny();
        let sum = Sum::of(flushed, Vector::splat(1.0));
        let legs = Legs::of(sum.hi, y);
        let is_plain = legs.shift.eq(0.0) & !legs.x.is_raised();
        let run = Sum::new(legs.x.size | sum.hi.sign(), is_plain.keep(sum.lo));
        let shifted = Shifted::new([is_plain.keep(flushed), legs.y.size], run);
        let [re, im] = shifted.parts(OfSum(shifted.key.reduce().0.times_pow2(legs.shift * 2.0)));

        // Flushing x moves the norm by 2^-109, and raising y by a relative 2^-308.
        let is_unit = x.eq(0.0) | x.eq(-2.0);
        let flushing = (!x.eq(flushed)).keep(pow2(-108) / re.error);
        let raising = (legs.y.is_raised() & !is_unit).keep(pow2(-306) / re.error);
        let re = Estimate { scale: re.scale + (flushing + raising), ..re };
        let re = round_times_pow2(re, is_unit.keep(legs.y.shortfall).mul_add(2.0, -1.0));
        let im = round_times_pow2(im, sum.hi.gt(0.0).keep(legs.y.shortfall));
        re.except(is_own_real_part(x, y), x).and(im.with_sign_of(y))
    }

    #[inline(always)]
    fn wide<L: Singles>([x, y]: Parts<L>, _: bool) -> Attempt<L, 2> {
        let (run, z) = (x.widen() + 1.0, [x.widen(), y.widen()]);
        let log = wide_log(run.mul_add(run, z[1] * z[1]), wide_plus_squares(z[0] + z[0], z));
        let re = round_wide::<L>(log * 0.5, WIDE_LOG_ERROR).except(is_own_real_part(x, y), x);
        let angle = atan2::wide_of_doubles::<L>(z[1], run);
        re.and(round_wide(angle.value, angle.error).with_sign_of(y))
    }

    #[inline(always)]
    fn stand_ins<L: Lanes>(z: Parts<L>) -> Parts<L> {
        stand_ins(z, -1.0)
    }

    #[inline(always)]
    fn with_special<L: Lanes>(z: Parts<L>, result: Parts<L>) -> Parts<L> {
        with_special(z, result, -1.0)
    }

    fn accurate<T: Format>(x: f64, y: f64) -> [T; 2] {
        accurate::complex::log1p(x, y)
    }
}
