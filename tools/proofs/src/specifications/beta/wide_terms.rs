//! The terms of the `f32` `betaln`, each of which is a piece and a single `f64`.

use super::factorial::SLOPE;
use super::values::{factorial, log_of_divisor};
use crate::algebra::Polynomial;
use crate::interval::{between, sizes, within};
use crate::model::{Sample, real};
use crate::piece::Piece;
use crate::proof::Proof;
use crate::specifications::gamma::{GRID, TABLE_END, stirling_rest};
use crate::specifications::sine_step::pi;
use crate::specifications::singles::{Logarithm, Reduction};
use crate::specifications::{long_row, pow2, times_constant};
use crate::statement::U;
use crate::trace::{Node, Operation};
use halfulp::internals::tables::gamma::{LOG_FACTORIAL, LOG_FACTORIAL_ROUGH_ERROR, WEIGHT};
use halfulp::internals::tables::logarithm::LN_WIDE;
use halfulp::internals::tables::trig::SINPI_WIDE;

/// Relative to the weight.
const ROW_ERROR: f64 = LOG_FACTORIAL_ROUGH_ERROR[0] + 16.0 * U;
/// These are relative to the terms themselves.
const LOG_ERROR: f64 = LN_WIDE.error + 11.0 * U;
const STIRLING_ERROR: f64 = 1.23 * LN_WIDE.error + 22.0 * U;
const FAR_ERROR: f64 = 1.23 * LN_WIDE.error + 27.0 * U;
const SINE_ERROR: f64 = SINPI_WIDE.error + 14.0 * U;

/// Ends a piece whose error is relative to its output.
fn state<T>(proof: &mut Proof, truth: Polynomial, error: f64) -> Option<T> {
    proof.check_equal(&truth, |it| it.exact.clone());
    let node = proof.claim.nodes()[0];
    let (value, scale) = (proof.value(node), proof.scale(node, &[node]));
    proof.state_within(value - truth, scale, 0.9999 * error)
}

fn of_logarithm<const ADDEND: u8>(proof: &mut Proof) -> Option<Polynomial> {
    let logarithm = Logarithm {
        certificate: certificate!(logarithm::LN_WIDE),
        of_two: real(2.0).ln(),
        reduction: Reduction::NearestPower { addend: ADDEND.into(), place: 0 },
    };
    let [truth, near] = logarithm.at(proof);
    // 1 is added only to a number up to 1.
    proof.rule_out("huge");
    proof.check_equal(&truth, |it| it.exact.clone());
    let node = proof.claim.nodes()[0];
    let [value, s] = [node, proof.mul_add(node)[0]].map(|node| proof.value(node));
    proof.compare_with(&s, &near);
    // The factor makes the error relative to the value, too.
    proof.state(value - truth, &[near * (0.9999 * LOG_ERROR)])
}

pub fn argument_of_log(proof: &Proof, log: Node) -> Node {
    proof.operands(proof.operands(proof.mul_add(log)[0])[0])[0]
}

/// The exact logarithm of `ADDEND` plus the node's argument. The node must have been cut.
pub fn logarithm<const ADDEND: u8>(proof: &mut Proof, node: Node) -> Polynomial {
    let x = argument_of_log(proof, node);
    let exact = |it: &Sample| (real(it.node(x)) + ADDEND).ln();
    let piece = Piece { name: "a logarithm", specify: of_logarithm::<ADDEND> };
    proof.set_apart(piece, (&[x], [node; 3]), exact);
    let value = proof.value(node);
    proof.with_error(("error", LOG_ERROR), value.clone(), value, exact)
}

/// A variable for the node that is a logarithm less 1, and the exact number.
fn log_less_one(proof: &mut Proof, node: Node, least: f64) -> [Polynomial; 2] {
    let (log, value) = (proof.operands(node)[0], proof.cut("L", node, between(least, 89.0)));
    let whole = proof.with_error(("rounding", U), &value + 1.0, &value, |it| real(it.node(log)));
    proof.nodes.insert(log, whole);
    [value, logarithm::<0>(proof, log) - 1.0]
}

