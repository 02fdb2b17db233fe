//! The second stage of `logaddexp` is ln(1 + t), where t = e^x + e^y − 1.

use super::fine_exponential::{REACH, Terms};
use super::softplus::{NEAR_ONE, of_step};
use super::{allow_subnormal, logaddexp, logarithm, pow2, scaled_like, unshifted};
use crate::algebra::Polynomial;
use crate::interval::{between, sizes, within};
use crate::model::{Sample, real};
use crate::proof::Proof;
use crate::statement::{DoubleDouble, U};
use crate::step::Step;
use crate::trace::Node;
use halfulp_check::probe::Stage;
use std::f64::consts::LN_2;

/// Under this size of t, the tables' powers and −1 add without rounding.
const CANCELLED: f64 = 1.0 / 4096.0;
const MOST: f64 = 0.61;

/// The error of t, relative to the weights and to t itself.
fn errors(proof: &Proof) -> [f64; 2] {
    [if proof.path.is_fused() { 40.0 } else { 50.0 } * U * U, pow2(-88)]
}

/// Those of the other paths, and then those of this stage.
pub fn rows() -> Vec<[f64; 2]> {
    let with_sum = |x: f64, t: f64| [x, (t - x.exp_m1()).ln()];
    let in_row = |k: i32| [-0.49999, 0.0, 0.49999].map(|end| (f64::from(k) + end) * LN_2 / 256.0);
    let larger = (-276..=0).step_by(3).flat_map(in_row).map(|x| with_sum(x, 0.0));
    let smaller = (-600..-256).step_by(5).chain((-274_000..-600).step_by(9001)).flat_map(in_row);
    let smaller = smaller.map(|y| [(-y.exp()).ln_1p(), y]);
    let ends = logarithm::rows().into_iter().map(|it| it[0]).filter(|&sum| sum < 1.59);
    let ends = ends.map(|sum| with_sum((0.99 * sum.min(1.0)).ln(), sum - 1.0));
    let small = [0.999 * NEAR_ONE, 1.001 * NEAR_ONE, 1e-4, 1e-10].into_iter().flat_map(|t| [t, -t]);
    let small = small.flat_map(|t| [-0.6, -0.1, -1e-3].map(|x| with_sum(x, t)));
    let own = larger.chain(smaller).chain(ends).chain(small).filter(|it| it[1].is_finite());
    logaddexp::rows().into_iter().chain(own).collect()
}

/// Whether [`CANCELLED`] holds for every pair of powers. If the larger is 1, both sums are exact.
/// Otherwise a smaller one under 2^-13 is too small to cancel.
fn cancelling_powers_add_exactly() -> bool {
    let power = |k: i32| (real(k.into()) / 256_u32).exp2().to_f64();
    let powers: Vec<_> = (-13 * 256..0).map(power).collect();
    // Each number here is a multiple of 2^-65.
    let whole = |x: f64| (x * pow2(65)) as i128;
    let holds = |larger: f64, smaller: f64| {
        let (less_one, sum) = (larger - 1.0, (larger - 1.0) + smaller);
        let is_exact = whole(less_one) == whole(larger) - whole(1.0)
            && whole(sum) == whole(less_one) + whole(smaller);
        is_exact || sum.abs() - 1.001 * REACH * (larger + smaller) > CANCELLED
    };
    // The larger argument is over −0.75.
    (powers.len() - 277..powers.len())
        .all(|larger| powers[..=larger].iter().all(|&smaller| holds(powers[larger], smaller)))
}

/// The nodes of t.
struct Total {
    parts: [Node; 2],
    terms: [Terms; 2],
    /// The sum of the powers and −1, and the low parts of its two steps.
    powers: Node,
    lows: [Node; 2],
    /// The sums that later terms cancel.
    partial: [Node; 3],
}

impl Total {
    fn find(proof: &Proof, hi: Node, weights: [Node; 2]) -> Self {
        let [unnormalized, low] = proof.operands_of(hi);
        let [with_second, rests] = proof.operands_of(proof.operands(unnormalized)[0]);
        let [with_first, second] = proof.operands_of(with_second);
        let [powers, first] = proof.operands_of(with_first);
        let (highs, lows) = (proof.operands(rests), proof.operands(proof.operands(low)[0]));
        let terms =
            |at: usize| Terms::find(proof, [first, second][at], [highs[at], lows[at]], weights[at]);
        Self {
            parts: [hi, proof.steps.remainders(hi).expect("t is normalized")],
            terms: [terms(0), terms(1)],
            powers,
            lows: [proof.operands(powers)[0], powers].map(|sum| proof.fast_sum(sum)[1]),
            partial: [with_first, with_second, rests],
        }
    }

