//! A proof in the making: its cases, and how a specification finds its nodes.

use crate::algebra::{Atom, Monomial, Polynomial};
use crate::bounds::Bounds;
use crate::interval::Interval;
use crate::lemma::Lemma;
use crate::model::{Model, Sample, real};
use crate::piece::Piece;
use crate::statement::Statement;
use crate::trace::{Claim, Node, Operation, Steps};
use crate::translation::Precondition;
use halfulp_check::probe::Path;
use rug::Float;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

/// One case of one path. Its samples take the same side of every branch and selection so far.
pub struct Proof {
    pub path: Path,
    pub steps: Arc<Steps>,
    pub claim: Claim,
    /// The nodes before this one are not searched.
    pub start: Node,
    pub model: Model,
    pub bounds: Bounds,
    /// What each node stands for.
    pub nodes: HashMap<Node, Polynomial>,
    pub hypotheses: Vec<(Polynomial, Interval)>,
    pub goals: Vec<(Rc<Lemma>, Interval)>,
    /// Pairs that are the same by the definitions.
    pub identities: Vec<[Polynomial; 2]>,
    pub preconditions: Vec<Precondition>,
    /// What the scale of the test, and the larger terms of exact sums, are about as large as.
    pub magnitudes: Vec<Monomial>,
    pub powers_of_two: Vec<Atom>,
    /// What the test adds to the result, to round it as a subnormal.
    pub offset: Polynomial,
    /// The least size of the logarithm that the kernel takes, if that is never near 0.
    pub least_logarithm: f64,
    /// Its largest size.
    pub most_logarithm: f64,
    /// Whether every further rounding is treated as in [`Self::spell_out`].
    pub spells_out: bool,
    /// The side to take at each branch that splits the samples, and how many have been passed.
    sides: Vec<bool>,
    passed: usize,
    /// The sides that lead to the other cases.
    pub deferred: Vec<Vec<bool>>,
    /// The pieces that this case relies on, each with its samples.
    pub pieces: Vec<(Piece, Vec<Sample>)>,
    /// The named cases that this one is in.
    pub cases: Vec<(&'static str, bool)>,
    /// The goal, unless it is the traced claim.
    pub statement: Option<Statement>,
    pub problems: Vec<String>,
}

/// An irrational constant, to 2^-200 of itself. A specification's slack must cover the rest.
pub fn constant(value: Float) -> Polynomial {
    Float::with_val(200, value).to_rational().expect("a constant is finite").into()
}

impl Proof {
    pub fn new(path: Path, samples: Vec<Sample>, sides: Vec<bool>) -> Self {
        let steps = samples[0].steps.clone();
        Self {
            path,
            claim: steps.claims[0],
            steps,
            start: 0,
            model: Model { samples, ..Model::default() },
            bounds: Bounds::default(),
            nodes: HashMap::new(),
            hypotheses: vec![],
            goals: vec![],
            identities: vec![],
            preconditions: vec![],
            magnitudes: vec![],
            powers_of_two: vec![],
            offset: Polynomial::default(),
            least_logarithm: 0.0,
            most_logarithm: 746.0,
            spells_out: false,
            sides,
            passed: 0,
            deferred: vec![],
            pieces: vec![],
            cases: vec![],
            statement: None,
            problems: vec![],
        }
    }

    pub fn is_sieve(&self) -> bool {
        self.steps.is_sieve
    }

    /// Goes on with one side of a condition, and leaves the other to a proof of its own.
    pub fn branch(&mut self, condition: impl Fn(&Sample) -> bool) -> bool {
        let first = condition(&self.model.samples[0]);
        if self.model.samples.iter().all(|sample| condition(sample) == first) {
            return first;
        }
        let side = self.next_side(first);
        self.model.samples.retain(|sample| condition(sample) == side);
        side
    }

    fn next_side(&mut self, first: bool) -> bool {
        if self.passed == self.sides.len() {
            self.deferred.push([&self.sides[..], &[!first]].concat());
            self.sides.push(first);
        }
        self.passed += 1;
        self.sides[self.passed - 1]
    }

    /// Two cases that both keep every sample.
    pub fn aside(&mut self, name: &'static str) -> bool {
        let side = self.next_side(true);
        self.cases.push((name, side));
        side
    }

    /// A [`Self::branch`] of which both sides must come to be proved.
    pub fn case(&mut self, name: &'static str, condition: impl Fn(&Sample) -> bool) -> bool {
        let side = self.branch(condition);
        self.cases.push((name, side));
        side
    }

    /// Lets a named case have no samples on its true side, where no argument can reach that.
    pub fn rule_out(&mut self, name: &'static str) {
        self.cases.extend([(name, false), (name, true)]);
    }

