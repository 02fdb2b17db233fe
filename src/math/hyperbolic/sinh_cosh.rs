//! With |x| = a + r reduced as for `exp`, and S and C the sinh and cosh of a:
//!
//! ```text
//! sinh|x| = S·cosh r + C·sinh r      cosh x = C·cosh r + S·sinh r
//! ```

use crate::accurate;
use crate::math::exponential::{double as exp, single as exp_single};
use crate::math::support::*;
use crate::tables::exponential::{COSH_TAIL, COSH2_WIDE, SINH_TAIL, SINH2_WIDE, STEP};
use core::f64::consts::LOG2_E;

/// Up to this size, e^−x and its low part are far from underflow.
const ORDINARY: f64 = 300.0;

/// Relative to the result, which is at least half of S, so that the tail is under 2^-19 of it.
const ERROR: Budget = Budget::new(pow2(-72), ROTATION_ROUNDINGS)
    .plus(6.0 * pow2(-77)) // r.lo, which is under 2^-23.9, in six roundings
    .plus(2.0 * COSH_TAIL.error + SINH_TAIL.error);

/// sinh or cosh of a magnitude, from e^a and e^−a as `up` and `down`: two values for
/// [`exp::power`], which may be scaled.
#[inline(always)]
fn combine<L: Doubles>(
    reduced: exp::Reduced<L>,
    up: Vector<L>,
    down: Vector<L>,
    sinh: bool,
) -> Attempt<L> {
    let ((up, up_tau), (down, down_tau)) = (exp::power(up), exp::power(down));
    let (up_lo, down_lo) = (up * up_tau, down * down_tau);

    let s = Sum::ordered(up, -down).plus_small(up_lo - down_lo);
    let c = Sum::ordered(up, down).plus_small(up_lo + down_lo);

    // For k = 1, C·r passes S/2 by a relative 2^-18, but both it and the result stay near
    // 1.39·2^-10, in one binade, which is what `Sum::mul_add` needs.
    let rotation =
        Rotation::new(Sum::new(reduced.r_hi, reduced.k * -STEP[1]), &COSH_TAIL, &SINH_TAIL);
    // Near 0, S is far smaller than its terms, so its low part is large until it is normalized.
    let result = if sinh { rotation.apply(s.normalized(), c) } else { rotation.apply(c, s) };
    // A low part of C of 2u, not u, is one more rounding of a tail that is only 2^-20 of a cosh.
    result.value.within(ERROR).round()
}

/// Taking 256 from k halves a power.
#[inline(always)]
fn ordinary<L: Doubles>(size: Vector<L>, sinh: bool) -> Attempt<L> {
    let reduced = exp::Reduced::new(size);
    combine(reduced, reduced.shifted - 256.0, (f64::SHIFTER - 256.0) - reduced.k, sinh)
        .within(size.lt(ORDINARY))
}

/// Large results are computed 2^64 times too small, and with e^−a raised to 2^-500, where it is far
/// inside the bound. From 711 on they are infinite.
#[inline(always)]
fn any<L: Doubles>(size: Vector<L>, sinh: bool) -> Attempt<L> {
    let reduced = exp::Reduced::new(size.flush_tiny().min(711.0));
    let large = size.ge(ORDINARY);
    let up = reduced.shifted - large.select(65.0 * 256.0, 256.0);
    let result = combine(reduced, up, (f64::SHIFTER - 256.0) - reduced.k.min(500.0 * 256.0), sinh);
    let result = Attempt::new(result.value() * large.select(pow2(64), 1.0), result.done);
    if sinh { result.or_else(size.ge(pow2(-27)), size) } else { result.except(size.is_nan(), size) }
}

/// In f32, with |x|·log2 e = k + r. A result past 100 is infinite, and NaN stays NaN. The terms
/// of a sinh are at most 3.6 times the result.
#[inline(always)]
fn wide<L: Singles>(size: Vector<L>, sinh: bool) -> WideEstimate<L> {
    let exp_single::Reduced { k_bits, r } =
        exp_single::Reduced::new(size.at_most(100.0).widen(), LOG2_E);
    let half = Vector::splat(0.5);
    let (up, down, r2) = (half.int_add(k_bits), half.int_sub(k_bits), r * r);
    let (a, b) = if sinh { (up - down, up + down) } else { (up + down, up - down) };
    let result = (b * r).mul_add(SINH2_WIDE.at(r2), a * COSH2_WIDE.at(r2));
    WideEstimate::new(
        result,
        3.6 * (COSH2_WIDE.error + SINH2_WIDE.error) + exp_single::REDUCTION_ERROR,
    )
}

macro_rules! hyperbolic {
    ($name:ident, sinh: $sinh:literal) => {
        pub mod $name {
            use super::*;

            #[inline(always)]
            fn signed<L: Lanes>(result: Attempt<L>, x: Vector<L>) -> Attempt<L> {
                if $sinh { result.flip_sign(x.sign()) } else { result }
            }

            kernel! {
                pub struct Double<L: Doubles>, interleave 2;

                main_path(x) {
                    signed(ordinary(x.abs(), $sinh), x)
                }

                edge_path(x) {
                    signed(any(x.abs(), $sinh), x)
                }

                accurate_path(x) {
                    accurate::$name(x)
                }
            }

            kernel! {
                pub struct Single<L: Singles>, interleave 4;

                main_path(x) {
                    // A subnormal result is x to within the error bound, so it narrows to x.
                    signed(wide(x.abs(), $sinh).round_normal(), x)
                }

                edge_path(x) {
                    signed(wide(x.abs(), $sinh).round(), x)
                }

                accurate_path(x) {
                    accurate::$name(x)
                }
            }
        }
    };
}

hyperbolic!(sinh, sinh: true);
hyperbolic!(cosh, sinh: false);
