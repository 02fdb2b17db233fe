//! A tiny argument times the function's slope at 0, which several edge paths round by a test of its own.

use super::{allow_subnormal, scaled_like};
use crate::algebra::Polynomial;
use crate::interval::between;
use crate::proof::Proof;
use crate::statement::U;
use crate::trace::Node;

pub fn tiny(proof: &mut Proof) -> Option<Polynomial> {
    let [_, product] = proof.operands_of(proof.claim.nodes()[0]);
    let [significand, slope] = proof.operands_of(product);
    let high = proof.cut("m", significand, between(1.0, 2.0)) * proof.value(slope);
    allow_subnormal(proof, &high);
    proof.magnitude(&high);
    let is_low_product = |&node: &Node| {
        let operands = proof.operands(node);
        let factor = operands.get(1).and_then(|&it| proof.steps.constant(it));
        operands.first() == Some(&significand)
            && factor.is_some_and(|it| it.is_normal() && it.abs() < 8.0 * U)
    };
    let low = proof.used().find(is_low_product).expect("the slope has two parts");
    let [significand, low] = [significand, proof.operands(low)[1]].map(|node| proof.value(node));
    // That covers the rest of the constant, and the next term of the series.
    Some(proof.with_error(
        ("slack", 1.1 * U * U),
        &high + significand * low,
        &high,
        scaled_like(&high),
    ))
}
