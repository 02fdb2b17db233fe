//! e^z = T·e^ρ, where ρ = z − k·ln2/256 + τ and the table has 2^(k/256) = T·e^τ.

use super::reduction::Reduction;
use super::{allow_subnormal, exponential_avx512 as sieve, pow2, series, stand_in};
use crate::algebra::Polynomial;
use crate::interval::{between, sizes, within};
use crate::model::{Sample, real};
use crate::proof::{Proof, constant};
use crate::trace::Node;
use halfulp::internals::tables::exponential::{STEP, STEP_OF_10};
use halfulp::internals::{Format, Style};
use halfulp_check::probe::Stage;
use rug::Float;

/// ln b, where 0 stands for e.
pub fn ln_of<const BASE: u8>() -> Float {
    if BASE == 0 { real(1.0) } else { real(BASE.into()).ln() }
}

pub fn rows<const BASE: u8>() -> Vec<[f64; 2]> {
    let step = std::f64::consts::LN_2 / 256.0 / ln_of::<BASE>().to_f64();
    let ks = (-128..128).chain([-274_000, -262_000, -214_000, -14_700, 13_290, 214_000, 262_100]);
    ks.flat_map(|k| [-0.49999, 0.49999].map(|end| [(f64::from(k) + end) * step, 0.0])).collect()
}

/// The nodes of the reduction and of the table's row.
pub struct Nodes {
    reduction: Reduction,
    power: Node,
    tau: Node,
    /// The most that T and the size of k may be.
    most: [f64; 2],
}

impl Nodes {
    pub fn find(proof: &Proof, argument: Node, step: f64) -> Self {
        let (tau, shifted) = *proof.loads().last().expect("the last table is that of the powers");
        let reduction = Reduction::find(proof, argument, (shifted, f64::SHIFTER), step);
        // An edge path takes the exponent out of the power.
        let row = |it: &Sample| {
            let k = reduction.k(it);
            if proof.path.stage == Stage::Edge { k.rem_euclid(256.0) } else { k }
        };
        let power = proof.find(|it| real(row(it) / 256.0).exp2());
        Self { power, tau, reduction, most: [pow2(840), pow2(18) * 1.06] }
    }

    /// For a longer kernel, which scales the power in its own way. The exponent is up to `most` in size.
    pub fn with_power(self, power: Node, most: f64) -> Self {
        let steps = (pow2(18) * 1.065).max(most / STEP[0] + 1.0);
        Self { power, most: [f64::MAX, steps], ..self }
    }

    /// T, ρ and k. `exact` is z, which `z` is within 2^-108 of.
    pub fn reduce(
        &self,
        proof: &mut Proof,
        z: Polynomial,
        exact: impl Fn(&Sample) -> Float,
    ) -> [Polynomial; 3] {
        let power = proof.cut("T", self.power, between(pow2(-840), self.most[0]));
        let tau = proof.cut("tau", self.tau, within(pow2(-53)));
        let Reduction { argument, step, .. } = self.reduction;
        let [k, rest] = self.reduction.take(proof, self.most[1]);
        proof.show(&rest, within(0.5001 * step));

        let ln_2 = real(2.0).ln();
        let near = z - &k * constant(ln_2.clone() / 256) + tau;
        let rho = proof.with_error(("slack", pow2(-106)), near, 1.0, |it| {
            let binade = (real(self.reduction.k(it) / 256.0) - it.of(&power).log2()).round();
            exact(it) - it.of(&power).ln() - binade * &ln_2
        });
        let rho = proof.define("rho", rho);
        proof.show(&rho, certificate!(exponential::EXP_TAIL).interval());
        proof.freeze(&k);
        if step == STEP[0] {
            proof.close_to(&rest, &rho);
        } else {
            proof.freeze(&rest);
            let argument = proof.value(argument);
            proof.replace(&argument, 1, &rest + &k * step);
        }
        proof.approximated(&rho);
        proof.magnitude(&power);
        [power, rho, k]
    }
}

