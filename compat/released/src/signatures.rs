//! One macro for each kind of signature, which calls a function in every form that had it.
//!
//! The callers are generic, with the released bounds and no more. So a narrower bound fails, and a
//! wider one passes.

/// Calls the functions in both tiers. `$check` is the macro for their signature.
macro_rules! functions {
    ($check:ident: $($name:ident $namef:ident $(as $method:ident)?),* $(,)?) => {$(
        functions!(@one $check $name $namef $($method)? $name);
    )*};
    (@one $check:ident $name:ident $namef:ident $method:ident $($unused:ident)?) => {
        const _: () = {
            #[allow(unused_imports)]
            use halfulp::{self as tier, FloatExt as Ext};
            $check!($name, $namef, cr().$method);
        };
        const _: () = {
            #[allow(unused_imports)]
            use halfulp::{fast as tier, fast::FastExt as Ext};
            $check!($name, $namef, fast().$method);
        };
    };
}

/// The forms that take slices, which are alike for any inputs after the first and one result.
macro_rules! slice_forms {
    ($name:ident $(, $arg:ident: $element:ty)*) => {
        fn slices<'out, T: halfulp::SliceFloat>(
            x: impl halfulp::Operand<T> + Copy,
            $($arg: impl halfulp::Operand<$element> + Copy,)*
            out: &mut [T],
            memory: &'out mut [std::mem::MaybeUninit<T>],
        ) -> &'out mut [T] {
            let () = tier::slice::$name::<T>(x, $($arg,)* out);
            let () = tier::in_place::$name::<T>(out $(, $arg)*);
            #[cfg(feature = "with-std")]
            let _: Vec<T> = tier::vec::$name::<T>(x $(, $arg)*);
            #[cfg(feature = "rayon")]
            let () = tier::parallel::$name::<T>(x, $($arg,)* out);
            #[cfg(feature = "rayon")]
            let () = tier::parallel::in_place::$name::<T>(out $(, $arg)*);
            tier::uninit::$name::<T>(x, $($arg,)* memory)
        }

        #[cfg(feature = "ndarray")]
        fn ndarrays<T: halfulp::SliceFloat, D: ndarray::Dimension>(
            x: &mut ndarray::ArrayRef<T, D>,
            $($arg: impl halfulp::ndarray::ArrayOperand<$element> + Copy,)*
        ) -> ndarray::Array<T, D> {
            let () = tier::ndarray::in_place::$name::<T, D>(x $(, $arg)*);
            tier::ndarray::$name::<T, D>(x $(, $arg)*)
        }
    };
}

/// The forms of a module of `in_place`, which overwrite the operand between the two lists.
macro_rules! overwriting {
    ($module:ident::$name:ident [$($before:ident),*] [$($after:ident),*]) => {
        const _: () = {
            fn slices<T: halfulp::SliceFloat>(
                $($before: impl halfulp::Operand<T> + Copy,)*
                own: &mut [T],
                $($after: impl halfulp::Operand<T> + Copy,)*
            ) {
                #[cfg(feature = "rayon")]
                let () = tier::parallel::in_place::$module::$name::<T>($($before,)* own $(, $after)*);
                tier::in_place::$module::$name::<T>($($before,)* own $(, $after)*)
            }

            #[cfg(feature = "ndarray")]
            fn ndarrays<T: halfulp::SliceFloat, D: ndarray::Dimension>(
                $($before: impl halfulp::ndarray::ArrayOperand<T>,)*
                own: &mut ndarray::ArrayRef<T, D>,
                $($after: impl halfulp::ndarray::ArrayOperand<T>,)*
            ) {
                tier::ndarray::in_place::$module::$name::<T, D>($($before,)* own $(, $after)*)
            }
        };
    };
}

/// A method of `Real`, and the same method of a block, which needs no import.
macro_rules! formula_method {
    ($method:ident $arguments:tt -> Mask) => {
        formula_method!(@both $method $arguments -> halfulp::formula::Mask<R>, mask => mask.select(1.0, 0.0));
    };
    ($method:ident $arguments:tt -> (R, R)) => {
        formula_method!(@both $method $arguments -> (R, R), (first, second) => first + second);
    };
    ($method:ident $arguments:tt -> R) => {
        formula_method!(@both $method $arguments -> R, result => result);
    };
    (@both $method:ident($($arg:ident: $type:ty = $value:expr),*) -> $result:ty, $pattern:pat => $block:expr) => {
        const _: () = {
            fn real<T: halfulp::formula::Number, R: halfulp::formula::Real<T>>(
                x: R $(, $arg: $type)*
            ) -> $result {
                halfulp::formula::Real::$method(x $(, $arg)*)
            }

            fn block(xs: &mut [f32]) {
                tier::formula::in_place(xs, [], |x, []| match x.$method($($value),*) {
                    $pattern => $block,
                });
            }
        };
    };
}

macro_rules! one_float {
    ($name:ident, $namef:ident, $access:ident().$method:ident) => {
        const _: (fn(f64) -> f64, fn(f32) -> f32) = (tier::$name, tier::$namef);
        slice_forms!($name);
        formula_method!($method() -> R);

        fn by_value<T: Ext, P: halfulp::array::Packed, R: halfulp::register::Register>(
            (x, p, r): (T, P, R),
        ) -> (T, P, R) {
            let register: unsafe fn(R) -> R = tier::register::$name::<R>;
            (x.$access().$method(), tier::array::$name::<P>(p), unsafe { register(r) })
        }
    };
}

