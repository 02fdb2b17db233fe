//! In `f64`, a part of `exp`, `sinh` or `cosh` is a real factor times a sine or a cosine. Each factor
//! is a step that the real function's specification proves.

use super::rounding::Part;
use super::samples::FAR;
use crate::algebra::Polynomial;
use crate::interval::{between, sizes, within};
use crate::model::{Sample, real};
use crate::piece::Piece;
use crate::proof::Proof;
use crate::specifications::angle::{self, Angle, RADIANS};
use crate::specifications::exponential_step::Exponential;
use crate::specifications::{exponential, hyperbolic, pow2, scaled_like, trig};
use crate::statement::{DoubleDouble, U};
use crate::step::{Estimate, Step, scaled_to};
use crate::trace::{Node, Operation};
use halfulp::internals::tables;
use halfulp_check::probe::Stage;
use rug::Float;

/// What a factor may use of its budget. The rest is for the product.
const SHARE: f64 = 0.99;

/// The rows of the angle's table near its zeros and peaks and some between, with those of the real
/// factor's in turn.
fn rows(of_factor: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    let sizes = of_factor.iter().map(|it| it[0]).chain([FAR, 199.9, 200.0]).cycle();
    let is_kept = |&y: &f64| ((y / tables::trig::STEP[0]).round() + 2.0) % 64.0 < 5.0;
    let angles = angle::rows::<RADIANS>().into_iter().map(|it| it[0]).filter(is_kept);
    sizes.zip(angles).map(<[f64; 2]>::from).collect()
}

pub fn exp_rows() -> Vec<[f64; 2]> {
    rows(exponential::rows::<0>())
}

pub fn hyperbolic_rows() -> Vec<[f64; 2]> {
    rows(hyperbolic::rows())
}

pub fn cos_rows() -> Vec<[f64; 2]> {
    hyperbolic_rows().into_iter().map(|[x, y]| [y, x]).collect()
}

/// What a reduction takes multiples of this step from.
fn reduced_by(proof: &Proof, step: f64) -> Node {
    let mut sums = proof.used().filter_map(|node| proof.steps.mul_add(node));
    sums.find(|it| proof.steps.constant(it[1]) == Some(-step)).expect("it is reduced")[2]
}

/// The piece whose inputs are the angle and the budget.
fn wave<const IS_COSINE: bool>(proof: &mut Proof) -> Option<Polynomial> {
    let [hi, lo, scale] = proof.claim.nodes()[..] else { unreachable!("it is an estimate") };
    let budget = proof.model.samples[0].arguments[1];
    let angle = Angle::of(proof, RADIANS, trig::interval(proof), &trig::BY_SINES)?;
    if let Some(x) = &angle.x {
        proof.exactly(0, x);
    }
    let truth = trig::at_angle(proof, &angle, IS_COSINE);
    proof.check_equal(&truth, |it| it.exact.clone());
    let (unnormalized, error) = (proof.operands_of::<2>(hi), SHARE * budget);
    let [first, second] = unnormalized.map(|node| proof.value(node));
    // The parts are in order, so normalizing them is exact.
    assert_eq!(proof.fast_sum(hi), [hi, lo]);
    let first = proof.define("hi", first);
    proof.compare(first.only_term().expect("it was just defined").0);
    proof.require(&second / &first, within(1.0));
    proof.establish_preconditions();
    let scale = proof.scale(scale, &unnormalized);
    proof.state_within(first + second - truth, scale, error)
}

/// The piece whose inputs are the argument, and two constants whose product is the budget.
fn hyperbolic_factor<const IS_SINH: bool>(proof: &mut Proof) -> Option<Polynomial> {
    let [hi, lo, _] = proof.claim.nodes()[..] else { unreachable!("it is an estimate") };
    let [_, weight, budget] = proof.model.samples[0].arguments;
    let truth = hyperbolic::up_to::<IS_SINH>(proof, FAR)?;
    proof.check_equal(&truth, |it| scaled_to(it.exact.clone(), it.node(hi)));
    let [hi, lo] = proof.parts([hi, lo], 1.001 * U);
    proof.state(&hi + lo - truth, &[hi * (SHARE * weight * budget)])
}