    /// Leaves out the arguments whose result does not come from the test.
    pub fn only(&mut self, condition: impl Fn(&Sample) -> bool) -> Option<()> {
        self.model.samples.retain(condition);
        (!self.model.samples.is_empty()).then_some(())
    }

    pub fn operands(&self, node: Node) -> Vec<Node> {
        self.steps.operation(node).operands()
    }

    pub fn operands_of<const N: usize>(&self, node: Node) -> [Node; N] {
        self.operands(node).try_into().expect("the kernel has this operation")
    }

    /// The factors and the addend of a `mul_add`.
    pub fn mul_add(&self, node: Node) -> [Node; 3] {
        self.steps.mul_add(node).expect("the kernel has this operation")
    }

    /// A sum, and the node in which Fast2Sum gives its error.
    pub fn fast_sum(&self, hi: Node) -> [Node; 2] {
        let [a, b] = self.operands_of(hi);
        let difference = self.steps.find(Operation::Sub(a, hi));
        let lo = difference.and_then(|it| self.steps.find(Operation::Add(it, b)));
        [hi, lo.expect("the sum's error is kept")]
    }

    /// The first operation that takes this node.
    pub fn user_of(&self, node: Node) -> Node {
        self.used().find(|&it| self.operands(it).contains(&node)).expect("it is used")
    }

    /// The first sum whose second term is this node.
    pub fn sum_with(&self, node: Node) -> Node {
        let is_sum =
            |&it: &Node| matches!(self.steps.operation(it), Operation::Add(_, b) if b == node);
        self.used().find(is_sum).expect("it is added")
    }

    /// The last product whose second factor is this node.
    pub fn last_product_with(&self, node: Node) -> Node {
        let is_product =
            |&it: &Node| matches!(self.steps.operation(it), Operation::Mul(_, b) if b == node);
        self.used().rfind(is_product).expect("it is a factor")
    }

    /// The constant that the claim's bound is a multiple of.
    pub fn budget(&self) -> f64 {
        let [_, budget] =
            self.operands_of(*self.claim.nodes().last().expect("a claim has a bound"));
        self.steps.constant(budget).expect("the budget is a constant")
    }

    /// From here on, only the nodes that go into this sum are searched.
    pub fn focus(&mut self, [hi, lo]: [Node; 2]) {
        self.claim = Claim::Estimate { hi, lo, bound: hi, ends: None };
    }

    /// The nodes that go into the claim.
    pub fn used(&self) -> impl DoubleEndedIterator<Item = Node> {
        let is_used = self.steps.ancestors(&self.claim.nodes());
        (self.start..is_used.len())
            .filter(move |&node| is_used[node] && self.steps.precision(node) > 0)
    }

    /// The divisions that go into the claim, in order.
    pub fn divisions(&self) -> impl DoubleEndedIterator<Item = Node> {
        self.used().filter(|&node| matches!(self.steps.operation(node), Operation::Div(..)))
    }

    /// The squares that go into the claim, in order, each with what it is the square of.
    pub fn squares(&self) -> impl Iterator<Item = (Node, Node)> {
        self.used().filter_map(|node| match self.steps.operation(node) {
            Operation::Mul(a, b) if a == b => Some((node, a)),
            _ => None,
        })
    }

    /// The first node that holds this number, or comes nearest to it.
    pub fn find(&self, number: impl Fn(&Sample) -> Float) -> Node {
        let in_two_parts =
            |target: Float| (target.to_f64(), (&target - real(target.to_f64())).to_f64());
        let samples = self.model.samples.iter().step_by(self.model.samples.len().div_ceil(300));
        let targets: Vec<_> = samples.map(|it| (it, in_two_parts(number(it)))).collect();
        let distance = |node: Node| {
            let distances =
                targets.iter().map(|(sample, (hi, lo))| match hi - sample.node(node) + lo {
                    0.0 => -120.0,
                    near if near.abs() < hi.abs() => (near / hi).abs().log2().max(-120.0),
                    _ => 0.0,
                });
            distances.sum::<f64>()
        };
        let distances = self.used().map(|node| (distance(node), node));
        distances.min_by(|a, b| a.0.total_cmp(&b.0)).expect("a claim has nodes").1
    }

    pub fn node_of(&self, value: &Polynomial) -> Node {
        self.find(|sample| sample.of(value))
    }

    /// The elements that were loaded from tables, in order, each with its key.
    pub fn loads(&self) -> Vec<(Node, Node)> {
        let load = |node| match self.steps.operation(node) {
            Operation::Table(_, key) => Some((node, key)),
            _ => None,
        };
        self.used().filter_map(load).collect()
    }
}
