//! Chooses how each monomial is to be bounded.
//!
//! A monomial is either split into known ratios and a plain product, or one of its atoms is
//! expanded. The narrowest interval wins.

use crate::algebra::{Atom, Monomial, Polynomial};
use crate::interval::{Interval, between};
use crate::lemma::{Expansion, Kind, Lemma};
use crate::model::{Meaning, Model};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// How many known ratios one monomial may be split into.
const MOST_RATIOS: usize = 4;
/// After this many expansions, the search is content with what it has.
const MOST_STEPS: usize = 20_000;

/// A product's interval, and the place and power of its first known ratio.
#[derive(Clone, Copy)]
struct Split {
    interval: Interval,
    first: Option<(usize, i32)>,
}

#[derive(Default)]
pub struct Bounds {
    known: Vec<(Monomial, Rc<Lemma>)>,
    /// Each with the spread that was asked for when it was chosen.
    chosen: FxHashMap<Monomial, (Rc<Lemma>, f64)>,
    /// By the number of ratios allowed.
    splits: [FxHashMap<Monomial, Split>; MOST_RATIOS + 1],
    /// The atoms whose bounds are not looked for again.
    settled: FxHashMap<Atom, Rc<Lemma>>,
    tolerances: FxHashMap<Atom, f64>,
    /// The atoms that are being worked out, and how often one of them has been asked for.
    open_atoms: Vec<Atom>,
    cycles: usize,
    steps: usize,
}

impl Bounds {
    pub fn know(&mut self, monomial: Monomial, lemma: Rc<Lemma>) {
        monomial.as_atom().and_then(|atom| self.settled.remove(&atom));
        match self.known.iter_mut().find(|known| known.0 == monomial) {
            Some((_, old)) if old.is_better_than(&lemma) => return,
            Some((_, old)) => *old = lemma,
            None => self.known.push((monomial, lemma)),
        }
        self.forget();
    }

    pub fn settle(&mut self, atom: &Monomial, lemma: Rc<Lemma>) {
        self.settled.extend(atom.as_atom().map(|atom| (atom, lemma)));
        self.forget();
    }

    /// Drops the choices so far, since better ones may have become possible.
    pub fn forget(&mut self) {
        self.chosen.clear();
        self.splits = Default::default();
        self.tolerances.clear();
        self.steps = 0;
    }

    /// Gives the search its whole allowance of steps again.
    pub fn renew(&mut self) {
        self.steps = 0;
    }

    /// Bounds each term to within about `tolerance`.
    pub fn sum(&mut self, model: &Model, polynomial: &Polynomial, tolerance: f64) -> Rc<Lemma> {
        let terms = polynomial.terms().map(|(monomial, coefficient)| {
            (
                coefficient.clone(),
                self.monomial(model, monomial, tolerance / coefficient.to_f64().abs()),
            )
        });
        Lemma::sum(polynomial, terms.collect())
    }

    pub fn monomial(&mut self, model: &Model, monomial: &Monomial, tolerance: f64) -> Rc<Lemma> {
        if let Some(lemma) = monomial.as_atom().and_then(|atom| self.settled.get(&atom)) {
            return lemma.clone();
        }
        let cycles = self.cycles;
        self.cycles +=
            usize::from(monomial.as_atom().is_some_and(|it| self.open_atoms.contains(&it)));
        let mut best = match self.chosen.get(monomial).cloned() {
            Some((lemma, asked)) if asked.min(lemma.interval.spread()) <= tolerance => {
                return lemma;
            }
            Some((earlier, _)) => earlier,
            None if monomial.as_atom().is_some() => Lemma::unknown(monomial),
            None => self.split(model, monomial, 0),
        };
        // While it is being worked out, the monomial is not worked out again.
        self.chosen.insert(monomial.clone(), (best.clone(), 0.0));

        let known = self.known.iter().find(|known| known.0 == *monomial).map(|it| it.1.clone());
        let is_split = known.is_none() && monomial.as_atom().is_none();
        best = known.filter(|known| known.is_better_than(&best)).unwrap_or(best);
        // The longer searches are for the terms that count.
        for depth in [1, 2, MOST_RATIOS] {
            if is_split && best.interval.spread() >= tolerance / 4.0 {
                let product = self.split(model, monomial, depth);
                best = if product.is_better_than(&best) { product } else { best };
            }
        }
        if best.interval.spread() > tolerance && self.steps < MOST_STEPS {
            let open = self.open_atoms.len();
            self.open_atoms.extend(monomial.as_atom());
            for atom in self.candidates(model, monomial) {
                let expanded = self.expanded(model, monomial, atom, tolerance);
                if expanded.is_better_than(&best) {
                    best = expanded;
                }
            }
            self.open_atoms.truncate(open);
        }
        if let Some(atom) = monomial.as_atom().filter(|&atom| model.quantities[atom].is_frozen)
            && best.interval.spread().is_finite()
            && self.cycles == cycles
        {
            self.settled.insert(atom, best.clone());
        }
        // An atom may be unbounded only because one of its parts is still being worked out.
        let is_final =
            monomial.as_atom().is_none() || self.cycles == cycles || self.open_atoms.is_empty();
        if best.interval.spread().is_finite() || is_final {
            self.chosen.insert(monomial.clone(), (best.clone(), tolerance));
        } else {
            self.chosen.remove(monomial);
        }
        best
    }

