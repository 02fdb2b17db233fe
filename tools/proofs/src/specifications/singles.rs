//! The `f32` logarithms, powers and angles of two arguments, which work in one `f64`.

use super::angle::RADIANS;
use super::inverse_trig::in_units;
use super::{logarithm, pow2, power};
use crate::algebra::Polynomial;
use crate::certificate::Certificate;
use crate::interval::{ANYTHING, Interval, between, sizes, within};
use crate::model::{PRECISION, Sample, real};
use crate::proof::{Proof, constant};
use crate::trace::{Node, Operation};
use halfulp::internals::{Format, Style};
use halfulp_check::probe::Stage;
use rug::Float;
use rug::float::Constant;
use std::f64::consts::FRAC_PI_4;

pub fn power_rows() -> Vec<[f64; 2]> {
    let sizes = [-149.0, -124.0, 124.0, 127.9].into_iter().cycle();
    let near_one = (-200..200).flat_map(|step| [1.5e-3, 5e-6].map(|it| 1.0 + it * f64::from(step)));
    let bases = logarithm::rows().into_iter().map(|[x, _]| x).chain(near_one);
    bases.zip(sizes).map(|(x, z)| [x, z / x.log2()]).collect()
}

fn division(proof: &Proof) -> [Node; 3] {
    let quotient = proof.divisions().next().expect("there is a division");
    let [above, below] = proof.operands_of(quotient);
    [above, below, quotient]
}

/// How a kernel reduces the argument of a logarithm.
#[derive(Clone, Copy, PartialEq)]
pub enum Reduction {
    Table,
    /// In exact steps, to s = (m − 1)/(m + 1) for a significand m.
    Significand,
    /// To s = (X − P)/(X + P), where X is `addend` plus the argument at `place`, and P a power of two.
    NearestPower {
        addend: f64,
        place: usize,
    },
}

/// A logarithm to the base in which that of 2 is `of_two`.
pub struct Logarithm {
    pub certificate: Certificate,
    pub of_two: Float,
    pub reduction: Reduction,
}

/// Of the range of a logarithm's argument, which is an `f32`, or in a piece a quotient of some.
fn exponents(proof: &Proof) -> [i32; 2] {
    if proof.steps.precision(0) == f32::MANTISSA_DIGITS { [-149, 130] } else { [-301, 301] }
}

/// s, where the kernel subtracts P − addend from its argument, and adds P + addend. `e` is the
/// exponent of P.
fn by_power(proof: &mut Proof, x: impl Fn(&Sample) -> Float, addend: f64, e: Node) -> Polynomial {
    let [difference, sum, quotient] = division(proof);
    let ([argument, below], above) = (proof.operands_of(difference), proof.operands(sum)[1]);
    let is_huge = addend != 0.0 && proof.case("huge", |it| it.node(e) > 52.0);
    let power = |it: &Sample| real(it.node(e)).exp2();
    let [least, most] = exponents(proof).map(pow2);
    let whole = proof.unknown("D", between(least, most), |it| x(it) + power(it));
    let s = proof.unknown("s", within(0.171_573), |it| (x(it) - power(it)) / it.of(&whole));
    proof.nodes.insert(argument, &whole * (&s + 1.0) * 0.5 - addend);
    for (node, addend) in [(below, -addend), (above, addend)] {
        let mut value = &whole * (-s.clone() + 1.0) * 0.5 + addend;
        if is_huge {
            value =
                proof.with_error(("rounding", pow2(-53)), value, &whole, |it| real(it.node(node)));
        }
        proof.nodes.insert(node, value);
    }
    if is_huge {
        let sum = proof.value(sum);
        proof.close_to(&sum, &whole);
        proof.compare_with(&sum, &whole);
        let gap = proof.value(quotient) - &s;
        let gap = proof.summarized("gap", gap, (&1.0.into(), pow2(-53)));
        proof.nodes.insert(quotient, gap + &s);
        proof.least_logarithm = 52.0;
    }
    s
}

