//! The safe form for a few lanes, passed by value.

use super::operand::Float;
use super::register::{Kernels, OnDoubles, OnSingles};
use crate::arrays::{Call, Input, Output, Precision, Routine};
use crate::dispatch::Code;

/// Floats passed by value: `[f32; N]`, `[f64; N]`, and with the `wide` feature that crate's
/// vectors of floats.
#[diagnostic::on_unimplemented(
    message = "expected an array of floats by value, found `{Self}`",
    label = "not `[f32; N]` or `[f64; N]`",
    note = "slices and `Vec`s go to `halfulp::slice`, and `wide`'s vectors need the `wide` feature"
)]
pub trait Packed: SealedPacked {
    /// `[i32; N]`, for the exponents of `powi`.
    type Integers: AsRef<[i32]> + IntegerOperand<Self>;
}

/// An operand of a function of several floats: a `P`, or one value for all its lanes.
#[diagnostic::on_unimplemented(
    message = "expected `{P}` or one of its floats, found `{Self}`",
    label = "not an operand of this function",
    note = "`halfulp::array` takes arrays of one type and length, by value"
)]
pub trait PackedOperand<P>: SealedPackedOperand<P> {}

#[diagnostic::do_not_recommend]
impl<P, O: SealedPackedOperand<P>> PackedOperand<P> for O {}

pub trait SealedPackedOperand<P> {
    #[doc(hidden)]
    fn into_packed(self) -> P;
}

impl<P: Packed> SealedPackedOperand<P> for P {
    #[inline(always)]
    fn into_packed(self) -> P {
        self
    }
}

impl<P: Packed<Float = f32>> SealedPackedOperand<P> for f32 {
    #[inline(always)]
    fn into_packed(self) -> P {
        P::repeating(self)
    }
}

impl<P: Packed<Float = f64>> SealedPackedOperand<P> for f64 {
    #[inline(always)]
    fn into_packed(self) -> P {
        P::repeating(self)
    }
}

/// An integer operand beside a `P`: its [`Integers`](Packed::Integers), or one `i32` for all lanes.
#[diagnostic::on_unimplemented(
    message = "expected an `i32`, or one for each lane of `{P}`, found `{Self}`",
    label = "not an integer operand"
)]
pub trait IntegerOperand<P>: SealedIntegerOperand<P> {}

#[diagnostic::do_not_recommend]
impl<P, O: SealedIntegerOperand<P>> IntegerOperand<P> for O {}

pub trait SealedIntegerOperand<P> {
    #[doc(hidden)]
    fn integer_input<T: Precision>(&self) -> Input<'_, T>;
}

impl<P> SealedIntegerOperand<P> for i32 {
    #[inline(always)]
    fn integer_input<T: Precision>(&self) -> Input<'_, T> {
        Input::value(self)
    }
}

pub trait SealedPacked: Copy {
    #[doc(hidden)]
    type Float: Float;
    #[doc(hidden)]
    fn repeating(value: Self::Float) -> Self;
    #[doc(hidden)]
    fn lanes(&self) -> &[Self::Float];
    #[doc(hidden)]
    fn lanes_mut(&mut self) -> &mut [Self::Float];
}

macro_rules! packed {
    ($(
        [$($generics:tt)*] $Packed:ty: [$float:ty; $len:expr], $lanes:ident, $lanes_mut:ident;
    )*) => {$(
        impl<$($generics)*> Packed for $Packed {
            type Integers = [i32; $len];
        }

        impl<$($generics)*> SealedIntegerOperand<$Packed> for [i32; $len] {
            #[inline(always)]
            fn integer_input<F: Precision>(&self) -> Input<'_, F> {
                Input::slice(self)
            }
        }

        impl<$($generics)*> SealedPacked for $Packed {
            type Float = $float;

            #[inline(always)]
            fn repeating(value: $float) -> Self {
                Self::from([value; $len])
            }

            #[inline(always)]
            fn lanes(&self) -> &[$float] {
                self.$lanes()
            }

            #[inline(always)]
            fn lanes_mut(&mut self) -> &mut [$float] {
                self.$lanes_mut()
            }
        }
    )*};
}

packed! {
    [T: Float, const N: usize] [T; N]: [T; N], as_slice, as_mut_slice;
}

#[cfg(feature = "wide")]
packed! {
    [] wide::f32x4: [f32; 4], as_array, as_mut_array;
    [] wide::f32x8: [f32; 8], as_array, as_mut_array;
    [] wide::f32x16: [f32; 16], as_array, as_mut_array;
    [] wide::f64x2: [f64; 2], as_array, as_mut_array;
    [] wide::f64x4: [f64; 4], as_array, as_mut_array;
    [] wide::f64x8: [f64; 8], as_array, as_mut_array;
}

