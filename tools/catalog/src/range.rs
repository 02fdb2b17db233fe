//! The input ranges on which speed and accuracy are reported.

use crate::Distribution::{self, *};
use crate::{Case, Function, Random, Real, everyday};

/// A kind of input. It applies to each float argument; an `i32` argument is always everyday.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Range {
    Everyday,
    AllNormal,
    Subnormal,
    PlusZero,
    MinusZero,
    PlusInfinity,
    MinusInfinity,
    Nan,
    SomeNans,
    SomeZeros,
    Integral,
}

impl Range {
    pub const ALL: [Self; 11] = [
        Self::Everyday,
        Self::AllNormal,
        Self::Subnormal,
        Self::PlusZero,
        Self::MinusZero,
        Self::PlusInfinity,
        Self::MinusInfinity,
        Self::Nan,
        Self::SomeNans,
        Self::SomeZeros,
        Self::Integral,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Everyday => "everyday",
            Self::AllNormal => "all-normal",
            Self::Subnormal => "subnormal",
            Self::PlusZero => "+0",
            Self::MinusZero => "-0",
            Self::PlusInfinity => "+inf",
            Self::MinusInfinity => "-inf",
            Self::Nan => "nan",
            Self::SomeNans => "10%-nan",
            Self::SomeZeros => "10%-zero",
            Self::Integral => "integers",
        }
    }

    /// `len` cases, the same for the same seed.
    pub fn sample<T: Real>(self, function: &Function<T>, len: usize, seed: u64) -> Vec<Case<T>> {
        let (distributions, mut random) = (everyday(function.base), Random::new(seed));
        (0..len).map(|_| self.draw(distributions, &mut random)).collect()
    }

    /// One case of the function whose [`everyday`] distributions are given.
    #[inline]
    pub fn draw<T: Real>(self, everyday: &[Distribution], random: &mut Random) -> Case<T> {
        let mut case = Case::default();
        for (argument, &everyday) in case.iter_mut().zip(everyday) {
            *argument = self.draw_argument(everyday, random);
        }
        case
    }

    #[inline]
    fn draw_argument<T: Real>(self, everyday: Distribution, random: &mut Random) -> T {
        match self {
            _ if matches!(everyday, Integers(..)) => random.draw(everyday),
            Self::AllNormal => random.draw(SignedBinades(T::MIN_EXPONENT, T::MAX_EXPONENT + 1)),
            // A function that is everyday only on positive numbers gets subnormals in its domain.
            Self::Subnormal => {
                let sign = if matches!(everyday, Binades(..)) { 0 } else { T::SIGN };
                let bits = random.bits();
                T::with_bits((bits & T::FRACTION).max(1) | bits & sign)
            }
            Self::PlusZero => T::of(0.0),
            Self::MinusZero => T::of(-0.0),
            Self::PlusInfinity => T::of(f64::INFINITY),
            Self::MinusInfinity => T::of(f64::NEG_INFINITY),
            Self::Nan => T::of(f64::NAN),
            Self::SomeNans if random.one_in(10) => T::of(f64::NAN),
            Self::SomeZeros if random.one_in(10) => T::of(0.0),
            Self::Everyday | Self::SomeNans | Self::SomeZeros => random.draw(everyday),
            Self::Integral => T::of(random.draw::<T>(everyday).wide().round_ties_even()),
        }
    }
}
