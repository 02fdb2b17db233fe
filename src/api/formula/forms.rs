//! The public functions, for a tier and a schedule.

macro_rules! formula_forms {
    ($Tier:ident, $Schedule:ident $(, $Sync:ident)?) => {
        #[allow(unused_imports)]
        use $crate::reductions::{Schedule as _, Slices, $Schedule};
        use $crate::api::formula::run;
        use $crate::environment::in_default_mode;

        /// Writes the formula of the inputs' elements to `out`.
        ///
        /// # Panics
        /// If the slices differ in length. Nothing has been written then.
        #[track_caller]
        pub fn map<T: Number, const N: usize>(
            inputs: [&[T]; N],
            out: &mut [T],
            formula: impl Fn([Block<T, $Tier>; N]) -> Block<T, $Tier> $(+ $Sync)?,
        ) {
            write(Slices::new(inputs, [out]), |[], inputs| [formula(inputs)]);
        }

        /// As [`map`], for a formula with several results.
        ///
        /// # Panics
        /// If the slices differ in length. Nothing has been written then.
        #[track_caller]
        pub fn map_many<T: Number, const N: usize, const M: usize>(
            inputs: [&[T]; N],
            outputs: [&mut [T]; M],
            formula: impl Fn([Block<T, $Tier>; N]) -> [Block<T, $Tier>; M] $(+ $Sync)?,
        ) {
            write(Slices::new(inputs, outputs), |[], inputs| formula(inputs));
        }

        /// Overwrites `xs` with the formula of its own elements and those of the `others`, of which
        /// there may be none.
        ///
        /// # Panics
        /// If the slices differ in length. Nothing has been written then.
        #[track_caller]
        pub fn in_place<T: Number, const N: usize>(
            xs: &mut [T],
            others: [&[T]; N],
            formula: impl Fn(Block<T, $Tier>, [Block<T, $Tier>; N]) -> Block<T, $Tier> $(+ $Sync)?,
        ) {
            write(Slices::new(others, [xs]), |[x], others| [formula(x, others)]);
        }

        /// As [`in_place`], overwriting several slices.
        ///
        /// # Panics
        /// If the slices differ in length. Nothing has been written then.
        #[track_caller]
        pub fn in_place_many<T: Number, const M: usize, const N: usize>(
            slices: [&mut [T]; M],
            others: [&[T]; N],
            formula: impl Fn([Block<T, $Tier>; M], [Block<T, $Tier>; N]) -> [Block<T, $Tier>; M]
                $(+ $Sync)?,
        ) {
            write(Slices::new(others, slices), formula);
        }

        /// The sum of the formula's values, or +0 if there are none.
        ///
        /// They are added in `f64`, in an order that only their number decides, and the total is
        /// rounded to `T`. So the sum of the same values has the same bits on every backend, and on
        /// any number of threads.
        ///
        /// 1. The values are cut into runs of 1,536.
        /// 2. In a run, value `i` is added to sum `i % 16`, each of which starts at +0. The upper
        ///    half of these sums is then added to the lower, until one is left.
        /// 3. The runs' sums are added in neighbouring pairs, and so on until one is left.
        ///
        /// For `n` values, the error before the last rounding is at most `(100 + log2(n))·2^-53`
        /// times the sum of their magnitudes.
        ///
        /// # Panics
        /// If the slices differ in length.
        #[must_use]
        #[track_caller]
        pub fn sum<T: Number, const N: usize>(
            inputs: [&[T]; N],
            formula: impl Fn([Block<T, $Tier>; N]) -> Block<T, $Tier> $(+ $Sync)?,
        ) -> T {
            let slices = Slices::new(inputs, []);
            let visit = |part: Slices<'_, T, N, 0>| run::sum(part.inputs, part.len, &formula);
            in_default_mode(|| T::from_f64($Schedule::fold(slices, &visit, |a, b| a + b)))
        }

        fn write<T: Number, const OLD: usize, const N: usize, const M: usize>(
            slices: Slices<'_, T, N, M>,
            formula: impl Fn([Block<T, $Tier>; OLD], [Block<T, $Tier>; N]) -> [Block<T, $Tier>; M]
                $(+ $Sync)?,
        ) {
            let visit = |part: Slices<'_, T, N, M>| run::write(part, &formula);
            in_default_mode(|| $Schedule::fold(slices, &visit, |(), ()| ()));
        }
    };
}
