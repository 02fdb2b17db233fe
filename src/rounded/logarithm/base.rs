//! The constants that tell the logarithms to the bases e, 2 and 10 apart.

use crate::accurate;
use crate::numeric::*;
use crate::tables::{Avx512LogBase, LogBase, f32_avx512, logarithm as tables};
use core::f64::consts::{LN_2, LOG10_2};

/// The base of a logarithm.
pub trait Base {
    /// log e, in two parts.
    const LOG_E: [f64; 2];
    /// log 2
    const LOG_2: f64;
    /// For [`f32_widened`](super::f32_widened).
    const SERIES: Polynomial<6>;
    /// For [`f32_scalar`](super::f32_scalar).
    const STEP: Polynomial<4>;
    /// For [`f32_vector`](super::f32_vector).
    const VECTOR: LogBase;
    /// For [`f32_avx512`](super::f32_avx512).
    const AVX512: Avx512LogBase;

    fn accurate<T: Format>(x: f64) -> T;
}

pub struct E;

impl Base for E {
    const LOG_E: [f64; 2] = [1.0, 0.0];
    const LOG_2: f64 = LN_2;
    const SERIES: Polynomial<6> = tables::LN_WIDE;
    const STEP: Polynomial<4> = tables::LN_STEP;
    const VECTOR: LogBase = tables::LN_VECTOR;
    const AVX512: Avx512LogBase = f32_avx512::LN;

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
    const VECTOR: LogBase = tables::LOG2_VECTOR;
    const AVX512: Avx512LogBase = f32_avx512::LOG2;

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
    const VECTOR: LogBase = tables::LOG10_VECTOR;
    const AVX512: Avx512LogBase = f32_avx512::LOG10;

    fn accurate<T: Format>(x: f64) -> T {
        accurate::log10(x)
    }
}
