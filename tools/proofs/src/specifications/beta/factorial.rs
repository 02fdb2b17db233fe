//! F(y) = ln Γ(1 + y) in two parts, as a term of `betaln`.

use super::values::factorial;
use crate::algebra::Polynomial;
use crate::interval::{between, within};
use crate::model::Sample;
use crate::piece::Piece;
use crate::proof::Proof;
use crate::specifications::bounded::{Term, USUAL, scale_of};
use crate::specifications::gamma::{TABLE_END, by_table, stirling};
use crate::specifications::pow2;
use crate::statement::U;
use crate::step::Estimate;
use crate::trace::Node;
use halfulp::internals::tables::gamma::{
    LOG_FACTORIAL_ERROR as ERROR, LOG_FACTORIAL_TAIL as TAIL, WEIGHT,
};
use rug::Float;

/// The most that F′ is in the table.
pub const SLOPE: f64 = 5.55;

/// F′, as the derivative of a row's cubic. The next term is at most ζ(4)·h³.
fn slope(proof: &mut Proof, node: Node) -> Polynomial {
    let [inner, twice, c1] = proof.mul_add(node);
    let [c3, _, c2] = proof.mul_add(inner);
    let h = proof.cut("h", proof.operands(twice)[0], within(1.04));
    let [c1, c2, c3] = [c1, c2, c3].map(|node| proof.cut("c", node, within(SLOPE)));
    let exact = |it: &Sample| Float::with_val(80, it.argument(0) + 1_u8).digamma();
    proof.with_error(("rest", 6e-7), h.series(&[c1, c2 * 2.0, c3 * 3.0]), 1.0, exact)
}

/// At y, or at y and a low part.
fn row(proof: &mut Proof) -> Option<Polynomial> {
    let [hi, lo, bound] = proof.claim.nodes()[..] else { unreachable!("it is an estimate") };
    let (raw, weight) = (proof.operands_of(hi), scale_of(proof, bound));
    let exact = |it: &Sample| factorial([it.arguments[0], 0.0]);
    let error = if proof.path.is_fused() { 6.2 } else { 9.2 } * U * TAIL[0] + 1.001 * ERROR[0];
    let weights = between(WEIGHT, TABLE_END + WEIGHT);
    let row = Estimate::new((raw, 4.7e-5), (weight, error), exact);
    let row = row.prove(proof, "the row", |proof, _| {
        let weight = proof.cut("weight", weight, weights);
        Some(by_table(proof, raw, Some(&weight), exact))
    })?;
    let row = row.cut(proof, "F", within(1160.0), weights);
    proof.assume(&row.hi / &row.scale, within(5.0));
    if lo == proof.fast_sum(hi)[1] {
        return USUAL.state(proof, row.exact);
    }
    let low = proof.cut("low", 1, within(U * TABLE_END));
    proof.assume(&low / &row.scale, within(U));
    let near = row.exact + slope(proof, proof.mul_add(lo)[0]) * low;
    // F″ is at most ζ(2), and under 1/y.
    let truth = proof.with_error(("curve", U * U), near, row.scale, |it| it.exact.clone());
    USUAL.state(proof, truth)
}

fn series(proof: &mut Proof) -> Option<Polynomial> {
    let (raw, exact) = (proof.operands_of(proof.claim.nodes()[0]), |it: &Sample| it.exact.clone());
    let series = Estimate::new((raw, 1.001 * U), (raw[0], 0.99 * proof.budget()), exact);
    let series = series.prove(proof, "Stirling's series", |it, _| stirling(it, raw[0], exact))?;
    let range = between(1149.0, pow2(130));
    let truth = series.cut(proof, "F", range, range).exact;
    USUAL.state(proof, truth)
}

/// The exact F of the term's argument, and the term's bound.
pub fn cut(proof: &mut Proof, mut term: Term) -> [Polynomial; 2] {
    let scale = scale_of(proof, term.own_bound);
    let (piece, inputs) = if scale == term.raw[0] {
        let product = proof.operands(proof.operands(scale)[0])[0];
        let z = proof.operands(proof.operands(proof.operands(product)[0])[0])[0];
        (Piece { name: "F of a large number", specify: series }, vec![z])
    } else {
        let adds_to_low =
            |&it: &Node| proof.steps.mul_add(it).is_some_and(|it| it[2] == term.parts[1]);
        let corrected = proof.used().find(adds_to_low);
        let low = corrected.map(|it| proof.mul_add(it)[1]);
        term.parts[1] = corrected.unwrap_or(term.parts[1]);
        let inputs = [proof.operands(scale)[0]].into_iter().chain(low);
        (Piece { name: "F from the table", specify: row }, inputs.collect())
    };
    let exact =
        |it: &Sample| factorial([0, 1].map(|at| inputs.get(at).map_or(0.0, |&y| it.node(y))));
    term.cut(proof, (piece, USUAL), &inputs, exact)
}
