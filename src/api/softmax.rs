//! The public forms of softmax and its relatives, for a tier and a schedule.

macro_rules! reproducibility {
    (rounded) => {
        "The result is not correctly rounded, but has the same bits on every backend and on any \
         number of threads. The module [`formula`](crate::formula#softmax) bounds its error."
    };
    (fast) => {
        "It uses the fast `exp`, so its bits may differ between backends. They do not depend on \
         the number of threads."
    };
}

macro_rules! softmax_forms {
    ($tier:ident, $Schedule:ident) => {
        /// `exp(x) / Σ exp(xs)` for each `x`, with no overflow on the way.
        ///
        /// An `x` of −∞ gives 0. Every result is NaN if there is a NaN or +∞, or nothing but −∞.
        ///
        #[doc = reproducibility!($tier)]
        ///
        /// # Panics
        /// If the slices differ in length. Nothing has been written then.
        #[track_caller]
        pub fn softmax<T: $crate::formula::Number>(xs: &[T], out: &mut [T]) {
            softmax_forms!(@call $tier, softmax::<T, $Schedule, _>, $crate::reductions::Slices::new([xs], [out]))
        }

        /// `x − logsumexp(xs)` for each `x`, with no cancellation.
        ///
        /// An `x` of −∞ gives −∞. Every result is NaN if there is a NaN, or nothing but −∞. An `x`
        /// of +∞ gives NaN, and makes the others −∞.
        ///
        #[doc = reproducibility!($tier)]
        ///
        /// # Panics
        /// If the slices differ in length. Nothing has been written then.
        #[track_caller]
        pub fn log_softmax<T: $crate::formula::Number>(xs: &[T], out: &mut [T]) {
            softmax_forms!(@call $tier, log_softmax::<T, $Schedule, _>, $crate::reductions::Slices::new([xs], [out]))
        }

        /// `ln Σ exp(xs)`, with no overflow on the way.
        ///
        /// It is −∞ for an empty slice or nothing but −∞, NaN if there is a NaN, and otherwise +∞
        /// if there is a +∞.
        ///
        #[doc = reproducibility!($tier)]
        #[must_use]
        pub fn logsumexp<T: $crate::formula::Number>(xs: &[T]) -> T {
            softmax_forms!(@call $tier, logsumexp::<T, $Schedule>, xs)
        }
    };
    ($tier:ident, $Schedule:ident, in place) => {
        /// As [`slice::softmax`](crate::slice::softmax), overwriting `xs`.
        pub fn softmax<T: $crate::formula::Number>(xs: &mut [T]) {
            softmax_forms!(@call $tier, softmax::<T, $Schedule, _>, $crate::reductions::Slices::new([], [xs]))
        }

        /// As [`slice::log_softmax`](crate::slice::log_softmax), overwriting `xs`.
        pub fn log_softmax<T: $crate::formula::Number>(xs: &mut [T]) {
            softmax_forms!(@call $tier, log_softmax::<T, $Schedule, _>, $crate::reductions::Slices::new([], [xs]))
        }
    };
    (@call $tier:ident, $name:ident::<$($types:ty),*>, $operands:expr) => {{
        use $crate::reductions::*;
        let exp = $crate::arrays::Routine::of::<T>($crate::dispatch::$tier::exp);
        softmax::$name::<$($types),*>(exp, $operands)
    }};
}