/// log2 x = offset + log2(1 + r), where 1 + r is the significand times the row's reciprocal.
fn by_table(proof: &mut Proof, certificate: Certificate) -> (Node, [Polynomial; 3]) {
    let [(reciprocal, _), (log, _), ..] = proof.loads()[..] else {
        unreachable!("a row has two columns")
    };
    let (rounded, offset) = (proof.user_of(reciprocal), proof.user_of(log));
    let m = proof.operands(rounded)[0];
    let r = proof
        .unknown("r", certificate.interval(), |it| real(it.node(m)) * it.node(reciprocal) - 1_u8);
    let reciprocal = proof.cut("reciprocal", reciprocal, between(0.5, 1.0));
    proof.exactly(m, (&r + 1.0) / reciprocal);
    let rounded = proof.value(rounded);
    proof.close_to(&rounded, &r);
    let series = proof.define("series", certificate.at(&r));
    (offset, [proof.relatively(certificate, series.clone(), |it| it.of(&r).log2_1p()), series, r])
}

impl Logarithm {
    /// The base-2 logarithm that the powers take.
    pub fn for_powers(reduction: Reduction) -> Self {
        let certificate = match reduction {
            Reduction::Table => certificate!(logarithm::LOG2_STEP_FOR_POWERS),
            _ => certificate!(logarithm::LOG2_FOR_POWERS),
        };
        Self { certificate, of_two: real(1.0), reduction }
    }

    fn argument(&self, sample: &Sample) -> Float {
        match self.reduction {
            Reduction::NearestPower { addend, place } => sample.argument(place) + addend,
            _ => sample.argument(0).abs(),
        }
    }

    /// log x = e·log 2 + 2·atanh(s)·log e. Returns the offset e, the series and its argument.
    fn by_series(&self, proof: &mut Proof) -> (Node, [Polynomial; 3]) {
        let [f, sum, quotient] = division(proof);
        let of_series = |it: &Sample| 2.0 * it.node(quotient).atanh() * std::f64::consts::LOG2_E;
        let e = proof.find(|it| (self.argument(it).log2() - of_series(it)).round());
        let s = if let Reduction::NearestPower { addend, .. } = self.reduction {
            by_power(proof, |it| self.argument(it), addend, e)
        } else {
            let range = self.certificate.interval();
            let s = proof.unknown("s", range, |it| real(it.node(f)) / it.node(sum));
            let sum = proof.cut("sum", sum, between(1.7, 2.42));
            proof.exactly(f, &s * sum);
            s
        };
        proof.show(&s, self.certificate.interval());
        let quotient = proof.value(quotient);
        proof.close_to(&quotient, &s);
        let exact = |it: &Sample| it.of(&s).atanh() * 2_u8 / real(2.0).ln() * &self.of_two;
        let series = proof.define("series", self.certificate.at(&s));
        (e, [proof.relatively(self.certificate, series.clone(), exact), series, s])
    }

    /// The logarithm, and its approximation without rounding errors.
    pub fn at(&self, proof: &mut Proof) -> [Polynomial; 2] {
        let log = |it: &Sample| self.argument(it).log2() * &self.of_two;
        let (is_scalar, unit) = (self.reduction == Reduction::Table, self.of_two.to_f64());
        let (offset, [exact_series, series, r]) =
            if is_scalar { by_table(proof, self.certificate) } else { self.by_series(proof) };
        if proof.case("near 1", |it| it.node(offset) == 0.0) {
            proof.exactly(offset, 0.0);
            proof.assume(&r / &series, between(0.34, 0.7));
            return [exact_series, series];
        }
        let most = f64::from(1 - exponents(proof)[0]);
        let offset = proof.cut("offset", offset, within(most));
        let near = proof.define("log", &offset * constant(self.of_two.clone()) + &series);
        let least = proof.least_logarithm.max(if is_scalar { pow2(-10) * 1.44 } else { 0.499 });
        proof.assume(&near, sizes(least * unit, most));
        proof.assume(&offset / &near, between(0.0, 2.01 / unit));
        proof.assume(&series / &near, within(1.01));
        proof.assume(r / &near, within(0.71));
        let mut exact = &near - series + exact_series;
        if is_scalar {
            // The row's logarithm is under 1, and its sum with e is rounded too.
            let weight = proof.unknown("weight", ANYTHING, |it| it.of(&offset).abs() * 2_u8 + 1_u8);
            proof.assume(&weight / &near, within(2.0 * 2.01 + 1024.0 / 1.44));
            exact = proof.with_error(("table_error", pow2(-54)), exact, weight, log);
        } else if unit != 1.0 {
            exact = proof.with_error(("slack", pow2(-190)), exact, &near, log);
        }
        [exact, near]
    }
}

