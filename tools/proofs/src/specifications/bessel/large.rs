//! For a large x, each function is the sine of its phase over √(πx·W/2).

use super::hankel::{self, polar, turn};
use super::{Bessel, LARGE, near_zero, phase};
use crate::algebra::Polynomial;
use crate::interval::{between, within};
use crate::model::{Sample, real};
use crate::proof::{Proof, constant};
use crate::specifications::inverse_hyperbolic::over;
use crate::specifications::{pow2, size, square_root};
use crate::statement::{DoubleDouble, U};
use crate::step::{Estimate, Known, Step};
use crate::trace::{Node, Operation};
use halfulp::internals::tables::bessel::PHASE_SLOPE;
use std::f64::consts::TAU;

/// The part of the radicand's relative error that does not fall with x.
const RADICAND_FLOOR: f64 = 16.0 * U * U;

/// Phases at both ends of some rows of the table of sines, and near the zeros, in several turns.
/// Then a size for each row of the reduction.
pub fn sizes_to_try(function: Bessel) -> impl Iterator<Item = f64> {
    let rows = [-256, -255, -100, -2, -1, 0, 1, 2, 100, 255, 256];
    let ends =
        rows.into_iter().flat_map(|row| [-0.499, 0.499].map(|end| (f64::from(row) + end) / 1024.0));
    let near = [-1.01, -0.999, -0.96, -0.9, -0.5, 1e-3, 0.51, 0.94, 0.97, 0.999];
    let phases = ends.chain(near.map(|share| share * near_zero::REACH / TAU));
    let at = move |phase: f64| {
        let x = (phase - function.offset()) * TAU;
        (0..3).fold(x, |it, _| x - (0.5 * function.order as f64 - 0.125) / it)
    };
    let turns = [10.5, 11.0, 11.5, 12.0, 700.0, 1e6 + 0.5, 1e9, 1e9 + 0.5];
    let of_reduction = (2..256).map(|row| 1.9999 * pow2(4 * row));
    phases.flat_map(move |phase| turns.map(|whole| at(whole + phase))).chain(of_reduction)
}

/// The argument, as the kernel inverts it.
pub struct Inverse {
    x: Node,
}

impl Inverse {
    pub fn find(proof: &Proof) -> Self {
        let inverse = proof.divisions().next().expect("the argument is inverted");
        Self { x: proof.operands(proof.operands(inverse)[1])[1] }
    }

    /// 1/x, unless it is so small that the kernel takes it for 0.
    pub fn variable(&self, proof: &mut Proof) -> Option<Polynomial> {
        if proof.branch(|it| size(it) >= pow2(110)) {
            return None;
        }
        let range = between(pow2(-110), (1.0 / LARGE).next_up());
        let w = proof.unknown("w", range, |it| size(it).recip());
        proof.nodes.insert(self.x, Polynomial::from(1.0) / &w);
        Some(w)
    }
}

/// The sine's bound: `budget` times a sum of sizes, each with a constant weight.
#[derive(Clone, Copy)]
pub struct WeightedBound {
    pub scale: Node,
    budget: f64,
}

impl WeightedBound {
    /// The error that a weight stands for.
    pub fn of(self, proof: &Proof, weight: Node) -> f64 {
        self.budget * proof.steps.constant(weight).expect("a weight is a constant")
    }
}

/// Proves the sine's bound, less a share that is left to the division, and makes variables of it.
fn sine(proof: &mut Proof, function: Bessel, nodes: [Node; 2], scale: Node) -> Option<Known> {
    let is_selected = matches!(proof.steps.operation(scale), Operation::Select(..));
    let is_near = proof.case("very near a zero", |_| is_selected);
    let bound =
        WeightedBound { scale, budget: if is_near { 0.999 } else { 0.975 } * proof.budget() };
    let exact = move |it: &Sample| (function.phase(it) * turn()).sin();
    let estimate = Estimate::new((nodes, 1.001 * U), (scale, bound.budget), exact);
    let estimate = estimate.prove(proof, "the sine", |proof, _| match is_near {
        true => near_zero::sine(proof, function.order, nodes[0], bound),
        false => phase::sine(proof, function, bound),
    })?;

    // The scale has a term that is a constant, or a multiple of δ, which is about the sine.
    let weight = match is_near {
        true => proof.operands(proof.mul_add(proof.mul_add(proof.operands(scale)[1])[2])[2])[1],
        false => proof.mul_add(proof.operands(scale)[0])[2],
    };
    let weight = proof.steps.constant(weight).expect("a weight is a constant");
    let sine = estimate.cut(proof, "sine", within(1.001), between(0.0, 1.0));
    proof.assume(&sine.hi / &sine.scale, within(1.002 / weight));
    Some(sine)
}

