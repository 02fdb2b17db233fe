//! atan(small/large) = atan c + atan q, where q = (small − c·large)/(large + c·small).

use super::angle::RADIANS;
use super::{allow_subnormal, pow2, times_constant};
use crate::algebra::Polynomial;
use crate::interval::{between, sizes, within};
use crate::model::{PRECISION, Sample, real};
use crate::proof::{Proof, constant};
use crate::trace::{Node, Operation};
use halfulp::internals::Style;
use halfulp_check::probe::Stage;
use rug::Float;
use rug::float::Constant;

/// Both sides of each boundary between two points of the grid, whose 1 + x has 7 bits of fraction.
pub fn rows() -> Vec<[f64; 2]> {
    let boundary = |point: i32| {
        pow2(point / 128) * (1.0 + (f64::from(point % 128) + 33.0 / 64.0) / 128.0) - 1.0
    };
    (0..1024)
        .flat_map(|point| [1.0 - 1e-9, 1.0 + 1e-9].map(|side| [boundary(point) * side, 1.0]))
        .collect()
}

/// How many units a radian has.
fn radian<const TURN: u32>() -> Float {
    if TURN == RADIANS { real(1.0) } else { TURN / Float::with_val(PRECISION, Constant::Pi) / 2_u8 }
}

/// The result, from an angle in radians.
pub fn in_units<const TURN: u32>(proof: &mut Proof, angle: Polynomial) -> Polynomial {
    if TURN == RADIANS { angle } else { times_constant(proof, angle, radian::<TURN>()) }
}

/// The angle, given the nodes of the division and of the sum with the table's row.
fn angle<const TURN: u32>(proof: &mut Proof, has_two_arguments: bool) -> Polynomial {
    let is_inverse = |&node: &Node| matches!(proof.steps.operation(node), Operation::Div(one, _) if proof.steps.constant(one) == Some(1.0));
    let inverse = proof.used().find(is_inverse).expect("the denominator is inverted");
    let is_quotient = |&node: &Node| matches!(proof.steps.operation(node), Operation::Mul(_, it) if it == inverse);
    let quotient = proof.used().find(is_quotient).expect("the numerator is multiplied by that");
    let is_sum = |&node: &Node| matches!(proof.steps.operation(node), Operation::Add(_, it) if it == quotient);
    let base =
        proof.operands(proof.used().find(is_sum).expect("the quotient is added to the row"))[0];
    let (numerator, denominator) = (proof.operands(quotient)[0], proof.operands(inverse)[1]);
    let [small, centre, large] = match proof.steps.operation(denominator) {
        Operation::Fma(small, centre, large) => [small, centre, large],
        Operation::Add(large, product) => {
            [proof.operands(product)[0], proof.operands(product)[1], large]
        }
        _ => unreachable!("the denominator is large + c·small"),
    };
    let row_lo = proof.loads()[1].0;
    let takes_row = |&node: &Node| proof.operands(node).contains(&row_lo);
    let base_lo =
        if has_two_arguments { proof.used().find(takes_row).expect("it is used") } else { row_lo };

    let certificate = certificate!(inverse_trig::ATAN_TAIL);
    let true_denominator = |it: &Sample| real(it.node(small)) * it.node(centre) + it.node(large);
    let q =
        proof.unknown("q", certificate.interval(), |it| it.node(numerator) / true_denominator(it));
    let is_first = proof.case("first row", |it| it.node(base) == 0.0);
    let large = if has_two_arguments {
        proof.cut("large", large, between(pow2(-150), pow2(150)))
    } else {
        1.0.into()
    };
    let small =
        proof.cut("small", small, between(0.0, pow2(if has_two_arguments { 150 } else { 44 })));
    let centre = if is_first {
        proof.exactly(centre, 0.0)
    } else {
        proof.cut("c", centre, between(0.0, 254.0))
    };
    let whole = proof.define("denominator", &large + &centre * &small);
    proof.exactly(numerator, &q * &whole);
    if !is_first {
        // Both terms are positive.
        proof.assume(&large / &whole, between(0.0, 1.0));
        proof.assume(centre * small / &whole, between(0.0, 1.0));
    }
    let denominator = proof.value(denominator);
    proof.close_to(&denominator, &whole);
    if proof.path.style == Style::Unfused {
        proof.compare_with(&denominator, &whole);
        proof.freeze(&whole);
    }
    let quotient = proof.value(quotient);
    proof.close_to(&quotient, &q);
    proof.compare_with(&quotient, &q);
    proof.magnitude(q.pow(3));

    let arctangent = proof.certified(certificate, (&q, &q), Float::atan);
    if is_first {
        proof.exactly(base, 0.0);
        proof.exactly(base_lo, 0.0);
        proof.magnitude(&q);
        if has_two_arguments {
            allow_subnormal(proof, &(&q * radian::<TURN>().to_f64()));
            if !proof.offset.is_zero() {
                proof.assume(&q, within(pow2(-60)));
            }
        }
        return arctangent;
    }
    let base = proof.cut("base", base, sizes(0.0078, 3.15));
    let base_lo = proof.cut("base_lo", base_lo, within(pow2(-48)));
    proof.assume(&base_lo / &base, within(pow2(-43) * 1.001));
    proof.magnitude(&base);
    let near = arctangent + &base + base_lo;
    let signed = |it: &Sample| (&it.exact / radian::<TURN>()).copysign(&it.of(&base));
    proof.with_error(("table_error", pow2(-97)), near, &base, signed)
}