pub fn powf(proof: &mut Proof) -> Option<Polynomial> {
    if proof.path.stage == Stage::Second {
        return power::beside_power_of_two::<f32>(proof);
    }
    let is_scalar = matches!(proof.path.style, Style::FusedScalar(_));
    let most = if proof.path.stage == Stage::Main { 125.001 } else { 154.999 };
    let z = |it: &Sample| it.argument(0).abs().log2() * it.arguments[1];
    proof.only(|it| it.arguments[1].abs() <= pow2(70) && z(it).abs() < most && !z(it).is_zero())?;
    let y = proof.used().rfind(|&it| {
        proof.model.samples.iter().all(|sample| sample.node(it) == sample.arguments[1])
    });
    let y = proof.cut("y", y.expect("the exponent is used"), within(pow2(70)));
    let reduction = if is_scalar { Reduction::Table } else { Reduction::Significand };
    let [log, near] = Logarithm::for_powers(reduction).at(proof);
    proof.assume(&y * &near, within(most * 1.00001));
    proof.approximated(&near);
    proof.freeze(&near);
    Some(power_of_two(proof, y * log, is_scalar))
}

/// z as k + r + w, where k is a multiple of the unit and r must be in the interval.
pub fn reduced_exponent(
    proof: &mut Proof,
    z: Polynomial,
    unit: f64,
    interval: Interval,
) -> [Polynomial; 3] {
    let shifter = f64::SHIFTER * unit;
    let is_shift = |&node: &Node| matches!(proof.steps.operation(node), Operation::Sub(a, _) if proof.steps.constant(a) == Some(shifter));
    let minus_k = proof.used().find(is_shift).expect("the shifter is taken off");
    let shifted = proof.operands(minus_k)[1];
    let r = proof.user_of(minus_k);
    let is_small = proof.model.samples.iter().all(|it| it.node(minus_k) == 0.0);
    let k = if is_small {
        // No sample would show that k cancels z, so it is written as z and a rounding error.
        let rounded = proof.value(shifted).only_atom().expect("it is rounded");
        let k = proof.unrounded(shifted) + proof.model.error(rounded) - shifter;
        proof.nodes.insert(minus_k, -k.clone());
        k
    } else {
        let shifted = proof.value(shifted);
        -proof.exactly(minus_k, -shifted + shifter)
    };
    let r = proof.value(r);
    proof.show(&r, interval);
    let w = if is_small { proof.cancelled(z - &k - &r) } else { z - &k - &r };
    let w = proof.define("w", w);
    proof.show(&w, within(pow2(-30)));
    [k, r, w]
}