/// The generator bounds the error of the first six terms, with the low parts of the first three.
fn of_row(proof: &mut Proof) -> Option<Polynomial> {
    let [value, _, weight] = proof.claim.nodes()[..] else { unreachable!("it is an estimate") };
    let weight = proof.cut("weight", weight, between(WEIGHT, TABLE_END + WEIGHT));
    let (_, h) = proof.squares().next().expect("h is squared");
    let h = proof.cut("h", h, within(1.04));
    let mut columns = Vec::from_iter(proof.loads().into_iter().map(|load| load.0));
    columns.sort_by_key(|&node| match proof.steps.operation(node) {
        Operation::Table(address, _) => address,
        _ => unreachable!("it is loaded"),
    });
    let reaches = long_row::on_grid(&LOG_FACTORIAL.0, GRID.bits as i32, 8);
    let mut terms = Vec::new();
    for (power, node) in columns.into_iter().enumerate() {
        let share = |(number, row): (usize, &[f64; 12])| {
            let (reach, rows) = (reaches[number].0, 1 << GRID.bits);
            let point = (1.0 + (number % rows) as f64 / rows as f64) * pow2((number / rows) as i32);
            row[power].abs() * reach.powi(power as i32) / (point - 1.0 - reach + WEIGHT)
        };
        let most = LOG_FACTORIAL.0.iter().enumerate().map(share).fold(0.0, f64::max);
        terms.push(proof.cut("c", node, within(1200.0)) * h.pow(power as u32));
        proof.assume(&terms[power] / &weight, within(1.001 * most));
    }
    let mut errors = Vec::from_iter(terms[..3].iter().map(|term| term * U));
    errors.push(&weight * LOG_FACTORIAL_ROUGH_ERROR[0]);
    let near = terms.iter().fold(Polynomial::default(), |sum, term| sum + term);
    let truth = proof.with_errors(near, &errors, |it| it.exact.clone());
    let value = proof.value(value);
    proof.state(value - truth, &[weight * ROW_ERROR])
}

fn of_stirling(proof: &mut Proof) -> Option<Polynomial> {
    let z = proof.cut("z", 0, between(TABLE_END, pow2(129)));
    let [log, exact] = log_less_one(proof, proof.mul_add(proof.claim.nodes()[0])[1], 4.537);
    let (rest, error) = stirling_rest(&z);
    let near = (&z + 0.5) * exact + rest + 0.5;
    proof.magnitude(z * log);
    let truth = proof.with_error(("rest", error), near, 1.0, |it| it.exact.clone());
    state(proof, truth, STIRLING_ERROR)
}

/// F at the sum of `parts`, which the kernel may have rounded. Returns that and the term's scale.
pub fn log_factorial(
    proof: &mut Proof,
    node: Node,
    parts: impl Fn(&Sample) -> [f64; 2],
) -> [Polynomial; 2] {
    let node = proof.selected(node);
    let [first, second, _] = proof.mul_add(node);
    let is_large = matches!(proof.steps.operation(second), Operation::Sub(..));
    let value = proof.cut("F", node, within(pow2(136)));
    let (piece, y, scale, [error, slope]) = if is_large {
        let piece = Piece { name: "F of a large number", specify: of_stirling };
        (piece, proof.operands(first)[0], node, [STIRLING_ERROR, 1.23])
    } else {
        let y = proof.operands(proof.operands(second)[0])[0];
        let is_weight = |&it: &Node| match proof.steps.operation(it) {
            Operation::Add(a, b) => a == y && proof.steps.constant(b) == Some(WEIGHT),
            _ => false,
        };
        let node = proof.used().find(is_weight).expect("the row has a weight");
        // With no useful upper end, the errors of the sums are charged to the terms that cause them.
        let weight = proof.cut("weight", node, between(WEIGHT, pow2(136)));
        proof.assume(&value / weight, within(4.5));
        (Piece { name: "F from the table", specify: of_row }, y, node, [ROW_ERROR, SLOPE])
    };
    let exact = |it: &Sample| factorial([it.node(y), 0.0]);
    proof.set_apart(piece, (&[y], [node, node, scale]), exact);
    let scale = proof.value(scale);
    if is_large {
        proof.assume(&scale, between(1149.0, pow2(136)));
    }
    let near = proof.with_error(("error", error), value, &scale, exact);
    // By the mean value theorem, where y·F′ is at most `slope` times the scale.
    [proof.with_error(("rounding", slope * U), near, &scale, |it| factorial(parts(it))), scale]
}