/// The nodes of a product.
struct Product {
    part: Part,
    factor: [Node; 2],
    wave: [Node; 2],
    wave_scale: Node,
    /// The factor's budget over the wave's.
    weight: Node,
}

impl Product {
    fn find(proof: &Proof) -> Self {
        let part = Part::find(proof);
        let [factor, wave] = proof.operands_of(part.nodes[0]).map(|hi| proof.fast_sum(hi));
        let [_, weight, of_wave] = proof.mul_add(part.scale);
        Self { part, factor, wave, wave_scale: proof.operands(of_wave)[0], weight }
    }

    fn wave(&self, proof: &mut Proof) -> Estimate {
        let angle = match reduced_by(proof, tables::trig::STEP[0]) {
            clamped if proof.path.stage == Stage::Edge => proof.operands(clamped)[1],
            angle => angle,
        };
        let (piece, function): (_, fn(Float) -> Float) = match proof.steps.output {
            0 => (Piece { name: "the cosine", specify: wave::<true> }, Float::cos),
            _ => (Piece { name: "the sine", specify: wave::<false> }, Float::sin),
        };
        let (exact, [hi, lo]) = (move |it: &Sample| function(real(it.node(angle))), self.wave);
        proof.set_apart(piece, (&[angle, self.part.budget], [hi, lo, self.wave_scale]), exact);
        let budget = proof.model.samples[0].node(self.part.budget);
        Estimate::new((self.wave, 1.001 * U), (self.wave_scale, SHARE * budget), exact)
    }

    fn hyperbolic(&self, proof: &mut Proof, is_sinh: bool) -> Step {
        let x = reduced_by(proof, tables::exponential::STEP[0]);
        let (piece, function): (_, fn(Float) -> Float) = match is_sinh {
            true => (Piece { name: "sinh", specify: hyperbolic_factor::<true> }, Float::sinh),
            false => (Piece { name: "cosh", specify: hyperbolic_factor::<false> }, Float::cosh),
        };
        let (exact, [hi, lo]) = (move |it: &Sample| function(real(it.node(x))), self.factor);
        proof.set_apart(piece, (&[x, self.weight, self.part.budget], [hi, lo, hi]), exact);
        let sample = &proof.model.samples[0];
        let error = SHARE * sample.node(self.weight) * sample.node(self.part.budget) / (U * U);
        Step::new(DoubleDouble { nodes: self.factor, low: 1.001, error }, exact)
    }

    fn prove(
        proof: &mut Proof,
        factor: impl FnOnce(&mut Proof, &Self) -> Option<Step>,
    ) -> Option<Polynomial> {
        let product = Self::find(proof);
        assert!(matches!(proof.steps.operation(product.weight), Operation::Constant(_)));
        product.part.prove(proof, |proof| {
            let factor = factor(proof, &product)?;
            let wave = product.wave(proof);
            let [size, excess] = factor.cut(proof, "F", between(pow2(-300), pow2(900)));
            let wave = wave.cut(proof, "W", sizes(pow2(-111), 1.001), between(0.0, pow2(40)));
            let whole = &size * &wave.hi;
            proof.magnitude(&whole);
            let near = size * (excess + 1.0) * wave.exact;
            // An edge path flushes or raises a tiny part of the argument.
            Some(proof.with_error(("slack", pow2(-109)), near.clone(), whole, scaled_like(&near)))
        })
    }
}

pub fn exp(proof: &mut Proof) -> Option<Polynomial> {
    Product::prove(proof, |proof, product| {
        let claim = proof.claim;
        proof.focus(product.factor);
        let exponential = Exponential::find(proof).normalized(proof);
        proof.claim = claim;
        exponential.prove(proof, FAR)
    })
}

pub fn sinh(proof: &mut Proof) -> Option<Polynomial> {
    Product::prove(proof, |proof, it| Some(it.hyperbolic(proof, proof.steps.output == 0)))
}

/// `cos` takes the same steps, with the parts of its argument swapped.
pub fn cosh(proof: &mut Proof) -> Option<Polynomial> {
    Product::prove(proof, |proof, it| Some(it.hyperbolic(proof, proof.steps.output == 1)))
}
