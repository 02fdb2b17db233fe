//! tan x = N/D = Q, where N = S + C·tan t and D = C − S·tan t.
//!
//! The errors of N and D are bounded first, so that the proof of the quotient need not see their steps.

use super::angle::{Angle, Circle, Points, RADIANS};
use super::pow2;
use super::trig::of_circle;
use crate::algebra::Polynomial;
use crate::interval::{Interval, between, sizes, within};
use crate::model::real;
use crate::proof::Proof;
use crate::trace::{Node, Operation};
use halfulp::internals::tables::f64_avx512::TANGENTS;
use halfulp_check::probe::Stage;
use rug::Float;

const POINTS: Points =
    Points { offsets: TANGENTS.0[1], angle: |row| real(TANGENTS.0[0][row]).atan() };

/// The rows fall into bands by their distance from a zero, or from a pole.
struct Band {
    is_large: bool,
    is_outer: bool,
    fewest: u32,
    most: u32,
}

impl Band {
    fn of(proof: &mut Proof, circle: Circle) -> Self {
        let middle = circle.quadrant / 2;
        let is_large = proof.case("large", |it| circle.distance(it, false) > middle);
        let mut fewest = 0;
        for (name, most) in [("on it", 0), ("beside it", 1), ("near it", circle.quadrant / 5)] {
            if proof.case(name, |it| circle.distance(it, is_large) <= most) {
                return Self { is_large, is_outer: true, fewest, most };
            }
            fewest = most + 1;
        }
        Self { is_large, is_outer: false, fewest, most: middle }
    }

    /// Those of S and C on the unit circle, unless they are 0 and ±1.
    fn ranges(&self, circle: Circle) -> Option<[Interval; 2]> {
        let small = circle.sines(self.fewest, self.most);
        let large = circle.sines(circle.quadrant - self.most, circle.quadrant - self.fewest);
        (self.most > 0).then_some(if self.is_large { [large, small] } else { [small, large] })
    }
}

/// S and C, each with its high part. In a sieve, one of them is 1.
fn point(proof: &mut Proof, circle: Circle, numerator: Node, band: &Band) -> [[Polynomial; 2]; 2] {
    let ranges = band.ranges(circle);
    if !proof.is_sieve() {
        return [0, 1].map(|at| of_circle(proof, circle, at == 1, ranges.map(|it| it[at])));
    }
    let [cos, _, sin] = proof.operands_of(numerator);
    let is_turned = proof.branch(|it| circle.row(it) & 16 != 0);
    let [one, tangent] = if is_turned { [sin, cos] } else { [cos, sin] };
    let one = proof.exactly(one, 1.0);
    let tangent = match ranges {
        Some([sin, cos]) => {
            let ratio = if is_turned { cos * sin.inverse() } else { sin * cos.inverse() };
            proof.cut("T", tangent, sizes(ratio.least, ratio.most()))
        }
        None => proof.exactly(tangent, 0.0),
    };
    if is_turned { [one, tangent] } else { [tangent, one] }.map(|it| [it.clone(), it])
}

fn divisor(proof: &Proof) -> Node {
    let [_, inverse] = proof.operands_of(proof.claim.nodes()[0]);
    proof.operands(inverse)[1]
}

/// The two parts of the numerator and of the denominator.
fn parts(proof: &Proof) -> [[Node; 2]; 2] {
    let [q, q_lo, _] = proof.claim.nodes()[..] else { unreachable!("it is an estimate") };
    let (numerator, divisor) = (proof.operands(q)[0], divisor(proof));
    let [remainder, _] = proof.operands_of(q_lo);
    let [first, second] = proof.operands_of(remainder);
    if proof.is_sieve() {
        let [_, _, numerator_lo] = proof.operands_of(second);
        return [[numerator, numerator_lo], proof.operands_of(divisor)];
    }
    let divisor_lo = match proof.steps.operation(first) {
        Operation::Fma(_, lo, _) => lo,
        _ => proof.operands_of::<2>(proof.operands_of::<2>(first)[0])[1],
    };
    [[numerator, second], [divisor, divisor_lo]]
}

