//! What the mathematics hands to the driver: one function of one width, as its paths.

use crate::format::Format;
use crate::lanes::{Fma, Lanes, Mask, Pair, Splat, Style, Vector};

pub trait Kernel<L: Lanes, const IN: usize = 1, const OUT: usize = 1> {
    /// How many registers the main loop takes at a time: 1 to 4.
    const INTERLEAVE: usize = 2;

    /// What the first steps of the main path hand to the rest.
    type Lead: Copy;

    /// The first steps of the main path, which the main loop takes for several blocks in a pass of
    /// their own. They are those that the rest would wait long for, such as finding a table's rows.
    fn lead(args: [Vector<L>; IN]) -> Self::Lead;

    /// The rest of the main path.
    fn follow(args: [Vector<L>; IN], lead: &Self::Lead) -> Attempt<L, OUT>;

    /// Straight-line code for ordinary arguments. It may be given anything, and its results are
    /// used only if every lane is done, so the mask's lanes may come in any order.
    #[inline(always)]
    fn main_path(args: [Vector<L>; IN]) -> Attempt<L, OUT> {
        if const { Self::HAS_SIEVE && L::STYLE.has_sieves() } {
            let Style::FusedWideTables(fma) = L::STYLE else { unreachable!() };
            Self::sieve(args, fma)
        } else {
            Self::follow(args, &Self::lead(args))
        }
    }

    /// Whether the kernel has a [`Self::sieve`].
    const HAS_SIEVE: bool = false;

    /// The main path in the style of `avx512`, in place of [`Self::lead`] and [`Self::follow`].
    /// It may be given anything, and each lane that it marks as done is used, whatever the others
    /// hold. The driver collects the rest at little cost, so it may leave one lane in a hundred.
    #[inline(always)]
    fn sieve(_args: [Vector<L>; IN], _: Fma) -> Attempt<L, OUT> {
        Attempt::undone()
    }

    /// Vector code for all arguments, ordinary ones too. It leaves undone only the lanes that are
    /// too near a rounding boundary. The default is for a main path that does as much.
    #[inline(always)]
    fn edge_path(args: [Vector<L>; IN]) -> Attempt<L, OUT> {
        Self::main_path(args)
    }

    /// Whether the kernel has a [`Self::second_stage`].
    const HAS_SECOND_STAGE: bool = false;
    /// Whether its steps wait so long for each other that it should take two registers at a time.
    const PAIRS_SECOND_STAGE: bool = false;

    /// Vector code for the arguments that lie on or beside a rounding boundary by their structure,
    /// such as those with few significant bits and exact ties. It may be given anything, and may
    /// leave any lane undone.
    #[inline(always)]
    fn second_stage(_args: [Vector<L>; IN]) -> Attempt<L, OUT> {
        Attempt::undone()
    }

    /// One lane that the other paths left undone. It must end without a panic for any arguments:
    /// under a foreign floating-point environment, any lane may come here. The default is for
    /// an edge path that finishes every lane.
    fn accurate_path(_args: [L::Float; IN]) -> [L::Float; OUT] {
        [L::Float::from_f64(f64::NAN); OUT]
    }
}

/// Results, and the lanes in which they are final.
#[derive(Clone, Copy)]
pub struct Attempt<L: Lanes, const OUT: usize = 1> {
    pub values: [Vector<L>; OUT],
    pub done: Mask<L>,
}

impl<L: Lanes, const OUT: usize> Attempt<L, OUT> {
    /// No lane is done, and every value is +0.
    #[inline(always)]
    pub fn undone() -> Self {
        Self { values: [Vector::splat(0.0); OUT], done: !Mask::full() }
    }

    /// Results that are final in every lane.
    #[inline(always)]
    pub fn finished_all(values: [Vector<L>; OUT]) -> Self {
        Self { values, done: Mask::full() }
    }

    /// With `other` in the lanes that are undone.
    #[inline(always)]
    pub fn or(self, mut other: Self) -> Self {
        for which in 0..OUT {
            other.values[which] = self.done.select(self.values[which], other.values[which]);
        }
        Self { values: other.values, done: self.done | other.done }
    }

    /// Gives up the lanes outside `domain`.
    #[inline(always)]
    pub fn within(self, domain: Mask<L>) -> Self {
        Self { values: self.values, done: self.done & domain }
    }
}

impl<L: Lanes, const OUT: usize> Attempt<Pair<L>, OUT> {
    /// The attempts of the two registers.
    #[inline(always)]
    pub fn halves(self) -> [Attempt<L, OUT>; 2] {
        let (mut first, mut second) = (Attempt::undone(), Attempt::undone());
        for which in 0..OUT {
            let Pair(a, b) = self.values[which].0;
            (first.values[which], second.values[which]) = (Vector(a), Vector(b));
        }
        (first.done, second.done) = (Mask(self.done.0.0), Mask(self.done.0.1));
        [first, second]
    }
}

impl<L: Lanes> Attempt<L> {
    #[inline(always)]
    pub fn new(value: Vector<L>, done: Mask<L>) -> Self {
        Self { values: [value], done }
    }

    /// A result that is final in every lane.
    #[inline(always)]
    pub fn finished(value: Vector<L>) -> Self {
        Self::new(value, Mask::full())
    }

    #[inline(always)]
    pub fn value(self) -> Vector<L> {
        self.values[0]
    }

    /// Finishes the `special` lanes with `value`.
    #[inline(always)]
    pub fn except(self, special: Mask<L>, value: impl Splat<L>) -> Self {
        Self::new(special.select(value, self.value()), self.done | special)
    }

    /// Finishes the lanes outside `ordinary` with `value`.
    #[inline(always)]
    pub fn or_else(self, ordinary: Mask<L>, value: impl Splat<L>) -> Self {
        Self::new(ordinary.select(self.value(), value), self.done | !ordinary)
    }

    /// Negates the lanes in which `sign` is −0.
    #[inline(always)]
    pub fn flip_sign(self, sign: Vector<L>) -> Self {
        Self::new(self.value() ^ sign, self.done)
    }

    /// With infinity in place of a NaN.
    #[inline(always)]
    pub fn saturate(self) -> Self {
        Self::new(self.value().min(f64::INFINITY), self.done)
    }

    #[inline(always)]
    pub fn magnitude(self) -> Self {
        Self::new(self.value().abs(), self.done)
    }

    /// The magnitude, with the sign of `x`.
    #[inline(always)]
    pub fn with_sign_of(self, x: Vector<L>) -> Self {
        Self::new(self.value().abs() | x.sign(), self.done)
    }

    /// This result and another, as a function with two outputs returns them.
    #[inline(always)]
    pub fn and(self, second: Self) -> Attempt<L, 2> {
        Attempt { values: [self.value(), second.value()], done: self.done & second.done }
    }
}
