//! A bound on a polynomial, and the step that gives it from other bounds.

use crate::algebra::{Atom, Monomial, Polynomial};
use crate::interval::{ANYTHING, Interval, between, within};
use crate::model::{Meaning, Model};
use rug::Rational;
use std::rc::Rc;

pub struct Lemma {
    pub subject: Polynomial,
    /// Unless it is stated, this is an estimate of what Gappa will find.
    pub interval: Interval,
    pub reason: Reason,
}

pub enum Reason {
    /// A hypothesis, or a goal that was derived without it.
    Stated,
    Product(Vec<(Rc<Lemma>, i32)>),
    Sum(Vec<(Rational, Rc<Lemma>)>),
    /// The other lemma is on the expansion's polynomial.
    Expanded(Expansion, Rc<Lemma>),
}

impl Lemma {
    pub fn stated(subject: &Monomial, interval: Interval) -> Rc<Self> {
        Rc::new(Self { subject: subject.clone().into(), interval, reason: Reason::Stated })
    }

    pub fn unknown(subject: &Monomial) -> Rc<Self> {
        Self::stated(subject, ANYTHING)
    }

    pub fn product(subject: &Monomial, factors: Vec<(Rc<Self>, i32)>) -> Rc<Self> {
        let powers = factors.iter().map(|(factor, power)| factor.interval.pow(*power));
        let interval = powers.reduce(|product, power| product * power).unwrap_or(between(1.0, 1.0));
        Rc::new(Self {
            subject: subject.clone().into(),
            interval,
            reason: Reason::Product(factors),
        })
    }

    pub fn sum(subject: &Polynomial, terms: Vec<(Rational, Rc<Self>)>) -> Rc<Self> {
        let interval = terms.iter().fold(between(0.0, 0.0), |sum, (coefficient, term)| {
            let factor = coefficient.to_f64();
            sum + between(factor, factor) * term.interval
        });
        Rc::new(Self { subject: subject.clone(), interval, reason: Reason::Sum(terms) })
    }

    pub fn expanded(subject: &Monomial, expansion: Expansion, unrounded: Rc<Self>) -> Rc<Self> {
        let (inner, roundoff) = (unrounded.interval, expansion.roundoff());
        let interval = match expansion.kind {
            Kind::Error(_) if subject.as_atom().is_some() => {
                within(inner.most().log2().floor().exp2() * roundoff)
            }
            Kind::Error(_) => inner * within(roundoff),
            Kind::Root => between(inner.low.max(0.0).sqrt(), inner.high.sqrt()),
            Kind::Rounded(_) | Kind::Defined => inner,
        };
        Rc::new(Self {
            subject: subject.clone().into(),
            interval,
            reason: Reason::Expanded(expansion, unrounded),
        })
    }

    /// The terms of a sum, each with the size of its coefficient times `weight`.
    pub fn terms(self: &Rc<Self>, weight: f64) -> Vec<(f64, Rc<Self>)> {
        let Reason::Sum(terms) = &self.reason else { return vec![(weight, self.clone())] };
        terms
            .iter()
            .map(|(coefficient, term)| (weight * coefficient.to_f64().abs(), term.clone()))
            .collect()
    }

    pub fn is_better_than(&self, other: &Self) -> bool {
        self.interval.spread() < 0.999 * other.interval.spread()
    }
}

/// What an atom is of its form. The numbers are precisions.
#[derive(Clone, Copy)]
pub enum Kind {
    Defined,
    Rounded(u32),
    Error(u32),
    Root,
}

/// A monomial with its atom's form in place of that atom: `rest·form^power`.
#[derive(Clone)]
pub struct Expansion {
    pub kind: Kind,
    /// For an error, this is the atom that was rounded.
    pub atom: Atom,
    pub exact: Polynomial,
    /// The same as `exact`, written so that little of it cancels.
    pub form: Polynomial,
    pub power: i32,
    pub rest: Monomial,
}

impl Expansion {
    pub fn of(model: &Model, monomial: &Monomial, atom: Atom) -> Self {
        let power = monomial.exponent(atom).signum();
        let rest = monomial.with(atom, -power);
        let (is_error, atom) = match model.quantities[atom].meaning {
            Meaning::Error(of) => (true, of),
            _ => (false, atom),
        };
        let quantity = &model.quantities[atom];
        let (kind, exact) = match quantity.meaning.clone() {
            Meaning::Rounded(exact, precision) if is_error => (Kind::Error(precision), exact),
            Meaning::Rounded(exact, precision) => (Kind::Rounded(precision), exact),
            Meaning::Defined(exact) => (Kind::Defined, exact),
            Meaning::Root(radicand) => (Kind::Root, radicand),
            Meaning::Unknown | Meaning::Error(_) => unreachable!("an unknown is not expanded"),
        };
        Self {
            kind,
            atom,
            form: quantity.form.clone().unwrap_or_else(|| exact.clone()),
            exact,
            power,
            rest,
        }
    }

    pub fn polynomial(&self) -> Polynomial {
        let rest = Polynomial::from(self.rest.clone());
        if self.power > 0 { rest * &self.form } else { rest / &self.form }
    }

    /// The largest relative error of the rounding, or zero.
    pub fn roundoff(&self) -> f64 {
        match self.kind {
            Kind::Rounded(precision) | Kind::Error(precision) => 0.5_f64.powi(precision as i32),
            Kind::Defined | Kind::Root => 0.0,
        }
    }
}
