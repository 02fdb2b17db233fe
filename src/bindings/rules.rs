//! What a function's arguments and results say about its exceptions.
//!
//! A NaN out of numbers is invalid. An infinity out of finite numbers is a pole or an overflow, and
//! a tiny result is an underflow unless it is exact. The function's record says which.
//!
//! The rules need the default mode. Those for loops have no branch, so that they are vectorized.

use super::Exceptions;
use super::exactness::{is_exact, is_one_exact, least_exponent};
use crate::dispatch::KernelFloat;
use crate::format::Format;
use crate::function::{At, Exactness, Function, Nan};

#[derive(Clone, Copy)]
pub struct Rules {
    pub poles: Set,
    pub zeros: Set,
    pub nan: Nan,
    pub exactness: Exactness,
    /// The place of the argument that is an `i32`.
    pub integer: Option<usize>,
}

/// An [`At`] as numbers to compare with, so that one loop serves every function. NaN stands for a
/// part that the set lacks.
#[derive(Clone, Copy)]
pub struct Set {
    /// It holds this number,
    pub point: f32,
    /// all that is less than this,
    below: f32,
    /// and all that is at least this in size.
    from_size: f32,
    /// With two arguments, it also holds those whose second is this number, or is less than that.
    second_point: f32,
    second_below: f32,
}

impl Set {
    const fn of(at: At) -> Self {
        let empty = Self {
            point: f32::NAN,
            below: f32::NAN,
            from_size: f32::NAN,
            second_point: f32::NAN,
            second_below: f32::NAN,
        };
        let zero = Self { point: 0.0, ..empty };
        match at {
            At::Nowhere => empty,
            At::Zero => zero,
            At::MinusOne => Self { point: -1.0, ..empty },
            At::NotPositive => Self { below: 0.0, ..zero },
            At::ZeroOrFromOne => Self { from_size: 1.0, ..zero },
            At::EitherNotPositive => {
                Self { below: 0.0, second_point: 0.0, second_below: 0.0, ..zero }
            }
            At::SecondZero => Self { second_point: 0.0, ..empty },
            At::SecondMinusOne => Self { second_point: -1.0, ..empty },
            At::EitherZero => Self { second_point: 0.0, ..zero },
            At::ZeroOrSecondOne => Self { second_point: 1.0, ..zero },
            At::Anywhere => Self { from_size: 0.0, ..zero },
            _ => panic!("that set is for complex functions"),
        }
    }

    #[inline(always)]
    fn contains<T: Format, const IN: usize>(&self, x: T, args: [T; IN]) -> bool {
        let of = |limit: f32| T::from_f64(limit.into());
        let mut contains =
            (x == of(self.point)) | (x < of(self.below)) | (x.magnitude() >= of(self.from_size));
        if let [_, y] = args[..] {
            contains |= (y == of(self.second_point)) | (y < of(self.second_below));
        }
        contains
    }
}

#[inline(always)]
pub fn is_nan<T: Format>(x: T) -> bool {
    x.partial_cmp(&x).is_none()
}

impl Rules {
    pub const fn of(function: &Function) -> Self {
        let facts = &function.facts;
        Self {
            poles: Set::of(facts.poles),
            zeros: Set::of(facts.zeros),
            nan: facts.nan,
            exactness: facts.exactness,
            integer: function.integer_argument(),
        }
    }

    /// Whether a signalling NaN can be invalid although the results are ordinary.
    #[inline(always)]
    pub fn hides_nan(&self) -> bool {
        self.nan == Nan::MayVanish
    }

    /// Whether a quiet NaN among the arguments can go with an invalid operation.
    #[inline(always)]
    pub fn is_invalid_beside_nan(&self) -> bool {
        matches!(self.nan, Nan::InvalidIfNegative | Nan::InvalidIfOrderZero)
    }

    #[inline(always)]
    pub fn is_float<const IN: usize>(&self, which: usize) -> bool {
        IN != 2 || self.integer != Some(which)
    }

