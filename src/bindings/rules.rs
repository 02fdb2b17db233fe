//! What a function's arguments and results say about its exceptions.
//!
//! A NaN out of numbers is invalid. An infinity out of finite numbers is a pole or an overflow, and
//! a tiny result is an underflow unless it is an exact zero. The function's record says which.

use super::Exceptions;
use crate::format::Format;
use crate::function::{At, Function, Nan};

#[derive(Clone, Copy)]
pub struct Rules {
    pub poles: At,
    zeros: At,
    nan: Nan,
    /// The place of the argument that is an `i32`.
    pub integer: Option<usize>,
}

impl Rules {
    pub const fn of(function: &Function) -> Self {
        let facts = &function.facts;
        Self {
            poles: facts.poles,
            zeros: facts.zeros,
            nan: facts.nan,
            integer: function.integer_argument(),
        }
    }

    /// Whether a signalling NaN can be invalid although the results are ordinary.
    #[inline(always)]
    pub fn hides_nan(&self) -> bool {
        self.nan == Nan::MayVanish
    }

    /// The exceptions of one element, whose NaNs this makes quiet. It needs the default mode, and
    /// has no branch, so that a loop of it is vectorized.
    #[inline(always)]
    pub fn exceptions<T: Format, const IN: usize, const OUT: usize>(
        &self,
        args: [T; IN],
        results: &mut [T; OUT],
    ) -> Exceptions {
        let quiet_bit = 1 << (T::FRACTION_BITS - 1);
        let [zero, one, least_normal, infinity] =
            [0.0, 1.0, T::MIN_NORMAL, f64::INFINITY].map(T::from_f64);
        let size = |x: T| T::from_pattern(x.pattern() & !T::SIGN_BIT);
        let is_nan = |x: T| x.partial_cmp(&x).is_none();

        let (mut finite, mut any_nan, mut signalling) = (true, false, false);
        for (which, arg) in args.into_iter().enumerate() {
            let is_float = IN == 1 || self.integer != Some(which);
            finite &= !is_float | (size(arg) < infinity);
            any_nan |= is_float & is_nan(arg);
            signalling |= is_float & is_nan(arg) & (arg.pattern() & quiet_bit == 0);
        }
        let x = if self.integer == Some(0) { args[IN - 1] } else { args[0] };
        let mut cancels = false;
        if let [_, factor, addend] = args[..] {
            // A product near a larger addend has no bits below the least subnormal.
            let coarse = size(addend) >= T::from_f64(T::MIN_NORMAL * T::INTEGRAL * 8.0);
            cancels = (factor == zero) | coarse;
        }
        let is_in = |set: At| {
            let has_zero =
                matches!(set, At::Zero | At::NotPositive | At::ZeroOrFromOne | At::Cancellation);
            (set == At::Anywhere)
                | has_zero & (x == zero)
                | (set == At::MinusOne) & (x == -one)
                | (set == At::NotPositive) & (x < zero)
                | (set == At::ZeroOrFromOne) & (size(x) >= one)
                | (set == At::Cancellation) & cancels
        };
        let (is_pole, zero_is_exact) = (is_in(self.poles), is_in(self.zeros));

        let is_outside = (self.nan == Nan::InvalidIfNegative) & (x < zero)
            | (self.nan == Nan::InvalidIfOrderZero) & (args[IN - 1].pattern() == 0);
        let mut found =
            Exceptions::SIGNALLING.when(signalling) | Exceptions::DOMAIN.when(is_outside);
        for result in results {
            let infinite = finite & (size(*result) == infinity);
            // A result can be tiny although it rounds up to the least normal number.
            let tiny = finite & (size(*result) <= least_normal);
            found |= Exceptions::DOMAIN.when(is_nan(*result) & !any_nan)
                | Exceptions::POLE.when(infinite & is_pole)
                | Exceptions::OVERFLOW.when(infinite & !is_pole)
                | Exceptions::TINY.when(tiny & (*result != zero))
                | Exceptions::VANISHED.when(tiny & (*result == zero) & !zero_is_exact);
            let quiet = T::from_pattern(result.pattern() | quiet_bit);
            *result = if is_nan(*result) { quiet } else { *result };
        }
        found
    }
}
