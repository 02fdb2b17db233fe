//! A part of `tanh` is sinh x·cosh x or sin y·cos y, over D = sinh² x + cos² y. The two terms of D
//! are (1 + q)/2 and (1 − q)/2 of it, so that an error in both the numerator and D counts q times.

use super::arithmetic::{cut_parts, inverse, positive, rounds};
use super::factors::{self, SHARE};
use super::rounding::Part;
use super::{wide_hyperbolic, wide_products};
use crate::algebra::Polynomial;
use crate::interval::{between, sizes, within};
use crate::model::{Sample, real};
use crate::proof::Proof;
use crate::specifications::sum_of;
use crate::specifications::{pow2, scaled_like};
use crate::statement::{DoubleDouble, U};
use crate::step::Step;
use crate::trace::{Node, Operation};
use rug::Float;

/// The nodes of D in `f64`.
#[derive(Clone, Copy)]
struct Denominator {
    parts: [Node; 2],
    sinh: [Node; 2],
    cos: [Node; 2],
    /// Beside a large sinh, the cosine is left out.
    has_cosine: bool,
}

impl Denominator {
    fn find(proof: &mut Proof, hi: Node) -> Self {
        let [first, kept] = proof.operands_of(proof.operands(hi)[0]);
        let [mask, second, _] = proof.operands_of(kept);
        let [sinh, cos] = [first, second].map(|square| proof.fast_sum(proof.operands(square)[0]));
        let has_cosine = proof.branch(|it| it.bits[mask] == 1);
        Self { parts: proof.fast_sum(hi), sinh, cos, has_cosine }
    }

    /// The squares of the computed sinh and cosine.
    fn terms(self, sample: &Sample) -> [Float; 2] {
        let cos = if self.has_cosine { sum_of(sample, self.cos) } else { real(0.0) };
        [sum_of(sample, self.sinh).square(), cos.square()]
    }

    fn sum(self, sample: &Sample) -> Float {
        let [first, second] = self.terms(sample);
        first + second
    }

    fn prove(self, proof: &mut Proof) -> Option<Step> {
        let parts = DoubleDouble { nodes: self.parts, low: 1.001, error: 40.0 };
        Step::new(parts, move |it| self.sum(it)).prove(proof, "the denominator", |proof, _| {
            let counted = [self.sinh, self.cos].into_iter().take(1 + usize::from(self.has_cosine));
            let terms: Vec<_> =
                counted.map(|it| cut_parts(proof, it, (within(pow2(300)), 1.001))).collect();
            let add = |term: fn(&[Polynomial; 2]) -> Polynomial| {
                terms.iter().map(term).fold(Polynomial::default(), |sum, term| sum + term)
            };
            let whole = proof.define("sum", add(|[hi, _]| hi.pow(2)));
            for [hi, _] in &terms {
                proof.assume(hi.pow(2) / &whole, between(0.0, 1.0));
            }
            let rounded = proof.value(proof.operands(self.parts[0])[0]);
            proof.close_to(&rounded, &whole);
            proof.compare_with(&rounded, &whole);
            proof.magnitude(&whole);
            Some(add(|[hi, ratio]| (hi * (ratio + 1.0)).pow(2)))
        })
    }

    /// The product of two computed factors over the computed D.
    fn quotient(self, proof: &mut Proof, nodes: [Node; 2], [a, b]: [[Node; 2]; 2]) -> Option<Step> {
        let below = self.prove(proof)?;
        let parts = DoubleDouble { nodes, low: 8.1, error: 120.0 };
        let step = Step::new(parts, move |it| sum_of(it, a) * sum_of(it, b) / self.sum(it));
        step.prove(proof, "the quotient", |proof, _| {
            let [divisor, inverse] = inverse(proof, &below);
            let [[a, a_ratio], [b, b_ratio]] =
                [a, b].map(|it| cut_parts(proof, it, (sizes(pow2(-111), pow2(300)), 1.001)));
            let size = a * b / divisor;
            proof.magnitude(&size);
            Some(size * (a_ratio + 1.0) * (b_ratio + 1.0) * inverse)
        })
    }
}

