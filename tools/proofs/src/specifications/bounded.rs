//! The terms of a kernel that keeps a running bound. Each is a piece, whose goal also bounds its two
//! parts by multiples of its bound.

use super::pow2;
use crate::algebra::Polynomial;
use crate::interval::{between, within};
use crate::model::Sample;
use crate::piece::Piece;
use crate::proof::Proof;
use crate::trace::{Node, Operation};
use rug::Float;

/// What a term's bound gains of its first part.
const HEADROOM: f64 = 1.0 / (1_u128 << 94) as f64;

/// That the error, plus the size of each part times its weight, is at most a share of the bound.
#[derive(Clone, Copy)]
pub struct Promise {
    share: f64,
    weights: [i32; 2],
}

pub const USUAL: Promise = Promise { share: 0.994, weights: [-90, -38] };
/// For a term whose bound is only the headroom.
pub const NEARLY_EXACT: Promise = Promise { share: 0.6, weights: [-96, -44] };

impl Promise {
    /// Ends a piece whose outputs are the two parts and a bound.
    pub fn state<T>(self, proof: &mut Proof, truth: Polynomial) -> Option<T> {
        let [hi, lo, bound] = proof.claim.nodes()[..] else { unreachable!("it is an estimate") };
        proof.check_equal(&truth, |it| it.exact.clone());
        let mut error = -truth;
        for (node, weight) in [hi, lo].into_iter().zip(self.weights.map(pow2)) {
            let part = proof.value(node);
            error = error
                + proof.with_error(("spare", weight), part.clone(), &part, |it| {
                    it.of(&part) * weight + it.of(&part)
                });
        }
        proof.establish_preconditions();
        let (scale, budget) = match proof.steps.operation(bound) {
            Operation::Mul(..) => (scale_of(proof, bound), proof.budget()),
            _ => (bound, 1.0),
        };
        let scale = proof.scale(scale, &[hi, lo]);
        // The bound is rounded twice.
        proof.state_within(error, scale, 0.99999 * self.share * budget)
    }
}

/// The scale, if the bound is its size times a budget.
pub fn scale_of(proof: &Proof, bound: Node) -> Node {
    proof.steps.magnitude_of(proof.operands(bound)[0]).expect("the scale's size is taken")
}

#[derive(Clone, Copy)]
pub struct Term {
    /// Before and after they are normalized.
    pub raw: [Node; 2],
    pub parts: [Node; 2],
    /// Before and after the headroom is added.
    pub own_bound: Node,
    pub bound: Node,
}

impl Term {
    /// Those that go into the claim, in order.
    pub fn all(proof: &Proof) -> Vec<Self> {
        let steps = &proof.steps;
        let term = |bound: Node| {
            let [size, gain, own_bound] = steps.mul_add(bound)?;
            let hi = steps.magnitude_of(size).filter(|_| steps.constant(gain) == Some(HEADROOM))?;
            let is_sum =
                |&it: &Node| matches!(steps.operation(it), Operation::Add(a, _) if a == hi);
            let sum = (0..bound).rfind(is_sum)?;
            Some(Self { raw: proof.operands_of(sum), parts: proof.fast_sum(sum), own_bound, bound })
        };
        proof.used().filter_map(term).collect()
    }

    /// Relies on the piece, and makes variables of the term. Returns the exact number and the bound.
    pub fn cut(
        self,
        proof: &mut Proof,
        (piece, promise): (Piece, Promise),
        inputs: &[Node],
        exact: impl Fn(&Sample) -> Float,
    ) -> [Polynomial; 2] {
        proof.set_apart(piece, (inputs, [self.parts[0], self.parts[1], self.own_bound]), &exact);
        // With no useful upper ends, each error is charged to the term that causes it.
        let bound = proof.cut("bound", self.bound, between(0.0, pow2(900)));
        let mut sum = Polynomial::default();
        for (node, weight) in self.parts.into_iter().zip(promise.weights) {
            let part = proof.cut("part", node, within(pow2(900)));
            proof.assume(&part / &bound, within(promise.share * pow2(-weight)));
            sum = sum + part;
        }
        [proof.with_error(("error", promise.share), sum, &bound, exact), bound]
    }
}