/// Sets the goal that πx·W/32 errs by at most `error` times the node `square` of itself, and its floor.
fn radicand<T>(
    proof: &mut Proof,
    order: usize,
    nodes: [Node; 2],
    (square, error): (Node, f64),
) -> Option<T> {
    let exact = |it: &Sample| (polar(order, it).squared_modulus * 16_u8).recip();
    let (inverse, factor) = (Inverse::find(proof), constant(turn() / 64_u8));
    let (x, near, rest) = match inverse.variable(proof) {
        Some(w) => {
            let slope =
                w.pow(2).series(&hankel::slope(order, 1 + PHASE_SLOPE[order].coefficients.len()));
            (Polynomial::from(1.0) / &w, slope, w.pow(2) * PHASE_SLOPE[order].error)
        }
        None => (proof.cut("x", inverse.x, between(pow2(110), f64::MAX)), 1.0.into(), 0.0.into()),
    };
    let unit = &x * factor;
    let truth = proof.with_errors(near * &unit, &[rest * &unit, unit * pow2(-190)], exact);
    proof.magnitude(x);
    let [hi, lo] = proof.parts(nodes, 1.001 * U);
    let bound = [proof.value(square) * error, RADICAND_FLOOR.into()];
    let bound = bound.into_iter().filter(|it| !it.is_zero()).map(|it| it * &hi);
    proof.state(&hi + lo - truth, &Vec::from_iter(bound))
}

pub fn truth(proof: &mut Proof, function: Bessel) -> Option<Polynomial> {
    let claim = proof.claim.nodes();
    let [sine_hi, _] = proof.operands_of(claim[0]);
    let [remainder, sine_lo] = proof.operands_of(proof.operands(claim[1])[0]);
    let [product, weight, sine_scale] =
        proof.mul_add(proof.operands(proof.operands(claim[2])[0])[0]);
    let [square, _] = proof.operands_of(product);
    let root = [square_root::find(proof), proof.operands(proof.mul_add(remainder)[1])[0]];
    let parts = proof.fast_sum(proof.operands(root[0])[0]);

    // The root halves the radicand's error.
    let error = 1.98 * WeightedBound { scale: claim[2], budget: proof.budget() }.of(proof, weight);
    if proof.aside("the radicand") {
        return radicand(proof, function.order, parts, (square, error));
    }
    let computed = move |it: &Sample| real(it.node(parts[0])) + it.node(parts[1]);
    let root = DoubleDouble { nodes: root, low: 3.0, error: 16.0 };
    let root =
        Step::new(root, move |it| computed(it).sqrt()).prove(proof, "the root", |proof, _| {
            let parts = DoubleDouble { nodes: parts, low: 1.001, error: 0.0 };
            let [_, root] = square_root::of_parts(proof, parts, computed, &[]);
            Some(root)
        })?;
    let sine = sine(proof, function, [sine_hi, sine_lo], sine_scale)?;

    let square = proof.cut("square", square, between(0.0, 1.001 / (LARGE * LARGE)));
    let errors = [&square * error, RADICAND_FLOOR.into()].map(|it| it * 0.5001);
    let correction = proof.with_errors(1.0.into(), &errors, |it| {
        (computed(it) * polar(function.order, it).squared_modulus * 16_u8).sqrt()
    });
    let [root, excess] = root.cut(proof, "root", between(2.0, pow2(512)));
    for size in [&square * &sine.hi, sine.scale] {
        proof.magnitude(size / &root);
    }
    Some(sine.exact * correction * over(proof, [1.0.into(), 0.0.into()], [root * 4.0, excess]))
}
