//! What a function's arguments and results say about its exceptions.
//!
//! A NaN out of numbers is invalid. An infinity out of finite numbers is a pole or an overflow, and
//! a tiny result is an underflow unless it is an exact zero. A function is named here only where it
//! departs from the defaults.

use crate::{Domain, Exceptions, Float};
use halfulp::internals::Format;

#[derive(Clone, Copy)]
pub struct Facts {
    /// Every infinity out of finite numbers is a pole. Otherwise only a first argument of zero is.
    never_overflows: bool,
    /// An infinity out of a negative number is a pole.
    has_negative_poles: bool,
    /// Every zero is exact. Otherwise only the one for a first argument of zero is.
    never_vanishes: bool,
    /// The zeros for first arguments of size 1 and more are exact too.
    has_distant_zeros: bool,
    /// No zero is exact, not even for a first argument of zero.
    has_no_zero: bool,
    /// The function is a sum of a product and its last argument, which can cancel exactly.
    cancels: bool,
    /// A first argument that, as zero does, gives poles and exact zeros.
    pub origin: f64,
    /// A negative first argument is invalid even beside a NaN.
    needs_positive_base: bool,
    /// A last argument of zero is invalid even beside a NaN.
    needs_nonzero_order: bool,
    /// A NaN argument can give an ordinary result.
    pub absorbs_nan: bool,
    /// The last argument is an `i32`.
    pub takes_integer: bool,
    pub domain: Option<Domain>,
}

impl Facts {
    pub const fn of<T: Format>(name: &str, takes_integer: bool) -> Self {
        let name = name.as_bytes();
        Self {
            never_overflows: matches!(name, b"log1p" | b"atanh" | b"tanpi")
                || matches!(name, b"logit" | b"tand" | b"erfinv" | b"erfcinv" | b"ndtri"),
            never_vanishes: matches!(
                name,
                b"log" | b"log2" | b"log10" | b"acos" | b"acosh" | b"sinpi" | b"cospi" | b"tanpi"
            ) || matches!(
                name,
                b"acospi" | b"logit" | b"erfcinv" | b"ndtri" | b"lgamma"
            ),
            has_negative_poles: matches!(name, b"lgamma"),
            has_distant_zeros: matches!(name, b"sind" | b"cosd" | b"tand"),
            has_no_zero: matches!(name, b"logaddexp"),
            cancels: matches!(name, b"fma" | b"fms" | b"fnma" | b"fnms"),
            origin: if matches!(name, b"compoundn" | b"log2p1" | b"log10p1") { -1.0 } else { 0.0 },
            needs_positive_base: matches!(name, b"powr"),
            needs_nonzero_order: matches!(name, b"rootn"),
            absorbs_nan: matches!(name, b"pow" | b"powi" | b"pown" | b"compoundn"),
            takes_integer,
            domain: Domain::of::<T>(name),
        }
    }

    /// The exceptions of one element, whose NaNs this makes quiet. It needs the default mode, and
    /// has no branch, so that a loop of it is vectorized.
    #[inline(always)]
    pub fn exceptions<T: Float, const IN: usize, const OUT: usize>(
        &self,
        args: [T; IN],
        results: &mut [T; OUT],
    ) -> Exceptions {
        let quiet_bit = 1 << (T::FRACTION_BITS - 1);
        let [zero, least_normal, infinity] = [0.0, T::MIN_NORMAL, f64::INFINITY].map(T::from_f64);
        let size = |x: T| T::from_pattern(x.pattern() & !T::SIGN_BIT);
        let is_nan = |x: T| x.partial_cmp(&x).is_none();

        let (mut finite, mut any_nan, mut signalling) = (true, false, false);
        for (which, arg) in args.into_iter().enumerate() {
            let is_float = !(self.takes_integer & (which == IN - 1));
            finite &= !is_float | (size(arg) < infinity);
            any_nan |= is_float & is_nan(arg);
            signalling |= is_float & is_nan(arg) & (arg.pattern() & quiet_bit == 0);
        }
        let at_origin = (args[0] == zero) | (args[0] == T::from_f64(self.origin));
        let is_pole =
            self.never_overflows | at_origin | (self.has_negative_poles & (args[0] < zero));
        let mut zero_is_exact = self.never_vanishes | at_origin;
        zero_is_exact |= self.has_distant_zeros & (size(args[0]) >= T::from_f64(1.0));
        zero_is_exact &= !self.has_no_zero;
        if let [_, factor, addend] = args[..] {
            // A product near a larger addend has no bits below the least subnormal.
            let coarse = size(addend) >= T::from_f64(T::MIN_NORMAL * T::INTEGRAL * 8.0);
            zero_is_exact |= self.cancels & ((factor == zero) | coarse);
        }

        let is_outside = self.needs_positive_base & (args[0] < zero)
            | self.needs_nonzero_order & (args[IN - 1].pattern() == 0);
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