pub fn exp<const BASE: u8>(proof: &mut Proof) -> Option<Polynomial> {
    if proof.path.stage == Stage::Second {
        return series::exp(proof);
    }
    let (ln_base, is_scalar) = (ln_of::<BASE>(), matches!(proof.path.style, Style::FusedScalar(_)));
    let ln = ln_base.to_f64();
    proof.only(|it| (-749.0..709.9).contains(&(it.arguments[0] * ln)))?;
    let argument = stand_in(proof, 0);
    if proof.is_sieve() {
        let nodes = sieve::Nodes::find::<BASE>(proof, argument);
        let x = proof.cut("x", argument, within(750.0 / ln));
        let [power, rho, _] = nodes.reduce(proof, x, |it| it.argument(0));
        return Some(power * nodes.growth(proof, &rho));
    }
    let nodes = if BASE == 0 {
        Nodes::find(proof, argument, STEP[0])
    } else if is_scalar && proof.path.stage == Stage::Main {
        Nodes::find(proof, argument, if BASE == 2 { 1.0 / 256.0 } else { STEP_OF_10[0] })
    } else {
        Nodes::find(proof, proof.find(|it| real(it.node(argument) * ln)), STEP[0])
    };
    let x = proof.cut("x", argument, within(750.0 / ln));
    let [power, rho, _] =
        nodes.reduce(proof, x * constant(ln_base.clone()), |it| it.argument(0) * &ln_base);
    allow_subnormal(proof, &power);
    Some(
        power
            * proof.certified(certificate!(exponential::EXP_TAIL), (&rho, &rho + 1.0), Float::exp),
    )
}

pub fn expm1<const BASE: u8>(proof: &mut Proof) -> Option<Polynomial> {
    if proof.path.stage == Stage::Second {
        return series::expm1(proof);
    }
    let (ln_base, least) = (ln_of::<BASE>(), if BASE == 0 { pow2(-54) } else { pow2(-110) });
    let ln = ln_base.to_f64();
    proof.only(|it| {
        it.arguments[0].abs() >= least && (-39.99..709.9).contains(&(it.arguments[0] * ln))
    })?;
    let argument = stand_in(proof, 0);
    if proof.is_sieve() {
        return Some(sieve::minus_one(proof, argument));
    }
    let z = if BASE == 0 { argument } else { proof.find(|it| real(it.node(argument) * ln)) };
    let nodes = Nodes::find(proof, z, STEP[0]);
    let exact_z = |it: &Sample| it.argument(0) * &ln_base;
    let k = |it: &Sample| nodes.reduction.k(it);
    // The 1 is scaled as the power is.
    let exact_one = |it: &Sample| (it.node(nodes.power).log2() - k(it) / 256.0).round().exp2();
    let one = proof.find(|it| real(exact_one(it).max(pow2(-200))));
    let base = proof.find(|it| real(it.node(nodes.power) - exact_one(it)));
    let minus_one = |proof: &mut Proof, rho: &Polynomial| {
        let head = rho.series(&[0.0, 1.0, 0.5]);
        proof.certified(certificate!(exponential::EXP_CUBIC_TAIL), (rho, head), Float::exp_m1)
    };

    if proof.case("k = 0", |it| k(it) == 0.0) {
        let x = proof.cut("x", argument, within(0.50001 * STEP[0] / ln));
        for (node, value) in
            [(nodes.reduction.k, 0.0), (nodes.tau, 0.0), (nodes.power, 1.0), (one, 1.0)]
        {
            proof.exactly(node, value);
        }
        if BASE == 0 {
            proof.magnitude(&x);
            return Some(minus_one(proof, &x));
        }
        let rho =
            proof.with_error(("slack", pow2(-190)), &x * constant(ln_base.clone()), &x, exact_z);
        let rho = proof.define("rho", rho);
        let z = proof.value(z);
        proof.close_to(&z, &rho);
        proof.approximated(&rho);
        proof.compare_with(&rho, &x);
        proof.magnitude(&rho);
        return Some(minus_one(proof, &rho));
    }
    let x = proof.cut("x", argument, within(750.0 / ln));
    let [power, rho, k] = nodes.reduce(proof, x * constant(ln_base.clone()), exact_z);
    let one = if proof.path.stage == Stage::Edge {
        proof.cut("one", one, between(pow2(-200), pow2(60)))
    } else {
        proof.assume(&power, between(pow2(-52), pow2(52)));
        1.0.into()
    };
    let base = proof.value(base);
    // These follow from T ≈ 2^(k/256), and are tightest for k = ±1 and for the largest k.
    proof.assume(&power / &base, within(369.9));
    proof.assume(&one / &base, sizes(0.0, 369.9));
    proof.assume(&power * k / &base, within(pow2(18) * 1.001));
    proof.magnitudes.clear();
    proof.magnitude(base);
    let one = proof.with_error(("clamping", pow2(-199)), one, &power, |it| real(exact_one(it)));
    Some(power * (minus_one(proof, &rho) + 1.0) - one)
}
