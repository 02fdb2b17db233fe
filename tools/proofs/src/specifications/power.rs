//! x^y = e^z·e^w, where z is the kernel's value of y·ln|x|, and w is what that lacks.

use super::exponential::Nodes;
use super::{allow_subnormal, exponential_avx512 as sieve, logarithm, pow2, stand_in};
use crate::algebra::{Polynomial, fraction};
use crate::interval::{between, sizes, within};
use crate::model::{Sample, real};
use crate::proof::Proof;
use crate::trace::Node;
use halfulp::internals::Format;
use halfulp::internals::tables::exponential::STEP;
use halfulp_check::probe::Stage;
use rug::Float;
use rug::ops::Pow;

/// Each end of each row of the logarithm, with an exponent that makes z large.
pub fn rows() -> Vec<[f64; 2]> {
    let sizes = [-740.0, -575.0, 575.0, 709.0].into_iter().cycle();
    logarithm::rows().into_iter().step_by(3).zip(sizes).map(|([x, _], z)| [x, z / x.ln()]).collect()
}

/// The second stage: the binomial series of (1 + t)^y, where x is 2^e·(1 + t).
pub fn beside_power_of_two<T: Format>(proof: &mut Proof) -> Option<Polynomial> {
    let exact_t = |it: &Sample| -> Float {
        (it.argument(0).abs() >> it.arguments[0].abs().log2().round() as i32) - 1
    };
    let (least, most) = (T::ROUNDOFF, if T::IS_DOUBLE { pow2(-20) } else { pow2(-9) });
    proof.only(|it| (least..most).contains(&Float::abs(exact_t(it)).to_f64()))?;
    let is_exponent = |&node: &Node| {
        proof.steps.precision(node) == T::FRACTION_BITS + 1
            && proof.model.samples.iter().all(|it| it.node(node) == it.arguments[1])
    };
    let (t, y) = (proof.find(exact_t), proof.used().find(is_exponent).expect("it is used"));
    let (t, y) =
        (proof.cut("t", t, sizes(least, most)), proof.cut("y", y, sizes(pow2(-900), most / least)));
    let p = &t * &y;
    proof.assume(&p, within(most * 1.001));
    let first = proof.define("first", &y - 1.0) * &t;
    for factor in ["first", "second", "third"].into_iter().zip([1.0, 2.0, 3.0]) {
        let factor = proof.define(factor.0, &y - factor.1);
        let value = proof.value(proof.node_of(&factor));
        proof.close_to(&value, &factor);
        proof.show(&factor * &t, within(5.0 * most));
    }
    proof.magnitude(&p * &first);
    let [second, third] = [2.0, 3.0].map(|step| proof.define("factor", &y - step) * &t);
    let near = &p * &first * (second * (third * fraction(1, 24) + fraction(1, 6)) + 0.5) + &p + 1.0;
    // The next term has three more factors of at most 5·2^-20, over 120.
    Some(proof.with_error(("rest", most.powi(3) * 0.6), near, p * first, |it| {
        (exact_t(it) + 1_u8).pow(it.argument(1))
    }))
}

pub fn pow(proof: &mut Proof) -> Option<Polynomial> {
    if proof.path.stage == Stage::Second {
        return beside_power_of_two::<f64>(proof);
    }
    let x = |it: &Sample| it.arguments[0].abs();
    let is_ordinary =
        |it: &Sample| x(it) > 0.0 && x(it).is_finite() && it.arguments[1].abs() <= pow2(70);
    proof
        .only(|it| is_ordinary(it) && (-749.0..709.9).contains(&(x(it).ln() * it.arguments[1])))?;
    let y = stand_in(proof, 1);
    let z_hi = proof.find(|it| real(real(x(it)).ln().to_f64() * it.node(y)));
    let (nodes, sieve) = (Nodes::find(proof, z_hi, STEP[0]), sieve::Nodes::find::<0>(proof, z_hi));
    let z_lo = proof.find(|it| real(x(it)).ln() * it.node(y) - it.node(z_hi));

    let y = proof.cut("y", y, within(pow2(70)));
    let [ln, r] = logarithm::ln(proof, |it| real(x(it)), true);
    let most = if proof.is_sieve() { 700.1 } else { 750.0 };
    match ln.only_atom() {
        Some(_) => proof.assume(&y * &ln, within(most)),
        None => proof.assume(&y * &r, within(most * if proof.is_sieve() { 1.021 } else { 1.0015 })),
    }
    let [hi, lo] = [z_hi, z_lo].map(|node| proof.value(node));
    proof.show(&hi, within(753.0));
    proof.show(&lo, within(pow2(-41)));
    let z = hi + lo;
    let [power, rho, _] = if proof.is_sieve() {
        proof.magnitude(&y * r.pow(3));
        sieve.reduce(proof, z.clone(), |it| it.of(&z))
    } else {
        nodes.reduce(proof, z.clone(), |it| it.of(&z))
    };
    proof.magnitude(&power * &y * r.pow(3));
    allow_subnormal(proof, &power);

    let exact_z = |it: &Sample| real(x(it)).ln() * it.argument(1);
    let w = proof.with_error(("nudge", pow2(-100)), y * ln - &z, 1.0, |it| exact_z(it) - it.of(&z));
    // By the mean value theorem.
    let reach = if proof.is_sieve() { 0.022 } else { 0.002 };
    let growth = proof.unknown("growth", between(1.0 - reach, 1.0 + reach), |it| match it.of(&w) {
        w if w.is_zero() => real(1.0),
        w => it.of(&rho).exp() * w.clone().exp_m1() / w,
    });
    let exp = if proof.is_sieve() {
        sieve.growth(proof, &rho)
    } else {
        proof.certified(certificate!(exponential::EXP_TAIL), (&rho, &rho + 1.0), Float::exp)
    };
    Some(power * (exp + growth * w))
}
