//! ln(e^x + e^y) = M + ln(1 + e^d), where M is the larger argument and d ≤ 0 is the other less M.

use super::singles::power_of_two;
use super::softplus::{self, log_one_plus};
use super::{allow_subnormal, near_unit_sum, pow2, unshifted};
use crate::algebra::Polynomial;
use crate::interval::{between, within};
use crate::model::{Sample, real};
use crate::proof::{Proof, constant};
use crate::statement::{DoubleDouble, U};
use crate::step::{Step, scaled_to};
use crate::trace::Node;
use halfulp::internals::tables::exponential::EXP2_WIDE;
use halfulp_check::probe::Stage;
use rug::Float;

/// From this distance on, the logarithm counts for nothing in `f32`.
const FAR_SINGLES: f64 = 150.0;

pub fn rows() -> Vec<[f64; 2]> {
    let larger = [0.0, 0.3, -0.01, -1e-30].into_iter().cycle();
    softplus::rows().into_iter().zip(larger).map(|([d, _], x)| [x, x - d.abs()]).collect()
}

fn larger(sample: &Sample) -> f64 {
    sample.arguments[0].max(sample.arguments[1])
}

fn distance(sample: &Sample) -> Float {
    (sample.argument(0) - sample.arguments[1]).abs()
}

fn logarithm(sample: &Sample) -> Float {
    (-distance(sample)).exp().ln_1p()
}

/// A subnormal result's size is under the offset, so their sum is in the offset's binade.
pub fn bound_shift(proof: &mut Proof) {
    if !proof.offset.is_zero() {
        let sum = proof.value(proof.claim.nodes()[0]).only_atom().expect("it is rounded");
        proof.assume(proof.model.error(sum) / &proof.offset, within(U));
    }
}

pub fn double(proof: &mut Proof) -> Option<Polynomial> {
    if proof.path.stage == Stage::Second {
        return near_unit_sum::logaddexp(proof);
    }
    let is_edge = proof.path.stage == Stage::Edge;
    let result = proof.claim.nodes()[0];
    // An edge path returns M if the logarithm is lost beside it.
    proof.only(|it| {
        it.node(result).is_finite() && distance(it) < if is_edge { 750.0 } else { f64::MAX }
    })?;
    let log = log_one_plus(proof)?;
    let [m, hi] = proof.operands_of(proof.sum_with(log.parts.nodes[0]));
    let [ln, excess] = log.cut(proof, "L", between(pow2(if is_edge { -81 } else { -301 }), 0.7));
    let exact_m = proof.cut("M", m, within(if is_edge { pow2(61) } else { f64::MAX }));
    let sum = proof.value(proof.sum_with(hi));
    proof.rounds_closely(&sum);
    let near = &ln * (excess + 1.0);
    if !is_edge {
        // Perturbing the arguments, and clamping d.
        let exact = |it: &Sample| logarithm(it) + (real(larger(it)) - it.node(m));
        return Some(proof.with_error(("slack", 1.01 * pow2(-149)), near, 1.0, exact) + exact_m);
    }
    let size = proof.value(unshifted(proof));
    proof.rounds_closely(&size);
    allow_subnormal(proof, &size);
    bound_shift(proof);
    // A tiny e^d is scaled up with M, as if the logarithm were linear there. Replacing a tiny argument
    // does far less.
    let exact = |it: &Sample| {
        let (log, scaled) = (logarithm(it), scaled_to(logarithm(it), it.node(hi)));
        (scaled.clone() / log * larger(it) - it.node(m)) + scaled
    };
    Some(proof.with_error(("slack", 1.01 * pow2(-80)), near, ln, exact) + exact_m)
}

/// ln(1 + t) = 2·atanh s, where t = e^d and s = t/(t + 2).
fn wide_logarithm(proof: &mut Proof, rounded: Node) -> Option<Polynomial> {
    let quotient = proof.divisions().next().expect("there is a division");
    let ([t, sum], zero) = (proof.operands_of(quotient), proof.claim.nodes()[1]);
    let error = EXP2_WIDE.error + 420.0 * U;
    let parts = DoubleDouble { nodes: [t, zero], low: 0.0, error: error / (U * U) };
    Step::new(parts, |it| (-distance(it)).exp()).prove(
        proof,
        "the exponential",
        |proof, step| {
            let node = proof.find(distance);
            let exact = proof.unknown("distance", between(0.0, FAR_SINGLES), distance);
            let value = proof.model.round(node, &exact, 53);
            proof.nodes.insert(node, value);
            let near = -exact * constant(real(2.0).ln().recip());
            let z = proof.with_error(("slack", pow2(-190)), near, 1.0, |it| step.exact(it).log2());
            Some(power_of_two(proof, z, false))
        },
    )?;

    let certificate = certificate!(logistic::LOG_UP_TO_TWO);
    let whole = proof.unknown("D", between(2.0, 3.001), |it| real(it.node(t)) + 2_u8);
    let s = proof.unknown("s", between(pow2(-220), 0.33334), |it| it.node(t) / it.of(&whole));
    proof.show(&s, certificate.interval());
    let rounded_sum = proof.model.round(sum, &whole, 53);
    proof.nodes.extend([(t, &s * whole), (sum, rounded_sum)]);
    let quotient = proof.value(quotient);
    proof.close_to(&quotient, &s);
    let series = proof.define("series", certificate.at(&s));
    proof.assume(&s / &series, between(0.48, 0.5001));
    let rounded = proof.value(rounded);
    proof.close_to(&rounded, &series);
    proof.freeze(&series);
    proof.compare_with(&rounded, &series);
    let of_t = proof.relatively(certificate, series.clone(), |it| real(it.node(t)).ln_1p());
    // The logarithm's relative error is less than that of t.
    Some(proof.with_error(("error_of_t", 1.001 * error), of_t, series, logarithm))
}

/// The bound is a multiple of the logarithm plus 4u of the result, of which the test takes u.
pub fn single(proof: &mut Proof) -> Option<Polynomial> {
    proof.only(|it| distance(it) < FAR_SINGLES)?;
    let [result, _, bound] = proof.claim.nodes()[..] else { unreachable!("it is an estimate") };
    let bound = proof.selected(bound);
    let [_, share, product] = proof.mul_add(bound);
    let [size, budget] = proof.operands_of(product);
    let [share, budget] =
        [share, budget].map(|it| proof.steps.constant(it).expect("it is a constant"));
    let truth = if proof.path.stage == Stage::Edge {
        let [ln, excess] = log_one_plus(proof)?.cut(proof, "L", between(pow2(-220), 0.7));
        // M is written from the result, since each of the two sums errs by at most u of itself.
        let [sum, lo] = proof.operands_of(result);
        let (m, lo) = (proof.operands(sum)[0], proof.value(lo));
        let result = proof.cut("result", result, within(pow2(128)));
        let sum = proof.with_error(("second", U), &result - lo, result, |it| real(it.node(sum)));
        let m = proof.with_error(("first", U), &sum - &ln, sum, |it| real(it.node(m)));
        m + ln * (excess + 1.0)
    } else {
        wide_logarithm(proof, size)? + proof.cut("M", proof.operands(result)[0], within(pow2(128)))
    };
    proof.check_equal(&truth, |it| it.exact.clone());
    let [result, size] = [result, size].map(|node| proof.value(node));
    proof.rounds_closely(&result);
    proof.state(&result - truth, &[size * (0.9999 * budget), result * (0.9999 * share - U)])
}
