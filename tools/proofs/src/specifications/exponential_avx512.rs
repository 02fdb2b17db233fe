//! b^z = T·b^ρ, where ρ = z − k·log_b 2 + τ for a multiple k of 1/16, and the table has
//! 2^k = T·b^τ but for a power of two.

use super::exponential::ln_of;
use super::pow2;
use super::reduction::Reduction;
use crate::algebra::Polynomial;
use crate::certificate::Certificate;
use crate::interval::{between, within};
use crate::model::{Sample, real};
use crate::proof::{Proof, constant};
use crate::trace::Node;
use halfulp::internals::Format;
use halfulp::internals::tables::{Avx512ExpBase, f64_avx512};
use rug::Float;

const SHIFTER: f64 = f64::SHIFTER / 16.0;

pub struct Nodes {
    base: Avx512ExpBase,
    ln: Float,
    tail: Certificate,
    reduction: Reduction,
    /// T, τ and the slope.
    columns: [Node; 3],
}

impl Nodes {
    pub fn find<const BASE: u8>(proof: &Proof, argument: Node) -> Self {
        let (base, tail) = match BASE {
            0 => (f64_avx512::EXP, certificate!(f64_avx512::EXP_TAIL)),
            2 => (f64_avx512::EXP2, certificate!(f64_avx512::EXP2_TAIL)),
            _ => (f64_avx512::EXP10, certificate!(f64_avx512::EXP10_TAIL)),
        };
        let (_, shifted) = *proof.loads().last().expect("the last table is that of the powers");
        let columns =
            base.rows.0.map(|column| proof.find(|it| real(column[it.bits[shifted] as usize % 16])));
        let reduction = Reduction::find(proof, argument, (shifted, SHIFTER), base.step[0]);
        Self { ln: ln_of::<BASE>(), tail, reduction, columns, base }
    }

    /// T, ρ and k. `exact` is z, which `z` is within 2^-108 of.
    pub fn reduce(
        &self,
        proof: &mut Proof,
        z: Polynomial,
        exact: impl Fn(&Sample) -> Float,
    ) -> [Polynomial; 3] {
        let largest = |column: usize| {
            self.base.rows.0[column].iter().fold(0.0, |most: f64, it| most.max(it.abs()))
        };
        let power = proof.cut("T", self.columns[0], between(1.0, largest(0)));
        let tau = proof.cut("tau", self.columns[1], within(largest(1)));
        let [k, rest] = self.reduction.take(proof, 1090.0);

        let ln_2 = real(2.0).ln();
        let near = z - &k * constant(ln_2.clone() / &self.ln) + tau;
        let rho =
            proof.with_error(("slack", largest(1) * pow2(-52) + pow2(-107)), near, 1.0, |it| {
                exact(it)
                    - (it.of(&power).ln() + self.reduction.k(it).floor() * ln_2.clone()) / &self.ln
            });
        let rho = proof.define("rho", rho);
        proof.show(&rho, self.tail.interval());
        proof.freeze(&k);
        proof.close_to(&rest, &rho);
        proof.approximated(&rho);
        [power, rho, k]
    }

    /// b^ρ
    pub fn growth(&self, proof: &mut Proof, rho: &Polynomial) -> Polynomial {
        let [power, _, slope] = self.columns;
        let ln = constant(self.ln.clone());
        if slope != power {
            let near = proof.value(power) * &ln;
            let value = proof.with_error(("slope_error", pow2(-64)), near.clone(), near, |it| {
                real(it.node(slope))
            });
            proof.nodes.insert(slope, value);
        }
        let rounded_ln = proof.model.samples[0].of(&ln);
        proof.certified(self.tail, (rho, rho), |rho| (rho * &self.ln).exp_m1() / &rounded_ln) * ln
            + 1.0
    }
}

pub fn minus_one(proof: &mut Proof, argument: Node) -> Polynomial {
    let nodes = Nodes::find::<0>(proof, argument);
    let (tail, [row, tau, _]) = (certificate!(f64_avx512::EXP_CUBIC_TAIL), nodes.columns);
    let scaled = proof.find(|it| real(it.node(row)) << nodes.reduction.k(it).floor() as i32);
    let minus_one = |proof: &mut Proof, rho: &Polynomial| {
        proof.certified(tail, (rho, rho.series(&[0.0, 1.0, 0.5])), Float::exp_m1)
    };
    if proof.case("k = 0", |it| nodes.reduction.k(it) == 0.0) {
        let x = proof.cut("x", argument, tail.interval());
        for (node, value) in [(nodes.reduction.k, 0.0), (tau, 0.0), (scaled, 1.0)] {
            proof.exactly(node, value);
        }
        proof.magnitude(&x);
        return minus_one(proof, &x);
    }
    let is_first = proof.case("k = 1/16", |it| nodes.reduction.k(it) == 0.0625);
    let x = proof.cut("x", argument, within(37.0));
    let [_, rho, k] = nodes.reduce(proof, x, |it| it.argument(0));
    let power = if is_first {
        proof.exactly(scaled, proof.model.samples[0].node(scaled))
    } else {
        let power = proof.cut("power", scaled, between(pow2(-53), pow2(52)));
        let base = proof.value(proof.node_of(&(&power - 1.0)));
        // These follow from power ≈ 2^k, and are tightest for k = −1/16 and for the largest k.
        proof.assume(&power / &base, within(22.6));
        proof.assume(Polynomial::from(1.0) / &base, within(23.6));
        proof.assume(&power * k / &base, within(53.0));
        proof.magnitude(base);
        power
    };
    power * (minus_one(proof, &rho) + 1.0) - 1.0
}