/// The functions of two or three floats.
macro_rules! several_floats {
    ($name:ident, $access:ident().$method:ident($($arg:ident),*)) => {
        slice_forms!($name $(, $arg: T)*);
        formula_method!($method($($arg: impl Into<R> = 2.0),*) -> R);

        fn method<T: Ext>(x: T $(, $arg: T)*) -> T {
            x.$access().$method($($arg),*)
        }

        fn array<P: halfulp::array::Packed>(
            x: impl halfulp::array::PackedOperand<P> $(, $arg: impl halfulp::array::PackedOperand<P>)*
        ) -> P {
            tier::array::$name::<P>(x $(, $arg)*)
        }

        fn register<R: halfulp::register::Register>(x: R $(, $arg: R)*) -> R {
            unsafe { tier::register::$name::<R>(x $(, $arg)*) }
        }
    };
}

macro_rules! two_floats {
    ($name:ident, $namef:ident, $access:ident().$method:ident) => {
        const _: (fn(f64, f64) -> f64, fn(f32, f32) -> f32) = (tier::$name, tier::$namef);
        several_floats!($name, $access().$method(y));
        overwriting!(second::$name [x] []);
    };
}

macro_rules! three_floats {
    ($name:ident, $namef:ident, $access:ident().$method:ident) => {
        const _: (fn(f64, f64, f64) -> f64, fn(f32, f32, f32) -> f32) = (tier::$name, tier::$namef);
        several_floats!($name, $access().$method(y, z));
        overwriting!(second::$name [x] [z]);
        overwriting!(third::$name [x, y] []);
    };
}

macro_rules! float_and_integer {
    ($name:ident, $namef:ident, $access:ident().$method:ident) => {
        const _: (fn(f64, i32) -> f64, fn(f32, i32) -> f32) = (tier::$name, tier::$namef);
        slice_forms!($name, n: i32);
        formula_method!($method(n: i32 = 2) -> R);

        fn method<T: Ext>(x: T, n: i32) -> T {
            x.$access().$method(n)
        }

        fn array<P: halfulp::array::Packed>(x: P, n: impl halfulp::array::IntegerOperand<P>) -> P {
            tier::array::$name::<P>(x, n)
        }

        fn register<R: halfulp::register::Register>(x: R, n: R::Integers) -> R {
            unsafe { tier::register::$name::<R>(x, n) }
        }
    };
}

/// The forms that take slices, for a function whose second result is of `$Second`.
macro_rules! pair_slice_forms {
    ($name:ident, $Second:ty) => {
        fn slices<'out, T: halfulp::SliceFloat>(
            x: impl halfulp::Operand<T> + Copy,
            (first, second): (&mut [T], &mut [$Second]),
            memory: &'out mut [std::mem::MaybeUninit<T>],
            more_memory: &'out mut [std::mem::MaybeUninit<$Second>],
        ) -> (&'out mut [T], &'out mut [$Second]) {
            let () = tier::slice::$name::<T>(x, first, second);
            let () = tier::in_place::$name::<T>(first, second);
            #[cfg(feature = "with-std")]
            let _: (Vec<T>, Vec<$Second>) = tier::vec::$name::<T>(x);
            #[cfg(feature = "rayon")]
            let () = tier::parallel::$name::<T>(x, first, second);
            #[cfg(feature = "rayon")]
            let () = tier::parallel::in_place::$name::<T>(first, second);
            tier::uninit::$name::<T>(x, memory, more_memory)
        }

        #[cfg(feature = "ndarray")]
        fn ndarrays<T: halfulp::SliceFloat, D: ndarray::Dimension>(
            x: &mut ndarray::ArrayRef<T, D>,
        ) -> (ndarray::Array<T, D>, ndarray::Array<$Second, D>) {
            let _: ndarray::Array<$Second, D> = tier::ndarray::in_place::$name::<T, D>(x);
            tier::ndarray::$name::<T, D>(x)
        }
    };
}

macro_rules! two_results {
    ($name:ident, $namef:ident, $access:ident().$method:ident) => {
        const _: (fn(f64) -> (f64, f64), fn(f32) -> (f32, f32)) = (tier::$name, tier::$namef);
        pair_slice_forms!($name, T);
        formula_method!($method() -> (R, R));

        fn by_value<T: Ext, P: halfulp::array::Packed, R: halfulp::register::Register>(
            (x, p, r): (T, P, R),
        ) -> ((T, T), (P, P), (R, R)) {
            let register: unsafe fn(R) -> (R, R) = tier::register::$name::<R>;
            (x.$access().$method(), tier::array::$name::<P>(p), unsafe { register(r) })
        }
    };
}

#[cfg(feature = "with-special")]
macro_rules! result_and_sign {
    ($name:ident, $namef:ident, $access:ident().$method:ident) => {
        const _: (fn(f64) -> (f64, i32), fn(f32) -> (f32, i32)) = (tier::$name, tier::$namef);
        pair_slice_forms!($name, i32);
        formula_method!($method() -> (R, R));

        fn method<T: Ext>(x: T) -> (T, i32) {
            x.$access().$method()
        }

        fn array<T: halfulp::Float, const N: usize>(xs: [T; N]) -> ([T; N], [i32; N]) {
            tier::array::$name::<T, N>(xs)
        }
    };
}

#[cfg(feature = "with-special")]
macro_rules! order_and_float {
    ($name:ident, $namef:ident, $access:ident().$method:ident) => {
        const _: (fn(i32, f64) -> f64, fn(i32, f32) -> f32) = (tier::$name, tier::$namef);
        formula_method!($method(order: i32 = 2) -> R);
    };
}
