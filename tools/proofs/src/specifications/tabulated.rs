//! The functions that are one row of a table, or that with a few more steps.

use super::inverse_trig::in_units;
use super::piecewise::{boundaries, row};
use super::{pow2, size, square_root};
use crate::algebra::Polynomial;
use crate::interval::between;
use crate::model::{PRECISION, Sample};
use crate::proof::{Proof, constant};
use crate::statement::DoubleDouble;
use crate::trace::Operation;
use halfulp::internals::tables::{error_function::ERF, hyperbolic::TANH, inverse_trig::ARCSINE};
use halfulp_check::probe::Stage;
use rug::Float;
use rug::float::Constant;

/// From here on the results round to 1.
const TANH_LIMIT: f64 = 19.25;
const ERF_LIMIT: f64 = 5.9375;

pub fn tanh_rows() -> Vec<[f64; 2]> {
    boundaries(TANH.grid, TANH_LIMIT).map(|x| [x, 0.0]).collect()
}

pub fn tanh(proof: &mut Proof) -> Option<Polynomial> {
    proof.only(|it| (pow2(-110)..=TANH_LIMIT).contains(&it.arguments[0].abs()))?;
    Some(row(proof, TANH.error, None, |it| it.exact.clone().abs()).exact)
}

pub fn erf_rows() -> Vec<[f64; 2]> {
    boundaries(ERF.grid, ERF_LIMIT).map(|x| [x, 0.0]).collect()
}

pub fn erf(proof: &mut Proof) -> Option<Polynomial> {
    proof.only(|it| (pow2(-110)..=ERF_LIMIT).contains(&it.arguments[0].abs()))?;
    Some(row(proof, ERF.error, None, |it| it.exact.clone().abs()).exact)
}

/// The rows of the argument itself, and of the root that an edge path takes.
pub fn arcsine_rows() -> Vec<[f64; 2]> {
    let through_root = boundaries(ARCSINE.grid, 0.5).map(|t| 1.0 - 2.0 * t * t);
    let sizes = boundaries(ARCSINE.grid, 1.0 - pow2(-15)).chain(through_root);
    sizes.flat_map(|x| [[x, 0.0], [-x, 0.0]]).collect()
}

/// asin √((1 − |x|)/2)
fn of_root(proof: &mut Proof) -> Option<Polynomial> {
    let root = square_root::find(proof);
    let low = proof.divisions().next().expect("the root has a low part");
    let radicand = |it: &Sample| (1_u8 - size(it)) / 2_u8;
    let parts = proof.step(
        "the root",
        DoubleDouble { nodes: [root, low], low: 1.01, error: 6.0 },
        |proof| {
            let nodes = [proof.operands(root)[0], proof.operands(proof.operands(low)[0])[1]];
            let [_, root] = square_root::of_parts(
                proof,
                DoubleDouble { nodes, low: 0.0, error: 0.0 },
                radicand,
                &[],
            );
            Some(root)
        },
    )?;
    let t = proof.cut("t", root, between(pow2(-27), 0.5));
    let excess = parts.excess(proof, &t, |it| radicand(it).sqrt());
    let low = proof.value(low);
    let sum = |it: &Sample| it.of(&t) + it.of(&low);
    let row = row(proof, ARCSINE.error, Some(&low), |it| sum(it).asin());
    proof.observe(&row.slope * &t / &row.head);
    proof.observe(&t / &row.head);
    // By the mean value theorem.
    let weight = &t * excess - &low;
    Some(proof.with_error(("growth", 1.155), row.exact, weight, |it| radicand(it).sqrt().asin()))
}

/// ±asin t times 1 or 2, plus a multiple of π/2.
pub fn arcsine<const IS_COSINE: bool, const TURN: u32>(proof: &mut Proof) -> Option<Polynomial> {
    proof.only(|it| (pow2(-110)..1.0).contains(&it.arguments[0].abs()))?;
    let is_edge = proof.path.stage == Stage::Edge;
    let is_negative = IS_COSINE && proof.case("negative", |it| it.arguments[0] < 0.0);
    let is_high = is_edge && proof.case("above 1/2", |it| size(it) > 0.5);
    for node in proof.used().collect::<Vec<_>>() {
        // The multipliers are made of signs and selections.
        let first = proof.model.samples[0].node(node);
        let is_logic =
            matches!(proof.steps.operation(node), Operation::Xor(..) | Operation::Other("or", ..));
        if IS_COSINE
            && is_logic
            && first != 0.0
            && proof.model.samples.iter().all(|it| it.node(node) == first)
        {
            proof.exactly(node, first);
        }
    }
    let quarter = constant(Float::with_val(PRECISION, Constant::Pi) / 2);
    let of_size = match is_high {
        true => &quarter - of_root(proof)? * 2.0,
        false => {
            let low = is_edge.then(Polynomial::default);
            row(proof, ARCSINE.error, low.as_ref(), |it| size(it).asin()).exact
        }
    };
    let angle = match (IS_COSINE, is_negative) {
        (false, _) => of_size,
        (true, false) => &quarter - of_size,
        (true, true) => &quarter + of_size,
    };
    Some(in_units::<TURN>(proof, angle))
}
