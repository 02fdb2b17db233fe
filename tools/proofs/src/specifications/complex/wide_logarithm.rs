//! In `f32`, the logarithm of the norm N is e·ln 2 + 2·atanh(s), where s = (N − 2^e)/(N + 2^e).

use super::arithmetic::{positive, product_of, rounds, series_in_squares, single};
use crate::algebra::Polynomial;
use crate::interval::{between, sizes, within};
use crate::model::{Sample, real};
use crate::proof::{Proof, constant};
use crate::specifications::angle::RADIANS;
use crate::specifications::logarithm::in_base;
use crate::specifications::{pow2, singles};
use crate::statement::U;
use crate::step::Step;
use crate::trace::Node;
use std::f64::consts::LN_2;

/// Both ends of the range of s in several binades, and angles in every octant.
pub fn rows() -> Vec<[f64; 2]> {
    let norms = (-3..3).flat_map(|e| [0.4999, 0.5001].map(|end| (f64::from(e) + end).exp2()));
    let point = |(norm, step): (f64, i32)| {
        let (sin, cos) = (f64::from(step) / 100.0).sin_cos();
        [cos, sin].map(|part| part * norm.sqrt())
    };
    norms.cycle().zip(1..314).map(point).collect()
}

fn of_norm(proof: &mut Proof, step: &Step) -> Polynomial {
    let certificate = certificate!(logarithm::LN_WIDE);
    let [quotient, series, offset] = proof.mul_add(step.parts.nodes[0]);
    let ([above, below], e) = (proof.operands_of(quotient), proof.operands(offset)[0]);
    let [norm, power] = proof.operands_of(below);
    let [xx, yy] = proof.operands_of(norm);
    let exact = |it: &Sample| product_of(it, xx) + product_of(it, yy);
    let whole = proof.unknown("D", positive(), |it| exact(it) + it.node(power));
    let s = proof
        .unknown("s", certificate.interval(), |it| (exact(it) - it.node(power)) / it.of(&whole));
    rounds(proof, norm, &(&whole * (&s + 1.0) * 0.5));
    proof.nodes.insert(power, &whole * (-s.clone() + 1.0) * 0.5);
    let is_near = proof.case("near the circle", |it| it.node(power) == 1.0);
    if is_near {
        // The larger square less 1 is exact.
        rounds(proof, above, &(&whole * &s));
    }
    let sum = proof.value(below);
    proof.close_to(&sum, &whole);
    proof.compare_with(&sum, &whole);
    let unit = if is_near { s.clone() } else { 1.0.into() };
    let gap = proof.value(quotient) - &s;
    let gap = proof.summarized("gap", gap, (&unit, U));
    proof.nodes.insert(quotient, gap + &s);

    let near = &s * series_in_squares(proof, series, (certificate, &s), between(1.99, 2.03));
    let twice_atanh = proof.relatively(certificate, near.clone(), |it| it.of(&s).atanh() * 2_u8);
    if is_near {
        proof.exactly(e, 0.0);
        proof.magnitude(&near);
        return twice_atanh;
    }
    let e = proof.cut("e", e, sizes(1.0, 300.0));
    let log = proof.define("log", &e * constant(real(2.0).ln()) + &near);
    proof.assume(&log, sizes(0.499 * LN_2, 300.0));
    proof.assume(e / &log, between(0.0, 2.01 / LN_2));
    proof.assume(&near / &log, within(1.001));
    let rounded = proof.value(step.parts.nodes[0]);
    proof.close_to(&rounded, &log);
    proof.freeze(&log);
    proof.magnitude(&log);
    proof.with_error(("slack", pow2(-190)), &log - near + twice_atanh, &log, |it| step.exact(it))
}

/// The specification of `atan2f`, whose arguments are in the other order.
fn angle(proof: &mut Proof, node: Node) -> Option<Polynomial> {
    let claim = proof.claim;
    proof.model.samples.iter_mut().for_each(|it| it.arguments.swap(0, 1));
    proof.focus([node, claim.nodes()[1]]);
    let angle = singles::atan2f::<RADIANS>(proof);
    proof.claim = claim;
    angle
}

pub fn log<const BASE: u8>(proof: &mut Proof) -> Option<Polynomial> {
    let natural = proof.operands(proof.claim.nodes()[0])[0];
    if proof.case("the imaginary part", |it| it.steps.output == 1) {
        let angle = angle(proof, natural)?;
        return Some(in_base::<BASE>(proof, angle));
    }
    let parts = single(proof, natural, certificate!(logarithm::LN_WIDE).error + 32.0 * U);
    let step = Step::new(parts, |it| (it.argument(0).square() + it.argument(1).square()).ln());
    let step = step.prove(proof, "the logarithm", |proof, step| Some(of_norm(proof, step)))?;
    let [log, excess] = step.cut(proof, "L", sizes(pow2(-300), 300.0));
    proof.magnitude(&log);
    Some(in_base::<BASE>(proof, log * (excess + 1.0) * 0.5))
}
