//! The modulus and phase form. From 64 on, each function is `sin(x + offset + α)/√(πx·W/2)`, where
//! the offset is constant, α is a series in t = 1/x, and W is 1 + dα/dx.

use super::{LARGE, near_zero, phase_offset};
use crate::numeric::*;
use crate::rounded::trig::angle::huge_turns;
use crate::tables::bessel::{
    PHASE_HEAD, PHASE_SLOPE, PHASE_TAIL, PI, SQUARED_MODULUS, TWO_OVER_PI,
};
use crate::tables::trig::{COS_TAIL, HALF_TURNS, SIN_TAIL, SINES, SINPI_WIDE};

/// The error of the sine, relative to its tail. The polynomials are near −1/2 and −1/6.
const TAIL_ERROR: Budget = Budget::new(pow2(-53), ROTATION_ROUNDINGS)
    .plus(1.2 * 2.0 * COS_TAIL.error)
    .plus(6.0 * SIN_TAIL.error);

/// The absolute error of the sine: the reduction, the roundings of the angle's low part, and all
/// else of order u².
const FLOOR: Budget = Budget::alike(pow2(-96), &[1.0, 2.0, 1.0]);

/// The error of the phase, relative to t³.
const fn phase_error(order: usize) -> Budget {
    let Polynomial { coefficients, error } = PHASE_TAIL[order];
    let items = [
        (5.0, 5.0), // t three times, t² and t³
        (2.0, 2.0), // the polynomial
        (1.0, 2.0), // the product, added to the low part
    ];
    Budget::new(pow2(-53) * coefficients[0].abs(), &items).plus(error).times(2.0 * PI[0])
}

/// The error of the modulus, relative to t² times it. The first coefficient is exact, and the root
/// halves three roundings: t, the polynomial and their product.
const fn modulus_error(order: usize) -> Budget {
    let Polynomial { coefficients, error } = PHASE_SLOPE[order];
    Budget::alike(pow2(-53) * coefficients[0].abs(), &[3.0]).plus(error).times(0.5)
}

/// A budget in units of [`TAIL_ERROR`], so that several can add up to one `Estimate::scale`.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn weight<L: Lanes>(budget: Budget) -> f64 {
    budget.of::<L>() / TAIL_ERROR.of::<L>()
}

/// The sine of the phase, and its error in units of [`TAIL_ERROR`].
#[cfg_attr(not(unoptimized), inline(always))]
fn sine<L: Doubles, const Y: bool, const N: usize>(x: Vector<L>, t: Sum<L>) -> (Sum<L>, Vector<L>) {
    let (t2, turns) = (t.hi * t.hi, huge_turns(x));
    let t3 = t2 * t.hi;
    let alpha = Sum::constant(const { PHASE_HEAD.0[N] })
        .times(t)
        .plus_small_product(t3, const { PHASE_TAIL[N] }.at(t2))
        .normalized();
    let turns = Sum::of(turns.hi, alpha.hi).plus_small(turns.lo + alpha.lo);

    let shifter = f64::SHIFTER / 1024.0 + 0.5 * phase_offset(Y, N);
    let shifted = turns.hi + shifter;
    let rest = Sum::new(turns.hi - (shifted - shifter), turns.lo);
    let r = rest.times(Sum::new(2.0 * PI[0], 2.0 * PI[1]));
    let [sin, cos] = SINES.rows_apart::<256, L>(&shifted);
    let WithTail { value, tail } = Rotation::new(r, &COS_TAIL, &SIN_TAIL)
        .apply(Sum::from_columns(sin), Sum::from_columns(cos));
    let error = t3.mul_add(weight::<L>(const { phase_error(N) }), weight::<L>(FLOOR));
    // Beside a zero the low part may be the larger, so this takes 2Sum.
    (Sum::of(value.hi, value.lo), error + tail.abs())
}

/// For a finite x from [`LARGE`] on.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn estimate<L: Doubles, const Y: bool, const N: usize>(x: Vector<L>) -> Estimate<L> {
    // Beyond 2^110, t is far below `FLOOR` and its powers would underflow, so it counts as 0.
    let lowered = x.min(pow2(110));
    let t = x.lt(pow2(110)).keep(1.0 / lowered);
    let t = Sum::new(t, t * cancelling_mul_add(-t, lowered, 1.0));
    let (mut sine, mut error) = sine::<L, Y, N>(x, t);

    let near = sine.hi.abs().lt(near_zero::REACH) & x.lt(near_zero::LIMIT);
    if near.any() {
        let (precise, its_error) = near_zero::sine::<L, Y, N>(x.min(near_zero::LIMIT), t);
        (sine, error) = (Sum::select(near, precise, sine), near.select(its_error, error));
    }

    // The radicand πx·W/2 is computed 16 times too small, so that it cannot overflow.
    let t2 = t.hi * t.hi;
    let x_times_w = Sum::ordered(x * 0.0625, t.hi * 0.0625 * const { PHASE_SLOPE[N] }.at(t2));
    let root = x_times_w.times(Sum::new(0.5 * PI[0], 0.5 * PI[1])).normalized().sqrt();
    let root = Sum::new(root.hi * 4.0, root.lo * 4.0);
    let error = (t2 * sine.hi.abs()).mul_add(weight::<L>(const { modulus_error(N) }), error);
    sine.over(root).within_times(TAIL_ERROR, error * (1.0 / root.hi))
}

/// For the `f32` result at a finite x from [`LARGE`] on; and a number that is negative where x is
/// too near a zero for the bound to hold.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn wide<L: Singles, const Y: bool, const N: usize>(
    x: Vector<L::Wide>,
) -> (WideEstimate<L>, Vector<L::Wide>) {
    let t = 1.0 / x;
    let t2 = t * t;
    let alpha = const { PHASE_TAIL[N] }.at(t2).mul_add(t2, const { PHASE_HEAD.0[N][0] }) * (t + t);

    // In half turns, x is x·(hi + lo) to within 2^-79.
    let (hi, lo) = HALF_TURNS.row(&x, 52).columns::<0>();
    let shifted = x.mul_add(hi, alpha + phase_offset(Y, N)) + f64::SHIFTER;
    let multiple = (shifted - f64::SHIFTER) - phase_offset(Y, N);
    let r = x.mul_add(lo, cancelling_mul_add(x, hi, -multiple)) + alpha;
    // Where the clearance is positive, that error and seven roundings of the size of α come to
    // under 2^-37 of r.
    let clearance = r.abs() - alpha.abs().mul_add(pow2(-13), pow2(-39));

    let r = r ^ (shifted << 63);
    let square = const { SQUARED_MODULUS[N] }.at(t2).mul_add(t2, 1.0) * (t * TWO_OVER_PI[0]);
    let value = r * SINPI_WIDE.at(r * r) * square.sqrt();
    let modulus_error = const { SQUARED_MODULUS[N].error / (LARGE * LARGE) };
    (WideEstimate::new(value, pow2(-37) + SINPI_WIDE.error + modulus_error), clearance)
}
