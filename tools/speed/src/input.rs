//! The inputs that are timed: the catalog's ranges, and patterns that matter to some functions.

use crate::subject::Subject;
use halfulp_catalog::{Distribution, Random, Range, Real, everyday};
use std::f64::consts::PI;

pub const EXP: &[&str] = &["exp", "exp2", "exp10", "expm1"];
pub const LOG: &[&str] = &["log", "log2", "log10", "log1p"];
pub const RADIANS: &[&str] = &["sin", "cos", "sincos", "tan"];
pub const HALF_TURNS: &[&str] = &["sinpi", "cospi", "tanpi"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    Range(Range),
    /// ±2^[−60, −30].
    Tiny,
    /// What a softmax mask holds.
    Masked,
    Negative,
    /// ±[30, 1000].
    Saturated,
    /// One turn in even steps, as in the twiddle factors of an FFT.
    Linspace,
    QuarterTurns,
    /// Integers whose power has up to one bit more than the format, so that ties are common.
    IntegerPowers {
        exponent: u32,
        single: bool,
    },
    /// Everyday bases, and one exponent for all.
    SingleExponent(f64),
}

impl Input {
    pub const EVERYDAY: Self = Self::Range(Range::Everyday);
    pub const SINGLE_EXPONENTS: [Self; 3] =
        [Self::SingleExponent(2.0), Self::SingleExponent(0.5), Self::SingleExponent(-1.0)];

    pub fn all() -> Vec<Self> {
        let powers = [(2, false), (3, false), (3, true)]
            .map(|(exponent, single)| Self::IntegerPowers { exponent, single });
        let ranges = Range::ALL.map(Self::Range);
        let patterns = [
            Self::Tiny,
            Self::Masked,
            Self::Negative,
            Self::Saturated,
            Self::Linspace,
            Self::QuarterTurns,
        ];
        [&ranges[..], &patterns, &powers, &Self::SINGLE_EXPONENTS].concat()
    }

    pub fn name(self) -> String {
        match self {
            Self::Range(range) => range.name().into(),
            Self::Tiny => "tiny".into(),
            Self::Masked => "-1e30".into(),
            Self::Negative => "negative".into(),
            Self::Saturated => "saturated".into(),
            Self::Linspace => "linspace".into(),
            Self::QuarterTurns => "quarter-turns".into(),
            Self::IntegerPowers { exponent, single: true } => format!("n^{exponent}"),
            Self::IntegerPowers { exponent, single: false } => format!("n^[{exponent}]"),
            Self::SingleExponent(exponent) => format!("x^{exponent}"),
        }
    }

    pub fn suits(self, subject: &Subject) -> bool {
        let base = &subject.base;
        match self {
            Self::Range(_) | Self::Tiny => true,
            Self::Masked => EXP.contains(base),
            Self::Negative => LOG.contains(base),
            Self::Saturated => ["tanh", "erf", "erfc"].contains(base),
            Self::Linspace | Self::QuarterTurns => {
                RADIANS.contains(base) || HALF_TURNS.contains(base)
            }
            Self::IntegerPowers { .. } => ["pow", "powi"].contains(base),
            Self::SingleExponent(_) => *base == "pow",
        }
    }

    /// Whether the operands after the first are passed as single values.
    pub fn is_single(self) -> bool {
        matches!(self, Self::SingleExponent(_) | Self::IntegerPowers { single: true, .. })
    }

    /// The operands of `len` calls. An `f64` holds each `f32` and `i32` exactly.
    pub fn sample(self, subject: &Subject, len: usize) -> Vec<[f64; 3]> {
        let draw = if subject.is_double { Self::draw::<f64> } else { Self::draw::<f32> };
        let mut random = Random::new(1);
        (0..len)
            .map(|index| draw(self, subject.base, index as f64, len as f64, &mut random))
            .collect()
    }

    fn draw<T: Real>(self, base: &str, index: f64, len: f64, random: &mut Random) -> [f64; 3] {
        let distributions = everyday(base);
        let range = if let Self::Range(range) = self { range } else { Range::Everyday };
        let case = range.draw::<T>(distributions, random);
        let [x, mut y, z] = case.map(T::wide);
        if let Some(Distribution::Integers(..)) = distributions.get(1) {
            y = case[1].carried().into();
        }
        let half_turn = if HALF_TURNS.contains(&base) { 1.0 } else { PI };
        let x = match self {
            Self::Range(_) => x,
            Self::Tiny => random.draw::<T>(Distribution::SignedBinades(-60, -30)).wide(),
            Self::Masked => -1e30,
            Self::Negative => -1.0 - x.abs(),
            Self::Saturated => random.uniform(30.0, 1000.0).copysign(x),
            Self::Linspace => 2.0 * half_turn * index / len,
            Self::QuarterTurns => index * (half_turn / 2.0),
            Self::IntegerPowers { exponent, .. } => {
                y = exponent.into();
                random.between(1, 1 << (T::PRECISION + 1).div_ceil(exponent)).into()
            }
            Self::SingleExponent(exponent) => {
                y = exponent;
                x
            }
        };
        [x, y, z]
    }
}
