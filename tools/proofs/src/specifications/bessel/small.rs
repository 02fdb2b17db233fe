//! With v = x² and l = ln(x/2) + γ, Y0·π/2 and −Y1·πx/2 are series in v whose coefficients are linear
//! in l (DLMF 10.8.1).

use super::SMALL;
use crate::algebra::{Polynomial, fraction};
use crate::interval::between;
use crate::model::{PRECISION, Sample, real};
use crate::proof::{Proof, constant};
use crate::specifications::sine_step::pi;
use crate::specifications::{logarithm, logarithm_step, pow2, size, times_constant};
use crate::statement::DoubleDouble;
use crate::step::Step;
use crate::trace::{Node, Operation};
use halfulp::internals::tables::bessel::{LOG_OFFSET, LOGARITHMIC_TAIL, PLAIN_TAIL};
use rug::Float;
use rug::float::Constant;

/// Bounds on |ln x| at the largest x.
const LOGARITHM: [f64; 2] = [4.158, 4.159];

pub fn sizes_to_try() -> impl Iterator<Item = f64> {
    let of_logarithm = logarithm::rows().into_iter().step_by(6).map(|it| it[0] * SMALL / 2.0);
    of_logarithm.chain((0..40).map(|step| 0.9999 * SMALL * pow2(-3 * step)))
}

/// The terms up to v⁴.
fn series(order: i32, l: &Polynomial, v: &Polynomial) -> Polynomial {
    let harmonic = |k: i32| (1..=k).fold(Polynomial::default(), |sum, j| sum + fraction(1, j));
    let factorial = |k: i32| (1..=k).product::<i32>();
    let term = |k: i32| {
        let factor =
            fraction(1 + order, (-4_i32).pow(k as u32) * factorial(k) * factorial(k - order));
        factor * v.pow(k as u32) * (l - (harmonic(k) + harmonic(k - order)) * 0.5)
    };
    (1..=4).map(term).fold(if order == 0 { l.clone() } else { 1.0.into() }, |sum, it| sum + it)
}

pub fn truth(proof: &mut Proof, order: usize) -> Option<Polynomial> {
    let adds_offset = |&node: &Node| match proof.steps.operation(node) {
        Operation::Add(_, second) => proof.steps.constant(second) == Some(LOG_OFFSET[0]),
        _ => false,
    };
    let sum = proof.used().find(adds_offset).expect("the logarithm has an offset");
    let error = logarithm_step::relative_error(proof, pow2(-25) / LOGARITHM[0]);
    let parts = DoubleDouble { nodes: proof.fast_sum(proof.operands(sum)[0]), low: 1.001, error };
    let log = Step::new(parts, |it| size(it).ln()).prove(proof, "ln x", |proof, _| {
        proof.least_logarithm = LOGARITHM[0];
        let [ln, _] = logarithm::ln(proof, size, true);
        Some(ln)
    })?;

    let (_, raised) = proof.squares().find(|it| it.0 > sum).expect("the argument is squared");
    let v = proof.cut("x", raised, between(pow2(-110), SMALL)).pow(2);
    let [log, excess] = log.cut(proof, "L", between(-745.0, -LOGARITHM[0]));
    // That product is largest at the largest x.
    proof.assume(&v * &log, between(-LOGARITHM[1] * SMALL * SMALL, 0.0));
    let offset = Float::with_val(PRECISION, Constant::Euler) - real(2.0).ln();
    let l = (excess + 1.0) * &log + constant(offset);

    // The last error is for the constant, and for a tiny x that the kernel has raised.
    let (logarithmic, plain) = (LOGARITHMIC_TAIL[order].error, PLAIN_TAIL[order].error);
    let errors = [v.pow(2) * &l * logarithmic, v.pow(2) * plain, pow2(-190).into()];
    let factor = |it: &Sample| if order == 0 { real(1.0) } else { -size(it) };
    let exact = |it: &Sample| factor(it) * &it.exact * pi() / 2_u8;
    let series = proof.with_errors(series(order as i32, &l, &v), &errors, exact);
    if order == 0 {
        proof.magnitude(log);
        return Some(times_constant(proof, series, pi().recip() * 2_u8));
    }
    let inverse = proof.divisions().next_back().expect("the series is divided by x");
    let divisor = proof.cut("m", proof.operands(inverse)[1], between(-2.0, -1.0));
    proof.magnitude(Polynomial::from(1.0) / &divisor);
    Some(times_constant(proof, series / divisor, pi().recip() * 2_u8))
}
