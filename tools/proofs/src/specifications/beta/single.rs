//! The `f32` `betaln` has the terms of the `f64` one.

use super::double::signed;
use super::expansions;
use super::values::log_of_divisor;
use super::wide_terms::{argument_of_log, far_terms, log_factorial, logarithm, sine_error};
use crate::algebra::Polynomial;
use crate::interval::{between, within};
use crate::model::{Sample, real};
use crate::piece::Piece;
use crate::proof::Proof;
use crate::specifications::pow2;
use crate::statement::U;
use crate::trace::{Node, Operation};
use halfulp_check::probe::Stage;

const QUOTIENT_ERROR: f64 = 2.01 * U;

/// Of the first input by the product of the others.
fn of_quotient(proof: &mut Proof) -> Option<Polynomial> {
    let [s, a, b] = [0, 1, 2].map(|node| proof.cut("d", node, between(pow2(-151), pow2(129))));
    let node = proof.claim.nodes()[0];
    let product = proof.value(proof.operands(node)[1]);
    proof.close_to(&product, &(&a * &b));
    let (value, truth) = (proof.value(node), s / (a * b));
    proof.check_equal(&truth, |it| it.exact.clone());
    proof.state(value - &truth, &[truth * QUOTIENT_ERROR])
}

/// ln|d(s)/(d(a)·d(b))|, given the nodes of a and b.
fn log_of_divisors(proof: &mut Proof, node: Node, [a, b]: [Node; 2]) -> Polynomial {
    proof.cut("log", node, within(pow2(136)));
    let quotient = argument_of_log(proof, node);
    let [above, below] = proof.operands_of(quotient);
    let [first, second] = proof.operands_of(below);
    let divisors = [above, first, second];
    let exact = |it: &Sample| real(it.node(above)) / it.node(first) / it.node(second);
    let piece = Piece { name: "the quotient", specify: of_quotient };
    proof.set_apart(piece, (&divisors, [quotient; 3]), exact);
    let near = logarithm::<0>(proof, node);
    let error = ("error", 1.001 * QUOTIENT_ERROR);
    let mut log = proof.with_error(error, near, 1.0, |it| exact(it).ln());

    for (divisor, terms) in divisors.into_iter().zip([&[a, b][..], &[a], &[b]]) {
        let x = |it: &Sample| terms.iter().fold(real(0.0), |sum, &term| sum + it.node(term));
        let is_reflected = proof.branch(|it| x(it) < 0);
        let (error, argument) = match is_reflected {
            true => {
                let sine = proof.selected(divisor);
                sine_error(proof, sine)
            }
            false => (0.0.into(), divisor),
        };
        if divisor != above {
            log = log - error;
            continue;
        }
        // The sum is rounded. That of two fractions is exact from 3/4 on, and below that πx·cot πx is
        // at most 2.4 in size.
        let change = |it: &Sample| {
            log_of_divisor(x(it), is_reflected)
                - log_of_divisor(real(it.node(argument)), is_reflected)
        };
        log = log + error + proof.with_error(("rounding", 2.4 * U), 0.0.into(), 1.0, change);
    }
    log
}

/// The sum of the terms, and the scale of the first.
fn main_path(proof: &mut Proof, [factorials, log]: [Node; 2]) -> [Polynomial; 2] {
    let [both, s] = proof.operands_of(factorials);
    let [a, b] = proof.operands_of(both);
    let arguments = proof.operands_of(proof.operands(argument_of_log(proof, log))[1]);
    let [a, scale] = log_factorial(proof, a, |it| [it.arguments[0], 0.0]);
    let [b, _] = log_factorial(proof, b, |it| [it.arguments[1], 0.0]);
    let [s, _] = log_factorial(proof, s, |it| [it.arguments[0], it.arguments[1]]);
    [a + b - s + log_of_divisors(proof, log, arguments), scale]
}

fn edge_path(proof: &mut Proof, [factorials, log]: [Node; 2]) -> [Polynomial; 2] {
    let nodes: [Node; 2] = proof.operands_of(factorials);
    let [a, b] = nodes.map(|node| proof.operands(proof.operands(node)[1])[0]);
    let [own, difference] = nodes.map(|node| proof.operands(node)[0]);
    let is_far =
        proof.case("far", |it| matches!(it.steps.operation(difference), Operation::Select(..)));
    let difference = proof.selected(difference);
    let [first, second] = proof.operands_of(difference);
    let difference = if is_far {
        let ([terms, size], arguments) = far_terms(proof, second);
        let [series, value] = expansions::difference(proof, first, arguments);
        proof.assume(value / size, within(pow2(-17)));
        series - terms
    } else {
        let sum = |it: &Sample| [b, a].map(|node| it.node(node) * it.node(b).signum());
        &log_factorial(proof, first, |it| [it.node(b).abs(), 0.0])[0]
            - &log_factorial(proof, second, sum)[0]
    };
    let [own, scale] = log_factorial(proof, own, |it| [it.node(a).abs(), 0.0]);
    let factorials = signed(proof, nodes[0], own) + signed(proof, nodes[1], difference);
    [factorials + log_of_divisors(proof, log, [a, b]), scale]
}

pub fn betalnf(proof: &mut Proof) -> Option<Polynomial> {
    let [result, _, bound] = proof.claim.nodes()[..] else { unreachable!("it is an estimate") };
    let is_edge = proof.path.stage == Stage::Edge;
    let truth = match is_edge.then(|| expansions::terms_near_one(proof)).flatten() {
        Some(terms) => expansions::near_one(proof, terms)?,
        None => {
            let terms = proof.operands_of(result);
            let [near, scale] = if is_edge { edge_path } else { main_path }(proof, terms);
            proof.with_error(("slack", pow2(-150)), near, scale, |it| it.exact.clone())
        }
    };
    proof.check_equal(&truth, |it| it.exact.clone());
    // The test rounds the result plus or minus the bound.
    let value = proof.value(result);
    proof.rounds_closely(&value);
    let end = proof
        .with_error(("test", U), value.clone(), &value, |it| it.of(&value) * U + it.of(&value));
    proof.establish_preconditions();
    let scale = proof.scale(bound, &[result]);
    proof.state_within(end - truth, scale, 0.9999)
}
