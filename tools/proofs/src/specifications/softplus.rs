//! `softplus` and `logaddexp` are the larger argument plus ln(1 + t), where t = e^d and d ≤ 0.

use super::exponential_step::Exponential;
use super::{
    allow_subnormal, exponential, logarithm, logarithm_step, pow2, scaled_like, sorted_sum,
    unshifted,
};
use crate::algebra::Polynomial;
use crate::interval::between;
use crate::model::{Sample, real};
use crate::proof::Proof;
use crate::statement::DoubleDouble;
use crate::step::Step;
use crate::trace::Node;
use halfulp_check::probe::Stage;

/// Under this, t itself is the logarithm's reduced argument.
pub const NEAR_ONE: f64 = 1.0 / (1 << 20) as f64;

pub fn rows() -> Vec<[f64; 2]> {
    let sums = logarithm::rows().into_iter().filter(|it| it[0] > 1.0);
    let powers = sums.map(|[sum, _]| sum - 1.0).chain([0.999, 1.001].map(|it| it * NEAR_ONE));
    powers.map(|t| [t.ln(), 0.0]).chain(exponential::rows::<0>()).collect()
}

pub fn log_one_plus(proof: &mut Proof) -> Option<Step> {
    let power = Exponential::find(proof).normalized(proof).prove(proof, 750.0)?;
    let correction = proof.divisions().next_back().expect("the low parts are divided by the sum");
    of_step(proof, power, correction)
}

/// ln(1 + t) = ln X + ln(1 + q), where X is what the logarithm's table is given, and `correction` is
/// the division that gives q.
pub fn of_step(proof: &mut Proof, power: Step, correction: Node) -> Option<Step> {
    let ([lows, sum], lo) = (proof.operands_of(correction), proof.user_of(correction));
    let hi = proof.operands(proof.operands(proof.operands(lo)[0])[0])[1];
    let t = power.parts.nodes[0];
    let is_tiny = move |it: &Sample| it.node(t).abs() < NEAR_ONE;
    let x =
        move |it: &Sample| if is_tiny(it) { real(it.node(t)) + 1_u8 } else { real(it.node(sum)) };

    let error = logarithm_step::relative_error(proof, pow2(-15));
    let parts = DoubleDouble { nodes: proof.fast_sum(hi), low: 1.001, error };
    let log =
        Step::new(parts, move |it| x(it).ln()).prove(proof, "the logarithm", |proof, _| {
            proof.start = t + 1;
            let [ln, _] = logarithm::ln(proof, x, true);
            Some(ln)
        })?;

    let error = 1.001 * error + 1.002 * power.parts.error + 16.0 / NEAR_ONE;
    let (parts, of) =
        (DoubleDouble { nodes: [hi, lo], low: 1.01 / NEAR_ONE, error }, power.clone());
    Step::new(parts, move |it| of.exact(it).ln_1p()).prove(proof, "ln(1 + t)", |proof, step| {
        let is_tiny = proof.case("a tiny t", is_tiny);
        let (least, most) = if is_tiny { (pow2(-300), NEAR_ONE) } else { (NEAR_ONE, 1.001) };
        // The last of each is the most that t/(1 + t) is of ln(1 + t).
        let (range, logarithms, gain) = match proof.branch(|it| it.node(t) < 0.0) {
            true => (between(-most.min(0.53), -least), between(-1.001 * most, -0.999 * least), 1.5),
            false => (between(least, most), between(0.999 * least, most), 1.0001),
        };
        let [t, t_excess] = power.cut(proof, "t", range);
        let [ln, excess] = log.cut(proof, "L", logarithms);
        let (rounded, lack) = (proof.value(sum), proof.value(proof.operands(lows)[0]));
        let x = if is_tiny { proof.define("X", &t + 1.0) } else { rounded.clone() };
        proof.close_to(&rounded, &x);
        proof.establish_preconditions();
        proof.freeze(&x);
        proof.assume(&t / (&x * &ln), between(0.0, gain));
        let q = (t * t_excess + lack) / x;
        Some(
            proof.with_error(("rest", 0.501), ln * (excess + 1.0) + &q, q.pow(2), |it| {
                step.exact(it)
            }),
        )
    })
}

pub fn softplus(proof: &mut Proof) -> Option<Polynomial> {
    let is_edge = proof.path.stage == Stage::Edge;
    proof.only(|it| !is_edge || (-750.0..40.0).contains(&it.arguments[0]))?;
    let range = between(pow2(-301), if is_edge { 41.0 } else { f64::MAX });
    let [ln, excess] = log_one_plus(proof)?.cut(proof, "L", between(range.low, 0.7));
    let whole = sorted_sum(proof, unshifted(proof), range, &ln);
    allow_subnormal(proof, &whole);
    // An edge path scales a t under 2^-80 up, as if the logarithm were linear there. Replacing a tiny
    // or a large argument does far less.
    let near = &whole + ln * excess;
    Some(proof.with_error(("slack", 1.01 * pow2(-80)), near, &whole, scaled_like(&whole)))
}