    /// The first of the arguments that is a float, or what stands for it.
    #[inline(always)]
    pub fn first_float<A: Copy, const IN: usize>(&self, args: [A; IN]) -> A {
        if self.is_float::<IN>(0) { args[0] } else { args[IN - 1] }
    }

    #[inline(always)]
    fn any_float<T: Copy, const IN: usize>(&self, args: [T; IN], test: impl Fn(T) -> bool) -> bool {
        let mut any = false;
        for (which, arg) in args.into_iter().enumerate() {
            any |= self.is_float::<IN>(which) & test(arg);
        }
        any
    }

    #[inline(always)]
    fn are_finite<T: Format, const IN: usize>(&self, args: [T; IN]) -> bool {
        let is_finite = |x: T| x.magnitude() < T::from_f64(f64::INFINITY);
        !self.any_float(args, |x| !is_finite(x))
    }

    /// A quick test of one element. If it holds, no exception is due.
    #[inline(always)]
    pub fn are_ordinary<T: Format, const IN: usize, const OUT: usize>(
        &self,
        args: [T; IN],
        results: [T; OUT],
    ) -> bool {
        let [least, end] = [T::MIN_NORMAL, f64::INFINITY].map(|x| T::from_f64(x).pattern());
        let is_ordinary = |x: &T| x.magnitude().pattern().wrapping_sub(least + 1) < end - least - 1;
        results.iter().all(is_ordinary)
            && !(IN > 1 && self.hides_nan() && self.any_float(args, is_nan))
    }

    /// The exceptions of one element, whose NaNs this makes quiet.
    #[inline(always)]
    pub fn exceptions<T: KernelFloat + Format, const IN: usize, const OUT: usize>(
        &self,
        args: [T; IN],
        results: &mut [T; OUT],
    ) -> Exceptions {
        self.underflows(args, *results) | self.beyond_finite(args, results)
    }

    /// Whether a tiny result of finite arguments is exact. Zeros of [`Self::zeros`] may not count.
    #[inline(always)]
    pub fn is_exact<T: KernelFloat + Format, const IN: usize>(
        &self,
        args: [T; IN],
        result: T,
    ) -> bool {
        self.is_multiple(args, result, least_exponent::<T>())
    }

    #[inline(always)]
    fn is_multiple<T: KernelFloat + Format, const IN: usize>(
        &self,
        args: [T; IN],
        result: T,
        least: i32,
    ) -> bool {
        let (args, has_integer) = (args.map(T::pattern), self.integer.is_some());
        self.exactness != Exactness::Never
            && is_one_exact::<T, IN>(self.exactness, has_integer, args, result.pattern(), least)
    }

    /// The exceptions that go with a zero or tiny result.
    #[inline(always)]
    pub fn underflows<T: KernelFloat + Format, const IN: usize, const OUT: usize>(
        &self,
        args: [T; IN],
        results: [T; OUT],
    ) -> Exceptions {
        let found = self.of_tiny(args, results);
        found.when(OUT > 1 || found != Exceptions::NONE && !self.is_exact(args, results[0]))
    }

    /// The same without a branch, if [`Self::exactness`] is a constant. It takes a few exact powers
    /// for underflows.
    #[inline(always)]
    pub fn likely_underflows<T: KernelFloat + Format, const IN: usize, const OUT: usize>(
        &self,
        args: [T; IN],
        results: [T; OUT],
    ) -> Exceptions {
        let (result, least) = (results[0].pattern(), least_exponent::<T>());
        let (patterns, has_integer) = (args.map(T::pattern), self.integer.is_some());
        let is_exact =
            is_exact::<T, IN, true>(self.exactness, has_integer, patterns, result, least);
        self.of_tiny(args, results).when(!is_exact)
    }

