//! A proof in the making, and what a specification can say in it.

use crate::algebra::{Atom, Monomial, Polynomial};
use crate::bounds::Bounds;
use crate::interval::{Interval, between, within};
use crate::lemma::Lemma;
use crate::model::{Meaning, Model, Quantity, Sample, real};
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
    /// The side to take at each branch that splits the samples, and how many have been passed.
    sides: Vec<bool>,
    passed: usize,
    /// The sides that lead to the other cases.
    pub deferred: Vec<Vec<bool>>,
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
            sides,
            passed: 0,
            deferred: vec![],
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

    /// The nodes that go into the claim.
    pub fn used(&self) -> impl DoubleEndedIterator<Item = Node> {
        let is_used = self.steps.ancestors(&self.claim.nodes());
        (0..is_used.len()).filter(move |&node| is_used[node] && self.steps.precision(node) > 0)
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

    /// A new variable. `value` is what it stands for, against which hypotheses are checked.
    pub fn unknown(
        &mut self,
        name: &str,
        range: Interval,
        value: impl Fn(&Sample) -> Float,
    ) -> Polynomial {
        let unknown = Polynomial::atom(self.model.add(name, Meaning::Unknown, 0.0, value));
        self.assume(&unknown, range);
        unknown
    }

    /// `near + error·weight`, where the error is a new variable that makes this the exact value.
    pub fn with_error(
        &mut self,
        (name, most): (&str, f64),
        near: Polynomial,
        weight: impl Into<Polynomial>,
        exact: impl Fn(&Sample) -> Float,
    ) -> Polynomial {
        let weight = weight.into();
        let error = self.unknown(name, within(most), |sample| match sample.of(&weight) {
            weight if weight.is_zero() => weight,
            weight => (exact(sample) - sample.of(&near)) / weight,
        });
        self.model.quantities.last_mut().expect("one was just added").is_error = true;
        near + error * weight
    }

    /// The same with several errors, each at most its weight in size.
    pub fn with_errors(
        &mut self,
        near: Polynomial,
        weights: &[Polynomial],
        exact: impl Fn(&Sample) -> Float,
    ) -> Polynomial {
        let total =
            |it: &Sample| weights.iter().fold(real(0.0), |sum, weight| sum + it.of(weight).abs());
        let share = self.unknown("share", within(1.0), |it| (exact(it) - it.of(&near)) / total(it));
        weights.iter().filter(|weight| !weight.is_zero()).fold(near, |sum, weight| {
            let part = |it: &Sample| it.of(&share) * it.of(weight).abs();
            sum + self.with_error(("error", 1.0), 0.0.into(), weight, part)
        })
    }

    /// Assumes that a ratio of a table's terms stays in the range that it has on the samples. Those
    /// must include both ends of every row, where it is largest.
    pub fn observe(&mut self, ratio: Polynomial) {
        if ratio.is_constant() {
            return;
        }
        let values = self.model.samples.iter().map(|it| it.near(&ratio));
        let (low, high) =
            values.fold((f64::MAX, f64::MIN), |(low, high), it| (it.min(low), it.max(high)));
        let margin = |end: f64| (high - low).min(end.abs()) / 4096.0 + end.abs() * 1e-9;
        self.assume(ratio, between(low - margin(low), high + margin(high)));
    }

    /// Makes a node a variable, so that the proof does not look at where it comes from.
    pub fn cut(&mut self, name: &str, node: Node, range: Interval) -> Polynomial {
        let unknown = self.unknown(name, range, |it| real(it.node(node)));
        self.exactly(node, &unknown)
    }

    /// Assumes that a node holds this value.
    pub fn exactly(&mut self, node: Node, value: impl Into<Polynomial>) -> Polynomial {
        let value = self.model.define(&format!("n{node}"), &value.into());
        self.nodes.insert(node, value.clone());
        value
    }

    pub fn define(&mut self, name: &str, value: Polynomial) -> Polynomial {
        self.model.define(name, &value)
    }

    fn know(&mut self, value: &Polynomial, range: Interval) {
        if let Some((monomial, coefficient)) = value.only_term() {
            self.bounds.know(monomial.clone(), Lemma::stated(monomial, range.over(coefficient)));
        }
    }

    /// A hypothesis, which every sample must meet.
    pub fn assume(&mut self, value: impl Into<Polynomial>, range: Interval) {
        let value = value.into();
        self.know(&value, range);
        self.hypotheses.push((value, range));
    }

    /// A goal, which later steps may rely on.
    pub fn show(&mut self, value: impl Into<Polynomial>, range: Interval) {
        let value = value.into();
        if self.require(value.clone(), range) {
            self.know(&value, range);
        }
    }

    /// Adds a goal, and returns whether it says anything new.
    pub fn require(&mut self, value: Polynomial, range: Interval) -> bool {
        if value.is_constant() {
            let number = self.model.samples[0].near(&value);
            if !(range.low..=range.high).contains(&number) {
                self.problems.push(format!("the constant {number} is out of its range"));
            }
            return false;
        }
        let known = self.bounds.sum(&self.model, &value, f64::INFINITY);
        if range.contains(known.interval) {
            self.goals.push((known, range));
            return false;
        }
        let definition = value.only_atom().and_then(|atom| match &self.model.quantities[atom] {
            Quantity { meaning: Meaning::Defined(definition), form: Some(form), .. }
                if form == definition =>
            {
                Some(definition * (&value / Polynomial::atom(atom)))
            }
            _ => None,
        });
        let mut attempt = |size| {
            self.bounds.renew();
            let rewritten = self.model.within(definition.as_ref().unwrap_or(&value), size);
            (self.bounds.sum(&self.model, &rewritten, range.spread() / 4096.0), rewritten)
        };
        let (mut lemma, mut rewritten) = attempt(range.most());
        if lemma.interval.most() > 2.0 * range.most() {
            (lemma, rewritten) = attempt(range.most() / 8.0);
        }
        if lemma.interval.most() > 1.001 * range.most() {
            let (text, Interval { low, high, .. }) =
                (self.model.polynomial(&value), lemma.interval);
            let terms = self.largest(lemma.terms(1.0));
            self.problems.push(format!(
                "{text:.300} must be in {range:?}, and may be from {low:e} to {high:e}:{terms}\n"
            ));
        }
        self.goals.push((lemma, range));
        self.identities.push([value, rewritten]);
        true
    }

    /// A line for each of the largest of these weighted terms.
    pub fn largest(&self, terms: Vec<(f64, Rc<Lemma>)>) -> String {
        let mut sizes: Vec<_> = terms
            .iter()
            .map(|(weight, term)| (weight * term.interval.most(), &term.subject))
            .collect();
        sizes.sort_by(|a, b| b.0.total_cmp(&a.0));
        sizes
            .iter()
            .take(8)
            .map(|(size, subject)| {
                format!("\n{size:10.3e} {:.200}", self.model.polynomial(subject))
            })
            .collect()
    }

    /// Says that `value` is close to `target`, which is to stand in for it wherever it occurs.
    pub fn close_to(&mut self, value: &Polynomial, target: &Polynomial) {
        let Some(atom) = value.only_atom().filter(|&atom| Some(atom) != target.only_atom()) else {
            return;
        };
        let Some(exact) = self.model.exact(atom).cloned() else { return };
        let target = target * (Polynomial::atom(atom) / value);
        let gap = self.model.gap(atom, &exact, &target);
        let quantity = &mut self.model.quantities[atom];
        (quantity.form, quantity.leading) = (Some(&target + gap), Some(target));
        self.bounds.forget();
    }

    /// [`Self::close_to`], for the node that is nearest to `target`.
    pub fn approximated(&mut self, target: &Polynomial) -> Polynomial {
        let value = self.value(self.node_of(target));
        self.close_to(&value, target);
        value
    }

    /// The same value, in terms that are no larger than it is.
    pub fn cancelled(&mut self, value: Polynomial) -> Polynomial {
        let rewritten = self.model.without_cancellation(&value);
        self.identities.push([value, rewritten.clone()]);
        rewritten
    }

    /// A new name for a value, which is from here on known only by its ratio to `unit`. That is
    /// expected to be about `size` at most.
    pub fn summarized(
        &mut self,
        name: &str,
        value: Polynomial,
        (unit, size): (&Polynomial, f64),
    ) -> Polynomial {
        if value.is_zero() {
            return value;
        }
        let (unit, factor) = unit.only_term().expect("a unit has one term");
        let form = self.model.down_to(&value, unit, size * factor.to_f64().abs(), 0.0);
        let atom = self.model.restated(name, &value, form);
        let summary = Polynomial::atom(atom);
        self.relate(&(&summary / unit.clone()), size * factor.to_f64().abs() / 1024.0);
        self.freeze(&summary);
        summary
    }

    /// From here on, the value is known only by what has been assumed and shown of it.
    pub fn freeze(&mut self, value: &Polynomial) {
        let Some(atom) = value.only_atom() else { return };
        let quantity = &mut self.model.quantities[atom];
        (quantity.form, quantity.leading, quantity.is_frozen) = (None, None, true);
        self.rounds_closely(value);
    }

    /// Rounding to nearest errs by at most u of its result, too.
    pub fn rounds_closely(&mut self, value: &Polynomial) {
        let Some(atom) = value.only_atom() else { return };
        if let Meaning::Rounded(_, precision) = self.model.quantities[atom].meaning {
            let ratio = self.model.error(atom) / Polynomial::atom(atom);
            self.assume(ratio, within(0.5_f64.powi(precision as i32)));
        }
    }

    /// From here on, `value^power` is written as `replacement`, which must be the same thing.
    pub fn replace(&mut self, value: &Polynomial, power: i32, replacement: Polynomial) {
        let atom = value.only_atom().expect("only an atom is replaced");
        let unit = (Polynomial::atom(atom) / value).pow(power.unsigned_abs());
        self.model.rules.push((atom, power, replacement * unit));
    }

    /// Names something that a term of the test's scale, or of an exact sum, is about as large as.
    pub fn magnitude(&mut self, value: impl Into<Polynomial>) {
        self.magnitudes.extend(value.into().only_term().map(|term| term.0.clone()));
    }
}
