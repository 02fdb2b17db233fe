//! The quotients in two parts that `betaln` takes logarithms of.

use crate::algebra::Polynomial;
use crate::interval::sizes;
use crate::model::Sample;
use crate::piece::Piece;
use crate::proof::Proof;
use crate::specifications::inverse_hyperbolic::over;
use crate::specifications::{pow2, sum_of};
use crate::statement::{DoubleDouble, U};
use crate::trace::Node;
use rug::Float;

/// The most that a second part is of the first in units of u, and the error in units of u².
pub const OF_FLOATS: [f64; 2] = [2.01, 10.0];
pub const OF_SUMS: [f64; 2] = [4.01, 28.0];
pub const PRODUCT: [f64; 2] = [1.001, 39.0];

/// The numerator and the denominator, given the quotient.
pub fn operands(proof: &Proof, [hi, lo]: [Node; 2]) -> [[Node; 2]; 2] {
    let [above, inverse] = proof.operands_of(hi);
    let [remainder, above_lo] = proof.operands_of(proof.operands(lo)[0]);
    [[above, above_lo], [proof.operands(inverse)[1], proof.mul_add(remainder)[1]]]
}

/// The two factors, given the first part of their normalized product.
pub fn factors(proof: &Proof, normalized: Node) -> [[Node; 2]; 2] {
    let [a_lo, b, rest] = proof.mul_add(proof.operands(normalized)[1]);
    let [a, b_lo, _] = proof.mul_add(rest);
    [[a, a_lo], [b, b_lo]]
}

/// The first part as a variable, and the second over that. A constant second part is zero.
fn cut(proof: &mut Proof, nodes: [Node; 2], low: f64) -> [Polynomial; 2] {
    let hi = proof.cut("x", nodes[0], sizes(pow2(-470), pow2(430)));
    if proof.steps.constant(nodes[1]) == Some(0.0) {
        return [hi, 0.0.into()];
    }
    let parts = DoubleDouble { nodes, low, error: 0.0 };
    [hi.clone(), parts.excess(proof, &hi, |it| sum_of(it, nodes))]
}

fn state<T>(proof: &mut Proof, truth: Polynomial, [low, error]: [f64; 2]) -> Option<T> {
    proof.check_equal(&truth, |it| it.exact.clone());
    let nodes = proof.claim.nodes();
    let [hi, lo] = proof.parts([nodes[0], nodes[1]], low * U);
    proof.state(&hi + lo - truth, &[hi * (error * U * U)])
}

fn quotient(proof: &mut Proof) -> Option<Polynomial> {
    let nodes = proof.claim.nodes();
    let [above, below] = operands(proof, [nodes[0], nodes[1]]).map(|it| cut(proof, it, 1.001));
    let bounds = if above[1].is_zero() && below[1].is_zero() { OF_FLOATS } else { OF_SUMS };
    let truth = over(proof, above, below);
    state(proof, truth, bounds)
}

/// Of two divisors.
fn product(proof: &mut Proof) -> Option<Polynomial> {
    let [a, b] = factors(proof, proof.claim.nodes()[0]).map(|it| cut(proof, it, 4.0));
    proof.magnitude(&a[0] * &b[0]);
    state(proof, &a[0] * &b[0] * (&a[1] + 1.0) * (&b[1] + 1.0), PRODUCT)
}

fn set_apart(
    proof: &mut Proof,
    piece: Piece,
    (operands, [hi, lo]): ([[Node; 2]; 2], [Node; 2]),
    operation: fn(Float, Float) -> Float,
) {
    let mut inputs = operands.concat();
    inputs.retain(|&node| proof.steps.constant(node).is_none());
    let exact = |it: &Sample| operation(sum_of(it, operands[0]), sum_of(it, operands[1]));
    proof.set_apart(piece, (&inputs, [hi, lo, hi]), exact);
}

/// Has the quotient of two normalized numbers proved, and returns those.
pub fn prove_quotient(proof: &mut Proof, parts: [Node; 2]) -> [[Node; 2]; 2] {
    let (piece, operands) =
        (Piece { name: "a quotient", specify: quotient }, operands(proof, parts));
    set_apart(proof, piece, (operands, parts), |a, b| a / b);
    operands
}

/// Has a normalized product proved, and returns its factors.
pub fn prove_product(proof: &mut Proof, parts: [Node; 2]) -> [[Node; 2]; 2] {
    let (piece, factors) =
        (Piece { name: "a product", specify: product }, factors(proof, parts[0]));
    set_apart(proof, piece, (factors, parts), |a, b| a * b);
    factors
}
