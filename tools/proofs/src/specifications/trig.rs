//! With S and C the sine and cosine of a table's point, these are S·cos t + C·sin t and
//! C·cos t − S·sin t.

use super::angle::{Angle, Circle, Points, RADIANS};
use super::{pow2, series};
use crate::algebra::Polynomial;
use crate::certificate::Certificate;
use crate::interval::{Interval, within};
use crate::model::{PRECISION, Sample, real};
use crate::proof::Proof;
use crate::trace::Node;
use halfulp::internals::tables::f64_avx512::SINES;
use halfulp_check::probe::Stage;
use rug::Float;

pub const BY_SINES: Points =
    Points { offsets: SINES.0[1], angle: |row| real(SINES.0[0][row]).asin() };

/// A node that is 0 or ±1.
fn trivial(proof: &mut Proof, node: Node) -> Polynomial {
    proof.branch(|it| it.node(node) < 0.0);
    proof.exactly(node, proof.model.samples[0].node(node))
}

/// The sine or cosine from the table of the whole circle, and its high part. Without a range, it is
/// 0 or ±1.
pub fn of_circle(
    proof: &mut Proof,
    circle: Circle,
    is_cosine: bool,
    range: Option<Interval>,
) -> [Polynomial; 2] {
    let loads = proof.loads();
    let start = loads.len() - if is_cosine { 2 } else { 4 };
    let (hi, lo) = (loads[start].0, loads[start + 1].0);
    let Some(range) = range else {
        proof.exactly(lo, 0.0);
        return [trivial(proof, hi), trivial(proof, hi)];
    };
    let name = if is_cosine { "C" } else { "S" };
    let high = proof.cut(name, hi, range);
    let low = proof
        .with_error((&format!("{name}_lo"), pow2(-53)), 0.0.into(), &high, |it| real(it.node(lo)));
    let near = &high + proof.exactly(lo, low);
    let exact = |it: &Sample| {
        let angle = circle.step(PRECISION) * circle.row(it);
        if is_cosine { angle.cos() } else { angle.sin() }
    };
    [proof.with_error((&format!("{name}_error"), pow2(-106)), near, &high, exact), high]
}

/// The same from a sieve's table, but for its sign. Of a row's two, only the cosine is rounded.
fn of_sieve(
    proof: &mut Proof,
    circle: Circle,
    (name, node): (&str, Node),
    range: Option<Interval>,
) -> [Polynomial; 2] {
    let Some(range) = range else { return [trivial(proof, node), trivial(proof, node)] };
    let high = proof.cut(name, node, range);
    let sine = |it: &Sample| SINES.0[0][circle.row(it) as usize % 16];
    if proof.branch(|it| it.node(node).abs() == sine(it)) {
        return [high.clone(), high];
    }
    let exact = |it: &Sample| real(sine(it)).asin().cos().copysign(&real(it.node(node)));
    [proof.with_error((&format!("{name}_error"), pow2(-66)), high.clone(), &high, exact), high]
}

/// Of the cosine and of the sine.
fn certificates(proof: &Proof) -> (Certificate, Certificate) {
    match proof.is_sieve() {
        true => (certificate!(f64_avx512::COS_TAIL), certificate!(f64_avx512::SIN_TAIL)),
        false => (certificate!(trig::COS_TAIL), certificate!(trig::SIN_TAIL)),
    }
}

/// The interval that a reduced angle must be in.
pub fn interval(proof: &Proof) -> Interval {
    certificates(proof).1.interval()
}

pub fn rotated(proof: &mut Proof, turn: u32, is_cosine: bool) -> Option<Polynomial> {
    let angle = Angle::of(proof, turn, interval(proof), &BY_SINES)?;
    Some(at_angle(proof, &angle, is_cosine))
}

/// a·cos t + b·sin t, where a is the function's value at the point.
pub fn at_angle(proof: &mut Proof, angle: &Angle, is_cosine: bool) -> Polynomial {
    let (cos, sin) = certificates(proof);
    let (circle, quadrant) = (angle.circle, angle.circle.quadrant);
    let distance = |it: &Sample| circle.distance(it, is_cosine);
    let is_zero = proof.case("at a zero", |it| distance(it) == 0);
    let is_peak = !is_zero && proof.case("at a peak", |it| distance(it) == quadrant);
    let is_first = !is_zero && proof.case("beside a zero", |it| distance(it) == 1);
    let (fewest, most) = if is_first { (1, 1) } else { (2, quadrant - 1) };
    let range = |fewest, most| (!is_zero && !is_peak).then(|| circle.sines(fewest, most));
    let (a_range, b_range) = (range(fewest, most), range(quadrant - most, quadrant - fewest));
    if a_range.is_some() || is_zero == is_cosine {
        angle.has_steps(proof, 1);
    }

    let ([a, a_hi], [b, b_hi]) = if proof.is_sieve() {
        let [b, _, a] = proof.operands_of(proof.claim.nodes()[0]);
        (of_sieve(proof, circle, ("a", a), a_range), of_sieve(proof, circle, ("b", b), b_range))
    } else {
        let a = of_circle(proof, circle, is_cosine, a_range);
        (a, of_circle(proof, circle, !is_cosine, b_range).map(|b| if is_cosine { -b } else { b }))
    };

    let [hi, t, rounded] = &angle.parts;
    if is_zero {
        angle.is_clear_of_point(proof);
        proof.magnitude(rounded.pow(3));
    } else {
        for part in [hi, t] {
            proof.show(part * &b_hi / &a_hi, within(if is_first { 0.5002 } else { 0.2517 }));
        }
        proof.magnitude(&a_hi);
        proof.magnitude(&a_hi * rounded.pow(2));
    }
    let cos = proof.certified(cos, (t, 1.0), Float::cos);
    let sin = proof.certified(sin, (t, t), Float::sin);
    angle.with_slope(proof, a * cos + b * sin, 1.0)
}

pub fn sin<const TURN: u32>(proof: &mut Proof) -> Option<Polynomial> {
    if proof.path.stage == Stage::Second { series::sin(proof) } else { rotated(proof, TURN, false) }
}

pub fn cos<const TURN: u32>(proof: &mut Proof) -> Option<Polynomial> {
    if proof.path.stage == Stage::Second { series::cos(proof) } else { rotated(proof, TURN, true) }
}

pub fn sincos(proof: &mut Proof) -> Option<Polynomial> {
    let is_sine = proof.case("sine", |it| it.steps.output == 0);
    if is_sine { sin::<RADIANS>(proof) } else { cos::<RADIANS>(proof) }
}
