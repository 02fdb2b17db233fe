//! An angle is k·π/512 + t + w, where t is what the kernel reduces it to, and w is what that lacks.

use super::{pow2, series, stand_in_for};
use crate::algebra::Polynomial;
use crate::interval::{between, sizes, within};
use crate::model::{PRECISION, Sample, real};
use crate::proof::{Proof, constant};
use crate::trace::{Node, Operation};
use halfulp::internals::Format;
use halfulp::internals::tables::trig::STEP;
use halfulp_check::probe::Stage;
use rug::Float;
use rug::float::Constant;

const MODERATE: f64 = (1 << 30) as f64;

pub fn rows() -> Vec<[f64; 2]> {
    let near_limit = (0..40).map(|it| {
        (MODERATE / STEP[0] / 256.0).floor() * 256.0 - 256.0 * f64::from(it / 2) - f64::from(it % 2)
    });
    let ks = (0..=1024).map(f64::from).chain(near_limit);
    ks.flat_map(|k| [-0.49999, 0.49999].map(|end| [(k + end).abs() * STEP[0], 0.0])).collect()
}

fn step(precision: u32) -> Float {
    Float::with_val(precision, Constant::Pi) / 512
}

struct Angle {
    /// The high part of t, t itself, and the float nearest to it.
    parts: [Polynomial; 3],
    w: Polynomial,
    key: Node,
}

impl Angle {
    fn row(&self, sample: &Sample) -> u32 {
        (sample.bits[self.key] % 1024) as u32
    }

    fn of(proof: &mut Proof) -> Option<Self> {
        let (_, key) = *proof.loads().last().expect("the last table is that of the sines");
        let is_edge = proof.path.stage == Stage::Edge;
        let is_huge = is_edge && proof.case("huge", |it| it.arguments[0].abs() > MODERATE);
        // The argument less k steps, modulo a turn.
        let rest = |it: &Sample| {
            let (step, k) = (step(PRECISION + 1100), (it.bits[key] % 1024) as u32);
            let rest = (it.arguments[0].abs() - step.clone() * k).remainder(&(step * 1024));
            Float::with_val(PRECISION, rest)
        };
        // The sum of the two parts is the only one of them that is squared.
        let rounded = proof.used().find_map(|node| match proof.steps.operation(node) {
            Operation::Mul(a, b) if a == b && a > key => Some(a),
            _ => None,
        });
        let rounded = rounded.expect("the angle is squared");
        let [hi, lo] = proof.steps.operation(rounded).operands()[..] else {
            unreachable!("it is a sum")
        };
        let interval = certificate!(trig::SIN_TAIL).interval();

        if is_huge {
            let (hi, lo) =
                (proof.cut("r_hi", hi, interval), proof.cut("r_lo", lo, within(pow2(-46))));
            let t = proof.define("t", &hi + lo);
            proof.assume(&t, interval);
            let w = proof.with_error(("w", pow2(-96)), 0.0.into(), 1.0, |it| rest(it) - it.of(&t));
            let rounded = proof.value(rounded);
            proof.close_to(&rounded, &t);
            return Some(Self { parts: [hi, t, rounded], w, key });
        }
        let x = stand_in_for(proof, 0, f64::abs);
        let k = proof.find(|it| real(it.node(key) - f64::SHIFTER));
        let first = proof.find(|it| it.node(x) - real(it.node(k)) * STEP[0]);
        let x = proof.cut("x", x, between(pow2(-110), MODERATE * (1.0 + pow2(-50))));
        let shifted = proof.value(key);
        let k = proof.exactly(k, shifted - f64::SHIFTER);
        let first = proof.exactly(first, &x - &k * STEP[0]);
        proof.show(&k, within(pow2(38)));
        proof.show(&first, interval);
        // If k is not 0, x is at least half a step.
        proof.assume(&k / &x, between(0.0, 326.1));
        proof.freeze(&k);
        let [hi, lo] = [hi, lo].map(|node| proof.value(node));
        let t = proof.define("t", &hi + lo);
        proof.show(&t, interval);
        let rounded = proof.value(rounded);
        proof.close_to(&rounded, &t);
        let near = &x - k * constant(step(PRECISION)) - &t;
        let w = proof.with_error(("slack", pow2(-190)), near, x, |it| rest(it) - it.of(&t));
        Some(Self { parts: [hi, t, rounded], w, key })
    }

