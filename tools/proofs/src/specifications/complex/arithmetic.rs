//! The sums of products that several kernels start with, and inverses.

use crate::algebra::Polynomial;
use crate::certificate::Certificate;
use crate::interval::{Interval, between};
use crate::model::{Sample, real};
use crate::proof::Proof;
use crate::specifications::pow2;
use crate::statement::{DoubleDouble, U};
use crate::step::Step;
use crate::trace::{Node, Operation};
use rug::Float;

/// Any sum of two squares, and any root of one.
pub fn positive() -> Interval {
    between(pow2(-420), pow2(420))
}

pub fn product_of(sample: &Sample, product: Node) -> Float {
    let Operation::Mul(a, b) = sample.steps.operation(product) else {
        unreachable!("it is a product")
    };
    real(sample.node(a)) * sample.node(b)
}

/// The first part as a variable, and the second over that, which is at most `low`·u.
pub fn cut_parts(
    proof: &mut Proof,
    [hi, lo]: [Node; 2],
    (range, low): (Interval, f64),
) -> [Polynomial; 2] {
    let first = proof.cut("hi", hi, range);
    let ratio = proof.with_error(("ratio", low * U), 0.0.into(), &first, |it| real(it.node(lo)));
    proof.nodes.insert(lo, ratio.clone());
    let ratio = ratio / &first;
    [first, ratio]
}

/// [`cut_parts`] for a sum or a product, and the node that holds its error.
pub fn cut_exact(proof: &mut Proof, hi: Node, range: Interval) -> [Polynomial; 2] {
    let lo = proof.steps.remainders(hi).expect("the error is kept");
    cut_parts(proof, [hi, lo], (range, 1.0))
}

/// The two squares of a norm, given its first part.
pub fn squares(proof: &Proof, norm: Node) -> [Node; 2] {
    let [_, first, second] = proof.operands_of(proof.operands(norm)[0]);
    [first, second]
}

/// x² + y², given its first part.
pub fn norm(proof: &mut Proof, hi: Node) -> Option<Step> {
    let ([larger, smaller], [xx, yy]) = (proof.operands_of(hi), squares(proof, hi));
    let lo = proof.user_of(proof.fast_sum(hi)[1]);
    let parts = DoubleDouble { nodes: [hi, lo], low: 2.01, error: 3.01 };
    let step = Step::new(parts, move |it| product_of(it, xx) + product_of(it, yy));
    step.prove(proof, "the norm", |proof, _| {
        let is_ordered = proof.case("ordered squares", |it| it.node(xx) >= it.node(yy));
        let [first, second] = if is_ordered { [xx, yy] } else { [yy, xx] };
        let large = proof.cut("large", first, positive());
        let small = proof.cut("small", second, between(0.0, positive().high));
        proof.assume(&small / &large, between(0.0, 1.0));
        proof.nodes.extend([(larger, large.clone()), (smaller, small.clone())]);
        let whole = proof.define("sum", &large + &small);
        // Each square's second part is at most u of its first, so their sum is at most u of the whole.
        let (lows, low) = ([xx, yy].map(|it| proof.steps.remainders(it)), proof.operands(lo)[1]);
        let [first, second] = proof.operands_of(low);
        assert_eq!(lows, [Some(first), Some(second)]);
        let exact = |it: &Sample| real(it.node(first)) + it.node(second);
        let lows = proof.with_error(("lows", U), 0.0.into(), &whole, exact);
        rounds(proof, low, &lows);
        let rounded = proof.value(hi);
        proof.close_to(&rounded, &whole);
        proof.compare_with(&rounded, &whole);
        proof.magnitude(&whole);
        Some(whole + lows)
    })
}

/// The first part of a step's number as a variable, and that over the exact number.
pub fn inverse(proof: &mut Proof, step: &Step) -> [Polynomial; 2] {
    let [hi, excess] = step.cut(proof, "divisor", between(positive().low, pow2(600)));
    let rest = ("rest", 1.001 * (step.parts.low * U).powi(2));
    let exact = |it: &Sample| (it.of(&excess) + 1_u8).recip();
    [hi, proof.with_error(rest, -excess.clone() + 1.0, 1.0, exact)]
}

/// The exact value of a sum of two products of `f32`. Those are exact, so the node rounds it once.
pub fn wide_sum(proof: &Proof, node: Node) -> impl Fn(&Sample) -> Float + use<> {
    let [a, b, product] = proof.mul_add(node);
    let is_single = |node| match proof.steps.operation(node) {
        Operation::Neg(inner) => matches!(proof.steps.operation(inner), Operation::Widen(_)),
        operation => matches!(operation, Operation::Widen(_)),
    };
    let [c, d] = proof.operands_of(product);
    assert!([a, b, c, d].into_iter().all(is_single), "the factors are widened");
    move |it| real(it.node(a)) * it.node(b) + product_of(it, product)
}

/// Says that a node is the `f64` nearest to a value.
pub fn rounds(proof: &mut Proof, node: Node, exact: &Polynomial) {
    let rounded = proof.model.round(node, exact, 53);
    proof.nodes.insert(node, rounded);
}

/// A number in one `f64` with this relative error, in a claim whose low part is zero.
pub fn single(proof: &Proof, node: Node, error: f64) -> DoubleDouble {
    DoubleDouble { nodes: [node, proof.claim.nodes()[1]], low: 0.0, error: error / (U * U) }
}

/// The certified P(x²) that a node evaluates. From here on it is known only to be in the range.
pub fn series_in_squares(
    proof: &mut Proof,
    node: Node,
    (certificate, x): (Certificate, &Polynomial),
    range: Interval,
) -> Polynomial {
    let series = proof.define("series", x.pow(2).series(certificate.coefficients));
    proof.show(&series, range);
    let rounded = proof.value(node);
    proof.close_to(&rounded, &series);
    proof.freeze(&series);
    series
}
