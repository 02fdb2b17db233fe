//! The second stages: Taylor series, with Lagrange's bound on the rest.

use super::pow2;
use crate::algebra::{Polynomial, fraction};
use crate::interval::sizes;
use crate::model::Sample;
use crate::proof::Proof;
use rug::Float;

fn inverses(denominators: &[i32]) -> Vec<Polynomial> {
    denominators.iter().map(|&it| if it == 0 { 0.0.into() } else { fraction(1, it) }).collect()
}

/// A series in `t`, whose coefficients are the inverses of `denominators`, or zero for a 0.
pub fn of_inverses(t: &Polynomial, denominators: &[i32]) -> Polynomial {
    t.series(&inverses(denominators))
}

/// A series in `t`, and t itself. The rest is at most `rest` times the next power. It serves the sizes
/// of t between two powers of two.
pub fn with_coefficients(
    proof: &mut Proof,
    (t, [least, most]): (impl Fn(&Sample) -> Float, [i32; 2]),
    (coefficients, rest): (&[Polynomial], f64),
    exact: impl Fn(&Sample) -> Float,
) -> Option<(Polynomial, Polynomial)> {
    proof.only(|it| t(it).abs() >= pow2(least))?;
    let t = proof.cut("t", proof.find(t), sizes(pow2(least), pow2(most)));
    let next = t.pow(coefficients.len() as u32);
    Some((proof.with_error(("rest", rest), t.series(coefficients), next, exact), t))
}

/// The same, with the coefficients of [`of_inverses`].
pub fn taylor(
    proof: &mut Proof,
    t: (impl Fn(&Sample) -> Float, [i32; 2]),
    (denominators, rest): (&[i32], f64),
    exact: impl Fn(&Sample) -> Float,
) -> Option<(Polynomial, Polynomial)> {
    with_coefficients(proof, t, (&inverses(denominators), rest), exact)
}

/// `power` is that of the first term that is not exact.
fn of_argument(
    proof: &mut Proof,
    sizes: [i32; 2],
    terms: (&[i32], f64),
    power: u32,
) -> Option<Polynomial> {
    let (sum, t) = taylor(proof, (|it| it.argument(0), sizes), terms, |it| it.exact.clone())?;
    proof.magnitude(t.pow(power));
    Some(sum)
}

pub fn exp(proof: &mut Proof) -> Option<Polynomial> {
    of_argument(proof, [-59, -20], (&[1, 1, 2, 6, 24], 1.0 / 119.0), 2)
}

pub fn expm1(proof: &mut Proof) -> Option<Polynomial> {
    of_argument(proof, [-59, -20], (&[0, 1, 2, 6, 24, 120], 1.0 / 719.0), 3)
}

pub fn sin(proof: &mut Proof) -> Option<Polynomial> {
    of_argument(proof, [-29, -14], (&[0, 1, 0, -6, 0, 120, 0], 1.0 / 5000.0), 3)
}

pub fn cosh(proof: &mut Proof) -> Option<Polynomial> {
    of_argument(proof, [-29, -14], (&[1, 0, 2, 0, 24, 0, 720, 0], 1.0 / 40_000.0), 4)
}

pub fn cos(proof: &mut Proof) -> Option<Polynomial> {
    of_argument(proof, [-29, -14], (&[1, 0, -2, 0, 24, 0, -720, 0], 1.0 / 40_000.0), 4)
}

/// ln(1 + t), where t is the argument less `one`.
pub fn log1p(proof: &mut Proof, one: f64) -> Option<Polynomial> {
    log1p_of(proof, |it| it.argument(0) - one)
}

pub fn log1p_of(proof: &mut Proof, t: impl Fn(&Sample) -> Float + Copy) -> Option<Polynomial> {
    let terms = (&[0, 1, -2, 3, -4, 5][..], 0.17);
    let (sum, t) = taylor(proof, (t, [-59, -20]), terms, |it| t(it).ln_1p())?;
    proof.magnitude(t.pow(3));
    Some(sum)
}
