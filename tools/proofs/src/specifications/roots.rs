//! Each root is a guess y times a binomial series in the guess's residual.

use super::{allow_subnormal, pow2};
use crate::algebra::{Polynomial, fraction};
use crate::certificate::Certificate;
use crate::interval::{Interval, between, within};
use crate::model::{Sample, real};
use crate::proof::Proof;
use crate::trace::{Node, Operation};
use halfulp_check::probe::Stage;

pub fn rows() -> Vec<[f64; 2]> {
    (0..300).map(|step| [(f64::from(step) / 100.0).exp2(), 1.0]).collect()
}

/// The exact value of a certified polynomial whose `power` times `unit` is about 1.
fn guess(
    proof: &mut Proof,
    certificate: &Certificate,
    x: &Polynomial,
    power: i32,
    unit: Polynomial,
) -> Polynomial {
    let polynomial = proof.define("polynomial", certificate.at(x));
    let [low, high] = [-1.001, 1.001].map(|sign| (1.0 + sign * certificate.error).powi(power));
    proof.assume(polynomial.pow(power.unsigned_abs()) * unit, between(low, high));
    proof.approximated(&polynomial);
    proof.freeze(&polynomial);
    polynomial
}

/// The residual `1 − ratio`. That it is under `most` becomes a goal.
fn residual(proof: &mut Proof, y: &Polynomial, ratio: Polynomial, most: f64) -> Polynomial {
    let residual = proof.define("residual", -ratio.clone() + 1.0);
    proof.show(&residual, within(most));
    proof.show(ratio, between(0.999, 1.001));
    proof.freeze(y);
    proof.freeze(&residual);
    residual
}

/// The function's value, scaled to be near `y`.
fn scaled_like(y: &Polynomial) -> impl Fn(&Sample) -> rug::Float {
    move |it| it.exact.clone().abs() << (it.of(y) / &it.exact).abs().log2().round().to_f64() as i32
}

pub fn cbrt(proof: &mut Proof) -> Option<Polynomial> {
    let exponent = |it: &Sample| it.argument(0).get_exp().expect("it is not zero") - 1;
    let significand = |it: &Sample| it.argument(0).abs() >> exponent(it);
    let i = |it: &Sample| (exponent(it) + 1).rem_euclid(3) - 1;
    let (i_node, m) = (proof.find(|it| real(i(it).into())), proof.find(|it| significand(it) - 1.5));
    let z = proof.find(|it| significand(it) << i(it));
    let y = proof.claim.nodes()[0];
    if !proof.case("i = 0", |it| i(it) == 0) {
        proof.case("i = 1", |it| i(it) == 1);
    }
    let i = i(&proof.model.samples[0]);
    proof.exactly(i_node, f64::from(i));
    let significand = proof.unknown("significand", between(1.0, 2.0), significand);
    let (m, z) = (proof.exactly(m, &significand - 1.5), proof.exactly(z, &significand * pow2(i)));
    proof.freeze(&m);

    let certificate = certificate!(roots::CBRT_GUESS);
    proof.show(&m, certificate.interval());
    guess(proof, &certificate, &m, 3, Polynomial::from(1.0) / significand);
    let y = proof.value(y);
    let t = residual(proof, &y, y.pow(3) / &z, 3.01 * certificate.error);
    proof.replace(&y, 3, z * (-t.clone() + 1.0));
    let near = &y * t.series(&[fraction(1, 1), fraction(1, 3), fraction(2, 9), fraction(14, 81)]);
    Some(proof.with_error(("rest", 0.1441), near, &y * t.pow(4), scaled_like(&y)))
}

fn first(proof: &Proof, operand: impl Fn(Operation) -> Option<Node>) -> Option<Node> {
    proof.used().find_map(|node| operand(proof.steps.operation(node)))
}

fn radicand(proof: &Proof) -> Option<Node> {
    first(
        proof,
        |operation| if let Operation::Sqrt(radicand) = operation { Some(radicand) } else { None },
    )
}

/// y is the hardware's estimate, cut short so that its square is exact.
fn rsqrt_from_estimate(proof: &mut Proof, y: Node, range: Interval) -> Polynomial {
    let square = proof.steps.find(Operation::Mul(y, y)).expect("it is squared");
    let (x, y) = (
        proof.cut("x", proof.find(|it| it.argument(0)), range),
        proof.cut("y", y, between(pow2(-513), pow2(513))),
    );
    proof.exactly(square, y.pow(2));
    // The estimate is good to 2^-14, and cutting it adds 2^-25.
    let most = 1.0006 * pow2(-13);
    proof.assume(&x * y.pow(2), between(1.0 - most, 1.0 + most));
    let e = residual(proof, &y, &x * y.pow(2), 1.001 * pow2(-13));
    proof.replace(&x, 1, (-e.clone() + 1.0) / y.pow(2));
    proof.approximated(&e);
    proof.magnitude(&y * &e);
    let near = &y * e.series(&[1.0, 0.5, 0.375, 0.3125, 35.0 / 128.0]);
    proof.with_error(("rest", 0.2463), near, &y * e.pow(5), scaled_like(&y))
}