    fn atom(&mut self, model: &Model, atom: Atom) -> Rc<Lemma> {
        let monomial = Monomial::of(atom);
        if let Some((lemma, _)) = self.chosen.get(&monomial) {
            self.cycles += usize::from(self.open_atoms.contains(&atom));
            return lemma.clone();
        }
        let tolerance = || f64::from(model.largest(&monomial) - 10.0).exp2();
        let tolerance = *self.tolerances.entry(atom).or_insert_with(tolerance);
        self.monomial(model, &monomial, tolerance)
    }

    /// The best product of up to `depth` known ratios and of atoms.
    fn split(&mut self, model: &Model, monomial: &Monomial, depth: usize) -> Rc<Lemma> {
        let Some((place, power)) = self.best_split(model, monomial, depth).first else {
            let factors = monomial.factors().iter();
            let powers = factors.map(|&(atom, power)| (self.atom(model, atom), power));
            return Lemma::product(monomial, powers.collect());
        };
        let (ratio, known) = self.known[place].clone();
        let rest = self.split(model, &monomial.times(&ratio, -power), depth - 1);
        Lemma::product(monomial, vec![(rest, 1), (known, power)])
    }

    fn best_split(&mut self, model: &Model, monomial: &Monomial, depth: usize) -> Split {
        if let Some(&split) = self.splits[depth].get(monomial) {
            return split;
        }
        let cycles = self.cycles;
        let powers = monomial
            .factors()
            .iter()
            .map(|&(atom, power)| self.atom(model, atom).interval.pow(power));
        let interval = powers.reduce(|product, power| product * power).unwrap_or(between(1.0, 1.0));
        let mut best = Split { interval, first: None };
        for place in 0..if depth > 0 { self.known.len() } else { 0 } {
            for power in [1, -1] {
                let (ratio, known) = &self.known[place];
                let fits = |&(atom, exponent): &(Atom, i32)| {
                    monomial.exponent(atom) * exponent * power > 0
                };
                let is_usable =
                    ratio.as_atom().is_none() && (power > 0 || known.interval.least > 0.0);
                if !is_usable || !ratio.factors().iter().any(fits) {
                    continue;
                }
                // An atom is not bounded by way of later ones, which would lead back to it.
                let is_later = |&(atom, _): &(Atom, i32)| {
                    self.open_atoms.last().is_some_and(|&open| atom > open)
                        && monomial.exponent(atom) == 0
                        && matches!(model.quantities[atom].meaning, Meaning::Rounded(..))
                };
                if ratio.factors().iter().any(is_later) {
                    continue;
                }
                let (rest, known) = (monomial.times(ratio, -power), known.interval);
                // Only the first ratio may make the monomial longer, which keeps the search short.
                if depth < MOST_RATIOS && rest.degree() > monomial.degree() {
                    continue;
                }
                let interval = known.pow(power) * self.best_split(model, &rest, depth - 1).interval;
                if interval.spread() < 0.999 * best.interval.spread() {
                    best = Split { interval, first: Some((place, power)) };
                }
            }
        }
        // It may be unbounded only because one of its atoms is still being worked out.
        if best.interval.spread().is_finite() || self.cycles == cycles {
            self.splits[depth].insert(monomial.clone(), best);
        }
        best
    }

    /// The atoms worth expanding: the latest one that is not nearly constant, and if a known ratio
    /// has that one, the latest that none has.
    fn candidates(&mut self, model: &Model, monomial: &Monomial) -> Vec<Atom> {
        let is_alone = monomial.as_atom().is_some();
        let mut atoms = monomial.factors().to_vec();
        atoms.retain(|&(atom, exponent)| {
            let quantity = &model.quantities[atom];
            match quantity.meaning {
                Meaning::Unknown => false,
                Meaning::Error(_) => exponent > 0,
                _ => {
                    is_alone
                        || quantity
                            .form
                            .as_ref()
                            .is_some_and(|form| exponent > 0 || form.only_term().is_some())
                }
            }
        });
        atoms.sort_by(|a, b| model.quantities[b.0].rank.total_cmp(&model.quantities[a.0].rank));
        let mut chosen = Vec::new();
        for (atom, _) in atoms {
            let in_a_ratio =
                |(ratio, _): &(Monomial, _)| ratio.as_atom().is_none() && ratio.exponent(atom) != 0;
            let is_in_a_ratio = self.known.iter().any(in_a_ratio);
            let is_steady = !is_alone && {
                let interval = self.atom(model, atom).interval;
                interval.most() < 1.01 * interval.least
            };
            if !is_steady && (!is_in_a_ratio || chosen.is_empty()) {
                chosen.push(atom);
                if !is_in_a_ratio {
                    break;
                }
            }
        }
        chosen
    }

    /// An expansion whose size, times the factor, is at least the monomial's.
    pub fn enlarged(&mut self, model: &Model, monomial: &Monomial) -> Option<(f64, Expansion)> {
        let expansion = Expansion::of(model, monomial, *self.candidates(model, monomial).last()?);
        let factor = match expansion.kind {
            Kind::Root => return None,
            Kind::Error(_) => expansion.roundoff(),
            Kind::Rounded(_) | Kind::Defined => 1.0 + 2.0 * expansion.roundoff(),
        };
        Some((factor, expansion))
    }

    fn expanded(
        &mut self,
        model: &Model,
        monomial: &Monomial,
        atom: Atom,
        tolerance: f64,
    ) -> Rc<Lemma> {
        self.steps += 1;
        let expansion = Expansion::of(model, monomial, atom);
        let factor = if let Kind::Error(_) = expansion.kind { expansion.roundoff() } else { 1.0 };
        let unrounded = self.sum(model, &expansion.polynomial(), tolerance / factor);
        Lemma::expanded(monomial, expansion, unrounded)
    }
}
