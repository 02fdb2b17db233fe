//! An angle is a point of a table + t + w, where t is what the kernel reduces it to, and w is what
//! that lacks.

use super::angle_reduction::{moderate, rational};
use super::pow2;
use crate::algebra::Polynomial;
use crate::interval::{Interval, between, sizes, within};
use crate::model::{PRECISION, Sample, real};
use crate::proof::Proof;
use crate::trace::Node;
use halfulp::internals::tables::trig::STEP;
use halfulp_check::probe::Stage;
use rug::Float;
use rug::float::Constant;

pub const MODERATE: f64 = (1 << 30) as f64;

/// The units of an argument: a whole turn in them, unless that is irrational.
pub const RADIANS: u32 = 0;
pub const HALF_TURNS: u32 = 2;
pub const DEGREES: u32 = 360;

/// Both ends of every row of both kinds of table, and of the rows around some quarter turns on each
/// side of the largest moderate angle.
pub fn rows<const TURN: u32>() -> Vec<[f64; 2]> {
    if TURN != RADIANS {
        let ends = |rows: i32, first: i32| {
            let step = f64::from(TURN) / f64::from(rows);
            let end = move |k: i32, end: f64| [(f64::from(k) + end) * step, 0.0];
            (first..=first + rows).flat_map(move |k| [end(k, -0.4999), end(k, 0.4999)])
        };
        // An edge path reduces a large angle in degrees twice.
        let large = ends(1024, 1 << 30).filter(|_| TURN == DEGREES);
        return ends(1024, 0).chain(ends(64, 0)).chain(large).collect();
    }
    let ends = |quadrant: i32| {
        let step = STEP[0] * f64::from(256 / quadrant);
        let last = (MODERATE / step / f64::from(quadrant)).floor() * f64::from(quadrant);
        let near = [0, 1, 2, 3, 4, quadrant / 3, quadrant / 3 + 1, quadrant / 2, quadrant / 2 + 1];
        let far = (-9..9).flat_map(move |turn| {
            near.map(|it| [it, -it].map(|it| last + f64::from(turn * quadrant + it)))
        });
        let ks = (0..=4 * quadrant).map(f64::from).chain(far.flatten());
        ks.flat_map(move |k| [-0.4999, 0.4999].map(|end| [(k + end).abs() * step, 0.0]))
    };
    ends(256).chain(ends(16)).collect()
}

/// A sieve's table: τ for each row, and the angle that the row stands for.
pub struct Points {
    pub offsets: [f64; 16],
    pub angle: fn(usize) -> Float,
}

impl Points {
    /// τ, or zero outside a sieve.
    pub fn exact_offset(&self, circle: Circle, sample: &Sample) -> Float {
        if !sample.steps.is_sieve {
            return real(0.0);
        }
        let row = circle.row(sample) % 16;
        circle.step(PRECISION) * row - (self.angle)(row as usize)
    }
}

/// Where a sample is on the circle.
#[derive(Clone, Copy)]
pub struct Circle {
    pub key: Node,
    /// How many rows a quarter turn has.
    pub quadrant: u32,
}

impl Circle {
    pub fn step(self, precision: u32) -> Float {
        Float::with_val(precision, Constant::Pi) / (2 * self.quadrant)
    }

    pub fn row(self, sample: &Sample) -> u32 {
        sample.bits[self.key] as u32 % (4 * self.quadrant)
    }

    /// How many steps the row is from the nearest zero of the sine, or of the cosine.
    pub fn distance(self, sample: &Sample, is_cosine: bool) -> u32 {
        let place = self.row(sample) % (2 * self.quadrant);
        let distance = place.min(2 * self.quadrant - place);
        if is_cosine { self.quadrant - distance } else { distance }
    }

    /// The sizes of the sines that are this many steps from a zero.
    pub fn sines(self, fewest: u32, most: u32) -> Interval {
        let sine = |steps: u32| (self.step(53) * steps).sin().to_f64();
        sizes(sine(fewest) * (1.0 - 1e-7), (sine(most) * (1.0 + 1e-7)).min(1.0))
    }

    /// The sum of the reduced angle's two parts, which is the first thing that is squared.
    fn rounded(self, proof: &Proof) -> Node {
        proof.squares().find(|it| it.1 > self.key).expect("the angle is squared").1
    }

    pub fn parts(self, proof: &Proof) -> [Node; 2] {
        proof.operands_of(self.rounded(proof))
    }

    /// The argument less k steps, modulo a turn.
    pub fn rest(self, sample: &Sample) -> Float {
        let step = self.step(PRECISION + 1100);
        let rest = sample.arguments[0].abs() - step.clone() * self.row(sample);
        Float::with_val(PRECISION, rest.remainder(&(step * (4 * self.quadrant))))
    }
}

pub struct Angle {
    pub circle: Circle,
    /// The high part of t, t itself, and the float nearest to it.
    pub parts: [Polynomial; 3],
    pub w: Polynomial,
    /// The argument's size, if it is in radians and not huge.
    pub x: Option<Polynomial>,
    source: Source,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Radians,
    ExactRest,
    /// An earlier step of a longer kernel.
    Step,
}