    /// The sine of the row that is this many steps on, and its high part. It is 0 or ±1 if `exact`.
    fn sine(
        &self,
        proof: &mut Proof,
        steps: u32,
        is_exact: bool,
        range: [f64; 2],
    ) -> [Polynomial; 2] {
        let exact = |it: &Sample| (step(PRECISION) * (self.row(it) + steps)).sin();
        let loads = proof.loads();
        let start = loads.len() - if steps == 0 { 4 } else { 2 };
        let (hi, lo) = (loads[start].0, loads[start + 1].0);
        if is_exact {
            proof.branch(|it| it.node(hi) < 0.0);
            let value = proof.model.samples[0].node(hi);
            proof.exactly(lo, 0.0);
            return [value.into(), proof.exactly(hi, value)];
        }
        let name = if steps == 0 { "S" } else { "C" };
        let high = proof.cut(name, hi, sizes(range[0], range[1]));
        let ratio = |it: &Sample| {
            if it.node(hi) == 0.0 { real(0.0) } else { real(it.node(lo)) / it.node(hi) }
        };
        let ratio = proof.unknown(&format!("{name}_lo"), within(pow2(-53)), ratio);
        let low = proof.exactly(lo, &high * ratio);
        [proof.with_error((&format!("{name}_error"), pow2(-106)), &high + low, &high, exact), high]
    }
}

/// How many steps the row is from the nearest zero of the sine that is this many steps on.
fn distance(angle: &Angle, sample: &Sample, steps: u32) -> u32 {
    let place = (angle.row(sample) + steps) % 512;
    place.min(512 - place)
}

/// The least size of a sine that is this many steps from a zero.
fn least(steps: u32) -> f64 {
    (f64::from(steps) * STEP[0]).sin() * (1.0 - 1e-9)
}

/// a·cos t + b·sin t, where a is the sine of the row that is `steps` on.
fn rotated(proof: &mut Proof, steps: u32) -> Option<Polynomial> {
    let angle = Angle::of(proof)?;
    let is_zero = proof.case("at a zero", |it| distance(&angle, it, steps) == 0);
    let is_first = !is_zero && proof.case("beside a zero", |it| distance(&angle, it, steps) == 1);
    let range = if is_first { [least(1), STEP[0]] } else { [least(2), 1.0] };
    let [a, a_hi] = angle.sine(proof, steps, is_zero, range);
    let [b, b_hi] = angle.sine(proof, 256 - steps, is_zero, [0.0, 1.0]);
    let b = if steps == 0 { b } else { -b };

    let [hi, t, rounded] = &angle.parts;
    if is_zero {
        proof.freeze(hi);
        proof.magnitude(rounded.pow(3));
    } else {
        for part in [hi, t] {
            proof.show(part * &b_hi / &a_hi, within(if is_first { 0.5002 } else { 0.2502 }));
        }
        proof.magnitude(&a_hi);
        proof.magnitude(&a_hi * rounded.pow(2));
    }
    if proof.path.stage == Stage::Edge {
        let ratio = t / rounded;
        proof.show(ratio, between(1.0 - pow2(-50), 1.0 + pow2(-50)));
    }
    let cos = proof.certified(certificate!(trig::COS_TAIL), (t, 1.0), Float::cos);
    let sin = proof.certified(certificate!(trig::SIN_TAIL), (t, t), Float::sin);
    let near = a * cos + b * sin;
    Some(with_slope(proof, near, angle.w, 1.0))
}

/// By the mean value theorem, the result is `near + slope·w`, and the slope is at most about `unit`.
fn with_slope(
    proof: &mut Proof,
    near: Polynomial,
    w: Polynomial,
    unit: impl Into<Polynomial>,
) -> Polynomial {
    let weight = w * unit;
    let slope = proof.unknown("slope", within(1.001), |it| {
        let (near, weight) = (it.of(&near), it.of(&weight));
        let at_size = if it.arguments[0] < 0.0 && (near.clone() * &it.exact) < 0 {
            -it.exact.clone()
        } else {
            it.exact.clone()
        };
        if weight.is_zero() { weight } else { (at_size - near) / weight }
    });
    near + slope * weight
}

pub fn sin(proof: &mut Proof) -> Option<Polynomial> {
    proof.only(|it| it.arguments[0].abs() >= pow2(-110))?;
    rotated(proof, 0)
}

pub fn cos(proof: &mut Proof) -> Option<Polynomial> {
    if proof.path.stage == Stage::Second {
        return series::cos(proof);
    }
    proof.only(|it| it.arguments[0].abs() >= pow2(-110))?;
    rotated(proof, 256)
}