pub fn rsqrt(proof: &mut Proof) -> Option<Polynomial> {
    proof.only(|it| it.arguments[0] > 0.0)?;
    let y = proof.operands(proof.claim.nodes()[2])[0];
    let range = between(f64::MIN_POSITIVE, f64::MAX);
    if proof.is_sieve() {
        return Some(rsqrt_from_estimate(proof, y, range));
    }
    let (x, most) = if let Some(radicand) = radicand(proof) {
        let x = proof.cut("x", proof.find(|it| real(it.node(radicand))), range);
        (proof.exactly(radicand, x), 6.01 * pow2(-53))
    } else {
        let certificate = certificate!(roots::RSQRT_DOUBLE);
        let x = proof.cut("x", proof.find(|it| it.argument(0)), range);
        let g = proof.cut("g", proof.operands(y)[0], between(pow2(-513), pow2(513)));
        let t = proof.define("t", &x * g.pow(2));
        proof.assume(&x * g.pow(2), between(0.75, 0.843751));
        proof.show(&t, certificate.interval());
        proof.approximated(&t);
        guess(proof, &certificate, &t, 2, &x * g.pow(2));
        (x, 2.005 * certificate.error)
    };
    let y = proof.value(y);
    let e = residual(proof, &y, &x * y.pow(2), most);
    proof.replace(&x, 1, (-e.clone() + 1.0) / y.pow(2));
    Some(proof.with_error(
        ("rest", 0.3126),
        &y * e.series(&[1.0, 0.5, 0.375]),
        &y * e.pow(3),
        scaled_like(&y),
    ))
}

pub fn hypot(proof: &mut Proof) -> Option<Polynomial> {
    let is_by_ends = proof.is_sieve() && proof.steps.precision(0) == 53;
    proof.only(|it| !is_by_ends && it.arguments.iter().all(|argument| argument.is_finite()))?;
    // The halves of Dekker's product are squared too.
    let is_leg = |node| {
        !matches!(proof.steps.operation(node), Operation::Sub(..))
            && proof
                .operands(node)
                .iter()
                .all(|&it| !matches!(proof.steps.operation(it), Operation::IntAdd(..)))
    };
    let leg = |other: Option<Node>| {
        first(proof, |operation| match operation {
            Operation::Mul(a, b) | Operation::Fma(a, b, _)
                if a == b && Some(a) != other && (is_leg(a) || other.is_none()) =>
            {
                Some(a)
            }
            _ => None,
        })
    };
    let radicand = radicand(proof).expect("a root is taken");
    let large = leg(None).expect("the legs are squared");
    let small = proof.used().filter_map(|node| match proof.steps.operation(node) {
        Operation::Mul(a, b) | Operation::Fma(a, b, _)
            if a == b && a != large && node <= radicand =>
        {
            Some(a)
        }
        _ => None,
    });
    let small = small
        .min_by_key(|&node| {
            (
                !matches!(proof.steps.operation(node), Operation::Select(..) | Operation::Widen(_)),
                node,
            )
        })
        .expect("both legs are");
    let roundoff = pow2(-(proof.steps.precision(radicand) as i32));
    let [large, small] = [("large", large), ("small", small)]
        .map(|(name, node)| proof.cut(name, node, within(pow2(511))));

    let sum = proof.define("sum", large.pow(2) + small.pow(2));
    for leg in [&large, &small] {
        proof.assume(leg.pow(2) / &sum, between(0.0, 1.0));
    }
    let rounded = proof.value(radicand);
    proof.close_to(&rounded, &sum);
    proof.compare_with(&rounded, &sum);
    let y = proof.value(proof.steps.find(Operation::Sqrt(radicand)).expect("it was found"));
    proof.show(y.pow(2) / &sum, between(0.999, 1.001));
    let excess = proof.define("excess", &sum - y.pow(2));
    proof.show(&excess / y.pow(2), within(5.01 * roundoff));
    proof.freeze(&y);
    proof.freeze(&excess);
    proof.replace(&sum, 1, &excess + y.pow(2));
    proof.replace(&large, 2, &excess + y.pow(2) - small.pow(2));

    // The squares are in order, since rounding keeps order.
    let is_low_root = |&node: &Node| matches!(proof.steps.operation(node), Operation::Div(..));
    let low = proof.used().find(is_low_root);
    if let Some(low) = low {
        proof.value(low);
        proof.preconditions.clear();
    }
    if proof.path.stage == Stage::Edge {
        allow_subnormal(proof, &y);
    }
    let of_legs = proof.with_error(
        ("rest", 0.126),
        &y + &excess / (&y * 2.0),
        excess.pow(2) / y.pow(3),
        |it| it.of(&sum).sqrt(),
    );
    // A much smaller leg is raised, or left out.
    Some(proof.with_error(("slack", roundoff * roundoff / 4.0), of_legs, &y, scaled_like(&y)))
}