/// The high part of t and t itself, as variables. The low part is at most `low`.
fn cut(
    proof: &mut Proof,
    [hi, lo]: [Node; 2],
    (interval, low): (Interval, f64),
) -> [Polynomial; 2] {
    let hi = proof.cut("r_hi", hi, interval);
    let t = &hi + proof.cut("r_lo", lo, within(low));
    let t = proof.define("t", t);
    proof.assume(&t, interval);
    [hi, t]
}

impl Angle {
    /// `interval` is the one that t must be in, and `points` are those of the sieve.
    pub fn of(proof: &mut Proof, turn: u32, interval: Interval, points: &Points) -> Option<Self> {
        proof.only(|it| it.arguments[0].abs() >= pow2(-110))?;
        let (_, key) = *proof.loads().last().expect("the last table is that of the points");
        let circle = Circle { key, quadrant: if proof.is_sieve() { 16 } else { 256 } };
        let [hi, lo] = circle.parts(proof);
        let is_edge = proof.path.stage == Stage::Edge;
        let is_in_radians = turn == RADIANS;
        let (x, hi, t, w) = if !is_in_radians {
            let [hi, t, w] = rational(proof, (circle, turn), [hi, lo], interval, points);
            (None, hi, t, w)
        } else if is_edge && proof.case("huge", |it| it.arguments[0].abs() > MODERATE) {
            let [hi, t] = cut(proof, [hi, lo], (interval, pow2(-46)));
            let exact = |it: &Sample| circle.rest(it) - it.of(&t);
            let w = proof.with_error(("w", pow2(-96)), 0.0.into(), 1.0, exact);
            (None, hi, t, w)
        } else {
            let [x, hi, t, w] = moderate(proof, circle, [hi, lo], interval, points);
            (Some(x), hi, t, w)
        };
        let source = if is_in_radians { Source::Radians } else { Source::ExactRest };
        Some(Self::new(proof, (circle, source), [hi, t, w], x))
    }

    /// An angle whose parts an earlier step has bounded, and has put within `errors` of the `exact` one.
    pub fn given(
        proof: &mut Proof,
        circle: Circle,
        bounds: (Interval, f64),
        errors: &[Polynomial],
        exact: impl Fn(&Sample) -> Float,
    ) -> Self {
        let [hi, t] = cut(proof, circle.parts(proof), bounds);
        let w = proof.with_errors(0.0.into(), errors, |it| exact(it) - it.of(&t));
        Self::new(proof, (circle, Source::Step), [hi, t, w], None)
    }

    fn new(
        proof: &mut Proof,
        (circle, source): (Circle, Source),
        [hi, t, w]: [Polynomial; 3],
        x: Option<Polynomial>,
    ) -> Self {
        let ([_, lo], rounded) = (circle.parts(proof), circle.rounded(proof));
        let rounded = proof.value(rounded);
        proof.close_to(&rounded, &t);
        proof.compare_with(&rounded, &t);
        let lo = proof.value(lo);
        if t != hi {
            proof.freeze(&t);
            proof.freeze(&hi);
            proof.replace(&hi, 1, &t - lo);
        }
        Self { circle, parts: [hi, t, rounded], w, x, source }
    }

    /// Assumes that k is at least this, which bounds the argument from below.
    pub fn has_steps(&self, proof: &mut Proof, fewest: u32) {
        if let Some(x) = &self.x {
            let least = self.circle.step(53).to_f64() * (f64::from(fewest) - 0.5001);
            proof.assume(x, between(least, MODERATE * (1.0 + pow2(-50))));
        }
    }

    /// For a point that is a zero or a pole. Nearer to it than this, the bound is over a last place
    /// of the result, so the test fails whatever the error is.
    pub fn is_clear_of_point(&self, proof: &mut Proof) {
        let [hi, t, _] = &self.parts;
        match self.source {
            // An exact rest is no smaller than a perturbed argument.
            Source::ExactRest => return proof.assume(t, sizes(pow2(-210), 1.0)),
            // A step's bound must hold however near the point is.
            Source::Step => return,
            Source::Radians => {}
        }
        let is_finer = proof.path.stage == Stage::Edge && self.x.is_some();
        let slack = self.x.clone().unwrap_or_else(|| 1.0.into());
        proof.assume(slack / t, within(pow2(if is_finer { 98 } else { 42 })));
        proof.assume(hi / t, between(0.93, 1.07));
    }

    /// By the mean value theorem, the result is `near + slope·unit·w` for a slope of at most about 1.
    pub fn with_slope(
        &self,
        proof: &mut Proof,
        near: Polynomial,
        unit: impl Into<Polynomial>,
    ) -> Polynomial {
        let weight = &self.w * unit;
        let slope = proof.unknown("slope", within(1.004), |it| {
            let (near, weight) = (it.of(&near), it.of(&weight));
            if weight.is_zero() {
                weight
            } else {
                (it.exact.clone().copysign(&near) - near) / weight
            }
        });
        near + slope * weight
    }
}
