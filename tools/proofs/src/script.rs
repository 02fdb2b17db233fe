//! Writes a proof for Gappa, in four parts.
//!
//! The *bounds* give each lemma a variable and a formula, so that Gappa has nothing to search for.
//! The *steps* are the identities that make each formula its lemma's subject. The *facts* define the
//! kernel's operations, and have the identities that rest on those. The *quotients* are the facts that
//! hold whatever a quotient's two terms are, and that Gappa checks far sooner for not expanding those.

use crate::algebra::{Atom, Polynomial};
use crate::calculation::{Calculation, Definition};
use crate::charges::Goal;
use crate::gappa::{membership, number, product, rational, sum};
use crate::interval::{ANYTHING, within};
use crate::lemma::{Expansion, Kind, Lemma, Reason};
use crate::model::Model;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

const NO_GOAL: &str = "\n{ 0 in [0, 0] }\n\n";
/// A longer sum is named in parts, which can go into different batches.
const MOST_TERMS: usize = 12;

pub struct Script<'a> {
    model: &'a Model,
    facts: BTreeSet<String>,
    quotients: BTreeSet<String>,
    steps: BTreeSet<String>,
    pub bounds: Calculation,
    /// The lemma is kept, so that no other gets its address.
    names: HashMap<*const Lemma, (String, Rc<Lemma>)>,
    formulas: HashMap<String, String>,
}

fn identity(from: &str, to: &str) -> Option<String> {
    (from != to).then(|| format!("{from} -> {to};\n"))
}

impl<'a> Script<'a> {
    pub fn new(model: &'a Model) -> Self {
        let (facts, quotients, steps, bounds, names, formulas) = Default::default();
        Self { model, facts, quotients, steps, bounds, names, formulas }
    }

    /// Has Gappa check that these are the same, by the definitions.
    pub fn equate(&mut self, from: &Polynomial, to: &Polynomial) {
        let has_quotient = from.atoms().any(|atom| !self.model.terms_of_quotient(atom).is_empty());
        let facts = if has_quotient { &mut self.quotients } else { &mut self.facts };
        facts.extend(identity(&self.model.polynomial(from), &self.model.polynomial(to)));
    }

    pub fn expand(&mut self, expansion: &Expansion) {
        let Expansion { exact, form, power, rest, .. } = expansion;
        self.equate(exact, form);
        if !rest.factors().is_empty() {
            let factors = [(self.model.monomial(rest), 1), (self.model.polynomial(form), *power)];
            self.steps.extend(identity(
                &product(&factors),
                &self.model.polynomial(&expansion.polynomial()),
            ));
        }
    }

    /// The variable that stands for the lemma's subject.
    pub fn name(&mut self, lemma: &Rc<Lemma>) -> String {
        if let Some((name, _)) = self.names.get(&Rc::as_ptr(lemma)) {
            return name.clone();
        }
        let (formula, subject) = (self.formula(lemma), self.model.polynomial(&lemma.subject));
        let name = match formula {
            Some(plain) if plain.chars().all(char::is_alphanumeric) => plain,
            Some(formula) => self.define(formula, &subject, lemma.interval.has_gap()),
            None => {
                let next = format!("b{}", self.formulas.len());
                if lemma.interval != ANYTHING {
                    let hypothesis = membership(&next, lemma.interval);
                    self.bounds.assume(&next, format!("{hypothesis} # {subject:.100}"));
                }
                self.formulas.insert(next.clone(), next.clone());
                next
            }
        };
        self.names.insert(Rc::as_ptr(lemma), (name.clone(), lemma.clone()));
        name
    }

    fn define(&mut self, formula: String, subject: &str, has_gap: bool) -> String {
        let name = format!("b{}", self.formulas.len());
        let add = |formula: &String| {
            let (formula, subject) = (formula.clone(), format!("{subject:.100}"));
            self.bounds.definitions.push(Definition {
                name: name.clone(),
                formula,
                subject,
                has_gap,
            });
            name
        };
        self.formulas.entry(formula).or_insert_with_key(add).clone()
    }

    fn sum(&mut self, terms: &[String], has_gap: bool) -> String {
        if terms.len() <= MOST_TERMS || has_gap {
            return sum(terms);
        }
        let parts: Vec<_> = terms
            .chunks(MOST_TERMS)
            .map(|part| self.define(sum(part), "part of a sum", false))
            .collect();
        self.sum(&parts, false)
    }

    fn formula(&mut self, lemma: &Lemma) -> Option<String> {
        Some(match &lemma.reason {
            Reason::Stated => return None,
            Reason::Product(factors) => {
                let subjects: Vec<_> = factors
                    .iter()
                    .map(|(it, power)| (self.model.polynomial(&it.subject), *power))
                    .collect();
                self.steps
                    .extend(identity(&self.model.polynomial(&lemma.subject), &product(&subjects)));
                let mut names: Vec<_> =
                    factors.iter().map(|(it, power)| (self.name(it), *power)).collect();
                names.retain(|(name, _)| name != "1");
                if names.iter().any(|(name, power)| name == "0" && *power > 0) {
                    "0".into()
                } else {
                    product(&names)
                }
            }
            Reason::Sum(terms) => {
                let terms = terms.iter().map(|(coefficient, term)| match self.name(term) {
                    name if *coefficient == 1 => name,
                    name if name == "1" => format!("({})", rational(coefficient)),
                    name => format!("(({})*{name})", rational(coefficient)),
                });
                let terms: Vec<_> = terms.collect();
                self.sum(&terms, lemma.interval.has_gap())
            }
            Reason::Expanded(expansion, unrounded) => {
                self.expand(expansion);
                let (inner, is_alone) = (self.name(unrounded), lemma.subject.only_atom().is_some());
                let mut relative_error = || {
                    let name = format!("u{}", expansion.atom);
                    self.bounds.assume(&name, membership(&name, within(expansion.roundoff())));
                    name
                };
                match expansion.kind {
                    Kind::Defined => inner,
                    Kind::Root => format!("sqrt({inner})"),
                    Kind::Error(precision) if is_alone => {
                        format!("float<{precision},ne>({inner}) - {inner}")
                    }
                    Kind::Error(_) => format!("{inner}*{}", relative_error()),
                    Kind::Rounded(_) => product(&[
                        (inner, 1),
                        (format!("(1 + {})", relative_error()), expansion.power),
                    ]),
                }
            }
        })
    }

    /// That a goal holds for this budget.
    pub fn goal(&mut self, Goal { parts, limit }: &Goal, budget: f64) -> String {
        let parts = parts
            .iter()
            .map(|(weight, part)| format!("({})*|{}|", number(*weight), self.name(part)));
        let parts: Vec<_> = parts.collect();
        format!("{} <= {}", self.sum(&parts, false), number((budget * limit).next_down()))
    }

    fn of_identities(&self, identities: &BTreeSet<String>, undefined: &[Atom]) -> String {
        let atoms = (0..self.model.quantities.len()).filter(|atom| !undefined.contains(atom));
        let definitions: String = atoms.filter_map(|atom| self.model.definition(atom)).collect();
        definitions + NO_GOAL + &String::from_iter(identities.clone())
    }

    pub fn of_facts(&self) -> String {
        self.of_identities(&self.facts, &[])
    }

    pub fn of_quotients(&self) -> String {
        let atoms = 0..self.model.quantities.len();
        let terms: Vec<_> = atoms.flat_map(|atom| self.model.terms_of_quotient(atom)).collect();
        self.of_identities(&self.quotients, &terms)
    }

    pub fn of_steps(&self) -> String {
        NO_GOAL.to_owned() + &String::from_iter(self.steps.clone())
    }
}
