//! The public forms of softmax and its relatives, for a tier and a schedule.

macro_rules! softmax_forms {
    ($tier:ident, $Schedule:ident) => {
        /// `exp(x) / Σ exp(xs)` for each `x`, with no overflow on the way.
        ///
        /// An `x` of −∞ gives 0. Every result is NaN if there is a NaN or +∞, or nothing but −∞.
        ///
        #[doc = softmax_forms!(@accuracy $tier, "Each result is within 3 ulp.")]
        ///
        /// # Panics
        /// If the slices differ in length. Nothing has been written then.
        #[track_caller]
        pub fn softmax<T: $crate::SliceFloat>(xs: &[T], out: &mut [T]) {
            softmax_forms!(@call $tier, softmax::<T, $Schedule, _>, Matrix::row([xs], out))
        }

        /// `x − logsumexp(xs)` for each `x`, with no cancellation.
        ///
        /// An `x` of −∞ gives −∞. Every result is NaN if there is a NaN, or nothing but −∞. An `x`
        /// of +∞ gives NaN, and makes the others −∞.
        ///
        #[doc = softmax_forms!(@accuracy $tier,
            "Each result is within 4 ulp in `f32` and 6 ulp in `f64`, plus the least subnormal for \
             each element.")]
        ///
        /// # Panics
        /// If the slices differ in length. Nothing has been written then.
        #[track_caller]
        pub fn log_softmax<T: $crate::SliceFloat>(xs: &[T], out: &mut [T]) {
            softmax_forms!(@call $tier, log_softmax::<T, $Schedule, _>, Matrix::row([xs], out))
        }

        /// `ln Σ exp(xs)`, with no overflow on the way.
        ///
        /// It is −∞ for an empty slice or nothing but −∞, NaN if there is a NaN, and otherwise +∞
        /// if there is a +∞.
        ///
        #[doc = softmax_forms!(@accuracy $tier,
            "It has the bound of [`log_softmax`], unless the largest element `m` is negative. The \
             result `r` may then be much smaller than `r − m`, and the ulp is that of the larger.")]
        #[must_use]
        pub fn logsumexp<T: $crate::SliceFloat>(xs: &[T]) -> T {
            softmax_forms!(@call $tier, logsumexp_of_row::<T, $Schedule>, xs)
        }

        /// [`softmax`] of each row of a matrix, with the same bits. The rows lie one after another.
        ///
        /// # Panics
        /// If `columns` is 0 or does not divide the length, or if the slices differ in length.
        /// Nothing has been written then.
        #[track_caller]
        pub fn softmax_rows<T: $crate::SliceFloat>(xs: &[T], columns: usize, out: &mut [T]) {
            softmax_forms!(@call $tier, softmax::<T, $Schedule, _>, Matrix::new([xs], columns, out))
        }

        /// [`log_softmax`] of each row of a matrix, with the same bits. The rows lie one after
        /// another.
        ///
        /// # Panics
        /// If `columns` is 0 or does not divide the length, or if the slices differ in length.
        /// Nothing has been written then.
        #[track_caller]
        pub fn log_softmax_rows<T: $crate::SliceFloat>(xs: &[T], columns: usize, out: &mut [T]) {
            softmax_forms!(@call $tier, log_softmax::<T, $Schedule, _>, Matrix::new([xs], columns, out))
        }

        /// [`logsumexp`] of each row of a matrix, with the same bits. The rows lie one after another.
        ///
        /// # Panics
        /// If `columns` is 0 or does not divide the length of `xs`, or unless `out` has one element
        /// for each row. Nothing has been written then.
        #[track_caller]
        pub fn logsumexp_rows<T: $crate::SliceFloat>(xs: &[T], columns: usize, out: &mut [T]) {
            softmax_forms!(@call $tier, logsumexp::<T, $Schedule>, Matrix::reduced(xs, columns, out))
        }
    };
    ($tier:ident, $Schedule:ident, in place) => {
        /// As [`slice::softmax`](crate::slice::softmax), overwriting `xs`.
        pub fn softmax<T: $crate::SliceFloat>(xs: &mut [T]) {
            softmax_forms!(@call $tier, softmax::<T, $Schedule, _>, Matrix::row([], xs))
        }

        /// As [`slice::log_softmax`](crate::slice::log_softmax), overwriting `xs`.
        pub fn log_softmax<T: $crate::SliceFloat>(xs: &mut [T]) {
            softmax_forms!(@call $tier, log_softmax::<T, $Schedule, _>, Matrix::row([], xs))
        }

        /// As [`slice::softmax_rows`](crate::slice::softmax_rows), overwriting `xs`.
        ///
        /// # Panics
        /// If `columns` is 0 or does not divide the length. Nothing has been written then.
        #[track_caller]
        pub fn softmax_rows<T: $crate::SliceFloat>(xs: &mut [T], columns: usize) {
            softmax_forms!(@call $tier, softmax::<T, $Schedule, _>, Matrix::new([], columns, xs))
        }

        /// As [`slice::log_softmax_rows`](crate::slice::log_softmax_rows), overwriting `xs`.
        ///
        /// # Panics
        /// If `columns` is 0 or does not divide the length. Nothing has been written then.
        #[track_caller]
        pub fn log_softmax_rows<T: $crate::SliceFloat>(xs: &mut [T], columns: usize) {
            softmax_forms!(@call $tier, log_softmax::<T, $Schedule, _>, Matrix::new([], columns, xs))
        }
    };
    (@call $tier:ident, $name:ident::<$($types:ty),*>, $operands:expr) => {{
        #[allow(unused_imports)]
        use $crate::reductions::{softmax::Matrix, *};
        softmax::$name::<$($types),*>(softmax::Exp::new($crate::dispatch::$tier::exp), $operands)
    }};
    (@accuracy rounded, $bound:literal) => {
        concat!(
            $bound,
            " The bits are the same on every backend and on any number of threads. A result of 16 \
             bits is that of `f32`, rounded once."
        )
    };
    (@accuracy fast, $bound:literal) => {
        "It uses the fast `exp`, which adds up to 10 ulp to the default tier's error. Its bits may \
         differ between backends, but do not depend on the number of threads."
    };
}