    /// The exceptions that a result of 16 bits has beyond those of its `f32` value.
    #[cfg(feature = "half")]
    #[inline(always)]
    pub fn of_narrowing<T: KernelFloat + Format, const IN: usize>(
        &self,
        args: [T; IN],
        result: T,
    ) -> Exceptions {
        /// That of the least subnormal `f16`.
        const LEAST: i32 = -24;

        let found = of_narrowing_to_f16(f32::from_bits(result.pattern() as u32));
        // The fast tier may be a little off an exact result, which narrowing then restores.
        let is_exact = || {
            let ratio = match self.exactness {
                Exactness::Hypot => crate::format::pow2(least_exponent::<f32>() - LEAST),
                _ => return self.is_multiple(args, result, LEAST),
            };
            self.is_exact(args.map(|leg| leg * T::from_f64(ratio)), result * T::from_f64(ratio))
        };
        found.when(found != Exceptions::TINY || self.are_finite(args) && !is_exact())
    }

    /// The underflows that are due if no tiny result is exact but the zeros, or the bounds show it.
    #[inline(always)]
    fn of_tiny<T: Format, const IN: usize, const OUT: usize>(
        &self,
        args: [T; IN],
        results: [T; OUT],
    ) -> Exceptions {
        if OUT > 1 && self.exactness == Exactness::EqualBounds {
            let pairs = results.as_chunks().0;
            return underflow_of_bounds(pairs[0]) | underflow_of_bounds(pairs[pairs.len() - 1]);
        }
        let zero_is_exact = self.zeros.contains(self.first_float(args), args);
        let mut found = Exceptions::NONE;
        for result in results {
            // A result can be tiny although it rounds up to the least normal number.
            let is_tiny = result.magnitude() <= T::from_f64(T::MIN_NORMAL);
            let is_zero = result == T::from_f64(0.0);
            let kind = if is_zero { Exceptions::VANISHED } else { Exceptions::TINY };
            found |= kind.when(is_tiny & !(is_zero & zero_is_exact) & self.are_finite(args));
        }
        found
    }

    /// The exceptions that go with an infinite result, or with a NaN. It makes NaN results quiet.
    #[inline(always)]
    pub fn beyond_finite<T: Format, const IN: usize, const OUT: usize>(
        &self,
        args: [T; IN],
        results: &mut [T; OUT],
    ) -> Exceptions {
        let (quiet_bit, x) = (1 << (T::FRACTION_BITS - 1), self.first_float(args));
        let is_signalling = self.any_float(args, |x| is_nan(x) & (x.pattern() & quiet_bit == 0));
        let is_outside = (IN == 2)
            & ((self.nan == Nan::InvalidIfNegative) & (x < T::from_f64(0.0))
                | (self.nan == Nan::InvalidIfOrderZero) & (args[IN - 1].pattern() == 0));
        let of_infinity =
            if self.poles.contains(x, args) { Exceptions::POLE } else { Exceptions::OVERFLOW };
        let mut found = Exceptions::SIGNALLING.when(is_signalling);
        for result in results {
            let is_infinite = result.magnitude() == T::from_f64(f64::INFINITY);
            let is_new_nan = is_nan(*result) & !self.any_float(args, is_nan);
            found |= Exceptions::DOMAIN.when(is_new_nan | is_outside)
                | of_infinity.when(is_infinite & self.are_finite(args));
            let quiet = T::from_pattern(result.pattern() | quiet_bit);
            *result = if is_nan(*result) { quiet } else { *result };
        }
        found
    }
}

/// The underflow of a value with these bounds. It counts as vanished if either is zero.
#[inline(always)]
pub fn underflow_of_bounds<T: Format>([down, up]: [T; 2]) -> Exceptions {
    let inner = if down < T::from_f64(0.0) { up } else { down }.magnitude();
    let kind = if inner == T::from_f64(0.0) { Exceptions::VANISHED } else { Exceptions::TINY };
    kind.when((down < up) & (inner < T::from_f64(T::MIN_NORMAL)))
}

/// The exceptions of narrowing an `f32` to 16 bits, if it is inexact.
#[cfg(feature = "half")]
#[inline(always)]
pub fn of_narrowing_to_f16(result: f32) -> Exceptions {
    use crate::arrays::half::Half;

    let (size, [least, end]) = (result.abs(), half::f16::ORDINARY);
    Exceptions::OVERFLOW.when((size >= end) & size.is_finite())
        | Exceptions::TINY.when((size < least) & (size != 0.0))
}
