//! Polynomials with exact coefficients, in which a variable may have a negative exponent.

use rug::Rational;
use smallvec::{SmallVec, smallvec};
use std::collections::BTreeMap;
use std::ops::{Add, Div, Mul, Neg, Sub};

/// A variable: the place of a quantity in its [`Model`](crate::model::Model).
pub type Atom = usize;

/// Atoms in order, each with an exponent that is not zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Monomial(Factors);

type Factors = SmallVec<[(Atom, i32); 6]>;

impl Monomial {
    pub fn of(atom: Atom) -> Self {
        Self(smallvec![(atom, 1)])
    }

    pub fn factors(&self) -> &[(Atom, i32)] {
        &self.0
    }

    /// The atom, if that is all there is.
    pub fn as_atom(&self) -> Option<Atom> {
        match self.0[..] {
            [(atom, 1)] => Some(atom),
            _ => None,
        }
    }

    pub fn exponent(&self, atom: Atom) -> i32 {
        self.0.iter().find(|factor| factor.0 == atom).map_or(0, |factor| factor.1)
    }

    /// How many factors it has above and below the line.
    pub fn degree(&self) -> u32 {
        self.0.iter().map(|factor| factor.1.unsigned_abs()).sum()
    }

    pub fn with(&self, atom: Atom, power: i32) -> Self {
        self.times(&Self::of(atom), power)
    }

    /// `self·other^power`
    pub fn times(&self, other: &Self, power: i32) -> Self {
        let mut factors: Factors = SmallVec::from_slice(&self.0);
        for &(atom, exponent) in &other.0 {
            match factors.binary_search_by_key(&atom, |factor| factor.0) {
                Ok(place) if factors[place].1 == -exponent * power => _ = factors.remove(place),
                Ok(place) => factors[place].1 += exponent * power,
                Err(place) if power != 0 => factors.insert(place, (atom, exponent * power)),
                Err(_) => {}
            }
        }
        Self(factors)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Polynomial(BTreeMap<Monomial, Rational>);

impl Polynomial {
    pub fn term(monomial: Monomial, coefficient: Rational) -> Self {
        let mut polynomial = Self::default();
        polynomial.add_term(monomial, coefficient);
        polynomial
    }

    pub fn atom(atom: Atom) -> Self {
        Monomial::of(atom).into()
    }

    pub fn terms(&self) -> impl Iterator<Item = (&Monomial, &Rational)> {
        self.0.iter()
    }

    /// Each atom, as often as a term has it.
    pub fn atoms(&self) -> impl Iterator<Item = Atom> {
        self.0.keys().flat_map(|monomial| monomial.0.iter().map(|factor| factor.0))
    }

    pub fn add_term(&mut self, monomial: Monomial, coefficient: Rational) {
        let sum = self.0.remove(&monomial).unwrap_or_default() + coefficient;
        if !sum.is_zero() {
            self.0.insert(monomial, sum);
        }
    }

    pub fn only_term(&self) -> Option<(&Monomial, &Rational)> {
        self.terms().next().filter(|_| self.0.len() == 1)
    }

    /// The atom, if this is a multiple of one.
    pub fn only_atom(&self) -> Option<Atom> {
        self.only_term()?.0.as_atom()
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_constant(&self) -> bool {
        self.0.keys().all(|monomial| monomial.0.is_empty())
    }

    pub fn is_power_of_two(&self) -> bool {
        let is_power =
            |it: &Rational| it.numer().as_abs().is_power_of_two() && it.denom().is_power_of_two();
        self.is_constant() && self.only_term().is_some_and(|term| is_power(term.1))
    }

    pub fn pow(&self, exponent: u32) -> Self {
        (0..exponent).fold(1.0.into(), |product: Self, _| product * self)
    }

    /// `Σ coefficients[i]·self^i`
    pub fn series<C: Into<Self> + Clone>(&self, coefficients: &[C]) -> Self {
        coefficients.iter().rev().fold(Self::default(), |sum, next| sum * self + next.clone())
    }
}

pub fn fraction(numerator: i32, denominator: i32) -> Polynomial {
    Rational::from((numerator, denominator)).into()
}

impl From<Rational> for Polynomial {
    fn from(value: Rational) -> Self {
        Self::term(Monomial::default(), value)
    }
}

impl From<f64> for Polynomial {
    fn from(value: f64) -> Self {
        Rational::from_f64(value).expect("a constant is finite").into()
    }
}

impl From<Monomial> for Polynomial {
    fn from(monomial: Monomial) -> Self {
        Self::term(monomial, 1.into())
    }
}

impl From<&Polynomial> for Polynomial {
    fn from(polynomial: &Self) -> Self {
        polynomial.clone()
    }
}

fn sum(mut a: Polynomial, b: Polynomial) -> Polynomial {
    b.0.into_iter().for_each(|(monomial, coefficient)| a.add_term(monomial, coefficient));
    a
}

fn difference(a: Polynomial, b: Polynomial) -> Polynomial {
    sum(a, -b)
}

fn product(a: Polynomial, b: Polynomial) -> Polynomial {
    let mut product = Polynomial::default();
    for (first, second) in a.terms().flat_map(|first| b.terms().map(move |second| (first, second)))
    {
        product.add_term(first.0.times(second.0, 1), (first.1 * second.1).into());
    }
    product
}

fn quotient(a: Polynomial, b: Polynomial) -> Polynomial {
    let (monomial, coefficient) = b.only_term().expect("a divisor has one term");
    a * Polynomial::term(Monomial::default().times(monomial, -1), coefficient.clone().recip())
}

macro_rules! operators {
    ($($Trait:ident::$method:ident = $function:ident),*) => {$(
        impl<R: Into<Polynomial>> $Trait<R> for Polynomial {
            type Output = Polynomial;

            fn $method(self, other: R) -> Polynomial {
                $function(self, other.into())
            }
        }

        impl<R: Into<Polynomial>> $Trait<R> for &Polynomial {
            type Output = Polynomial;

            fn $method(self, other: R) -> Polynomial {
                $function(self.clone(), other.into())
            }
        }
    )*};
}

operators!(Add::add = sum, Sub::sub = difference, Mul::mul = product, Div::div = quotient);

impl Neg for Polynomial {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.into_iter().map(|(monomial, coefficient)| (monomial, -coefficient)).collect())
    }
}
