//! In `f64`, the parts of a logarithm are half the real logarithm of the norm, and `atan2`.

use super::arithmetic::{cut_parts, norm, positive, product_of, squares};
use super::rounding::Part;
use crate::algebra::{Polynomial, fraction};
use crate::interval::{between, within};
use crate::model::{Sample, real};
use crate::proof::Proof;
use crate::specifications::angle::RADIANS;
use crate::specifications::exponential::ln_of;
use crate::specifications::logarithm::{self, division, in_base, times_one_plus};
use crate::specifications::{inverse_trig, pow2};
use crate::statement::{DoubleDouble, U};
use crate::trace::Node;
use halfulp_check::probe::Stage;
use rug::Float;

/// The series is for norms that are within this of 1.
const NEAR: f64 = 1.001 / (1 << 28) as f64;

/// Norms and angles at the ends of the rows of both tables, and parts that are subnormal.
pub fn rows() -> Vec<[f64; 2]> {
    let near = (-100..100).map(|step| [1.0 + f64::from(step) * NEAR / 101.0, 0.0]);
    let norms = logarithm::rows().into_iter().chain(near).cycle();
    let point = |([norm, _], [slope, _]): ([f64; 2], [f64; 2])| {
        let x = (norm / (1.0 + slope * slope)).sqrt();
        [x, x * slope]
    };
    let rows = inverse_trig::rows().into_iter().filter(|it| it[0] < 1.0).cycle().take(1300);
    let tiny = [[1.0, 1.37e-158], [1.0 + 1e-9, 1.37e-312], [3.0, 1.37e-312]];
    let subnormal = (1..20).flat_map(|step| tiny.map(|[x, y]| [x, y * f64::from(step)]));
    norms.zip(rows).map(point).chain(subnormal).collect()
}

/// ln(1 + t), given the first part of t and the low part of x², which t is summed from last.
fn near_circle(proof: &mut Proof, [hi, low]: [Node; 2]) -> Polynomial {
    let [xx, yy] = squares(proof, division(proof)[1]);
    let [sum, rest] = proof.operands_of(hi);
    let ([most, _], [sum_lo, most_lo]) = (proof.operands_of(sum), proof.operands_of(rest));
    assert_eq!([xx, sum].map(|it| proof.steps.remainders(it)), [Some(low), Some(sum_lo)]);
    let [first, ratio] = cut_parts(proof, proof.fast_sum(hi), (within(NEAR), 1.0));
    let low = proof.cut("low", low, within(U));

    // Neither the accurate sum nor the next is much larger than these two together.
    let at_most = |share: f64| [&first * (1.01 * share), &low * (1.01 * share)];
    for node in [sum_lo, most_lo] {
        let part = proof.with_errors(0.0.into(), &at_most(U), |it| real(it.node(node)));
        proof.nodes.insert(node, part);
    }
    let sum_error = proof.with_errors(0.0.into(), &at_most(3.01 * U * U), |it| {
        product_of(it, yy) + it.node(xx) - 1_u8 - it.node(most) - it.node(most_lo)
    });
    let rest = proof.value(rest).only_atom().expect("it is rounded");
    let (t, w) = (&first * (ratio + 1.0), sum_error - proof.model.error(rest));

    let series = &t - t.pow(2) * 0.5 + t.pow(3) * fraction(1, 3);
    let at_t =
        proof.with_error(("rest", 0.26 * NEAR.powi(3)), series, &first, |it| it.of(&t).ln_1p());
    // By the mean value theorem.
    let slope = proof.unknown("slope", between(0.999, 1.001), |it| match it.of(&w) {
        w if w.is_zero() => real(1.0),
        w => (w.clone() / (it.of(&t) + 1_u8)).ln_1p() / w,
    });
    proof.magnitude(&first);
    at_t + slope * w
}

/// Twice the real part.
fn of_norm(proof: &mut Proof) -> Option<Polynomial> {
    let has_weight = |it: &[Node; 3]| proof.steps.constant(it[1]) == Some(pow2(-26));
    let near_scale = proof.used().filter_map(|it| proof.steps.mul_add(it)).find(has_weight);
    proof.case("near the circle", |_| near_scale.is_some());
    if let Some([low, _, hi]) = near_scale {
        return Some(near_circle(proof, [hi, low].map(|size| proof.operands(size)[0])));
    }
    let parts = norm(proof, division(proof)[1])?.parts;
    let exact = |it: &Sample| it.argument(0).square() + it.argument(1).square();
    let hi = proof.cut("hi", parts.nodes[0], positive());
    let q = DoubleDouble { error: 0.0, ..parts }.excess(proof, &hi, exact);
    let unscaled = |it: &Sample| scaled(real(it.node(parts.nodes[0])), exact(it));
    // The steps are those of a real edge path, on a number with twice the range of exponents.
    (proof.path.stage, proof.most_logarithm) = (Stage::Edge, 1492.0);
    Some(times_one_plus(proof, (q, parts), unscaled, |it| exact(it).ln()))
}

/// The value, times the power of two that puts it near `target`.
fn scaled(value: Float, target: Float) -> Float {
    let (significand, exponent) = (target / &value).to_f64_exp();
    value << (significand.log2().round() as i32 + exponent)
}

fn angle<const BASE: u8>(proof: &mut Proof) -> Polynomial {
    let unit = ln_of::<BASE>();
    // The steps are those of the real main path, whose specification reads the result in radians.
    proof.path.stage = Stage::Main;
    proof.model.samples.iter_mut().for_each(|it| it.exact *= &unit);
    let angle = inverse_trig::of_two_arguments::<RADIANS>(proof);
    proof.model.samples.iter_mut().for_each(|it| it.exact /= &unit);
    angle
}

pub fn log<const BASE: u8>(proof: &mut Proof) -> Option<Polynomial> {
    Part::find(proof).prove(proof, |proof| {
        let is_real = proof.case("the real part", |it| it.steps.output == 0);
        let natural = if is_real { of_norm(proof)? } else { angle::<BASE>(proof) };
        Some(in_base::<BASE>(proof, natural))
    })
}
