//! log_b x = ln x / ln b, for the bases e, 2 and 10.

use super::{double, of_special, paired, single, tabled};
use crate::accurate;
use crate::math::support::*;
use crate::tables::logarithm::{
    LN_PAIRED, LN_STEP, LN_WIDE, LOG2_E, LOG2_PAIRED, LOG2_STEP, LOG2_WIDE, LOG10_E, LOG10_PAIRED,
    LOG10_STEP, LOG10_WIDE,
};
use core::f64::consts::{LN_2, LOG10_2};

/// The budgets of the core have an item for this product.
#[inline(always)]
fn in_base<L: Doubles>(ln: Estimate<L>, log_e: [f64; 2]) -> Estimate<L> {
    if log_e[0] == 1.0 {
        return ln;
    }
    Estimate {
        value: ln.value.times(Sum::constant(log_e)),
        scale: ln.scale,
        error: ln.error * log_e[0],
    }
}

macro_rules! logarithm {
    ($name:ident, of_e: $log_e:expr, of_2: $log_2:expr, singles: $series:ident, $step:ident, $paired:ident) => {
        pub mod $name {
            use super::*;

            kernel! {
                pub struct Double<L: Doubles>, interleave 3;

                lead(x) -> double::Key<L> {
                    double::Key::of(x)
                }

                main_path(_; key) {
                    let reduced = key.reduce();
                    in_base(reduced.quick(), $log_e).round().within(reduced.valid())
                }

                edge_path(x) {
                    let ln = double::Reduced::of_any(x).precise().within(double::PRECISE_ERROR);
                    in_base(ln, $log_e).round().or_else(x.is_positive_finite(), of_special(x))
                }

                accurate_path(x) {
                    accurate::$name(x)
                }
            }

            impl Constant<paired::Base> for Single {
                const VALUE: paired::Base = $paired;
            }

            kernel! {
                pub struct Single<L: Singles>, interleave 4;

                main_path(x) {
                    if L::REGISTER_ROWS > 0 {
                        return paired::log::<L, Self>(x);
                    }
                    let log = if L::IS_FUSED_SCALAR {
                        WideEstimate::new(tabled::Reduced::of(x.widen()).log(&$step, $log_2), $step.error + tabled::TABLE_ERROR)
                    } else {
                        WideEstimate::new(single::Reduced::of(x).log(&$series, $log_2), $series.error)
                    };
                    log.round_normal().within(x.is_between(f32::MIN_NORMAL, f64::INFINITY))
                }

                edge_path(x) {
                    let log = single::Reduced::of_any(x).log(&$series, $log_2);
                    WideEstimate::new(log, $series.error).round().or_else(x.is_positive_finite(), of_special(x))
                }

                accurate_path(x) {
                    accurate::$name(x)
                }
            }
        }
    };
}

logarithm!(log, of_e: [1.0, 0.0], of_2: LN_2, singles: LN_WIDE, LN_STEP, LN_PAIRED);
logarithm!(log2, of_e: LOG2_E, of_2: 1.0, singles: LOG2_WIDE, LOG2_STEP, LOG2_PAIRED);
logarithm!(log10, of_e: LOG10_E, of_2: LOG10_2, singles: LOG10_WIDE, LOG10_STEP, LOG10_PAIRED);
