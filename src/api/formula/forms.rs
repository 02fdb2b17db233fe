//! The public functions and macros, for a tier and a schedule.

/// The body of every formula macro. It is given the function of `run`, the tier and the schedule, what
/// each operand still to be read is, the operands that have been read, and the rest of the caller's
/// text.
#[doc(hidden)]
#[macro_export]
macro_rules! __formula {
    // In a list, each column may have a type of its own.
    ($how:tt [inputs $($kinds:ident)*] [$($done:expr),*] [$($column:expr),* $(,)?], $($rest:tt)*) => {
        $crate::__formula!($how [$($kinds)*] [$($done,)* $crate::formula::__private::List::EMPTY
            $(.reading(&$column[..]))*.counted([$($crate::__formula!(@unit $column)),*])] $($rest)*)
    };
    ($how:tt [outputs $($kinds:ident)*] [$($done:expr),*] [$($column:expr),* $(,)?], $($rest:tt)*) => {
        $crate::__formula!($how [$($kinds)*] [$($done,)* $crate::formula::__private::List::EMPTY
            $(.writing(&mut $column[..]))*.counted([$($crate::__formula!(@unit $column)),*])] $($rest)*)
    };
    ($how:tt [output $($kinds:ident)*] $done:tt $column:expr, $($rest:tt)*) => {
        $crate::__formula!($how [outputs $($kinds)*] $done [$column], $($rest)*)
    };
    ($how:tt [$kind:ident $($kinds:ident)*] [$($done:expr),*] $operand:expr, $($rest:tt)*) => {
        $crate::__formula!($how [$($kinds)*] [$($done,)* $crate::formula::__private::$kind($operand)] $($rest)*)
    };
    // The closure does not outlive the call, and three of them could not each own what they capture.
    ($how:tt [] $operands:tt move $($closure:tt)*) => {
        $crate::__formula!($how [] $operands $($closure)*)
    };
    // Debug assertions are the best sign of a caller that is not optimized, where chunks are faster.
    ([$form:ident $Tier:ident $Schedule:ident] [] [$($operand:expr),*] $formula:expr $(,)?) => {
        $crate::formula::__private::$form(
            $crate::formula::__private::Way::<
                $crate::formula::__private::$Schedule,
                $crate::formula::$Tier,
                { !::core::cfg!(debug_assertions) },
            >(::core::marker::PhantomData),
            ($($operand,)*),
            $formula,
            $formula,
            $formula,
        )
    };
    (@unit $column:expr) => {
        ()
    };
}

