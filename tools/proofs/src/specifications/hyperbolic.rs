//! With S and C the sinh and cosh of a table's point, these are S·cosh ρ + C·sinh ρ and
//! C·cosh ρ + S·sinh ρ.

use super::reduction::Reduction;
use super::{pow2, series, stand_in_for};
use crate::algebra::Polynomial;
use crate::certificate::Certificate;
use crate::interval::{between, within};
use crate::model::{Sample, real};
use crate::proof::{Proof, constant};
use crate::statement::{DoubleDouble, U};
use crate::trace::{Node, Operation};
use halfulp::internals::Format;
use halfulp::internals::tables::{exponential::STEP, f64_avx512};
use halfulp_check::probe::Stage;
use rug::Float;

pub fn rows() -> Vec<[f64; 2]> {
    let ends = |rows: i32| {
        let step = std::f64::consts::LN_2 / f64::from(rows);
        let ks = (0..=rows).chain([432 * rows, 1024 * rows + rows / 2]);
        ks.flat_map(move |k| [-0.49999, 0.49999].map(|end| [(f64::from(k) + end) * step, 0.0]))
    };
    ends(256).chain(ends(16)).collect()
}

/// The table's point a, and the nodes of half of e^a and of e^−a.
struct Point {
    reduction: Reduction,
    /// What k is a multiple of, and what one unit of k is worth.
    spacing: f64,
    unit: Float,
    halves: [Node; 2],
    is_sieve: bool,
}

impl Point {
    fn find(proof: &Proof) -> Self {
        let halves = proof.used().find_map(|node| match proof.steps.operation(node) {
            Operation::Add(up, negated) => match proof.steps.operation(negated) {
                Operation::Neg(down) => Some([up, down]),
                _ => None,
            },
            _ => None,
        });
        let (is_sieve, ln_2) = (proof.is_sieve(), real(2.0).ln());
        let (spacing, step, unit) = if is_sieve {
            (0.0625, f64_avx512::EXP.step[0], ln_2)
        } else {
            (1.0, STEP[0], ln_2 / 256)
        };
        let (x, (_, shifted)) = (stand_in_for(proof, 0, f64::abs), proof.loads()[0]);
        let reduction = Reduction::find(proof, x, (shifted, f64::SHIFTER * spacing), step);
        Self { reduction, spacing, unit, halves: halves.expect("S is a difference"), is_sieve }
    }

    fn steps(&self, sample: &Sample) -> f64 {
        self.reduction.k(sample) / self.spacing
    }

    /// The sieve's is the one at which the first half is a float.
    fn exact(&self, sample: &Sample) -> Float {
        match self.is_sieve {
            true => real(2.0 * sample.node(self.halves[0])).ln(),
            false => self.unit.clone() * self.reduction.k(sample),
        }
    }

    /// Half of e^a and of e^−a, scaled as the kernel scales a large result.
    fn exact_halves(&self, sample: &Sample) -> [Float; 2] {
        let up = match self.is_sieve {
            true => real(2.0 * sample.node(self.halves[0])),
            false => self.exact(sample).exp(),
        };
        let shift = (sample.node(self.halves[0]) / up.clone()).to_f64().log2().round() as i32;
        [up.clone() << shift, up.recip() << shift]
    }

    /// S for a `sign` of −1, and C for +1.
    fn sum(&self, sample: &Sample, sign: f64) -> Float {
        let [up, down] = self.exact_halves(sample);
        up + down * sign
    }

    /// The two parts of that.
    fn nodes(&self, proof: &Proof, sign: f64) -> [Node; 2] {
        let [up, down] = self.halves.map(|half| move |it: &Sample| it.node(half));
        let hi = proof.find(|it| real(up(it) + sign * down(it)));
        [hi, proof.find(|it| self.sum(it, sign) - it.node(hi))]
    }

