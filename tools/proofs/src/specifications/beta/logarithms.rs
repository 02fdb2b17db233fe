//! The logarithms in two parts that are terms of `betaln`.

use super::quotients::{OF_FLOATS, OF_SUMS, PRODUCT};
use crate::algebra::Polynomial;
use crate::interval::{between, sizes, within};
use crate::model::{Sample, real};
use crate::piece::Piece;
use crate::proof::Proof;
use crate::specifications::bounded::{NEARLY_EXACT, Term, USUAL, scale_of};
use crate::specifications::logarithm::ln;
use crate::specifications::logarithm_step::{self, of_one_plus};
use crate::specifications::{pow2, sum_of};
use crate::statement::{DoubleDouble, U};
use crate::trace::Node;
use rug::Float;

const TINY: f64 = 1.0 / (1_u128 << 110) as f64;

/// The inputs are two parts, and may have a third that is added to their exponent.
fn of_parts(proof: &mut Proof) -> Option<Polynomial> {
    let x = |it: &Sample| it.argument(0) << it.arguments[2] as i32;
    let (hi, [low, error]) = (proof.cut("x", 0, between(pow2(-500), pow2(500))), OF_SUMS);
    let q = DoubleDouble { nodes: [0, 1], low, error: 0.0 }.excess(proof, &hi, x);
    let [log, r] = ln(proof, x, true);
    let normalized = proof.claim.nodes()[0];
    let raw = proof.operands(normalized)[0];
    let is_near = log.only_atom().is_none();
    if is_near && proof.case("a tiny r", |it| it.near(&r).abs() < pow2(-45)) {
        // The second part may then be the larger, so no sum is taken to be exact.
        proof.assume(&r, within(pow2(-45)));
        for [hi, lo] in [raw, normalized].map(|it| proof.fast_sum(it)) {
            [hi, proof.operands(lo)[0], lo].into_iter().for_each(|node| proof.spell_out(node));
        }
    } else {
        if is_near {
            proof.assume(&q / &r, within(low * U * pow2(45)));
        }
        proof.magnitude(r.pow(3));
        let raw = proof.value(raw);
        proof.rounds_closely(&raw);
    }
    // The parts may be a quotient by a product.
    let slack = 1.001 * (low * low / 2.0 + error + PRODUCT[1]) * U * U;
    let truth = proof.with_error(("slack", slack), log + q, 1.0, |it| it.exact.clone());
    USUAL.state(proof, truth)
}

/// The two parts that the term is the logarithm of.
pub fn argument(proof: &Proof, term: Term) -> [Node; 2] {
    let division = proof.divisions().rfind(|&it| it < term.raw[0]).expect("the parts are divided");
    let [lo, hi] = proof.operands_of(division);
    [hi, lo]
}

/// The logarithm of `x`, which the term's argument stands for, times a power of two.
pub fn of_sum(
    proof: &mut Proof,
    (term, is_scaled): (Term, bool),
    x: impl Fn(&Sample) -> Float,
) -> [Polynomial; 2] {
    let e = proof.mul_add(proof.operands(proof.operands(term.raw[0])[0])[0])[0];
    let exponent = is_scaled.then(|| proof.operands(e)[1]);
    let inputs = Vec::from_iter(argument(proof, term).into_iter().chain(exponent));
    let exact = |it: &Sample| (x(it) << exponent.map_or(0, |node| it.node(node) as i32)).ln();
    term.cut(proof, (Piece { name: "a logarithm", specify: of_parts }, USUAL), &inputs, exact)
}

/// ln(1 + t), for a float t.
fn of_float(proof: &mut Proof) -> Option<Polynomial> {
    // At zero, every term is zero.
    proof.only(|it| it.arguments[0] != 0.0)?;
    let [hi, _, bound] = proof.claim.nodes()[..] else { unreachable!("it is an estimate") };
    let nodes = (proof.operands_of(hi), scale_of(proof, bound));
    let log = of_one_plus(proof, nodes, 1.0, |it| it.argument(0))?;
    let truth = logarithm_step::cut(proof, &log).exact;
    USUAL.state(proof, truth)
}

/// ln(1 + t), where the node of t is zero or not tiny.
pub fn one_plus(proof: &mut Proof, term: Term, t: Node) -> Polynomial {
    let piece = Piece { name: "the logarithm of 1 + σ", specify: of_float };
    let [log, _] = term.cut(proof, (piece, USUAL), &[t], |it| real(it.node(t)).ln_1p());
    log
}

/// The first part of t as a variable, and the second.
fn cut_ratio(proof: &mut Proof, least: f64, most: f64) -> [Polynomial; 2] {
    let t = proof.cut("t", 0, sizes(least, most));
    let parts = DoubleDouble { nodes: [0, 1], low: OF_FLOATS[0], error: 0.0 };
    [t.clone(), parts.excess(proof, &t, |it| sum_of(it, [0, 1])) * t]
}

/// ln(1 + t), for a quotient t from −1/2 to 1.
fn of_ratio(proof: &mut Proof) -> Option<Polynomial> {
    let [hi, _, bound] = proof.claim.nodes()[..] else { unreachable!("it is an estimate") };
    let raw: [Node; 2] = proof.operands_of(hi);
    let nodes = (raw.map(|it| proof.operands(it)[0]), scale_of(proof, bound));
    let log = of_one_plus(proof, nodes, 0.96, |it| it.argument(0))?;
    let log = logarithm_step::cut(proof, &log);
    let [t, lo] = cut_ratio(proof, TINY, 1.0);
    proof.assume(&t / &log.hi, between(0.0, 1.45));
    let sum = proof.operands(proof.operands(raw[1])[1])[1];
    let near = log.exact + lo / proof.cut("sum", sum, between(0.499, 2.0));
    // By the mean value theorem, for the error of t and a sum that is rounded.
    let [low, error] = OF_FLOATS;
    let rest = 2.01 * (error + low * (1.0 + low)) * U * U;
    let truth = proof.with_error(("rest", rest), near, t, |it| it.exact.clone());
    USUAL.state(proof, truth)
}

/// The same for a tiny t, which is its own logarithm.
fn of_tiny_ratio(proof: &mut Proof) -> Option<Polynomial> {
    let [t, lo] = cut_ratio(proof, pow2(-540), TINY);
    let rest = 1.001 * OF_FLOATS[1] * U * U + TINY;
    let truth = proof.with_error(("rest", rest), &t + lo, t, |it| it.exact.clone());
    NEARLY_EXACT.state(proof, truth)
}

/// The two parts of the quotient t that the term is ln(1 + t) of.
pub fn ratio(proof: &Proof, term: Term) -> [Node; 2] {
    term.raw.map(|it| proof.operands(proof.operands(it)[1])[0])
}

/// ln(1 + c/b)
pub fn one_plus_ratio(proof: &mut Proof, term: Term, [c, b]: [Node; 2]) -> Polynomial {
    let t = ratio(proof, term);
    let (term, piece) = if proof.case("a tiny ratio", |it| it.node(t[0]).abs() < TINY) {
        let piece = Piece { name: "a tiny logarithm", specify: of_tiny_ratio };
        (Term { own_bound: term.bound, ..term }, (piece, NEARLY_EXACT))
    } else {
        (term, (Piece { name: "the logarithm of 1 + t", specify: of_ratio }, USUAL))
    };
    let [log, _] = term.cut(proof, piece, &t, |it| (real(it.node(c)) / it.node(b)).ln_1p());
    log
}
