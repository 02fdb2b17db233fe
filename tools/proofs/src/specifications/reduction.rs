//! The first step of an argument reduction: a shifter rounds k, and k steps are taken off.

use crate::algebra::Polynomial;
use crate::interval::within;
use crate::model::{Sample, real};
use crate::proof::Proof;
use crate::trace::Node;

pub struct Reduction {
    pub argument: Node,
    /// `shifter + k`
    shifted: Node,
    shifter: f64,
    pub step: f64,
    pub k: Node,
    /// The argument less k steps.
    rest: Node,
}

impl Reduction {
    pub fn find(proof: &Proof, argument: Node, (shifted, shifter): (Node, f64), step: f64) -> Self {
        let k = |it: &Sample| real(it.node(shifted) - shifter);
        let rest = proof.find(|it| it.node(argument) - k(it) * step);
        Self { argument, shifted, shifter, step, k: proof.find(k), rest }
    }

    pub fn k(&self, sample: &Sample) -> f64 {
        sample.node(self.shifted) - self.shifter
    }

    /// k and the rest, which are assumed to be exact. That |k| is at most `most` becomes a goal.
    pub fn take(&self, proof: &mut Proof, most: f64) -> [Polynomial; 2] {
        let shifted = proof.value(self.shifted);
        let k = proof.exactly(self.k, shifted - self.shifter);
        proof.show(&k, within(most));
        let rest = proof.value(self.argument) - &k * self.step;
        [k, proof.exactly(self.rest, rest)]
    }
}