/// The relative error of sinh or cosh.
fn hyperbolic_error(proof: &mut Proof, parts: ([Node; 2], [Node; 2]), is_sinh: bool) -> Polynomial {
    let step = factors::hyperbolic::<2>(proof, parts, is_sinh);
    let error = ("error", 1.0001 * step.parts.error * U * U);
    proof.with_error(error, 0.0.into(), 1.0, |it| step.exact(it) / sum_of(it, parts.0) - 1_u8)
}

/// The first part of the sine or cosine, and its relative error.
fn wave_error(
    proof: &mut Proof,
    nodes: ([Node; 2], Node, Node),
    is_cosine: bool,
) -> [Polynomial; 2] {
    let (estimate, (parts, scale, budget)) = (factors::wave(proof, nodes, is_cosine), nodes);
    let budget = proof.steps.constant(budget).expect("it is a constant");
    let hi = proof.cut("W", parts[0], sizes(pow2(-111), 1.001));
    let weight = proof.cut("scale_of_W", scale, between(0.0, pow2(40))) / &hi;
    // A main path's test fails otherwise, and no cosine of a float is under 2^-62.
    proof.assume(&weight, within(pow2(-30) / budget));
    let exact = |it: &Sample| estimate.exact(it) / sum_of(it, parts) - 1_u8;
    [hi, proof.with_error(("error", 1.0001 * SHARE * budget), 0.0.into(), weight, exact)]
}

fn part_of_double(proof: &mut Proof, part: Part) -> Option<Polynomial> {
    let [above, inverse] = proof.operands_of(part.nodes[0]);
    let factors = proof.operands_of(above).map(|hi| proof.fast_sum(hi));
    let below = Denominator::find(proof, proof.operands(inverse)[1]);
    let quotient = below.quotient(proof, part.nodes, factors)?;
    let is_real = proof.case("the real part", |it| it.steps.output == 0);
    let (weight, of_cosine, sine_scale) = if is_real {
        let [of_cosine, _, weight] = proof.mul_add(proof.operands(part.scale)[1]);
        (weight, of_cosine, None)
    } else {
        let [_, weight, of_waves] = proof.mul_add(part.scale);
        let [_, sine_scale, of_cosine] = proof.mul_add(proof.operands(of_waves)[0]);
        (weight, of_cosine, Some(sine_scale))
    };
    let [size, excess] = quotient.cut(proof, "Q", sizes(pow2(-720), pow2(130)));
    let inverse = proof.cut("I", inverse, between(pow2(-600), pow2(130)));
    let constants = [weight, part.budget];
    let of_sinh = hyperbolic_error(proof, (below.sinh, constants), true);
    let [cos, of_cos] =
        wave_error(proof, (below.cos, proof.operands(of_cosine)[1], part.budget), true);

    // The exact D is 1 + λ times the computed one.
    let q = proof
        .unknown("q", within(1.0), |it| below.terms(it)[0].clone() * 2_u8 / below.sum(it) - 1_u8);
    let shares = [(&q + 1.0, &of_sinh), (-q.clone() + 1.0, &of_cos)];
    let lambda = shares.iter().map(|(share, error)| share * *error * (*error * 0.5 + 1.0));
    let lambda = lambda.fold(Polynomial::default(), |sum, term| sum + term);
    let [first, second] = [&of_sinh, &of_cos].map(|error| {
        let exact = |it: &Sample| (it.of(error) / 2_u8 + 1_u8) / (it.of(&lambda) + 1_u8);
        error * proof.with_error(("second_order", pow2(-28)), 1.0.into(), 1.0, exact)
    });
    let [(sinh_share, _), (mut cos_share, _)] = shares;
    let numerator = if let Some(scale) = sine_scale {
        let [sin, of_sin] = wave_error(proof, (factors[0], scale, part.budget), false);
        proof.assume(&size / (sin * cos * inverse), between(0.999, 1.001));
        (of_sin + 1.0) * (&of_cos + 1.0)
    } else {
        // The bound has the cosine's share in the kernel's own terms.
        let unit = cos.pow(2) * inverse;
        proof.assume(&unit, between(0.0, 1.001));
        let share = |it: &Sample| below.terms(it)[1].clone() * 2_u8 / below.sum(it) / it.of(&unit);
        cos_share = proof.unknown("share", between(0.0, 2.001), share) * unit;
        (&of_sinh + 1.0) * (hyperbolic_error(proof, (factors[1], constants), false) + 1.0)
    };
    proof.magnitude(&size);
    let near =
        &size * (excess + 1.0) * numerator * (-(sinh_share * first + cos_share * second) + 1.0);
    // Raising x moves D by 2^-218, and D is at least 2^-124.
    Some(proof.with_error(("slack", pow2(-93)), near.clone(), size, scaled_like(&near)))
}