    /// The sum of the powers is written from that of all the parts, so that each partial sum is t less
    /// the parts that are still to come.
    fn state<T>(&self, proof: &mut Proof) -> Option<T> {
        let [first_weight, first_error] = self.terms[0].cut(proof, true);
        let [second_weight, second_error] = self.terms[1].cut(proof, false);
        if first_weight.is_zero() {
            // The stage serves an x under 2^50 times the second power.
            let x = proof.value(self.terms[0].x);
            proof.assume(x / &second_weight, within(1.001 * pow2(76)));
        }

        let is_exact = |it: &Sample| self.lows.iter().all(|&low| it.node(low) == 0.0);
        let (range, lows) = if proof.case("the powers add exactly", is_exact) {
            (within(MOST), self.lows.map(|low| proof.exactly(low, 0.0)))
        } else {
            if !cancelling_powers_add_exactly() {
                proof.problems.push("two powers that cancel do not add exactly".into());
            }
            (sizes(CANCELLED, MOST), self.lows.map(|low| proof.cut("low", low, within(U / 2.0))))
        };
        let parts = self.terms.iter().flat_map(|it| it.parts());
        let others = parts.fold(&lows[0] + &lows[1], |sum, part| sum + proof.value(part));
        let t = proof.unknown("t", range, |it| it.of(&others) + it.node(self.powers));
        proof.nodes.insert(self.powers, &t - others);
        self.partial.into_iter().for_each(|sum| proof.spell_out(sum));

        let truth = &t + first_error + second_error;
        proof.check_equal(&truth, |it| Terms::exact_sum(self.terms, it));
        let ([hi, lo], [of_weight, of_t]) = (proof.parts(self.parts, 1.001 * U), errors(proof));
        let bound = [first_weight * of_weight, second_weight * of_weight, t * of_t];
        proof.state(hi + lo - truth, &Vec::from_iter(bound.into_iter().filter(|it| !it.is_zero())))
    }

    fn computed(&self) -> impl Fn(&Sample) -> rug::Float + use<> {
        let [hi, lo] = self.parts;
        move |it| real(it.node(hi)) + it.node(lo)
    }

    /// The first part as a variable, and the sum of both over that, less 1.
    fn cut(&self, proof: &mut Proof, least: f64, most: f64) -> [Polynomial; 2] {
        let parts = DoubleDouble { nodes: self.parts, low: 1.001, error: 0.0 };
        Step::new(parts, self.computed()).cut(proof, "t", sizes(least, most))
    }

    /// The first parts of t and of its logarithm, and ln(1 + t) for the t that was computed.
    fn logarithm(&self, proof: &mut Proof, correction: Node) -> Option<[Polynomial; 3]> {
        let (hi, tiny) = (self.parts[0], pow2(-110));
        if proof.case("linear", |it| it.node(hi).abs() < tiny) {
            let [t, excess] = self.cut(proof, 0.0, tiny);
            let exact = |it: &Sample| self.computed()(it).ln_1p();
            let log = proof.with_error(("rest", 0.501), &t * (excess + 1.0), t.pow(2), exact);
            return Some([t.clone(), t, log]);
        }
        let nodes = proof.fast_sum(proof.operands(proof.operands(correction)[1])[1]);
        let normalized = Step::new(DoubleDouble { nodes, low: 1.001, error: U }, self.computed());
        let normalized = normalized.prove(proof, "t normalized again", |proof, _| {
            let [t, excess] = self.cut(proof, tiny, MOST);
            Some(t * (excess + 1.0))
        })?;
        let log = of_step(proof, normalized, correction)?;
        let [ln, excess] = log.cut(proof, "L", sizes(0.999 * tiny, 0.76));
        let t = proof.cut("t", hi, sizes(tiny, MOST));
        proof.assume(&t / &ln, between(0.0, 1.3));
        Some([t, ln.clone(), ln * (excess + 1.0)])
    }
}

pub fn logaddexp(proof: &mut Proof) -> Option<Polynomial> {
    let [correction, quotient] = Vec::from_iter(proof.divisions())[..] else {
        unreachable!("the logarithm and the weight each divide by 1 + t")
    };
    let [weights, divisor] = proof.operands_of(quotient);
    let total = Total::find(proof, proof.operands(divisor)[0], proof.operands_of(weights));
    total.terms[0].prove(proof, true)?;
    total.terms[1].prove(proof, false)?;
    if proof.aside("t") {
        return total.state(proof);
    }
    let [t, hi, log] = total.logarithm(proof, correction)?;

    let both = |it: &Sample| real(it.node(total.terms[0].weight)) + it.node(total.terms[1].weight);
    let weight = proof.unknown("weights", between(pow2(-327), pow2(-17)), both);
    let rounded = proof.model.round(weights, &weight, 53);
    proof.nodes.insert(weights, rounded);
    let divisor = proof.cut("divisor", divisor, between(0.47, 1.0 + MOST));
    // The factor covers the first part of t in place of the sum of all its terms, and the divisor in place of the 1 + t
    // of the mean value theorem.
    let [of_weight, of_t] = errors(proof).map(|it| 1.0001 * it);
    let errors = [&weight * of_weight / &divisor, t * of_t / &divisor];
    let log = proof.with_errors(log, &errors, |it| Terms::exact_sum(total.terms, it).ln_1p());

    // The rounding is that of the edge path, after an exact scaling.
    proof.path.stage = Stage::Edge;
    let per_unit = proof.operands(proof.user_of(quotient))[1];
    let scale = proof.cut("per_unit", per_unit, between(1.0, pow2(300)));
    let products =
        proof.used().filter(|&it| it > per_unit && proof.operands(it).contains(&per_unit));
    for node in Vec::from_iter(products) {
        let exact = proof.unrounded(node);
        proof.nodes.insert(node, exact);
    }
    proof.magnitude(hi * &scale);
    proof.magnitude(&weight * &scale / divisor);
    let size = proof.value(unshifted(proof));
    proof.rounds_closely(&size);
    allow_subnormal(proof, &size);
    logaddexp::bound_shift(proof);
    // Two tiny terms are scaled up together, as if the function were linear there.
    let near = log * &scale;
    Some(proof.with_error(("slack", pow2(-160)), near.clone(), weight * scale, scaled_like(&near)))
}
