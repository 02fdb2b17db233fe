//! The smaller tail is e^(−c·x²)·F(|x|), where F is tabulated. The larger is a constant less that.

use super::exponential::Nodes;
use super::piecewise::{boundaries, row};
use super::{allow_subnormal, pow2};
use crate::algebra::Polynomial;
use crate::interval::between;
use crate::model::{Sample, real};
use crate::proof::Proof;
use crate::statement::{DoubleDouble, U};
use crate::trace::{Claim, Node, Operation};
use halfulp::internals::tables::exponential::{EXP_TAIL, STEP};
use halfulp::internals::tables::{Grid, error_function::SCALED_ERFC, normal::SCALED_TAIL};
use halfulp_check::probe::Stage;
use rug::Float;

/// c·erfc(direction·x·√c)
pub struct Tail {
    c: f64,
    direction: f64,
    table: (Grid, f64),
    /// Of direction·x. Beyond these the result is constant.
    range: [f64; 2],
    /// The size at which the main path ends, within a row.
    ordinary: f64,
}

pub const ERFC: Tail = Tail {
    c: 1.0,
    direction: 1.0,
    table: (SCALED_ERFC.grid, SCALED_ERFC.error),
    range: [-6.0, 27.25],
    ordinary: 24.0,
};

pub const NDTR: Tail = Tail {
    c: 0.5,
    direction: -1.0,
    table: (SCALED_TAIL.grid, SCALED_TAIL.error),
    range: [-8.5, 38.625],
    ordinary: 33.875,
};

impl Tail {
    pub fn rows(&self) -> Vec<[f64; 2]> {
        let last = [self.ordinary - 1e-9, self.ordinary.next_down()];
        let sizes = boundaries(self.table.0, self.range[1]).chain(last);
        sizes.map(|size| [self.direction * size, 0.0]).collect()
    }

    fn exponent(&self, sample: &Sample) -> Float {
        sample.argument(0).square() * -self.c
    }

    /// The exponential, which an edge path scales by a power of two to be near `node`.
    fn gaussian(&self, sample: &Sample, node: Node) -> Float {
        let exponent = self.exponent(sample);
        let shift = sample.node(node).log2() - exponent.to_f64() * std::f64::consts::LOG2_E;
        exponent.exp() << shift.round() as i32
    }

    fn is_larger(&self, sample: &Sample) -> bool {
        self.direction * sample.arguments[0] < 0.0
    }

    /// F
    fn factor(&self, sample: &Sample) -> Float {
        let smaller = match self.is_larger(sample) {
            true => (sample.argument(0).abs() * real(self.c).sqrt()).erfc() * self.c,
            false => sample.exact.clone(),
        };
        smaller / self.exponent(sample).exp()
    }

    /// The parts of the exponential. The first is the table's power plus a multiple of that.
    fn exponential(&self, proof: &Proof) -> [Node; 2] {
        let hi = proof.used().find(|&node| match proof.steps.operation(node) {
            Operation::Fma(power, _, addend) => power == addend,
            Operation::Add(power, product) => {
                matches!(proof.steps.operation(product), Operation::Mul(it, _) if it == power)
            }
            _ => false,
        });
        let hi = hi.expect("the power is multiplied by 1 + r");
        [hi, proof.find(|it| self.gaussian(it, hi) - it.node(hi))]
    }

    fn bound_exponential(&self, proof: &mut Proof, [hi, lo]: [Node; 2]) -> Polynomial {
        // Only the exponential's nodes are looked at.
        proof.claim = Claim::Estimate { hi, lo, bound: hi, ends: None };
        let square = proof.find(|it| self.exponent(it));
        let nodes = Nodes::find(proof, square, STEP[0]).with_power(proof.operands(hi)[0]);
        let x = proof.cut("x", proof.operands(square)[1], between(0.0, self.range[1]));
        let [power, rho, _] = nodes.reduce(proof, x.pow(2) * -self.c, |it| self.exponent(it));
        power * proof.certified(certificate!(exponential::EXP_TAIL), (&rho, &rho + 1.0), Float::exp)
    }

    pub fn truth(&self, proof: &mut Proof) -> Option<Polynomial> {
        let [least, most] = self.range;
        let range = if proof.path.stage == Stage::Edge { least..=most } else { -most..=most };
        proof.only(|it| {
            range.contains(&(self.direction * it.arguments[0]))
                && it.arguments[0].abs() >= pow2(-110)
        })?;
        let nodes = self.exponential(proof);
        let roundings = if proof.path.is_fused() { 7.5 } else { 9.6 };
        let error = (roundings * pow2(-73) + 1.002 * EXP_TAIL.error) / (U * U);
        let parts = DoubleDouble { nodes, low: 1.03 * pow2(-20) / U, error };
        let parts =
            proof.step("the exponential", parts, |it| Some(self.bound_exponential(it, nodes)))?;

        let row = row(proof, self.table.1, None, |it| self.factor(it));
        let is_larger = proof.case("the larger tail", |it| self.is_larger(it));
        let hi =
            proof.cut("e", nodes[0], between(pow2(-840), if is_larger { 1.001 } else { 2.002 }));
        let excess = parts.excess(proof, &hi, |it| self.gaussian(it, nodes[0]));
        let is_signed =
            |&it: &Node| matches!(proof.steps.operation(it), Operation::Other("or", ..));
        let signed = proof.used().find(is_signed).expect("the sign is put on c");
        proof.exactly(signed, self.c * if is_larger { -self.direction } else { self.direction });
        proof.magnitude(&hi * &row.head);
        proof.magnitude(&hi * row.tail);
        allow_subnormal(proof, &(&hi * row.head));
        let product = hi * (excess + 1.0) * row.exact;
        Some(if is_larger { -product + 2.0 * self.c } else { product })
    }
}