/// The nine functions, and their macros. A macro needs a name of its own at the crate's root, so the
/// caller gives nine of those, and a `$` for their definitions.
macro_rules! formula_forms {
    ($Tier:ident, $Schedule:ident $(, $Sync:ident)?; $d:tt $($root_name:ident)*) => {
        use core::marker::PhantomData;
        use $crate::api::formula::run;
        use $crate::arrays::columns::{inputs as reading, outputs as writing};

        /// A function has its closure only for chunks.
        const WAY: run::Way<$crate::reductions::$Schedule, $Tier, false> = run::Way(PhantomData);

        formula_forms!(@macros $Tier $Schedule $d [$($root_name)*]
            [map map [inputs output] []]
            [map_many map_many [inputs outputs] []]
            [in_place in_place [output inputs] []]
            [in_place_many in_place_many [outputs inputs] []]
            [sum reduce_one [inputs] [Sum]]
            [sum_many sum_many [inputs] []]
            [max reduce_one [inputs] [Max]]
            [min reduce_one [inputs] [Min]]
            [reduce reduce [inputs identity] []]
        );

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
            run::map(WAY, (reading(inputs), writing([out])), formula,
                |_| unreachable!(), |_| unreachable!());
        }

        /// As [`map()`], for a formula with several results.
        ///
        /// # Panics
        /// If the slices differ in length. Nothing has been written then.
        #[track_caller]
        pub fn map_many<T: Number, const N: usize, const M: usize>(
            inputs: [&[T]; N],
            outputs: [&mut [T]; M],
            formula: impl Fn([Block<T, $Tier>; N]) -> [Block<T, $Tier>; M] $(+ $Sync)?,
        ) {
            run::map_many(WAY, (reading(inputs), writing(outputs)), formula,
                |_| unreachable!(), |_| unreachable!());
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
            run::in_place(WAY, (writing([xs]), reading(others)), formula,
                |_, _| unreachable!(), |_, _| unreachable!());
        }

        /// As [`in_place()`], overwriting several slices.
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
            run::in_place_many(WAY, (writing(slices), reading(others)), formula,
                |_, _| unreachable!(), |_, _| unreachable!());
        }

        /// The sum of the formula's values, as [`Reduction::Sum`] describes it.
        ///
        /// # Panics
        /// If the slices differ in length.
        #[must_use]
        #[track_caller]
        pub fn sum<T: Number, const N: usize>(
            inputs: [&[T]; N],
            formula: impl Fn([Block<T, $Tier>; N]) -> Block<T, $Tier> $(+ $Sync)?,
        ) -> T {
            run::reduce_one(WAY, (Reduction::Sum, reading(inputs)), formula,
                |_| unreachable!(), |_| unreachable!())
        }

        /// Several sums in one pass, each with the bits of [`sum()`].
        ///
        /// # Panics
        /// If the slices differ in length.
        #[must_use]
        #[track_caller]
        pub fn sum_many<T: Number, const N: usize, const M: usize>(
            inputs: [&[T]; N],
            formula: impl Fn([Block<T, $Tier>; N]) -> [Block<T, $Tier>; M] $(+ $Sync)?,
        ) -> [T; M] {
            run::sum_many(WAY, (reading(inputs),), formula, |_| unreachable!(), |_| unreachable!())
        }

        /// The largest of the formula's values, as [`Reduction::Max`] describes it.
        ///
        /// # Panics
        /// If the slices differ in length.
        #[must_use]
        #[track_caller]
        pub fn max<T: Number, const N: usize>(
            inputs: [&[T]; N],
            formula: impl Fn([Block<T, $Tier>; N]) -> Block<T, $Tier> $(+ $Sync)?,
        ) -> T {
            run::reduce_one(WAY, (Reduction::Max, reading(inputs)), formula,
                |_| unreachable!(), |_| unreachable!())
        }

        /// The least of the formula's values, as [`Reduction::Min`] describes it.
        ///
        /// # Panics
        /// If the slices differ in length.
        #[must_use]
        #[track_caller]
        pub fn min<T: Number, const N: usize>(
            inputs: [&[T]; N],
            formula: impl Fn([Block<T, $Tier>; N]) -> Block<T, $Tier> $(+ $Sync)?,
        ) -> T {
            run::reduce_one(WAY, (Reduction::Min, reading(inputs)), formula,
                |_| unreachable!(), |_| unreachable!())
        }

        /// Any mixture of sums, largest and least values in one pass: one for each result of the
        /// formula.
        ///
        /// # Panics
        /// If the slices differ in length.
        #[must_use]
        #[track_caller]
        pub fn reduce<T: Number, const N: usize, const M: usize>(
            inputs: [&[T]; N],
            reductions: [Reduction; M],
            formula: impl Fn([Block<T, $Tier>; N]) -> [Block<T, $Tier>; M] $(+ $Sync)?,
        ) -> [T; M] {
            run::reduce(WAY, (reading(inputs), reductions), formula,
                |_| unreachable!(), |_| unreachable!())
        }
    };
    (
        @macros $Tier:ident $Schedule:ident $d:tt [$($root_name:ident)*]
        $([$name:ident $form:ident $kinds:tt [$($Reduction:ident)?]])*
    ) => {$(
        #[doc(hidden)]
        #[macro_export]
        macro_rules! $root_name {
            ($d($d text:tt)*) => {
                $crate::__formula!(
                    [$form $Tier $Schedule] $kinds [$($crate::formula::Reduction::$Reduction)?] $d($d text)*
                )
            };
        }

        #[doc = concat!("[`", stringify!($name), "()`] at full speed, with the same arguments and bits.")]
        ///
        /// It compiles the formula once for each backend, and takes more kinds of column. See
        /// [the module](crate::formula#macros).
        #[doc(inline)]
        pub use $root_name as $name;
    )*};
}
