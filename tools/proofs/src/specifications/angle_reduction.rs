//! The reductions of an angle whose steps a proof follows: all but that of huge angles in radians.

use super::angle::{Circle, MODERATE, Points};
use super::reduction::Reduction;
use super::{pow2, stand_in_for};
use crate::algebra::Polynomial;
use crate::interval::{Interval, between, within};
use crate::model::{PRECISION, Sample, real};
use crate::proof::{Proof, constant};
use crate::trace::{Node, Operation};
use halfulp::internals::Format;
use halfulp::internals::tables::trig::STEP;
use halfulp_check::probe::Stage;
use rug::Float;
use rug::float::Constant;

/// x, the high part of t, t and w.
pub fn moderate(
    proof: &mut Proof,
    circle: Circle,
    parts: [Node; 2],
    interval: Interval,
    points: &Points,
) -> [Polynomial; 4] {
    let (step, key) = (STEP[0] * f64::from(256 / circle.quadrant), circle.key);
    let x = stand_in_for(proof, 0, f64::abs);
    let reduction = Reduction::find(proof, x, (key, f64::SHIFTER), step);
    let clamped = proof.steps.operation(x);
    let x = proof.cut("x", x, between(pow2(-110), MODERATE * (1.0 + pow2(-50))));
    if let (Stage::Edge, Operation::Select(_, unclamped, _)) = (proof.path.stage, clamped) {
        proof.exactly(unclamped, &x);
    }
    let [k, first] = reduction.take(proof, 1.001 * MODERATE / step);
    proof.show(&first, within(step / 2.0 + 7e-7));
    // If k is not 0, x is at least half a step.
    proof.assume(&k / &x, between(0.0, 2.001 / step));

    let tau = offset(proof, circle, parts[1], points);
    let [hi, lo] = parts.map(|node| proof.value(node));
    let t = proof.define("t", &hi + &lo);
    proof.show(&t, interval);
    for part in [&first, &hi, &t] {
        proof.assume(part / &x, within(1.001));
    }
    proof.freeze(&k);
    proof.freeze(&first);

    let near = first + k * (-constant(circle.step(PRECISION)) + step) + tau - &hi - lo;
    let near = if near.is_zero() { near } else { proof.cancelled(near) };
    let w = proof.with_error(("slack", pow2(-190)), near, &x, |it| {
        circle.rest(it) - it.of(&t) + points.exact_offset(circle, it)
    });
    [x, hi, t, w]
}

/// τ, which a sieve's table adds to the angle's low part.
fn offset(proof: &mut Proof, circle: Circle, low: Node, points: &Points) -> Polynomial {
    if !proof.is_sieve() {
        return Polynomial::default();
    }
    let is_used = proof.steps.ancestors(&[low]);
    let (node, _) = proof.loads().into_iter().find(|load| is_used[load.0]).expect("it is loaded");
    if proof.case("first row", |it| circle.row(it).is_multiple_of(16)) {
        return proof.exactly(node, 0.0);
    }
    let most = points.offsets.iter().fold(0.0, |most: f64, it| most.max(it.abs()));
    let rounded = proof.cut("tau", node, within(most));
    proof.with_error(("tau_error", most * pow2(-53)), rounded, 1.0, |it| {
        points.exact_offset(circle, it)
    })
}

/// The second part of a normalized angle of about a quarter turn at most, in half turns.
fn low_part(proof: &mut Proof, circle: Circle, node: Node, rest: &Polynomial) -> Polynomial {
    let low = proof.cut("low", node, within(pow2(-54)));
    if proof.branch(|it| circle.row(it) == 0) {
        proof.assume(&low / rest, within(pow2(-53)));
    }
    low
}

/// The high part of t, t and w, where a turn is a whole number and so the reduction is exact.
pub fn rational(
    proof: &mut Proof,
    (circle, turn): (Circle, u32),
    parts: [Node; 2],
    interval: Interval,
    points: &Points,
) -> [Polynomial; 3] {
    let (step, is_edge) =
        (f64::from(turn) / f64::from(4 * circle.quadrant), proof.path.stage == Stage::Edge);
    // A piece may have an angle in two parts, and adds the second to the reduced angle's.
    let low = proof.steps.mul_add(parts[1]).map(|it| it[0]);
    let low = low.filter(|&node| proof.steps.operation(node) == Operation::Argument(1));
    let exact_rest = |it: &Sample| {
        let x = match low {
            Some(low) => it.argument(0) + it.node(low),
            None if is_edge => it.argument(0).abs(),
            None => it.argument(0),
        };
        (x.remainder(&real(turn.into())) - step * f64::from(circle.row(it)))
            .remainder(&real(turn.into()))
    };
    let rest = proof.cut("rest", proof.operands(parts[0])[0], within(0.50001 * step));
    let is_perturbed = !is_edge && proof.branch(|it| circle.distance(it, false) == 0);
    let perturbed = match low {
        Some(low) => &rest + low_part(proof, circle, low, &rest),
        None if is_perturbed => {
            proof.with_error(("nudge", pow2(-149)), rest.clone(), 1.0, exact_rest)
        }
        None => rest.clone(),
    };
    let tau = offset(proof, circle, parts[1], points);
    let [hi, lo] = parts.map(|node| proof.value(node));
    let t = proof.define("t", &hi + &lo);
    proof.show(&t, interval);
    proof.show(&hi, interval);
    proof.compare_with(&hi, &rest);
    if tau.is_zero() {
        proof.compare_with(&t, &rest);
        proof.compare_with(&t, &hi);
    }

    let unit = Float::with_val(PRECISION, Constant::Pi) * 2_u8 / turn;
    let near = proof.cancelled(&perturbed * constant(unit.clone()) + tau - &hi - lo);
    let w = proof.with_error(("slack", pow2(-190)), near, perturbed, |it| {
        exact_rest(it) * &unit - it.of(&t) + points.exact_offset(circle, it)
    });
    [hi, t, w]
}