    /// Proves the bounds of those parts, for k ≠ 0.
    fn parts(
        &self,
        proof: &mut Proof,
        (name, nodes): (&'static str, [Node; 2]),
        sign: f64,
    ) -> Option<DoubleDouble> {
        // Each half over the sum. For S these are largest at the first point.
        let growth = (2.0 * self.spacing * self.unit.to_f64()).exp_m1();
        let down_share = if sign < 0.0 { 1.0001 / growth } else { 0.5 };
        let up_share = if sign < 0.0 { 1.0 + down_share } else { 1.0 };
        let (low, error) = match self.is_sieve {
            true => (1.001, 1.001 * pow2(38) * down_share),
            false => (1.01 * (1.0 + up_share + down_share), 8.0 * up_share),
        };
        proof.step(name, DoubleDouble { nodes, low, error }, |proof| {
            let [up, down] =
                self.halves.map(|it| proof.cut("half", it, between(pow2(-500), pow2(962))));
            let hi = proof.value(nodes[0]);
            proof.assume(&down / &up, between(0.0, 1.0));
            proof.assume(&up / &hi, between(0.0, up_share));
            proof.assume(&down / &hi, between(0.0, down_share));
            if self.is_sieve {
                let exact = |it: &Sample| self.exact_halves(it)[1].clone();
                return Some(
                    up + proof.with_error(("error", pow2(-68)), down.clone(), down, exact) * sign,
                );
            }
            let [_, (up_rest, _), .., (down_rest, _)] = proof.loads()[..] else {
                unreachable!("each half has a correction")
            };
            let [more, less] =
                [up_rest, down_rest].map(|node| proof.cut("rest", node, within(U)) + 1.0);
            let near = &up * more + down * less * sign;
            Some(proof.with_error(("error", U * U), near, up, |it| self.sum(it, sign)))
        })
    }

    /// ρ, and k, for an x up to `most`.
    fn reduce(&self, proof: &mut Proof, x: Polynomial, most: f64) -> [Polynomial; 2] {
        let tau = if self.is_sieve {
            let offsets = f64_avx512::HALF_POWERS.0[1];
            let node = proof.find(|it| real(offsets[self.steps(it) as usize % 16]));
            proof.cut("tau", node, within(offsets.iter().fold(0.0, |most, it| it.abs().max(most))))
        } else {
            Polynomial::default()
        };
        let [k, rest] = self.reduction.take(proof, (most + 1.0) / self.reduction.step);
        proof.show(&rest, within(0.5001 * self.spacing * self.reduction.step));
        let slack = if self.is_sieve { pow2(-75) } else { pow2(-180) };
        let near = x - &k * constant(self.unit.clone()) + tau;
        let rho = proof
            .with_error(("slack", slack), near, 1.0, |it| it.argument(0).abs() - self.exact(it));
        let rho = proof.define("rho", rho);
        proof.show(&rho, tails(self.is_sieve)[0].interval());
        proof.freeze(&k);
        proof.close_to(&rest, &rho);
        proof.approximated(&rho);
        proof.freeze(&rho);
        [rho, k]
    }
}

fn tails(is_sieve: bool) -> [Certificate; 2] {
    match is_sieve {
        true => [certificate!(f64_avx512::COSH_TAIL), certificate!(f64_avx512::SINH_TAIL)],
        false => [certificate!(hyperbolic::COSH_TAIL), certificate!(hyperbolic::SINH_TAIL)],
    }
}

pub fn rotated<const IS_SINH: bool>(proof: &mut Proof) -> Option<Polynomial> {
    if proof.path.stage == Stage::Second {
        return series::cosh(proof);
    }
    up_to::<IS_SINH>(proof, 711.0)
}

/// For arguments up to `largest` in size.
pub fn up_to<const IS_SINH: bool>(proof: &mut Proof, largest: f64) -> Option<Polynomial> {
    proof.only(|it| (pow2(-110)..=largest).contains(&it.arguments[0].abs()))?;
    let (point, [even, odd]) = (Point::find(proof), tails(proof.is_sieve()));
    let nodes @ [sinh_nodes, cosh_nodes] = [-1.0, 1.0].map(|sign| point.nodes(proof, sign));
    let tau = proof.loads()[0].0;

    let [sinh, cosh, rho] = if proof.case("k = 0", |it| point.steps(it) == 0.0) {
        let x = proof.cut("x", point.reduction.argument, between(pow2(-110), even.interval().high));
        let zeros = [point.reduction.k, sinh_nodes[0], sinh_nodes[1], cosh_nodes[1]];
        for node in zeros.into_iter().chain(point.is_sieve.then_some(tau)) {
            proof.exactly(node, 0.0);
        }
        proof.magnitude(&x);
        [0.0.into(), proof.exactly(cosh_nodes[0], 1.0), x]
    } else {
        let sums =
            [point.parts(proof, ("S", nodes[0]), -1.0)?, point.parts(proof, ("C", nodes[1]), 1.0)?];
        let is_first = IS_SINH && proof.case("k = 1", |it| point.steps(it) == 1.0);
        let first = point.spacing * point.unit.to_f64();
        let (least, most) = match (is_first, IS_SINH) {
            (true, _) => (first - 3e-7, first + 3e-7),
            (false, true) => (2.0 * first - 3e-7, 667.0),
            (false, false) => (first - 3e-7, 667.0),
        };
        let sinh = proof.cut("S", sinh_nodes[0], between(least.sinh() * (1.0 - 1e-9), most.sinh()));
        let cosh = proof.cut("C", cosh_nodes[0], between(least.cosh(), most.cosh()));
        proof.assume(&sinh / &cosh, between(least.tanh() * (1.0 - 1e-9), most.tanh()));
        let x = proof.cut("x", point.reduction.argument, between(0.0, largest));
        let [rho, k] = point.reduce(proof, x, largest);
        if IS_SINH {
            // a·coth a is under 1 + a.
            proof.assume(k * &cosh / &sinh, between(0.0, (largest + 2.0) / point.reduction.step));
        }
        proof.magnitude(if IS_SINH { &sinh } else { &cosh });
        let [sinh, cosh] =
            [(sums[0], sinh, -1.0), (sums[1], cosh, 1.0)].map(|(parts, hi, sign)| {
                (parts.excess(proof, &hi, |it| point.sum(it, sign)) + 1.0) * hi
            });
        [sinh, cosh, rho]
    };
    let [a, b] = if IS_SINH { [sinh, cosh] } else { [cosh, sinh] };
    Some(
        a * proof.certified(even, (&rho, 1.0), Float::cosh)
            + b * proof.certified(odd, (&rho, &rho), Float::sinh),
    )
}
