//! e^x = T·e^a·e^δ to about 120 bits, as a step of the second stage of `logaddexp`. The kernel gives it
//! as T + T·a and a rest, with a weight that the error is a multiple of.

use super::reduction::Reduction;
use super::{pow2, series};
use crate::algebra::Polynomial;
use crate::interval::{between, sizes, within};
use crate::model::{Sample, real};
use crate::proof::{Proof, constant};
use crate::statement::U;
use crate::step::scaled_to;
use crate::trace::Node;
use halfulp::internals::Format;
use halfulp::internals::tables::logistic::FINE_STEP;
use rug::Float;

/// Just over ln2/512, which is the most that a is.
pub const REACH: f64 = 1.3545e-3;
/// Up to this size, the kernel leaves the powers of a out.
const FLUSHED: f64 = f64::from_bits((1023 - 200) << 52);
/// From this size on, a²/2 is larger than the low part of a.
const ORDERED: f64 = 2.5 * U;

/// The most that T·a is of the weight unless k is zero, and that the rest's first part is.
const LINEAR: f64 = 1e5;
const REST: f64 = 0.501;

/// The most that the rest's second part and the error are of the weight.
fn low_and_error(proof: &Proof) -> [f64; 2] {
    let (low, error) = if proof.path.is_fused() { (4.1, 25.0) } else { (4.6, 33.0) };
    [low * U, error * U * U]
}

#[derive(Clone, Copy)]
pub struct Terms {
    linear: [Node; 2],
    pub rest: [Node; 2],
    pub weight: Node,
    pub x: Node,
    power: Node,
    a: Node,
    k: Node,
}

impl Terms {
    /// Given the first part of T·a.
    pub fn find(proof: &Proof, linear: Node, rest: [Node; 2], weight: Node) -> Self {
        let [power, a] = proof.operands_of(linear);
        let [k, _, x] = proof.mul_add(proof.operands(a)[0]);
        let linear = [linear, proof.steps.remainders(linear).expect("the product is exact")];
        Self { linear, rest, weight, x, power, a, k }
    }

    /// e^x, times the power of two that the kernel gives T.
    fn exact(self, sample: &Sample) -> Float {
        scaled_to(real(sample.node(self.x)).exp(), sample.node(self.power))
    }

    /// T, a and δ, where k is not zero.
    fn reduce(self, proof: &mut Proof) -> [Polynomial; 3] {
        let [_, (tau, shifted), (tau_lo, _)] =
            proof.loads()[..].last_chunk().copied().expect("a row");
        let power = proof.cut("T", self.power, between(pow2(-301), 1.0));
        let x = proof.cut("x", self.x, between(-750.0, 0.0));
        let tau = proof.cut("tau", tau, within(U)) + proof.cut("tau_lo", tau_lo, within(pow2(-78)));
        let reduction = Reduction::find(proof, self.x, (shifted, f64::SHIFTER), FINE_STEP[0]);
        let [k, rest] = reduction.take(proof, 1.065 * pow2(18));
        proof.show(&rest, within(0.5001 * FINE_STEP[0]));

        // Both terms are short, and the first is a multiple of the second's last place.
        let small = proof.operands(self.a)[1];
        let [first, second] = proof.operands_of(small);
        let tau_hi = proof.value(proof.mul_add(first)[2]);
        proof.nodes.extend([(first, tau_hi - &k * FINE_STEP[1]), (second, &k * -FINE_STEP[2])]);
        proof.value(proof.fast_sum(small)[1]);
        proof.preconditions.clear();

        let step = real(2.0).ln() / 256_u32;
        let near = x - &k * constant(step) + tau;
        let reduced = |it: &Sample| (self.exact(it) / it.node(self.power)).ln();
        let rho = proof.with_error(("table_error", 1.001 * pow2(-132)), near, 1.0, reduced);
        let a = proof.value(self.a);
        proof.freeze(&k);
        proof.show(&a, within(REACH));
        let delta = proof.model.within(&(&rho - &a), pow2(-60));
        proof.identities.push([rho - &a, delta.clone()]);
        proof.freeze(&a);
        [power, a, delta]
    }

    /// Where a is tiny, the sum of a²/2 and the low part of a is rounded as any other.
    fn order_terms(self, proof: &mut Proof, a: &Polynomial) {
        if !proof.case("a tiny a", |it| it.node(self.a).abs() < ORDERED) {
            return proof.assume(a, sizes(ORDERED, REACH));
        }
        proof.assume(a, within(ORDERED));
        let root = proof.mul_add(proof.operands(self.weight)[1])[0];
        let kept = proof.with_error(("flushed", FLUSHED), a.clone(), 1.0, |it| real(it.node(root)));
        proof.exactly(root, kept);
        let [hi, lo] = proof.fast_sum(proof.operands(self.rest[0])[1]);
        let low_part = proof.value(proof.operands(hi)[1]);
        proof.bound_by(&low_part, a);
        [hi, proof.operands(lo)[0], lo].into_iter().for_each(|node| proof.spell_out(node));
    }

