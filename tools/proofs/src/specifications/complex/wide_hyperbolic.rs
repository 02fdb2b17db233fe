//! In `f32`, sinh and cosh are a·cosh(r·ln 2) + b·sinh(r·ln 2), where a and b are 2^k/2 ± 2^−k/2.

use super::arithmetic::{positive, rounds, series_in_squares, single};
use super::wide_products::{FAR, widened};
use crate::algebra::Polynomial;
use crate::interval::{between, within};
use crate::model::{Sample, real};
use crate::proof::{Proof, constant};
use crate::specifications::singles::reduced_exponent;
use crate::statement::U;
use crate::step::Step;
use crate::trace::{Node, Operation};
use halfulp::internals::tables::hyperbolic::{COSH2_WIDE, SINH2_WIDE};
use rug::Float;
use std::f64::consts::LN_2;

fn rotated(proof: &mut Proof, step: &Step, is_sinh: bool) -> Polynomial {
    let [odd_factor, odd, even_term] = proof.mul_add(step.parts.nodes[0]);
    let ([b, r_node], [a, even]) = (proof.operands_of(odd_factor), proof.operands_of(even_term));
    let [up, down] = proof.operands_of(a);
    let (cosh, sinh) = (certificate!(hyperbolic::COSH2_WIDE), certificate!(hyperbolic::SINH2_WIDE));
    let is_central = proof.case("k = 0", |it| it.node(up) == 0.5);
    let is_first = !is_central && proof.case("k = 1", |it| it.node(up) == 1.0);
    let (k, gain) = match (is_central, is_first) {
        (true, _) => (Some(0.0), 1.0),
        // The slope is at most coth x of the result.
        (_, true) => (Some(1.0), 3.01),
        _ => (None, 1.29),
    };
    let end = |k: f64, side: f64| (k + side * 0.500_000_1).max(0.0) * LN_2;
    let range = k.map_or(between(0.0, FAR), |k| between(end(k, -1.0), end(k, 1.0)));
    let x = proof.cut("x", widened(proof), range);
    let z = &x * constant(real(2.0).ln().recip());
    let [r, w] = if let Some(k) = k {
        proof.exactly(proof.mul_add(r_node)[2], -k);
        let unrounded = proof.unrounded(r_node);
        rounds(proof, r_node, &unrounded);
        let r = proof.value(r_node);
        if is_central {
            proof.compare_with(&r, &x);
        }
        proof.show(&r, cosh.interval());
        [r.clone(), proof.cancelled(z - k - r)]
    } else {
        let [_, r, w] = reduced_exponent(proof, z, 1.0, cosh.interval());
        [r, w]
    };
    let even = series_in_squares(proof, even, (cosh, &r), between(0.999, 1.061));
    let odd = &r * series_in_squares(proof, odd, (sinh, &r), between(0.693, 0.7072));
    let angle = |it: &Sample| it.of(&r) * real(2.0).ln();
    let exact_even = proof.relatively(cosh, even.clone(), |it| angle(it).cosh());
    let exact_odd = proof.relatively(sinh, odd.clone(), |it| angle(it).sinh());

    let (at_r, unit) = if is_central {
        proof.exactly(a, if is_sinh { 0.0 } else { 1.0 });
        proof.exactly(b, if is_sinh { 1.0 } else { 0.0 });
        proof.magnitude(if is_sinh { odd } else { even });
        (if is_sinh { exact_odd } else { exact_even }, Polynomial::from(1.061))
    } else {
        let sum = |it: &Sample, is_negated: bool| {
            real(it.node(up)) + if is_negated { -it.node(down) } else { it.node(down) }
        };
        let size = proof.unknown("A", positive(), |it| sum(it, is_sinh));
        let ratio =
            proof.unknown("ratio", between(0.599, 1.667), |it| sum(it, !is_sinh) / it.of(&size));
        rounds(proof, a, &size);
        rounds(proof, b, &(&size * &ratio));
        let turned = proof.define("turned", &even + &ratio * &odd);
        proof.show(&turned, between(0.4, 1.7));
        let (rounded, near) = (proof.value(step.parts.nodes[0]), &size * &turned);
        proof.close_to(&rounded, &near);
        proof.freeze(&turned);
        proof.magnitude(&near);
        (&near + size * (exact_even - even + ratio * (exact_odd - odd)), near)
    };
    // By the mean value theorem.
    let weight = unit * w;
    let slope = proof.unknown("slope", within(0.6932 * gain), |it| match it.of(&weight) {
        weight if weight.is_zero() => weight,
        weight => (step.exact(it) - it.of(&at_r)) / weight,
    });
    at_r + slope * weight
}

/// The sinh or cosh that a node holds, of the argument at `place`.
pub fn factor(proof: &mut Proof, node: Node, place: usize) -> Option<Step> {
    let a = proof.operands(proof.mul_add(node)[2])[0];
    let is_sinh = matches!(proof.steps.operation(a), Operation::Sub(..));
    let function = if is_sinh { Float::sinh } else { Float::cosh };
    let parts = single(proof, node, 3.6 * (COSH2_WIDE.error + SINH2_WIDE.error) + 330.0 * U);
    let step = Step::new(parts, move |it| function(it.argument(place)));
    step.prove(proof, "the factor", |proof, step| Some(rotated(proof, step, is_sinh)))
}
