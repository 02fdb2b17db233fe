//! Beside a zero, the phase is a multiple of π plus a small δ, whose sine is a Taylor series.

use super::LARGE;
use super::hankel::{self, polar};
use super::large::{Inverse, WeightedBound};
use crate::algebra::Polynomial;
use crate::interval::{between, sizes, within};
use crate::model::{Sample, real};
use crate::proof::{Proof, constant};
use crate::specifications::sine_step::pi;
use crate::specifications::{pow2, series, size};
use crate::statement::{DoubleDouble, U};
use crate::step::Step;
use crate::trace::Node;
use halfulp::internals::tables::bessel::{PI, PRECISE_PHASE, PRECISE_PHASE_ERROR};

/// The kernel's limit is on the sine that it found first, and δ is only a little larger.
pub const REACH: f64 = 1.0001 / 4096.0;
pub const LIMIT: f64 = (1 << 30) as f64;
/// The part of the error of δ that is relative to δ.
const RELATIVE_ERROR: f64 = 32.0 * U * U;

fn alpha(proof: &mut Proof, order: usize, nodes: [Node; 2]) -> Option<Step> {
    let parts = DoubleDouble { nodes, low: 5.0, error: 26.0 };
    Step::new(parts, move |it| polar(order, it).alpha).prove(
        proof,
        "the precise series",
        |proof, step| {
            let w = Inverse::find(proof).variable(proof)?;
            proof.magnitude(&w);
            let near = hankel::alpha(order, PRECISE_PHASE.0.len(), &w);
            Some(
                proof
                    .with_error(("rest", PRECISE_PHASE_ERROR[order]), near, w, |it| step.exact(it)),
            )
        },
    )
}

/// The sine, given the first part of its selection.
pub fn sine(proof: &mut Proof, order: usize, hi: Node, bound: WeightedBound) -> Option<Polynomial> {
    let [unsigned, sign] = proof.operands_of(proof.operands(hi)[1]);
    let [delta_hi, low] = proof.operands_of(unsigned);
    let delta_nodes = [delta_hi, proof.mul_add(low)[2]];
    let [sum, lows] = proof.operands_of(delta_hi);
    let [reduced, alpha_hi] = proof.operands_of(sum);
    let [first, second] = proof.operands_of(reduced);
    let [multiple, _] = proof.operands_of(second);
    let alpha = alpha(proof, order, [alpha_hi, proof.operands(proof.operands(lows)[1])[1]])?;

    let [t, t_weight, others] = proof.mul_add(proof.operands(bound.scale)[1]);
    let [x, x_weight, _] = proof.mul_add(others);
    let t = proof.cut("t", t, between(1.0 / LIMIT, 1.001 / LARGE));
    let x = proof.cut("x", x, between(LARGE, LIMIT));
    let errors = [&t * (0.99 * bound.of(proof, t_weight)), &x * (0.99 * bound.of(proof, x_weight))];
    let exact = |it: &Sample| size(it) - pi() * it.node(multiple) + polar(order, it).alpha;
    if proof.aside("the distance to the zero") {
        let [alpha_hi, excess] = alpha.cut(proof, "alpha", within(0.006));
        proof.assume(&alpha_hi / t, within(0.376));
        let multiple = proof.cut("multiple", multiple, between(0.0, LIMIT));
        proof.assume(&multiple / x, between(0.0, 0.32));
        // The first difference is exact. It is written in terms of δ without its low parts.
        let rest = &alpha_hi - &multiple * PI[1];
        let near = proof.unknown("delta", within(REACH), |it| it.of(&rest) + it.node(first));
        proof.nodes.insert(first, &near - rest);
        let reduced = proof.value(reduced);
        proof.close_to(&reduced, &(&near - &alpha_hi));
        let sum = proof.value(sum);
        proof.close_to(&sum, &near);
        let delta = &near + alpha_hi * excess - &multiple * (constant(pi()) - PI[0] - PI[1]);
        let delta = proof.with_error(("slack", pow2(-195)), delta, multiple, exact);
        let [hi, lo] = delta_nodes.map(|node| proof.value(node));
        let [of_t, of_x] = errors;
        return proof.state(hi + lo - delta, &[of_t, of_x, near * RELATIVE_ERROR]);
    }

    // The largest δ need the bound on each rounding that their binade gives.
    let start = 0.95 * REACH;
    let is_largest = proof.case("at the reach", |it| it.node(delta_hi).abs() > start);
    let hi =
        proof.cut("delta", delta_hi, if is_largest { sizes(start, REACH) } else { within(start) });
    // The last step of δ is a 2Sum.
    let excess =
        DoubleDouble { nodes: delta_nodes, low: 1.0, error: 0.0 }.excess(proof, &hi, |_| real(0.0));
    let near = series::of_inverses(&((excess + 1.0) * &hi), &[0, 1, 0, -6, 0, 120]);
    // The sine's slope is at most 1. The margin covers the low parts that δ lacked in its bound.
    let [of_t, of_x] = errors;
    let errors = [of_t, of_x, &hi * RELATIVE_ERROR, hi.pow(7) / 5040.0].map(|it| it * 1.001);
    let sine = proof.with_errors(near, &errors, |it| exact(it).sin());
    proof.magnitude(hi);
    Some(if proof.branch(|it| it.node(sign).is_sign_negative()) { -sine } else { sine })
}
