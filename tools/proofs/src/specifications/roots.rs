//! Each root is a guess y times a binomial series in the guess's residual.

use super::{pow2, scaled_like};
use crate::algebra::{Polynomial, fraction};
use crate::certificate::Certificate;
use crate::interval::{Interval, between, within};
use crate::model::{Sample, real};
use crate::proof::Proof;
use crate::trace::{Node, Operation};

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

fn radicand(proof: &Proof) -> Option<Node> {
    proof.used().find_map(|node| match proof.steps.operation(node) {
        Operation::Sqrt(radicand) => Some(radicand),
        _ => None,
    })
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
        // The guess is made from a copy that is kept from being subnormal.
        let is_copy = |&node: &Node| matches!(proof.steps.operation(node), Operation::Select(..));
        let copy = proof.used().find(is_copy).expect("the argument is raised");
        proof.exactly(copy, x.clone());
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
