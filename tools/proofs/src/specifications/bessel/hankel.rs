//! The modulus and the phase of J + iY (DLMF 10.18): their values from MPFR, and their series.
//!
//! The phase is x + α and a constant. Its derivative W is 2/πx over the square of the modulus.

use crate::algebra::{Polynomial, fraction};
use crate::model::{PRECISION, Sample, real};
use rug::Float;
use rug::float::Constant;
use std::collections::BTreeMap;
use std::sync::Mutex;

/// Enough for the error of α, which is under 2^-60/x³, at x = 2^110.
const BITS: u32 = 480;

#[derive(Clone)]
pub struct Polar {
    pub squared_modulus: Float,
    pub alpha: Float,
}

/// The argument's size in turns, less the nearest whole number.
pub fn turns(sample: &Sample) -> Float {
    let turns =
        sample.arguments[0].abs() / (Float::with_val(PRECISION + 1100, Constant::Pi) * 2_u8);
    Float::with_val(PRECISION, turns.remainder(&real(1.0)))
}

pub fn turn() -> Float {
    Float::with_val(PRECISION, Constant::Pi) * 2_u8
}

/// MPFR is slow here, and many cases ask for the same arguments.
pub fn polar(order: usize, sample: &Sample) -> Polar {
    static KNOWN: Mutex<BTreeMap<(usize, u64), Polar>> = Mutex::new(BTreeMap::new());
    let x = sample.arguments[0].abs();
    let compute = || {
        let [j, y] = [Float::jn, Float::yn].map(|of| of(Float::with_val(BITS, x), order as i32));
        let [j, y] = [j, y].map(|it| Float::with_val(PRECISION, it));
        let rest = y.clone().atan2(&j) / turn() - turns(sample) + (0.125 + 0.25 * order as f64);
        Polar {
            squared_modulus: j.square() + y.square(),
            alpha: rest.remainder(&real(1.0)) * turn(),
        }
    };
    KNOWN
        .lock()
        .expect("no thread has panicked")
        .entry((order, x.to_bits()))
        .or_insert_with(compute)
        .clone()
}

/// The first coefficients of W in 1/x², by inverting the series of the modulus.
pub fn slope(order: usize, terms: usize) -> Vec<Polynomial> {
    let (mut square, mut slope) = (vec![Polynomial::from(1.0)], vec![Polynomial::from(1.0)]);
    for k in 1..terms {
        let odd = 2 * k as i32 - 1;
        square.push(&square[k - 1] * fraction(odd * (4 * order as i32 - odd * odd), 8 * k as i32));
        slope.push((1..=k).fold(Polynomial::default(), |sum, j| sum - &square[j] * &slope[k - j]));
    }
    slope
}

/// The first terms of α, for w = 1/x.
pub fn alpha(order: usize, terms: usize, w: &Polynomial) -> Polynomial {
    let integrated = slope(order, terms + 1).into_iter().zip(0..).skip(1);
    let coefficients: Vec<_> = integrated.map(|(c, k)| c * fraction(1, 1 - 2 * k)).collect();
    w.pow(2).series(&coefficients) * w
}
