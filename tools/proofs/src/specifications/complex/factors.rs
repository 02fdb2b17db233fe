//! The real functions in two parts that the `f64` kernels combine. Each is a piece, which the real
//! function's specification proves.

use super::samples::FAR;
use crate::algebra::Polynomial;
use crate::interval::within;
use crate::model::{Sample, real};
use crate::piece::Piece;
use crate::proof::Proof;
use crate::specifications::angle::{Angle, RADIANS};
use crate::specifications::{hyperbolic, trig};
use crate::statement::{DoubleDouble, U};
use crate::step::{Estimate, Step, scaled_to};
use crate::trace::Node;
use halfulp::internals::tables;
use halfulp_check::probe::Stage;
use rug::Float;

/// What a factor may use of its budget. The rest is for the steps that follow.
pub const SHARE: f64 = 0.99;

/// What a reduction takes multiples of this step from.
fn reduced_by(proof: &Proof, step: f64) -> Node {
    let mut sums = proof.used().filter_map(|node| proof.steps.mul_add(node));
    sums.find(|it| proof.steps.constant(it[1]) == Some(-step)).expect("it is reduced")[2]
}

/// The piece whose inputs are the angle and the budget.
fn wave_piece<const IS_COSINE: bool>(proof: &mut Proof) -> Option<Polynomial> {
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

/// The piece whose inputs are the argument, and two constants whose product is `USES` budgets.
fn hyperbolic_piece<const IS_SINH: bool, const USES: u8>(proof: &mut Proof) -> Option<Polynomial> {
    let [hi, lo, _] = proof.claim.nodes()[..] else { unreachable!("it is an estimate") };
    let [_, weight, budget] = proof.model.samples[0].arguments;
    let truth = hyperbolic::up_to::<IS_SINH>(proof, FAR)?;
    proof.check_equal(&truth, |it| scaled_to(it.exact.clone(), it.node(hi)));
    let [hi, lo] = proof.parts([hi, lo], 1.001 * U);
    proof.state(&hi + lo - truth, &[hi * (SHARE * weight * budget / f64::from(USES))])
}

/// The sine or cosine, given its normalized parts, its scale and its budget.
pub fn wave(
    proof: &mut Proof,
    (parts @ [hi, lo], scale, budget): ([Node; 2], Node, Node),
    is_cosine: bool,
) -> Estimate {
    let angle = match reduced_by(proof, tables::trig::STEP[0]) {
        clamped if proof.path.stage == Stage::Edge => proof.operands(clamped)[1],
        angle => angle,
    };
    let (piece, function): (_, fn(Float) -> Float) = match is_cosine {
        true => (Piece { name: "the cosine", specify: wave_piece::<true> }, Float::cos),
        false => (Piece { name: "the sine", specify: wave_piece::<false> }, Float::sin),
    };
    let exact = move |it: &Sample| function(real(it.node(angle)));
    proof.set_apart(piece, (&[angle, budget], [hi, lo, scale]), exact);
    let budget = proof.steps.constant(budget).expect("it is a constant");
    Estimate::new((parts, 1.001 * U), (scale, SHARE * budget), exact)
}

/// sinh or cosh, given its normalized parts, and two constants whose product is `USES` budgets.
pub fn hyperbolic<const USES: u8>(
    proof: &mut Proof,
    (nodes @ [hi, lo], constants): ([Node; 2], [Node; 2]),
    is_sinh: bool,
) -> Step {
    let x = reduced_by(proof, tables::exponential::STEP[0]);
    let (piece, function): (_, fn(Float) -> Float) = match is_sinh {
        true => (Piece { name: "sinh", specify: hyperbolic_piece::<true, USES> }, Float::sinh),
        false => (Piece { name: "cosh", specify: hyperbolic_piece::<false, USES> }, Float::cosh),
    };
    let exact = move |it: &Sample| function(real(it.node(x)));
    proof.set_apart(piece, (&[x, constants[0], constants[1]], [hi, lo, hi]), exact);
    let [weight, budget] = constants.map(|it| proof.steps.constant(it).expect("it is a constant"));
    let error = SHARE * weight * budget / f64::from(USES) / (U * U);
    Step::new(DoubleDouble { nodes, low: 1.001, error }, exact)
}