    /// The exact number, by Taylor's series.
    fn truth(self, proof: &mut Proof) -> Polynomial {
        let [power, a, delta] = if proof.case("k = 0", |it| it.node(self.k) == 0.0) {
            let [_, (tau, _), (tau_lo, _)] =
                proof.loads()[..].last_chunk().copied().expect("a row");
            for node in [self.k, tau, tau_lo] {
                proof.exactly(node, 0.0);
            }
            let most = if self.is_flushed(proof) { FLUSHED } else { REACH };
            [
                proof.exactly(self.power, 1.0),
                proof.cut("x", self.x, between(-most, 0.0)),
                0.0.into(),
            ]
        } else {
            let [power, a, delta] = self.reduce(proof);
            self.order_terms(proof, &a);
            [power, a, delta]
        };
        proof.magnitude(a.pow(2));
        let factorials = [1, 1, 2, 6, 24, 120, 720, 5040, 40_320, 362_880, 3_628_800];
        let rest = ("rest", 1.002 * REACH.powi(9) / 39_916_800.0);
        let near = series::of_inverses(&a, &factorials);
        let of_a = proof.with_error(rest, near, a.pow(2), |it| it.of(&a).exp());
        if delta.is_zero() {
            return of_a;
        }
        let delta = proof.define("delta", delta);
        proof.require(delta.clone(), within(pow2(-60)));
        let exact = |it: &Sample| it.of(&delta).exp();
        power * of_a * proof.with_error(("curve", 0.501), &delta + 1.0, delta.pow(2), exact)
    }

    fn is_flushed(self, proof: &mut Proof) -> bool {
        proof.case("no square", |it| it.node(self.weight) == 0.0)
    }

    /// Proves each bound that [`Self::cut`] assumes, in a case of its own. Only the larger argument may
    /// be near 0.
    pub fn prove(self, proof: &mut Proof, may_be_near_zero: bool) -> Option<Self> {
        let [low, error] = low_and_error(proof);
        let ([linear, linear_lo], [rest, rest_lo]) = (self.linear, self.rest);
        let mut goals = vec![
            ("the exponential", None, error),
            ("the rest", Some(rest), REST),
            ("the rest's low part", Some(rest_lo), low),
            ("the linear term's low part", Some(linear_lo), LINEAR * U),
        ];
        goals.extend((!may_be_near_zero).then_some(("the linear term", Some(linear), LINEAR)));
        let Some((_, part, most)) = goals.into_iter().find(|goal| proof.aside(goal.0)) else {
            return Some(self);
        };
        proof.focus(self.rest);
        let truth = self.truth(proof);
        proof.check_equal(&truth, |it| self.exact(it));
        let all = [self.power, linear, linear_lo, rest, rest_lo];
        let value = match part {
            Some(part) => Some(proof.value(part)).filter(|it| !it.is_zero())?,
            None => all.iter().fold(-truth, |sum, &term| sum + proof.value(term)),
        };
        if self.is_flushed(proof) {
            let x = proof.value(self.x);
            return proof.state(value, &[x * FLUSHED]);
        }
        proof.establish_preconditions();
        let scale = proof.scale(self.weight, &all);
        proof.state_within(value, scale, most)
    }

    /// The four nodes that are added to T.
    pub fn parts(self) -> [Node; 4] {
        [self.linear[0], self.linear[1], self.rest[0], self.rest[1]]
    }

    /// Makes variables of the parts. Returns the weight, and what the exact number has beyond them and T.
    pub fn cut(self, proof: &mut Proof, may_be_near_zero: bool) -> [Polynomial; 2] {
        let ([low, error], parts) = (low_and_error(proof), self.parts());
        let lack = |it: &Sample| {
            parts
                .iter()
                .fold(self.exact(it) - it.node(self.power), |rest, &part| rest - it.node(part))
        };
        if may_be_near_zero && self.is_flushed(proof) {
            let x = proof.cut("x", self.x, between(-FLUSHED, 0.0));
            proof.exactly(parts[0], &x);
            parts[1..].iter().for_each(|&part| _ = proof.exactly(part, 0.0));
            return [0.0.into(), proof.with_error(("error", FLUSHED), 0.0.into(), x, lack)];
        }
        let weight = proof.cut("weight", self.weight, between(FLUSHED * FLUSHED, pow2(-18)));
        for (node, most) in parts.into_iter().zip([LINEAR, LINEAR * U, REST, low]) {
            let part = proof.cut("part", node, within(REACH));
            if node != parts[0] || !may_be_near_zero {
                proof.assume(part / &weight, within(most));
            }
        }
        [weight.clone(), proof.with_error(("error", error), 0.0.into(), weight, lack)]
    }

    /// Of both exponentials, less 1.
    pub fn exact_sum([first, second]: [Self; 2], sample: &Sample) -> Float {
        first.exact(sample) - 1_u8 + second.exact(sample)
    }
}