/// (b + 1/2)·ln(1 + c/b) + c·(ln(b + c) − 1). The arguments of both logarithms are rounded.
fn of_far_terms(proof: &mut Proof) -> Option<Polynomial> {
    let node = proof.claim.nodes()[0];
    let [ratio, _, second] = proof.mul_add(node);
    let b = proof.cut("b", 0, between(127.0, pow2(128)));
    let c = proof.cut("c", 1, sizes(pow2(-149), pow2(128)));
    let size = proof.cut("ratio", ratio, within(0.7));
    let near = logarithm::<1>(proof, ratio);
    let exact = |it: &Sample| (it.argument(1) / it.arguments[0]).ln_1p();
    let first = proof.with_error(("rounding", 1.45 * U), near, size, exact);
    let [_, near] = log_less_one(proof, proof.operands(second)[1], 3.844);
    let exact = |it: &Sample| (it.argument(0) + it.arguments[1]).ln() - 1_u8;
    let truth = (b + 0.5) * first + c * proof.with_error(("rounding", 1.001 * U), near, 1.0, exact);
    proof.check_equal(&truth, |it| it.exact.clone());
    // Both terms have the sign of c, so the result's size is the sum of theirs.
    let scale = proof.scale(node, &[]);
    proof.nodes.remove(&node);
    let value = proof.value(node);
    proof.state_within(value - truth, scale, FAR_ERROR)
}

/// The exact terms, a variable for their node, and the nodes of c and b.
pub fn far_terms(proof: &mut Proof, node: Node) -> ([Polynomial; 2], [Node; 2]) {
    let [c, b] = proof.operands_of(argument_of_log(proof, proof.mul_add(node)[0]));
    let exact = |it: &Sample| {
        let (b, c) = (real(it.node(b)), it.node(c));
        (c / b.clone()).ln_1p() * (b.clone() + 0.5) + ((b + c).ln() - 1_u8) * c
    };
    let piece = Piece { name: "the far terms", specify: of_far_terms };
    proof.set_apart(piece, (&[b, c], [node; 3]), exact);
    let value = proof.cut("terms", node, within(pow2(136)));
    ([proof.with_error(("error", FAR_ERROR), value.clone(), &value, exact), value], [c, b])
}

/// |sin πr|/π
fn of_sine(proof: &mut Proof) -> Option<Polynomial> {
    let certificate = certificate!(trig::SINPI_WIDE);
    let is_negative = proof.branch(|it| it.arguments[0] < 0.0);
    let r = proof.cut("r", 0, sizes(pow2(-149), 0.5));
    proof.show(&r, certificate.interval());
    let polynomial = proof.define("P", r.pow(2).series(certificate.coefficients));
    proof.show(&polynomial, between(1.8, 3.4));
    proof.approximated(&polynomial);
    proof.freeze(&polynomial);
    proof.magnitude(&r * &polynomial);
    let sine = proof.relatively(certificate, r * polynomial, |it| it.argument(0).sin_pi());
    let truth = times_constant(proof, if is_negative { -sine } else { sine }, pi().recip());
    state(proof, truth, SINE_ERROR)
}

/// What ln|d| has beyond the logarithm of this node, where d is the sine of the node's argument.
pub fn sine_error(proof: &mut Proof, node: Node) -> (Polynomial, Node) {
    let size = proof.steps.magnitude_of(proof.operands(node)[0]).expect("the sine's size is taken");
    let r = proof.operands(size)[0];
    let exact = |it: &Sample| log_of_divisor(real(it.node(r)), true);
    let piece = Piece { name: "a sine", specify: of_sine };
    proof.set_apart(piece, (&[r], [node; 3]), |it| exact(it).exp());
    let error = |it: &Sample| exact(it) - real(it.node(node)).ln();
    (proof.with_error(("error", 1.0001 * SINE_ERROR), 0.0.into(), 1.0, error), r)
}