/// `like` only fills the outputs until they are written.
#[inline]
pub fn apply<P, D, S, const IN: usize, const OUT: usize>(
    code: &'static Code<IN, OUT>,
    kernels: Kernels<D, S, IN, OUT>,
    inputs: [Input<'_, P::Float>; IN],
    like: P,
) -> [P; OUT]
where
    P: Packed,
    D: OnDoubles<IN, OUT>,
    S: OnSingles<IN, OUT>,
{
    native::apply(kernels, inputs, like).unwrap_or_else(|| {
        let mut outputs = [like; OUT];
        Call::on_slices(inputs, outputs.each_mut().map(|output| Output::of(output.lanes_mut())))
            .run_in_default_mode(Routine::of::<P::Float>(code));
        outputs
    })
}

pub use native::Native;

/// Gives a float the register that every backend with FMA has, and runs arrays of a few of those.
#[allow(unused_macros, reason = "unused on a target with no such register")]
macro_rules! native_registers {
    ($features:literal, $Double:ty, $Single:ty) => {
        mod native {
            use super::*;
            use crate::api::register::SealedRegister;

            /// More registers than this repay the slice driver's set-up.
            const MOST_REGISTERS: usize = 2;
            const BYTES: usize = size_of::<$Double>();

            pub trait Native {
                #[doc(hidden)]
                type NativeRegister: SealedRegister;
            }

            impl Native for f64 {
                type NativeRegister = $Double;
            }

            impl Native for f32 {
                type NativeRegister = $Single;
            }

            #[inline(always)]
            pub fn apply<
                P: Packed,
                D: OnDoubles<IN, OUT>,
                S: OnSingles<IN, OUT>,
                const IN: usize,
                const OUT: usize,
            >(
                kernels: Kernels<D, S, IN, OUT>,
                inputs: [Input<'_, P::Float>; IN],
                like: P,
            ) -> Option<[P; OUT]> {
                if !const {
                    size_of::<P>().is_multiple_of(BYTES) && size_of::<P>() <= MOST_REGISTERS * BYTES
                } {
                    return None;
                }
                let mut args = [like; IN];
                for (arg, input) in args.iter_mut().zip(inputs) {
                    arg.lanes_mut().copy_from_slice(input.floats()?);
                }
                if !crate::Backend::active_is_known_to_fuse() {
                    return None;
                }
                // SAFETY: a backend with FMA has these features.
                Some(unsafe { in_registers(kernels, &args) })
            }

            /// Computes the whole registers of `P`.
            #[target_feature(enable = $features)]
            #[inline]
            fn in_registers<
                P: Packed,
                D: OnDoubles<IN, OUT>,
                S: OnSingles<IN, OUT>,
                const IN: usize,
                const OUT: usize,
            >(
                kernels: Kernels<D, S, IN, OUT>,
                args: &[P; IN],
            ) -> [P; OUT] {
                type R<P> = <<P as SealedPacked>::Float as Native>::NativeRegister;
                let mut outputs = [args[0]; OUT];
                for index in 0..size_of::<P>() / BYTES {
                    // SAFETY: the register is inside each `P`, which holds nothing but its lanes.
                    unsafe {
                        let load =
                            |arg: &P| (&raw const *arg).cast::<R<P>>().add(index).read_unaligned();
                        let results =
                            R::<P>::apply(Kernels { ..kernels }, args.each_ref().map(load));
                        for (output, result) in outputs.iter_mut().zip(results) {
                            (&raw mut *output).cast::<R<P>>().add(index).write_unaligned(result);
                        }
                    }
                }
                outputs
            }
        }
    };
}

cfg_if::cfg_if! {
    if #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))] {
        native_registers!("avx2,fma", core::arch::x86_64::__m256d, core::arch::x86_64::__m256);
    } else if #[cfg(all(
        target_arch = "aarch64", target_feature = "neon", target_endian = "little",
    ))] {
        use core::arch::aarch64::{float32x4_t, float64x2_t};

        native_registers!("neon", float64x2_t, float32x4_t);
    } else {
        mod native {
            pub trait Native {}
            impl<T> Native for T {}

            pub fn apply<K, I, P, R>(_kernels: K, _inputs: I, _like: P) -> Option<R> {
                None
            }
        }
    }
}

macro_rules! array_form {
    // Among several floats, any may be one value.
    ([$tier:ident] $(#[$doc:meta])* $name:ident, $namef:ident:
        ($first:ident: T $(, $arg:ident: T)+) -> ($out:ident: T)) => {
        $(#[$doc])*
        #[inline]
        #[must_use]
        pub fn $name<P: Packed>(
            $first: impl $crate::array::PackedOperand<P>
            $(, $arg: impl $crate::array::PackedOperand<P>)+
        ) -> P {
            let args: [P; _] = [$first.into_packed() $(, $arg.into_packed())+];
            let inputs = args.each_ref().map(|arg| $crate::arrays::Input::slice(arg.lanes()));
            let [$out] = array_form!(@apply $tier, $name, $namef, inputs, args[0]);
            $out
        }
    };
    ([$tier:ident] $(#[$doc:meta])* $name:ident, $namef:ident:
        ($first:ident: T $(, $integer:ident: i32)?) -> ($($out:ident: T),*)) => {
        $(#[$doc])*
        #[inline]
        #[must_use]
        #[allow(unused_parens)]
        pub fn $name<P: Packed>(
            $first: P $(, $integer: impl $crate::array::IntegerOperand<P>)?
        ) -> ($(type_for!($out, P)),*) {
            let inputs = [$crate::arrays::Input::slice($first.lanes()) $(, $integer.integer_input())?];
            let [$($out),*] = array_form!(@apply $tier, $name, $namef, inputs, $first);
            ($($out),*)
        }
    };
    // Only plain arrays have a counterpart for an integer result.
    ([$tier:ident] $(#[$doc:meta])* $name:ident, $namef:ident:
        ($x:ident: T) -> ($out:ident: T, $integers:ident: i32)) => {
        $(#[$doc])*
        #[inline]
        #[must_use]
        pub fn $name<T: $crate::Float, const N: usize>($x: [T; N]) -> ([T; N], [i32; N]) {
            let inputs = [$crate::arrays::Input::slice(&$x)];
            let [$out, $integers] = array_form!(@apply $tier, $name, $namef, inputs, $x);
            ($out, $integers.map(T::integer_result))
        }
    };
    (@apply $tier:ident, $name:ident, $namef:ident, $inputs:ident, $like:expr) => {
        $crate::api::array::apply($crate::dispatch::$tier::$name, kernels!($tier, $name, $namef), $inputs, $like)
    };
}
