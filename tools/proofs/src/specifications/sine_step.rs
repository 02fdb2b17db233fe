//! sin πx, cos πx and |sin πx|/π, as steps of longer kernels.

use super::angle::{self, HALF_TURNS};
use super::{pow2, size, times_constant, trig};
use crate::algebra::Polynomial;
use crate::interval::{between, sizes, within};
use crate::model::{PRECISION, Sample};
use crate::proof::Proof;
use crate::statement::U;
use crate::step::{Estimate, Known};
use crate::trace::{Node, Operation};
use halfulp_check::probe::Stage;
use rug::Float;
use rug::float::Constant;

pub fn pi() -> Float {
    Float::with_val(PRECISION, Constant::Pi)
}

/// Sizes from `start` on, at both ends of the rows near each zero and peak, and of some between.
pub fn rows(start: f64) -> impl Iterator<Item = f64> {
    let ends = angle::rows::<HALF_TURNS>().into_iter().map(|it| it[0]);
    let is_kept = |&x: &f64| ((x * 512.0).round() as i32 + 2) % 32 < 5 && x > 0.0;
    ends.filter(is_kept).chain([0.5, 1.5]).map(move |x| start + x)
}

/// |x|, or the sum of a piece's two inputs.
fn half_turns(sample: &Sample) -> Float {
    match sample.steps.operation(1) {
        Operation::Argument(_) => sample.argument(0) + sample.arguments[1],
        _ => size(sample),
    }
}

/// The sine or cosine of π|x|, by the steps of the edge paths of `sinpi` and `cospi`. `budget` is the
/// kernel's, of which some is left for its own steps.
pub fn of_half_turns(
    proof: &mut Proof,
    (nodes, scale, budget): ([Node; 2], Node, f64),
    is_cosine: bool,
) -> Option<Estimate> {
    let exact = move |it: &Sample| {
        if is_cosine { half_turns(it).cos_pi() } else { half_turns(it).sin_pi() }
    };
    let name = if is_cosine { "the cosine" } else { "the sine" };
    Estimate::new((nodes, 1.3e-5), (scale, 0.97 * budget), exact).prove(proof, name, |proof, _| {
        proof.path.stage = Stage::Edge;
        proof.model.samples.iter_mut().for_each(|it| it.exact = exact(it));
        // At a zero, every term is zero.
        proof.only(|it| !it.exact.is_zero())?;
        trig::rotated(proof, HALF_TURNS, is_cosine)
    })
}

/// The divisor d = |sin πx|/π of Euler's reflection formula.
pub struct Divisor {
    estimate: Estimate,
    /// The bound on its relative error, which is the last of its nodes.
    pub error: Node,
}

impl Divisor {
    pub fn exact(sample: &Sample) -> Float {
        half_turns(sample).sin_pi().abs() / pi()
    }

    pub fn prove(proof: &mut Proof) -> Option<Self> {
        let is_floor = |node| match proof.steps.operation(node) {
            Operation::Select(_, floor, _) => proof.steps.constant(floor) == Some(pow2(-99)),
            _ => false,
        };
        let is_error = |&node: &Node| proof.steps.mul_add(node).is_some_and(|it| is_floor(it[2]));
        let error = proof.used().find(is_error).expect("the divisor has a bound");
        let [ratio, factor, _] = proof.mul_add(error);
        let [scale, inverse] = proof.operands_of(ratio);
        let inverse = proof.selected(inverse);
        let hi = proof.selected(proof.operands(inverse)[1]);
        let [size, constant] = proof.operands_of(hi);
        let takes_constant =
            |&it: &Node| proof.steps.mul_add(it).is_some_and(|it| it[1] == constant);
        let lo = proof.used().rfind(takes_constant).expect("the low part is divided by π");

        let budget = proof.steps.constant(factor).expect("it is a constant") * std::f64::consts::PI;
        let sine = (proof.operands_of(proof.operands(size)[0]), proof.operands(scale)[0], budget);
        let sine = of_half_turns(proof, sine, false)?;
        let estimate = Estimate::new(([hi, lo], 4.0 * U), (error, 0.99), Self::exact).relative();
        let estimate = estimate.prove(proof, "the divisor", |proof, _| {
            let is_negative = proof.branch(|it| it.node(sine.nodes[0]) < 0.0);
            let sine = sine.cut(proof, "sine", sizes(pow2(-110), 1.001), within(1.0));
            proof.magnitude(&sine.hi);
            proof.model.samples.iter_mut().for_each(|it| it.exact = Self::exact(it));
            let size = if is_negative { -sine.exact } else { sine.exact };
            Some(times_constant(proof, size, pi().recip()))
        })?;
        Some(Self { estimate, error })
    }

    pub fn hi(&self) -> Node {
        self.estimate.nodes[0]
    }

    /// Its variables, and the exact divisor over its first part, less 1.
    pub fn cut(&self, proof: &mut Proof) -> (Known, Polynomial) {
        let errors = between(pow2(-99), pow2(-60));
        let known = self.estimate.cut(proof, "d", between(pow2(-112), 0.32), errors);
        // Some kernels normalize it before they divide.
        let is_sum = |&node: &Node| match proof.steps.operation(node) {
            Operation::Add(first, _) => {
                matches!(proof.steps.operation(first), Operation::Select(_, it, _) if it == self.hi())
            }
            _ => false,
        };
        let sum = proof.used().find(is_sum);
        if let Some(sum) = sum {
            let sum = proof.value(sum);
            proof.close_to(&sum, &known.hi);
            proof.compare_with(&sum, &known.hi);
        }
        let excess = &known.exact / &known.hi - 1.0;
        (known, excess)
    }
}
