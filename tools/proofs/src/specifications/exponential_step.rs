//! The exponential in two parts, as a step of a longer kernel.

use super::exponential::Nodes;
use super::{exponential_avx512 as sieve, pow2};
use crate::algebra::Polynomial;
use crate::interval::{between, within};
use crate::model::{Sample, real};
use crate::proof::Proof;
use crate::statement::{DoubleDouble, U};
use crate::step::Step;
use crate::trace::{Node, Operation};
use halfulp::internals::tables::exponential::{EXP_TAIL, STEP};
use halfulp::internals::tables::f64_avx512;
use rug::Float;

/// The most that the low part of an argument may be.
pub const LOW_PART: f64 = 1.0 / (1_u64 << 41) as f64;

/// The nodes of e^z. Its first part is the table's power plus a multiple of that.
#[derive(Clone, Copy)]
pub struct Exponential {
    parts: [Node; 2],
    power: Node,
    pub z: Node,
    pub z_lo: Option<Node>,
    /// The most that the second part is of the first, in units of u.
    low: f64,
}

impl Exponential {
    pub fn find(proof: &Proof) -> Self {
        let first = proof.used().find_map(|node| match proof.steps.operation(node) {
            Operation::Fma(power, r, addend) if power == addend => Some([node, power, r]),
            Operation::Add(power, product) => match proof.steps.operation(product) {
                Operation::Mul(it, r) if it == power => Some([node, power, r]),
                _ => None,
            },
            _ => None,
        });
        let [hi, power, r] = first.expect("the power is multiplied by 1 + r");
        let takes_power = |&node: &Node| proof.steps.mul_add(node).is_some_and(|it| it[0] == power);
        let lo = proof.used().rfind(takes_power).expect("the power is multiplied by the tail");
        let r_lo = proof.mul_add(proof.mul_add(lo)[1])[2];
        let z_lo = proof.steps.mul_add(r_lo).is_none().then(|| proof.operands(r_lo)[1]);
        let low = if proof.is_sieve() { 2.45e-4 } else { 1.035 * pow2(-20) } / U;
        Self { parts: [hi, lo], power, z: proof.mul_add(r)[2], z_lo, low }
    }

    /// The same number, after the kernel has normalized it.
    pub fn normalized(self, proof: &Proof) -> Self {
        let hi = proof.steps.find(Operation::Add(self.parts[0], self.parts[1]));
        Self { parts: proof.fast_sum(hi.expect("the parts are added")), low: 1.001, ..self }
    }

    pub fn exponent(self, sample: &Sample) -> Float {
        real(sample.node(self.z)) + self.z_lo.map_or(0.0, |lo| sample.node(lo))
    }

    /// For any exponent up to `most` in size.
    pub fn prove(self, proof: &mut Proof, most: f64) -> Option<Step> {
        self.prove_for(proof, most, |proof| {
            let z = proof.cut("z", self.z, within(most));
            self.z_lo.map_or(z.clone(), |lo| z + proof.cut("z_lo", lo, within(LOW_PART)))
        })
    }

    /// For the exponent c·x², where x is up to `most`.
    pub fn prove_of_square(self, proof: &mut Proof, c: f64, most: f64) -> Option<Step> {
        self.prove_for(proof, c.abs() * most * most, |proof| {
            proof.cut("x", proof.operands(self.z)[1], between(0.0, most)).pow(2) * c
        })
    }

    fn prove_for(
        self,
        proof: &mut Proof,
        most: f64,
        z: impl FnOnce(&mut Proof) -> Polynomial,
    ) -> Option<Step> {
        let error = match (proof.is_sieve(), proof.path.is_fused()) {
            (true, _) => 7.0 * 2.43e-4 * U + 1.025 * f64_avx512::EXP_TAIL.error,
            (false, true) => 6.6 * pow2(-73) + 1.002 * EXP_TAIL.error,
            (false, false) => 8.4 * pow2(-73) + 1.002 * EXP_TAIL.error,
        };
        let parts = DoubleDouble { nodes: self.parts, low: self.low, error: error / (U * U) };
        let step = Step::new(parts, move |it| self.exponent(it).exp());
        step.prove(proof, "the exponential", |proof, _| {
            let exact = |it: &Sample| self.exponent(it);
            if proof.is_sieve() {
                let (nodes, z) = (sieve::Nodes::find::<0>(proof, self.z), z(proof));
                let [power, rho, _] = nodes.reduce(proof, z, exact);
                proof.magnitude(&power);
                return Some(power * nodes.growth(proof, &rho));
            }
            let (nodes, z) =
                (Nodes::find(proof, self.z, STEP[0]).with_power(self.power, most), z(proof));
            let [power, rho, _] = nodes.reduce(proof, z, exact);
            let tail = certificate!(exponential::EXP_TAIL);
            Some(power * proof.certified(tail, (&rho, &rho + 1.0), Float::exp))
        })
    }
}

/// e^w for a tiny w, by the mean value theorem.
pub fn growth(proof: &mut Proof, w: &Polynomial) -> Polynomial {
    proof.require(w.clone(), within(pow2(-20)));
    let slope = proof.unknown("growth", between(0.999999, 1.000001), |it| match it.of(w) {
        w if w.is_zero() => real(1.0),
        w => w.clone().exp_m1() / w,
    });
    slope * w + 1.0
}
