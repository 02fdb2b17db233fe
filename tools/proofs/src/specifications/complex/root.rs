//! The larger part of a root is t = √((|x| + |x + iy|)/2), and the smaller is |y|/2t.

use super::arithmetic::{inverse, norm, positive, rounds, squares, wide_sum};
use super::rounding::Part;
use crate::algebra::Polynomial;
use crate::interval::{between, within};
use crate::model::{Sample, real};
use crate::proof::Proof;
use crate::specifications::{pow2, scaled_like};
use crate::statement::{DoubleDouble, U};
use crate::step::Step;
use crate::trace::{Node, Operation};

/// The nodes of the modulus and of t.
fn roots(proof: &Proof) -> [Node; 2] {
    let is_root = |&node: &Node| matches!(proof.steps.operation(node), Operation::Sqrt(_));
    let roots: Vec<_> = proof.used().filter(is_root).collect();
    roots.try_into().expect("two roots are taken")
}

/// The second part of a root, which is the first product with half of its inverse.
fn low_part(proof: &Proof, root: Node) -> Node {
    let inverse = proof.divisions().find(|&it| it > root).expect("the root is inverted");
    proof.user_of(inverse)
}

/// The root of a step's number, given its first part, and its bounds as in [`DoubleDouble`].
fn root_of(
    proof: &mut Proof,
    (name, square): (&'static str, Step),
    hi: Node,
    [low, error]: [f64; 2],
) -> Option<Step> {
    let (parts, exact) =
        (DoubleDouble { nodes: [hi, low_part(proof, hi)], low, error }, square.clone());
    Step::new(parts, move |it| exact.exact(it).sqrt()).prove(proof, name, |proof, step| {
        let first = square.parts.nodes[0];
        let root = proof.unknown("R", positive(), |it| real(it.node(first)).sqrt());
        proof.nodes.insert(first, root.pow(2));
        let excess = square.parts.excess(proof, &root.pow(2), |it| square.exact(it));
        rounds(proof, hi, &root);
        proof.magnitude(&root);
        let rest = ("rest", 0.126 * (square.parts.low * U).powi(2));
        Some(proof.with_error(rest, &root * (excess * 0.5 + 1.0), &root, |it| step.exact(it)))
    })
}

/// (|x| + |x + iy|)/2, given its first part.
fn mean(proof: &mut Proof, modulus: Step, hi: Node) -> Option<Step> {
    let sum = proof.operands(hi)[0];
    let [_, x] = proof.operands_of(sum);
    let lo = proof.user_of(proof.user_of(proof.steps.remainders(sum).expect("it is exact")));
    let (parts, exact) =
        (DoubleDouble { nodes: [hi, lo], low: 3.05, error: 19.2 }, modulus.clone());
    let step = Step::new(parts, move |it| exact.exact(it) + it.node(x));
    step.prove(proof, "the mean", |proof, _| {
        let [size, excess] = modulus.cut(proof, "M", positive());
        let x = proof.cut("x", x, between(0.0, positive().high));
        let whole = proof.define("sum", &size + &x);
        proof.assume(&size / &whole, between(0.0, 1.0));
        let rounded = proof.value(sum);
        proof.close_to(&rounded, &whole);
        proof.compare_with(&rounded, &whole);
        proof.freeze(&whole);
        proof.replace(&x, 1, &whole - &size);
        proof.magnitude(&whole);
        Some((size * (excess + 1.0) + x) * 0.5)
    })
}

pub fn double(proof: &mut Proof) -> Option<Polynomial> {
    Part::find(proof).prove(proof, |proof| {
        let [modulus, larger] = roots(proof);
        let [sum_of_squares, square] = [modulus, larger].map(|root| proof.operands(root)[0]);
        let y = proof.operands(squares(proof, sum_of_squares)[1])[0];
        let norm = norm(proof, sum_of_squares)?;
        let modulus = root_of(proof, ("the modulus", norm), modulus, [2.03, 16.0])?;
        let mean = mean(proof, modulus, square)?;
        let larger = root_of(proof, ("the larger part", mean), larger, [2.55, 32.0])?;

        let [size, ratio] = if proof.case("the smaller part", |it| it.steps.output == 1) {
            let [divisor, inverse] = inverse(proof, &larger);
            [proof.cut("y", y, positive()) * 0.5 / divisor, inverse]
        } else {
            let [size, excess] = larger.cut(proof, "t", positive());
            [size, excess + 1.0]
        };
        proof.magnitude(&size);
        let near = &size * ratio;
        // An edge path raises a much smaller part of the argument.
        Some(proof.with_error(("slack", pow2(-150)), near.clone(), size, scaled_like(&near)))
    })
}

/// Shows that a node's radicand is within `most` of the square of `root`, relatively. Its own root
/// is then within about half of that.
fn near_root(proof: &mut Proof, node: Node, root: &Polynomial, most: f64) {
    let radicand = proof.operands(node)[0];
    let excess = proof.value(radicand) / root.pow(2) - 1.0;
    proof.require(excess, within(most));
    let exact = |it: &Sample| real(it.node(radicand)).sqrt();
    let unrounded = proof.with_error(("root_error", 0.501 * most), root.clone(), root, exact);
    rounds(proof, node, &unrounded);
}

pub fn single(proof: &mut Proof) -> Option<Polynomial> {
    let [modulus, larger] = roots(proof);
    let sum_of_squares = proof.operands(modulus)[0];
    let [x, _, yy] = proof.mul_add(sum_of_squares);
    let norm = wide_sum(proof, sum_of_squares);
    let t = proof.unknown("t", positive(), |it| ((norm(it).sqrt() + it.node(x)) / 2_u8).sqrt());
    // The modulus and |x| add up to 2t², and the modulus is the larger.
    let twice = t.pow(2) * 2.0;
    let share = proof.unknown("share", between(0.499, 1.001), |it| norm(it).sqrt() / it.of(&twice));
    let size = &twice * share;
    proof.nodes.insert(x, twice - &size);
    rounds(proof, sum_of_squares, &size.pow(2));
    near_root(proof, modulus, &size, 1.01 * U);
    near_root(proof, larger, &t, 4.0 * U);

    let part = match proof.case("the smaller part", |it| it.steps.output == 1) {
        true => proof.cut("y", proof.operands(yy)[0], positive()) * 0.5 / &t,
        false => t.clone(),
    };
    let rounded = proof.value(larger);
    proof.close_to(&rounded, &t);
    proof.compare_with(&rounded, &t);
    proof.magnitude(&part);
    Some(part)
}
