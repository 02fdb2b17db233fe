//! In `f64`, a part of `exp`, `sinh` or `cosh` is a real factor times a sine or a cosine.

use super::factors;
use super::rounding::Part;
use super::samples::FAR;
use crate::algebra::Polynomial;
use crate::interval::{between, sizes};
use crate::proof::Proof;
use crate::specifications::angle::{self, RADIANS};
use crate::specifications::exponential_step::Exponential;
use crate::specifications::{exponential, hyperbolic, pow2, scaled_like};
use crate::step::Step;
use crate::trace::Node;
use halfulp::internals::tables;

/// The rows of the angle's table near its zeros and peaks and some between, with those of the real
/// factor's in turn.
fn rows(of_factor: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    let sizes = of_factor.iter().map(|it| it[0]).chain([FAR, 199.9, 200.0]).cycle();
    let is_kept = |&y: &f64| ((y / tables::trig::STEP[0]).round() + 2.0) % 64.0 < 5.0;
    let angles = angle::rows::<RADIANS>().into_iter().map(|it| it[0]).filter(is_kept);
    sizes.zip(angles).map(<[f64; 2]>::from).collect()
}

pub fn exp_rows() -> Vec<[f64; 2]> {
    rows(exponential::rows::<0>())
}

pub fn hyperbolic_rows() -> Vec<[f64; 2]> {
    rows(hyperbolic::rows())
}

pub fn cos_rows() -> Vec<[f64; 2]> {
    hyperbolic_rows().into_iter().map(|[x, y]| [y, x]).collect()
}

/// The nodes of a product.
struct Product {
    part: Part,
    factor: [Node; 2],
    wave: [Node; 2],
    wave_scale: Node,
    /// The factor's budget over the wave's.
    weight: Node,
}

impl Product {
    fn find(proof: &Proof) -> Self {
        let part = Part::find(proof);
        let [factor, wave] = proof.operands_of(part.nodes[0]).map(|hi| proof.fast_sum(hi));
        let [_, weight, of_wave] = proof.mul_add(part.scale);
        Self { part, factor, wave, wave_scale: proof.operands(of_wave)[0], weight }
    }

    fn hyperbolic(&self, proof: &mut Proof, is_sinh: bool) -> Step {
        factors::hyperbolic::<1>(proof, (self.factor, [self.weight, self.part.budget]), is_sinh)
    }

    fn prove(
        proof: &mut Proof,
        factor: impl FnOnce(&mut Proof, &Self) -> Option<Step>,
    ) -> Option<Polynomial> {
        let product = Self::find(proof);
        product.part.prove(proof, |proof| {
            let factor = factor(proof, &product)?;
            let nodes = (product.wave, product.wave_scale, product.part.budget);
            let wave = factors::wave(proof, nodes, proof.steps.output == 0);
            let [size, excess] = factor.cut(proof, "F", between(pow2(-300), pow2(900)));
            let wave = wave.cut(proof, "W", sizes(pow2(-111), 1.001), between(0.0, pow2(40)));
            let whole = &size * &wave.hi;
            proof.magnitude(&whole);
            let near = size * (excess + 1.0) * wave.exact;
            // An edge path flushes or raises a tiny part of the argument.
            Some(proof.with_error(("slack", pow2(-109)), near.clone(), whole, scaled_like(&near)))
        })
    }
}

pub fn exp(proof: &mut Proof) -> Option<Polynomial> {
    Product::prove(proof, |proof, product| {
        let claim = proof.claim;
        proof.focus(product.factor);
        let exponential = Exponential::find(proof).normalized(proof);
        proof.claim = claim;
        exponential.prove(proof, FAR)
    })
}

pub fn sinh(proof: &mut Proof) -> Option<Polynomial> {
    Product::prove(proof, |proof, it| Some(it.hyperbolic(proof, proof.steps.output == 0)))
}

/// `cos` takes the same steps, with the parts of its argument swapped.
pub fn cosh(proof: &mut Proof) -> Option<Polynomial> {
    Product::prove(proof, |proof, it| Some(it.hyperbolic(proof, proof.steps.output == 1)))
}