/// Rewrites Q in terms of the kernel's numerator and denominator, and of their errors.
fn by_parts(
    proof: &mut Proof,
    band: &Band,
    wholes: [Polynomial; 2],
    (part, scale_covers_result): (&Polynomial, bool),
) -> Polynomial {
    let nodes = parts(proof);
    let [above, below] = nodes.map(|[hi, _]| proof.value(hi));
    // The scale is `part` times 1 + Q². Each error is set against the term that suits it.
    let units = [
        if band.is_large && band.is_outer { above.pow(2) / &below } else { below.clone() },
        if !band.is_large && band.is_outer { below.pow(2) / &above } else { above.clone() },
    ];
    let [(above_lo, above_error), (below_lo, below_error)] = [0, 1].map(|place| {
        let ([hi, lo], unit) = (nodes[place], &units[place] * part);
        let low = proof.value(lo);
        let error = proof.value(hi) + &low - &wholes[place];
        let error = proof.summarized("error", error, (&unit, pow2(-50)));
        let is_normalized = place == 1 && !proof.is_sieve();
        let low = if is_normalized { low } else { proof.summarized("low", low, (&unit, 1.0)) };
        proof.nodes.insert(lo, low.clone());
        for (small, size) in
            [(&low, pow2(if is_normalized { -53 } else { -7 })), (&error, pow2(-50))]
        {
            let ratio = small / proof.value(hi);
            if !ratio.is_zero() {
                proof.relate(&ratio, size);
            }
        }
        (low, error)
    });
    let quotient = proof.define("Q", &wholes[0] / &wholes[1]);
    let [_, inverse] = proof.operands_of(proof.claim.nodes()[0]);
    let divisor = proof.value(divisor(proof));
    // One rounding. Intervals alone would lose the sign of this product.
    let one = proof.value(inverse) * &divisor;
    proof.assume(one, between(1.0 - pow2(-52), 1.0 + pow2(-52)));
    proof.compare_with(&divisor, &below);
    proof.compare_with(&(&quotient * &divisor), &above);
    if !scale_covers_result {
        // These cover the errors of order u².
        proof.relate(&(&above * &divisor / part), 1.0);
        proof.relate(&(&quotient / part), 1.0);
    }
    proof.establish_preconditions();
    for value in [&above, &below, &divisor, &quotient] {
        proof.freeze(value);
    }
    // What the divisor lacks of the denominator's parts. A sieve divides by their rounded sum.
    let mut lack = below_lo.clone();
    if proof.is_sieve() {
        lack = -proof.model.error(divisor.only_atom().expect("it is rounded"));
        proof.replace(&below, 1, &divisor + &lack - below_lo);
    }
    proof.magnitude(part * (&above / &divisor).pow(2));
    let excess = lack - below_error;
    proof.replace(&quotient, 1, (above + above_lo - above_error - &quotient * excess) / divisor);
    quotient
}

pub fn tan<const TURN: u32>(proof: &mut Proof) -> Option<Polynomial> {
    let is_sieve = proof.is_sieve();
    let tail =
        if is_sieve { certificate!(f64_avx512::TAN_TAIL) } else { certificate!(trig::TAN_TAIL) };
    let angle = Angle::of(proof, TURN, tail.interval(), &POINTS)?;
    let band = Band::of(proof, angle.circle);
    let (is_zero, is_pole) = (band.most == 0 && !band.is_large, band.most == 0 && band.is_large);
    if !is_zero {
        angle.has_steps(proof, if band.is_large { angle.circle.quadrant / 2 } else { band.fewest });
    }
    let nodes = parts(proof);
    let [[sin, sin_hi], [cos, cos_hi]] = point(proof, angle.circle, nodes[0][0], &band);
    let [_, t, rounded] = &angle.parts;
    if let (Some(x), false) = (&angle.x, is_zero || band.is_large) {
        // The point is at most twice the argument.
        proof.assume(&sin_hi / x, within(2.01));
    }
    if is_pole {
        angle.is_clear_of_point(proof);
    }
    let tan = proof.certified(tail, (t, t), Float::tan);
    let wholes = [proof.define("N", &sin + &cos * &tan), proof.define("D", cos - sin * tan)];
    if !is_zero {
        let leading = [sin_hi, if is_pole { t.clone() } else { cos_hi }];
        for (([hi, _], whole), leading) in nodes.into_iter().zip(&wholes).zip(&leading) {
            let hi = proof.value(hi);
            proof.compare_with(&hi, leading);
            proof.compare_with(whole, leading);
            if is_pole {
                proof.bound_by(&hi, leading);
                proof.bound_by(whole, leading);
            }
        }
        proof.magnitude(&leading[0] * &leading[1]);
    }
    proof.magnitude(rounded.pow(3));
    if is_zero && TURN != RADIANS {
        return Some(angle.with_slope(proof, &wholes[0] / &wholes[1], 1.0));
    }
    let [part, slope] = proof.operands_of(proof.operands_of::<2>(proof.claim.nodes()[2])[0]);
    let part = proof.part_of_scale(part);
    proof.magnitudes.clear();
    for power in 1..=3 {
        proof.relate(&(t.pow(power) * rounded.pow(3 - power) / &part), 1e-3);
    }
    if is_pole {
        proof.assume(&part / t, within(0.5));
    }

    let scale_covers_result = is_sieve || TURN == RADIANS && proof.path.stage == Stage::Main;
    let quotient = match is_zero {
        true => &wholes[0] / &wholes[1],
        false => by_parts(proof, &band, wholes, (&part, scale_covers_result)),
    };
    // The bound has the square of the quotient's first part, or of the sum of both.
    let square = match proof.steps.operation(slope) {
        Operation::Add(square, _) => square,
        _ => slope,
    };
    let size = proof.value(proof.operands(square)[0]);
    if !is_zero {
        let [above, divisor] = [nodes[0][0], divisor(proof)].map(|node| proof.value(node));
        proof.compare_with(&(&size * &divisor), &above);
        for value in [&size, &quotient] {
            proof.bound_by(value, &(&above / &divisor));
        }
        if !scale_covers_result {
            proof.freeze(&size);
        }
    }
    Some(angle.with_slope(proof, quotient.clone(), quotient.pow(2) + 1.0))
}
