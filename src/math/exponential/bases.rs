//! b^x = e^(x·ln b), for the bases e, 2 and 10.

use super::{double, paired, quick, single};
use crate::accurate;
use crate::math::support::*;
use crate::tables::exponential::{self as tables, LN_2, LN_10};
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

macro_rules! exponential {
    ($name:ident, ln: $ln_base:expr, step: $step:expr, log2: $log2_base:expr, pairs: $coarse:ident, $fine:ident) => {
        pub mod $name {
            use super::*;

            const LN_BASE: [f64; 2] = $ln_base;
            const ROWS_PER_UNIT: f64 = double::ROWS_PER_UNIT * LN_BASE[0];
            const GUARD: Guard = Guard { limit: double::ORDINARY / LN_BASE[0] };

            kernel! {
                pub struct Double<L: Doubles>, interleave 3;

                lead(x) -> Vector<L> {
                    GUARD.shifted(x, ROWS_PER_UNIT, f64::SHIFTER)
                }

                main_path(x; shifted) {
                    if L::IS_FUSED_SCALAR {
                        let power = quick::exp(x, shifted, (LN_BASE, $step), const { quick::error(LN_BASE) });
                        return power.within(GUARD.admits(x));
                    }
                    factors(x, LN_BASE, shifted).product().within(double::ERROR).round()
                }

                edge_path(x) {
                    let bounded = x.flush_tiny().max(double::RANGE.0 / LN_BASE[0]).min(double::RANGE.1 / LN_BASE[0]);
                    let (factors, k) = factors(bounded, LN_BASE, &bounded.mul_add(ROWS_PER_UNIT, f64::SHIFTER)).unscaled();
                    factors.product().within(double::ERROR).round_scaled(k).saturate().except(x.is_nan(), x)
                }

                accurate_path(x) {
                    accurate::$name(x)
                }
            }

            impl Constant<paired::Base> for Single {
                const VALUE: paired::Base = paired::Base { ln: LN_BASE[0], coarse: tables::$coarse, fine: tables::$fine };
            }

            kernel! {
                pub struct Single<L: Singles>, interleave 3;

                main_path(x) {
                    if L::REGISTER_ROWS > 0 {
                        return paired::exp::<L, Self>(x);
                    }
                    single::exp2_soon(x.widen(), $log2_base, 0.0).round_normal().within(x.abs().lt(125.0 / $log2_base))
                }

                edge_path(x) {
                    let limit = 155.0 / $log2_base;
                    single::exp2::<L>(x.max(-limit).min(limit).widen(), $log2_base, 0.0).round().except(x.is_nan(), x)
                }

                accurate_path(x) {
                    accurate::$name(x)
                }
            }
        }
    };
}

exponential!(exp, ln: [1.0, 0.0], step: tables::STEP, log2: LOG2_E, pairs: EXP_BY_8, EXP_BY_32);
exponential!(exp2, ln: LN_2, step: [1.0 / 256.0, 0.0], log2: 1.0, pairs: EXP2_BY_8, EXP2_BY_32);
exponential!(exp10, ln: LN_10, step: tables::STEP_OF_10, log2: LOG2_10, pairs: EXP10_BY_8, EXP10_BY_32);