pub fn double(proof: &mut Proof) -> Option<Polynomial> {
    // At zero, sinh is exact and has no relative error to measure.
    proof.only(|it| it.arguments[0] != 0.0 && it.arguments[0].abs() <= 380.0)?;
    let part = Part::find(proof);
    part.prove(proof, |proof| part_of_double(proof, part))
}

pub fn single(proof: &mut Proof) -> Option<Polynomial> {
    proof.only(|it| it.arguments[0] != 0.0 && it.arguments[0].abs() <= 60.0)?;
    let [above, inverse] = proof.operands_of(proof.claim.nodes()[0]);
    let ([first, second], below) = (proof.operands_of(above), proof.operands(inverse)[1]);
    let [sinh, _, cos_square] = proof.mul_add(below);
    let cos = proof.operands(cos_square)[0];
    let is_real = proof.case("the real part", |it| it.steps.output == 0);
    let other = match is_real {
        true => wide_hyperbolic::factor(proof, second, 0)?,
        false => wide_products::wave(proof, first, 1, false)?,
    };
    let steps = [
        wide_hyperbolic::factor(proof, sinh, 0)?,
        wide_products::wave(proof, cos, 1, true)?,
        other,
    ];
    let [[s, of_sinh], [c, of_cos], [other, of_other]] =
        steps.map(|step| step.cut(proof, "factor", sizes(pow2(-150), pow2(90))));

    let whole = proof.unknown("D", positive(), |it| it.of(&(s.pow(2) + c.pow(2))));
    let q = proof.unknown("q", within(1.0), |it| it.of(&(s.pow(2) * 2.0 / &whole - 1.0)));
    let shares = [(&q + 1.0) * 0.5, (-q + 1.0) * 0.5];
    rounds(proof, cos_square, &(&whole * &shares[1]));
    if let Operation::Add(sinh_square, _) = proof.steps.operation(below) {
        rounds(proof, sinh_square, &(&whole * &shares[0]));
    } else {
        let sum = &whole * &shares[0] + proof.value(cos_square);
        rounds(proof, below, &sum);
    }
    let rounded = proof.value(below);
    proof.close_to(&rounded, &whole);
    proof.compare_with(&rounded, &whole);

    let lambda = &shares[0] * (&of_sinh + 1.0).pow(2) + &shares[1] * (&of_cos + 1.0).pow(2) - 1.0;
    proof.require(lambda.clone(), within(pow2(-40)));
    let exact = |it: &Sample| (it.of(&lambda) + 1_u8).recip();
    let inverse = proof.with_error(("rest", pow2(-79)), -lambda.clone() + 1.0, 1.0, exact);
    let (own, of_own) = if is_real { (s, of_sinh) } else { (c, of_cos) };
    let size = own * other / whole;
    proof.magnitude(&size);
    Some(size * (of_own + 1.0) * (of_other + 1.0) * inverse)
}