/// 2^z = 2^k·2^r·2^w, where r is what the kernel reduces z to, and w is what that lacks. A scalar
/// takes 2^k from a table.
pub fn power_of_two(proof: &mut Proof, z: Polynomial, is_scalar: bool) -> Polynomial {
    let (unit, certificate) = match is_scalar {
        true => (1.0 / 256.0, certificate!(exponential::EXP2_STEP)),
        false => (1.0, certificate!(exponential::EXP2_WIDE)),
    };
    let [k, r, w] = reduced_exponent(proof, z, unit, certificate.interval());

    let polynomial = proof.define("polynomial", certificate.at(&r));
    proof.show(&polynomial, between(0.64, 1.42));
    let rounded = proof.approximated(&polynomial);
    proof.freeze(&polynomial);
    let value = proof.claim.nodes()[0];
    let power = if is_scalar {
        let power = proof.cut("T", proof.operands(value)[0], between(pow2(-156), pow2(156)));
        proof.magnitude(&power * &polynomial);
        proof.with_error(("tau", pow2(-53)), power.clone(), power, |it| it.of(&k).exp2())
    } else {
        let power = proof.unknown("T", between(pow2(-290), pow2(290)), |it| it.of(&k).exp2());
        proof.exactly(value, &power * rounded);
        proof.magnitude(&power * &polynomial);
        power
    };
    let exp2 = proof.relatively(certificate, polynomial, |it| it.of(&r).exp2());
    // By the mean value theorem.
    let growth = proof.unknown("growth", between(0.693, 0.6932), |it| match it.of(&w) {
        w if w.is_zero() => real(2.0).ln(),
        w => w.clone().exp2_m1() / w,
    });
    power * exp2 * (growth * w + 1.0)
}

pub fn quotient_rows() -> Vec<[f64; 2]> {
    (1..=100).flat_map(|step| [[f64::from(step), 100.0], [100.0, -f64::from(step)]]).collect()
}

/// The angle is m·π/2 + atan q, where q is the ratio of the sizes, and atan q is about q·P/Q.
pub fn atan2f<const TURN: u32>(proof: &mut Proof) -> Option<Polynomial> {
    let (above, below) = (
        certificate!(inverse_trig::ATAN_OCTANT.numerator),
        certificate!(inverse_trig::ATAN_OCTANT.denominator),
    );
    proof.only(|it| it.arguments.iter().all(|argument| argument.is_finite()))?;
    let [small, large, rounded_q] = division(proof);
    let result = proof.claim.nodes()[0];
    let angle = if TURN == RADIANS { result } else { proof.operands(result)[0] };
    let [arctangent, base] = proof.operands_of(angle);
    let quarters = proof.operands(base)[0];
    for (name, m) in [("m = 0", 0.0), ("m = 1", 1.0), ("m = −1", -1.0)] {
        if proof.case(name, |it| it.node(quarters) == m) {
            break;
        }
    }
    let m = proof.exactly(quarters, proof.model.samples[0].node(quarters));
    let q = proof.unknown("q", above.interval(), |it| real(it.node(small)) / it.node(large));
    proof.assume(&q, between(if m.is_zero() { pow2(-277) } else { 0.0 }, 1.0));
    let large = proof.cut("large", large, between(pow2(-149), pow2(128)));
    proof.exactly(small, &q * large);
    let rounded_q = proof.value(rounded_q);
    proof.close_to(&rounded_q, &q);

    let [p, d] = [("P", above), ("Q", below)].map(|(name, part)| {
        let polynomial = proof.define(name, q.pow(2).series(part.coefficients));
        let (least, most) = (part.coefficients[0], part.coefficients.iter().sum::<f64>());
        proof.show(&polynomial, between(0.999 * least, 1.001 * most));
        proof.approximated(&polynomial);
        proof.freeze(&polynomial);
        polynomial
    });
    let ratio = proof.define("ratio", &q * p / d);
    proof.assume(&ratio, between(0.0, FRAC_PI_4 + 1e-9));
    proof.assume(&ratio / &q, between(0.785, 1.001));
    let numerator = proof.value(proof.operands(arctangent)[0]);
    let arctangent = proof.value(arctangent);
    proof.close_to(&arctangent, &ratio);
    proof.freeze(&ratio);
    if m.is_zero() {
        proof.compare_with(&rounded_q, &q);
        proof.compare_with(&numerator, &q);
        proof.compare_with(&arctangent, &ratio);
    }
    proof.magnitude(&ratio);
    let near = proof.relatively(above, ratio, |it| it.of(&q).atan())
        + &m * constant(Float::with_val(PRECISION, Constant::Pi) / 2);
    let signed = |it: &Sample| it.argument(0).atan2(&it.argument(1)).copysign(&it.of(&near));
    let angle = proof.with_error(("slack", pow2(-190)), near.clone(), m, signed);
    Some(in_units::<TURN>(proof, angle))
}
