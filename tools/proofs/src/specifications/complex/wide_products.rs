//! In `f32`, a part of `exp`, `sinh` or `cosh` is a real factor times a sine or a cosine, each in one `f64`.

use super::arithmetic::{series_in_squares, single};
use super::wide_hyperbolic;
use crate::algebra::Polynomial;
use crate::interval::{between, sizes, within};
use crate::model::{PRECISION, Sample, real};
use crate::proof::{Proof, constant};
use crate::specifications::pow2;
use crate::specifications::sine_step::pi;
use crate::specifications::singles::power_of_two;
use crate::statement::U;
use crate::step::Step;
use crate::trace::{Node, Operation};
use halfulp::internals::tables::exponential::EXP2_WIDE;
use halfulp::internals::tables::trig::{COSPI_QUARTER, SINPI_QUARTER};
use rug::Float;
use std::f64::consts::{FRAC_PI_4, LN_2};

/// The kernels clamp the real part at this size.
pub const FAR: f64 = 200.0;

/// The relative error of the reduced angle.
const REDUCTION_ERROR: f64 = 1.0 / (1_u64 << 47) as f64;

/// Both ends of the reduced ranges, and the same exponents beside huge angles.
pub fn rows() -> Vec<[f64; 2]> {
    let at =
        |k: i32, end: f64| [(f64::from(k) + end) * LN_2, (f64::from(k) + end) * 2.0 * FRAC_PI_4];
    let ks = (-288..=288).step_by(3).chain(-2..=2);
    let ends = ks.flat_map(|k| [at(k, -0.4999), at(k, 0.4999)]);
    ends.flat_map(|[x, y]| [[x, y], [x, y * pow2(40)]]).collect()
}

pub fn cos_rows() -> Vec<[f64; 2]> {
    rows().into_iter().map(|[x, y]| [y, x]).collect()
}

/// The sine or cosine of the argument at `place`, but for its sign.
pub fn wave(proof: &mut Proof, signed: Node, place: usize, is_cosine: bool) -> Option<Step> {
    let function = if is_cosine { Float::cos } else { Float::sin };
    let exact = move |it: &Sample| function(it.argument(place));
    let error = SINPI_QUARTER.error.max(COSPI_QUARTER.error) + REDUCTION_ERROR + 16.0 * U;
    Step::new(single(proof, signed, error), exact).prove(proof, "the wave", |proof, step| {
        let unsigned = proof.operands(signed)[0];
        let chosen = proof.selected(unsigned);
        let is_sine = matches!(proof.steps.operation(chosen), Operation::Mul(..));
        let is_negated = proof.branch(|it| it.node(signed) != it.node(chosen));
        let (certificate, function): (_, fn(Float) -> Float) = match is_sine {
            true => (certificate!(trig::SINPI_QUARTER), Float::sin_pi),
            false => (certificate!(trig::COSPI_QUARTER), Float::cos_pi),
        };
        let (_, node) = proof.squares().next().expect("the reduced angle is squared");
        let r = proof.cut("r", node, certificate.interval());
        let rest = |it: &Sample| {
            let half_turns = Float::with_val(PRECISION, it.argument(place).abs() / pi());
            (half_turns - it.node(node)).remainder(&real(0.5)) + it.node(node)
        };
        proof.with_error(("reduction", REDUCTION_ERROR), r.clone(), &r, rest);

        let series = match is_sine {
            true => (proof.operands(chosen)[1], between(2.7, 3.3)),
            false => (chosen, between(0.68, 1.02)),
        };
        let series = series_in_squares(proof, series.0, (certificate, &r), series.1);
        let near = if is_sine { r.clone() * series } else { series };
        proof.magnitude(&near);
        let at_r = proof.relatively(certificate, near.clone(), |it| function(it.of(&r)));
        // Up to a quarter of a half turn, neither changes relatively by more than its argument.
        let at_r = if is_negated { -at_r } else { at_r };
        Some(proof.with_error(("change", 1.001 * REDUCTION_ERROR), at_r, near, |it| step.exact(it)))
    })
}

/// The real part of the argument, after it is clamped and widened.
pub fn widened(proof: &Proof) -> Node {
    let is_widened = |&node: &Node| matches!(proof.steps.operation(node), Operation::Widen(_));
    proof.used().find(is_widened).expect("it is widened")
}

fn power(proof: &mut Proof, node: Node) -> Option<Step> {
    let parts = single(proof, node, EXP2_WIDE.error + 444.0 * U);
    Step::new(parts, |it| it.argument(0).exp()).prove(proof, "the power", |proof, step| {
        let x = proof.cut("x", widened(proof), within(FAR));
        let z = x * constant(real(2.0).ln().recip());
        let near = power_of_two(proof, z, false);
        let size = proof.value(node);
        Some(proof.with_error(("slack", pow2(-180)), near, size, |it| step.exact(it)))
    })
}

/// The exact part, where the argument at `place` is the angle.
fn product(
    proof: &mut Proof,
    place: usize,
    factor: impl FnOnce(&mut Proof, Node) -> Option<Step>,
) -> Option<Polynomial> {
    proof.only(|it| it.arguments[1 - place].abs() <= FAR)?;
    let [first, second] = proof.operands_of(proof.claim.nodes()[0]);
    let steps = [factor(proof, first)?, wave(proof, second, place, proof.steps.output == 0)?];
    let [[a, a_excess], [b, b_excess]] =
        steps.map(|step| step.cut(proof, "factor", sizes(pow2(-300), pow2(300))));
    let size = a * b;
    proof.magnitude(&size);
    Some(size * (a_excess + 1.0) * (b_excess + 1.0))
}

pub fn exp(proof: &mut Proof) -> Option<Polynomial> {
    product(proof, 1, power)
}

/// `sinh` and `cosh`, whose angle is the argument at `PLACE`. In `cos` that is the first.
pub fn hyperbolic<const PLACE: usize>(proof: &mut Proof) -> Option<Polynomial> {
    product(proof, PLACE, |proof, node| wide_hyperbolic::factor(proof, node, 1 - PLACE))
}
