//! erfc|x| = e^(−x²)·F(|x|), where F is tabulated, and erfc(−|x|) is 2 less that.

use super::exponential::Nodes;
use super::piecewise::{boundaries, row};
use super::{allow_subnormal, pow2};
use crate::algebra::Polynomial;
use crate::interval::between;
use crate::model::Sample;
use crate::proof::Proof;
use crate::statement::{Pair, U};
use crate::trace::{Claim, Node, Operation};
use halfulp::internals::tables::error_function::SCALED_ERFC;
use halfulp::internals::tables::exponential::{EXP_TAIL, STEP};
use halfulp_check::probe::Stage;
use rug::Float;

/// Beyond these, the result rounds to 2 or to 0.
const LEAST: f64 = -6.0;
const MOST: f64 = 27.25;

pub fn rows() -> Vec<[f64; 2]> {
    // The main path ends within a row.
    let last = [24.0 - 1e-9, 24_f64.next_down()];
    boundaries(SCALED_ERFC.grid, MOST).chain(last).map(|x| [x, 0.0]).collect()
}

fn minus_square(sample: &Sample) -> Float {
    -sample.argument(0).square()
}

/// e^(−x²), which an edge path scales by a power of two to be near `node`.
fn gaussian(sample: &Sample, node: Node) -> Float {
    let shift = sample.node(node).log2() + sample.arguments[0].powi(2) * std::f64::consts::LOG2_E;
    minus_square(sample).exp() << shift.round() as i32
}

/// The parts of the exponential. The first is the table's power plus a multiple of that.
fn exponential(proof: &Proof) -> [Node; 2] {
    let hi = proof.used().find(|&node| match proof.steps.operation(node) {
        Operation::Fma(power, _, addend) => power == addend,
        Operation::Add(power, product) => {
            matches!(proof.steps.operation(product), Operation::Mul(it, _) if it == power)
        }
        _ => false,
    });
    let hi = hi.expect("the power is multiplied by 1 + r");
    [hi, proof.find(|it| gaussian(it, hi) - it.node(hi))]
}

fn bound_exponential(proof: &mut Proof, [hi, lo]: [Node; 2]) -> Polynomial {
    // Only the exponential's nodes are looked at.
    proof.claim = Claim::Estimate { hi, lo, bound: hi, ends: None };
    let square = proof.find(minus_square);
    let nodes = Nodes::find(proof, square, STEP[0]).with_power(proof.operands(hi)[0]);
    let x = proof.cut("x", proof.operands(square)[1], between(0.0, MOST));
    let [power, rho, _] = nodes.reduce(proof, -x.pow(2), minus_square);
    power * proof.certified(certificate!(exponential::EXP_TAIL), (&rho, &rho + 1.0), Float::exp)
}

pub fn erfc(proof: &mut Proof) -> Option<Polynomial> {
    let is_edge = proof.path.stage == Stage::Edge;
    let range = if is_edge { LEAST..=MOST } else { -MOST..=MOST };
    proof.only(|it| range.contains(&it.arguments[0]) && it.arguments[0].abs() >= pow2(-110))?;
    let nodes = exponential(proof);
    let roundings = if proof.path.is_fused() { 7.5 } else { 9.6 };
    let error = (roundings * pow2(-73) + 1.002 * EXP_TAIL.error) / (U * U);
    let pair = Pair { nodes, low: 1.03 * pow2(-20) / U, error };
    let pair = proof.step("the exponential", pair, |it| Some(bound_exponential(it, nodes)))?;

    let row = row(proof, SCALED_ERFC.error, None, |it| {
        let size =
            if it.arguments[0] > 0.0 { it.exact.clone() } else { it.argument(0).abs().erfc() };
        size / minus_square(it).exp()
    });
    let is_negative = proof.case("negative", |it| it.arguments[0] < 0.0);
    let most = if is_negative { 1.0 } else { 2.0 };
    let hi = proof.cut("e", nodes[0], between(pow2(-840), 1.001 * most));
    let excess = pair.excess(proof, &hi, |it| gaussian(it, nodes[0]));
    let is_direction = |&it: &Node| matches!(proof.steps.operation(it), Operation::Other("or", ..));
    let direction = proof.used().find(is_direction).expect("the sign is put on a 1");
    proof.exactly(direction, if is_negative { -1.0 } else { 1.0 });
    proof.magnitude(&hi * &row.head);
    proof.magnitude(&hi * row.tail);
    allow_subnormal(proof, &(&hi * row.head));
    let product = hi * (excess + 1.0) * row.exact;
    Some(if is_negative { -product + 2.0 } else { product })
}
