//! An `f64` edge path normalizes an estimate and scales it before the test. That is a step of its
//! own, which needs a share of the bound.

use super::arithmetic::cut_parts;
use crate::algebra::Polynomial;
use crate::interval::{between, within};
use crate::proof::Proof;
use crate::specifications::{allow_subnormal, pow2, scaled_like};
use crate::statement::U;
use crate::step::scaled_to;
use crate::trace::{Claim, Node, Operation};

/// The share of its bound that an estimate may use, and the least that the bound is of the result.
/// Only a quotient's and a root's budgets are a few dozen u².
fn allowance(budget: f64) -> (f64, f64) {
    if budget < 100.0 * U * U { (0.97, 40.0 * U * U) } else { (0.995, 400.0 * U * U) }
}

/// An estimate as the kernel computes it, before any scaling.
#[derive(Clone, Copy)]
pub struct Part {
    pub nodes: [Node; 2],
    pub scale: Node,
    /// The constant that the scale is multiplied by.
    pub budget: Node,
    scaled: Option<Scaled>,
}

/// The two parts and the scale, times a power of two, and the normalized parts before that.
#[derive(Clone, Copy)]
struct Scaled {
    unit: [Node; 3],
    normalized: [Node; 2],
}

impl Part {
    pub fn find(proof: &Proof) -> Self {
        let [hi, lo, bound] = proof.claim.nodes()[..] else { unreachable!("it is an estimate") };
        let [scale, budget] = proof.operands_of(bound);
        let has_offset = |offset| matches!(proof.steps.operation(offset), Operation::Select(..));
        let unit_hi = match proof.steps.operation(hi) {
            Operation::Add(offset, unit_hi) if has_offset(offset) => unit_hi,
            _ => return Self { nodes: [hi, lo], scale, budget, scaled: None },
        };
        let unit = [unit_hi, proof.operands(lo)[1], proof.operands(proof.mul_add(scale)[2])[0]];
        let factors = unit.map(|node| proof.operands_of::<2>(node));
        assert!(factors.iter().all(|it| it[1] == factors[0][1]), "all are scaled alike");
        let [hi, lo, scale] = factors.map(|[signed, _]| proof.operands(signed)[0]);
        let scaled = Some(Scaled { unit, normalized: [hi, lo] });
        Self { nodes: proof.operands_of(hi), scale, budget, scaled }
    }

    /// Proves the test, where `truth` gives the exact part but for a power of two.
    pub fn prove(
        self,
        proof: &mut Proof,
        truth: impl FnOnce(&mut Proof) -> Option<Polynomial>,
    ) -> Option<Polynomial> {
        let Some(Scaled { unit, normalized }) = self.scaled else { return truth(proof) };
        let budget = proof.budget();
        if proof.aside("the scaled test") {
            return Some(scaled_test(proof, unit, budget));
        }
        let [hi, lo] = normalized;
        proof.claim = Claim::Estimate { hi, lo, bound: self.scale, ends: None };
        let truth = truth(proof)?;
        proof.check_equal(&truth, |it| scaled_to(it.exact.clone(), it.node(hi)));
        let [hi, lo] = proof.parts(normalized, U * 1.001);
        proof.establish_preconditions();
        let scale = proof.scale(self.scale, &normalized);
        proof.state_within(hi + lo - truth, scale, allowance(budget).0 * budget)
    }
}

fn scaled_test(proof: &mut Proof, [hi, lo, scale]: [Node; 3], budget: f64) -> Polynomial {
    let (share, least) = allowance(budget);
    let [hi, ratio] = cut_parts(proof, [hi, lo], (between(1.0, 2.0), 1.001));
    let scale = proof.cut("S", scale, between(0.0, pow2(60)));
    proof.assume(&hi / &scale, within(budget / least));
    proof.magnitude(&scale);
    allow_subnormal(proof, &hi);
    let near = (ratio + 1.0) * hi;
    proof.with_error(("error", share * budget), near.clone(), scale, scaled_like(&near))
}