pub fn atan<const TURN: u32>(proof: &mut Proof) -> Option<Polynomial> {
    let size = |it: &Sample| it.arguments[0].abs();
    proof.only(|it| size(it) >= pow2(-110))?;
    if proof.path.stage == Stage::Main || !proof.case("large", |it| size(it) >= pow2(44)) {
        let angle = angle::<TURN>(proof, false);
        return Some(in_units::<TURN>(proof, angle));
    }
    // The bound is that of the argument 2^44.
    let scale = proof.operands(proof.claim.nodes()[2])[0];
    let scale =
        if TURN == RADIANS { scale } else { *proof.operands(scale).last().expect("it is a sum") };
    proof.exactly(scale, proof.model.samples[0].node(scale));
    let division = proof.divisions().next_back();
    let x = proof.cut(
        "x",
        proof.operands(division.expect("1/x is taken"))[1],
        between(pow2(44), pow2(200)),
    );
    let near = constant(Float::with_val(PRECISION, Constant::Pi) / 2) - Polynomial::from(1.0) / x;
    let exact = |it: &Sample| it.argument(0).abs().atan();
    let angle = proof.with_error(("slack", pow2(-130)), near, 1.0, exact);
    Some(in_units::<TURN>(proof, angle))
}

/// The angle of a point in radians, where the samples' results are in the units of `TURN`.
pub fn of_two_arguments<const TURN: u32>(proof: &mut Proof) -> Polynomial {
    let angle = angle::<TURN>(proof, true);
    // c·small is at most `large`, and rounding keeps that order.
    let is_division = |&node: &Node| matches!(proof.steps.operation(node), Operation::Mul(_, it) if matches!(proof.steps.operation(it), Operation::Div(..)));
    let low_quotient = proof.used().rfind(is_division).expect("the quotient has a low part");
    proof.value(low_quotient);
    proof.preconditions.clear();
    angle
}

pub fn atan2<const TURN: u32>(proof: &mut Proof) -> Option<Polynomial> {
    // The samples' precision cannot hold a still smaller angle beside the offset.
    proof.only(|it| it.exact.get_exp().is_some_and(|exponent| exponent > -1400))?;
    let angle = of_two_arguments::<TURN>(proof);
    Some(in_units::<TURN>(proof, angle))
}
