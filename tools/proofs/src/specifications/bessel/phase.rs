//! The sine of the phase, away from its zeros. The phase is found in turns, and then is a point of
//! the table of sines plus a small angle r.

use super::hankel::{self, polar, turn, turns};
use super::large::{Inverse, WeightedBound};
use super::{Bessel, LARGE};
use crate::algebra::Polynomial;
use crate::interval::{between, within};
use crate::model::{Sample, real};
use crate::proof::{Proof, constant};
use crate::specifications::angle::{Angle, Circle};
use crate::specifications::{pow2, trig};
use crate::statement::U;
use crate::trace::Node;
use halfulp::internals::tables::bessel::PHASE_TAIL;
use rug::Float;

/// The absolute errors of α in turns, and of r.
const ALPHA_FLOOR: f64 = 1.0 / (1_u128 << 104) as f64;
const ANGLE_FLOOR: f64 = 1.0 / (1_u128 << 96) as f64;
const LARGEST_ALPHA: f64 = 0.001;
const LARGEST_LOW_PART: f64 = 1.6e-14;

impl Bessel {
    /// What the phase of the sine has besides x and α, in turns.
    pub(super) fn offset(self) -> f64 {
        0.125 - 0.25 * (self.order + usize::from(self.is_second_kind)) as f64
    }

    /// In turns.
    pub(super) fn phase(self, sample: &Sample) -> Float {
        turns(sample) + self.offset() + polar(self.order, sample).alpha / turn()
    }
}

/// Sets the goal that α, in turns, errs by at most `error` times the node `cube`, and its floor.
fn alpha<T>(
    proof: &mut Proof,
    order: usize,
    nodes: [Node; 2],
    (cube, error): (Node, f64),
) -> Option<T> {
    let exact = |it: &Sample| polar(order, it).alpha / turn();
    proof.focus(nodes);
    let series = match Inverse::find(proof).variable(proof) {
        Some(w) => {
            let terms = 1 + PHASE_TAIL[order].coefficients.len();
            let near = hankel::alpha(order, terms, &w) * constant(turn().recip());
            proof.magnitude(w.pow(3));
            proof.magnitude(&w);
            proof.with_errors(near, &[w.pow(3) * PHASE_TAIL[order].error, pow2(-190).into()], exact)
        }
        None => proof.with_error(("alpha", pow2(-110)), 0.0.into(), 1.0, exact),
    };
    let [hi, lo, cube] = [nodes[0], nodes[1], cube].map(|node| proof.value(node));
    proof.require(hi.clone(), within(LARGEST_ALPHA));
    proof.require(lo.clone(), within(LARGEST_ALPHA * U));
    let bound = [cube * error, ALPHA_FLOOR.into()].into_iter().filter(|it| !it.is_zero());
    proof.state(hi + lo - series, &Vec::from_iter(bound))
}

/// The argument in turns, less a whole number, given the first part of that. It is m times a row's
/// three parts, and the product with the first is reduced exactly.
fn in_turns(proof: &mut Proof, hi: Node) -> Polynomial {
    let [fraction, product] = proof.operands_of(hi);
    let [m, second] = proof.operands_of(product);
    let third = proof.loads().into_iter().map(|load| load.0).find(|&node| node > second);
    let m = proof.cut("m", m, between(0.0, pow2(56)));
    let second = proof.cut("second", second, within(pow2(-54)));
    let third = proof.cut("third", third.expect("the row has a third part"), within(pow2(-108)));
    let near = proof.cut("fraction", fraction, within(4.0)) + &m * (second + third);
    proof.with_error(("table_error", pow2(-162)), near.clone(), m, |it| {
        (turns(it) - it.of(&near)).remainder(&real(1.0)) + it.of(&near)
    })
}

pub fn sine(proof: &mut Proof, function: Bessel, bound: WeightedBound) -> Option<Polynomial> {
    let [cube, weight, _] = proof.mul_add(proof.operands(bound.scale)[0]);
    let error = 0.99 * bound.of(proof, weight);
    let (_, key) = *proof.loads().last().expect("the last table is that of the points");
    let circle = Circle { key, quadrant: 256 };
    let parts = circle.parts(proof);
    let [rest, _] = proof.operands_of(parts[0]);
    let [sum, _] = proof.operands_of(rest);
    let [turns_hi, alpha_hi] = proof.operands_of(sum);
    let alpha_nodes = proof.fast_sum(alpha_hi);
    let in_turns_error = 0.9999 * error / std::f64::consts::TAU;
    if proof.aside("the phase's series") {
        return alpha(proof, function.order, alpha_nodes, (cube, in_turns_error));
    }

    let cube = proof.cut("cube", cube, between(0.0, 1.001 / LARGE.powi(3)));
    let errors = [&cube * error, ANGLE_FLOOR.into()];
    let exact = |it: &Sample| {
        let point = f64::from(circle.row(it)) / 1024.0;
        (function.phase(it) - point).remainder(&real(1.0)) * turn()
    };
    if proof.aside("the reduced phase") {
        proof.focus(parts);
        let near = proof.cut("alpha", alpha_hi, within(LARGEST_ALPHA))
            + proof.cut("alpha_lo", alpha_nodes[1], within(LARGEST_ALPHA * U));
        let alpha = proof.with_errors(near, &[cube * in_turns_error, ALPHA_FLOOR.into()], |it| {
            polar(function.order, it).alpha / turn()
        });
        let phase = in_turns(proof, turns_hi) + alpha;
        // The rest is what the sum has beyond a point, exactly.
        let point = proof.value(sum) - proof.cut("rest", rest, within(pow2(-11)));
        let near = (phase - point) * constant(turn());
        let angle = proof.with_error(("slack", pow2(-190)), near, 1.0, exact);
        let [hi, lo] = parts.map(|node| proof.value(node));
        proof.require(lo.clone(), within(LARGEST_LOW_PART));
        for value in [hi.clone(), &hi + &lo] {
            proof.require(value, trig::interval(proof));
        }
        return proof.state(hi + lo - angle, &errors);
    }

    let angle =
        Angle::given(proof, circle, (trig::interval(proof), LARGEST_LOW_PART), &errors, exact);
    proof.model.samples.iter_mut().for_each(|it| it.exact = (function.phase(it) * turn()).sin());
    Some(trig::at_angle(proof, &angle, false))
}
