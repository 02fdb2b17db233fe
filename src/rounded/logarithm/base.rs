//! The constants that tell the logarithms to the bases e, 2 and 10 apart.

use crate::accurate;
use crate::numeric::*;
use crate::tables::{FineLogBase, LogBase, logarithm as tables, single_fine};
use core::f64::consts::{LN_2, LOG10_2};

/// The base of a logarithm.
pub trait Base {
    /// log e, in two parts.
    const LOG_E: [f64; 2];
    /// log 2
    const LOG_2: f64;
    /// For [`single_series`](super::single_series).
    const SERIES: Polynomial<6>;
    /// For [`single_table`](super::single_table).
    const STEP: Polynomial<4>;
    /// For [`single_pairs`](super::single_pairs).
    const PAIRS: LogBase;
    /// For [`single_fine`](super::single_fine).
    const FINE: FineLogBase;

    fn accurate<T: Format>(x: f64) -> T;
}

pub struct E;

impl Base for E {
    const LOG_E: [f64; 2] = [1.0, 0.0];
    const LOG_2: f64 = LN_2;
    const SERIES: Polynomial<6> = tables::LN_WIDE;
    const STEP: Polynomial<4> = tables::LN_STEP;
    const PAIRS: LogBase = tables::LN_PAIRS;
    const FINE: FineLogBase = single_fine::LN;

    fn accurate<T: Format>(x: f64) -> T {
        accurate::log(x)
    }
}

pub struct Two;

impl Base for Two {
    const LOG_E: [f64; 2] = tables::LOG2_E;
    const LOG_2: f64 = 1.0;
    const SERIES: Polynomial<6> = tables::LOG2_WIDE;
    const STEP: Polynomial<4> = tables::LOG2_STEP;
    const PAIRS: LogBase = tables::LOG2_PAIRS;
    const FINE: FineLogBase = single_fine::LOG2;

    fn accurate<T: Format>(x: f64) -> T {
        accurate::log2(x)
    }
}

pub struct Ten;

impl Base for Ten {
    const LOG_E: [f64; 2] = tables::LOG10_E;
    const LOG_2: f64 = LOG10_2;
    const SERIES: Polynomial<6> = tables::LOG10_WIDE;
    const STEP: Polynomial<4> = tables::LOG10_STEP;
    const PAIRS: LogBase = tables::LOG10_PAIRS;
    const FINE: FineLogBase = single_fine::LOG10;

    fn accurate<T: Format>(x: f64) -> T {
        accurate::log10(x)
    }
}
