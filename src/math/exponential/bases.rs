//! b^x = e^(x·ln b), for the bases e, 2 and 10.

use super::{double, single};
use crate::accurate;
use crate::math::support::*;
use crate::tables::exponential::{LN_2, LN_10};
use core::f64::consts::{LOG2_10, LOG2_E};
use double::Factors;

/// `x·ln b` is formed to within 4u² of its size, which the budget's item for `r.lo` covers.
#[inline(always)]
fn factors<L: Doubles>(x: Vector<L>, ln_base: [f64; 2], shifted: &Vector<L>) -> Factors<L> {
    if ln_base[0] == 1.0 {
        return Factors::at(x, shifted);
    }
    let product = Sum::constant(ln_base).times_float(x);
    Factors::at(product.hi, shifted).plus_small(product.lo)
}

#[inline(always)]
fn wide<L: Singles>(x: Vector<L>, log2_base: f64) -> WideEstimate<L> {
    WideEstimate::new(single::Reduced::new(x.widen(), log2_base).exp2(), single::ERROR)
}

macro_rules! exponential {
    ($name:ident, ln: $ln_base:expr, log2: $log2_base:expr) => {
        pub mod $name {
            use super::*;

            const LN_BASE: [f64; 2] = $ln_base;
            const ROWS_PER_UNIT: f64 = double::ROWS_PER_UNIT * LN_BASE[0];
            const GUARD: Guard = Guard { limit: double::ORDINARY / LN_BASE[0] };

            kernel! {
                pub struct Double<L: Doubles>, interleave 2;

                lead(x) -> Vector<L> {
                    GUARD.shifted(x, ROWS_PER_UNIT, f64::SHIFTER)
                }

                main_path(x; shifted) {
                    factors(x, LN_BASE, shifted).product().within(double::ERROR).round().within(GUARD.admits(x))
                }

                edge_path(x) {
                    // Past ±750, the result is infinite or zero.
                    let limit = 750.0 / LN_BASE[0];
                    let bounded = x.flush_tiny().max(-limit).min(limit);
                    let (factors, k) = factors(bounded, LN_BASE, &bounded.mul_add(ROWS_PER_UNIT, f64::SHIFTER)).unscaled();
                    factors.product().within(double::ERROR).round_scaled(k).except(x.is_nan(), x)
                }

                accurate_path(x) {
                    accurate::$name(x)
                }
            }

            kernel! {
                pub struct Single<L: Singles>, interleave 2;

                main_path(x) {
                    wide(x, $log2_base).round_normal().within(x.abs().lt(125.0 / $log2_base))
                }

                edge_path(x) {
                    let limit = 155.0 / $log2_base;
                    wide(x.max(-limit).min(limit), $log2_base).round().except(x.is_nan(), x)
                }

                accurate_path(x) {
                    accurate::$name(x)
                }
            }
        }
    };
}

exponential!(exp, ln: [1.0, 0.0], log2: LOG2_E);
exponential!(exp2, ln: LN_2, log2: 1.0);
exponential!(exp10, ln: LN_10, log2: LOG2_10);
