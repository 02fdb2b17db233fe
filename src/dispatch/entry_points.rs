//! The machine code of one kernel: a scalar and a slice entry point, and what they choose among.
//!
//! None of it is generic, so it is compiled with this crate's optimization level, and a program
//! links only the functions that it calls.

/// The scalar function for one arithmetic. Where `$borrow` holds, its edge path is that of `sse2`.
macro_rules! scalar_paths {
    (
        $module:ident, $Arithmetic:ident, $borrow:meta, $features:meta,
        ($($arg:ident),*) -> ($($out:ident),*)
    ) => {
        pub mod $module {
            use super::*;
            type L = Scalar<T, $Arithmetic>;

            /// # Safety
            /// The CPU must have the instructions of this arithmetic.
            #[cfg_attr(all(target_arch = "x86_64", target_feature = "sse2"), $features)]
            #[inline(never)]
            pub fn scalar($($arg: T),*) -> Results {
                let attempt = <K as Kernel<L, IN, OUT>>::main_path([$(Vector(L::splat($arg))),*]);
                if !attempt.done.all() {
                    // This keeps the tail call from becoming a conditional jump, before which LLVM
                    // puts no VZEROUPPER.
                    core::hint::black_box(());
                    return scalar_edge($($arg),*);
                }
                let [$($out),*] = attempt.values;
                ($($out.0.0),*)
            }

            #[cfg_attr(all(target_arch = "x86_64", target_feature = "sse2"), $features)]
            #[cfg(not($borrow))]
            #[cold]
            #[inline(never)]
            fn scalar_edge($($arg: T),*) -> Results {
                let args = [$(Vector(L::splat($arg))),*];
                let [$($out),*] = driver::finish::<K, L, IN, OUT>(args, settle);
                ($($out.0.0),*)
            }

            // Unfused edge paths are the largest code in the crate, so one copy fewer saves much
            // of the build time.
            #[cfg($borrow)]
            #[cold]
            #[inline(never)]
            fn scalar_edge($($arg: T),*) -> Results {
                // SAFETY: this target has SSE2.
                let [$($out),*] = unsafe { sse2::STAGES.finish_one([$($arg),*]) };
                ($($out),*)
            }
        }
    };
}

/// The loops of a kernel for one vector backend. The compiler checks each item here some 400 times,
/// so whatever can be generic is in `shared_loops!`.
macro_rules! vector_loops {
    (
        $module:ident, $Backends:pat, $features:literal, $Doubles:ty, $Singles:ty, $most:literal
        $(, $nearest:ident)?
    ) => {
        pub mod $module {
            use super::*;
            type L = <T as Format>::ByWidth<$Doubles, $Singles>;
            type Block = <Registers<{ interleave::<K, L, IN, OUT>($most) }> as Interleaved>::Of<L>;

            pub static LOOPS: Loops<T, IN, OUT> = Loops::of::<K, Block>(main_loop, &STAGES);
            pub static STAGES: Stages<T, IN, OUT> = Stages {
                $(second: Some(|piece| {
                    const OWN: &Stages<T, IN, OUT> =
                        &shared::$module::stages::<K, Specials, L, IN, OUT>(edge_loop, settle);
                    let nearest = &$crate::dispatch::rounded::$nearest::$module::STAGES;
                    // SAFETY: the contract is that of a second stage, and the backend is the same.
                    unsafe { OWN.with_sides(nearest, shared::$module::sides_loop::<K, L, IN>, piece) }
                }),)?
                ..shared::$module::stages::<K, Specials, L, IN, OUT>(edge_loop, settle)
            };

            #[target_feature(enable = $features)]
            unsafe fn main_loop(job: &Job<T, IN, OUT>, index: usize, room: &mut Room) -> usize {
                // SAFETY: the contract is the same.
                unsafe {
                    if <K as Kernel<Block, IN, OUT>>::SIFTS {
                        driver::sieve_loop::<K, Block, IN, OUT>(job, index, room)
                    } else {
                        driver::main_loop::<K, Block, IN, OUT>(job, index, room)
                    }
                }
            }

            #[target_feature(enable = $features)]
            unsafe fn edge_loop(piece: &mut Piece<T, IN, OUT>) {
                // SAFETY: the contract is the same.
                unsafe { driver::stage_loop::<_, L, IN, OUT>(&EdgePath::<K>(PhantomData), piece) };
            }
        }
    };
}

/// The generic part of one backend's loops. `L` must be a register of that backend.
macro_rules! shared_loops {
    ($module:ident, $Backends:pat, $features:literal, $Doubles:ty, $Singles:ty, $most:literal) => {
        pub mod $module {
            use crate::dispatch::prelude::*;
            use crate::driver::{Known, Memory, Pass, SecondStage};

            /// `S` is the kernel whose special values are screened.
            pub const fn stages<K, S, L: Lanes, const IN: usize, const OUT: usize>(
                edge: unsafe fn(&mut Piece<L::Float, IN, OUT>),
                accurate: fn([L::Float; IN]) -> [L::Float; OUT],
            ) -> Stages<L::Float, IN, OUT>
            where
                K: Kernel<L, IN, OUT> + Kernel<Pair<L>, IN, OUT>,
                S: Kernel<L, IN, OUT>,
            {
                let has_second = <K as Kernel<L, IN, OUT>>::HAS_SECOND_STAGE;
                Stages {
                    edge,
                    second: if has_second { Some(second_loop::<K, L, IN, OUT>) } else { None },
                    recall: recall_loop::<L, IN, OUT>,
                    frequent_screen: frequent_screen::<L, IN, OUT>,
                    special_screen: if S::HAS_SPECIAL_VALUES {
                        Some(special_screen::<S, L, IN, OUT>)
                    } else {
                        None
                    },
                    accurate,
                    lanes: L::LEN,
                    masked: L::MASKED,
                }
            }

            #[target_feature(enable = $features)]
            unsafe fn second_loop<K, L: Lanes, const IN: usize, const OUT: usize>(
                piece: &mut Piece<L::Float, IN, OUT>,
            ) -> u32
            where
                K: Kernel<L, IN, OUT> + Kernel<Pair<L>, IN, OUT>,
            {
                // SAFETY: the contract is the same.
                unsafe {
                    if const { $most > 1 && <K as Kernel<L, IN, OUT>>::INTERLEAVES_SECOND_STAGE } {
                        driver::paired_second_loop::<K, L, IN, OUT>(piece)
                    } else {
                        driver::stage_loop::<_, L, IN, OUT>(&SecondStage::<K>(PhantomData), piece)
                    }
                }
            }

            #[cfg(feature = "bounds")]
            #[target_feature(enable = $features)]
            pub unsafe fn sides_loop<
                K: crate::directed::FromNearest<IN>,
                L: Lanes,
                const IN: usize,
            >(
                piece: &mut Piece<L::Float, IN, 2>,
                nearest: &Piece<L::Float, IN, 1>,
            ) -> u32 {
                // SAFETY: the contract is the same.
                unsafe { driver::sides_loop::<K, L, IN>(piece, nearest) }
            }

            /// One copy serves every kernel.
            #[target_feature(enable = $features)]
            unsafe fn recall_loop<L: Lanes, const IN: usize, const OUT: usize>(
                piece: &mut Piece<L::Float, IN, OUT>,
                memory: &Memory<L::Float, IN, OUT>,
            ) -> u32 {
                // SAFETY: the contract is the same.
                unsafe { driver::stage_loop::<_, L, IN, OUT>(memory, piece) }
            }

            /// One copy serves every kernel.
            #[target_feature(enable = $features)]
            unsafe fn frequent_screen<L: Lanes, const IN: usize, const OUT: usize>(
                job: &Job<L::Float, IN, OUT>,
                known: &[Known<L::Float, IN, OUT>],
                pass: Pass<L::Float, IN, OUT>,
            ) -> bool {
                // SAFETY: the contract is the same.
                unsafe { driver::frequent_screen_loop::<L, IN, OUT>(job, known, pass) }
            }

            #[target_feature(enable = $features)]
            unsafe fn special_screen<K, L: Lanes, const IN: usize, const OUT: usize>(
                job: &Job<L::Float, IN, OUT>,
                _: &[Known<L::Float, IN, OUT>],
                pass: Pass<L::Float, IN, OUT>,
            ) -> bool
            where
                K: Kernel<L, IN, OUT>,
            {
                // SAFETY: the contract is the same.
                unsafe { driver::special_screen_loop::<K, L, IN, OUT>(job, pass) }
            }
        }
    };
}

/// Runs a job and returns, if the backend is this one.
macro_rules! run_if_chosen {
    (
        $module:ident, $Backends:pat, $features:literal, $Doubles:ty, $Singles:ty, $most:literal,
        $backend:ident, $job:ident
    ) => {
        if matches!($backend, $Backends) {
            // SAFETY: the caller vouches for the job and the backend.
            return unsafe { $module::LOOPS.run($job, scalar) };
        }
    };
}

/// A module with the [`Entry`](super::Entry) of `$Kernel`, and all the code behind it. An `f32`
/// kernel may name the module of its correctly rounded `f64` function, and its arguments' types.
/// A kernel of bounds may name the module of its nearest results.
/// A kernel may name the targets on which it needs scalar code in the style of `avx512`, and
/// the kernel whose special values it shares, as a fast one does those of the correctly rounded one.
macro_rules! entry_points {
    ($module:ident, scalars: $function:path, $T:ty) => {
        pub mod $module {
            use $crate::dispatch::prelude::*;

            pub const IN: usize = 2;
            pub const OUT: usize = 1;
            pub const ENTRY: Entry<$T, IN, OUT> =
                // SAFETY: the job is valid.
                Entry::new::<OrNone>(scalar, |job| unsafe { job.run_scalars(0, scalar) });

            #[inline]
            pub fn scalar([n, x]: [$T; IN]) -> [$T; OUT] {
                [$function(n.integer_argument(), x)]
            }
        }
    };
    (
        $module:ident, $Kernel:ty, $float:ty, $Shortcut:ty, ($($arg:ident),*) -> ($($out:ident),*)
        $(, nearest: $nearest:ident)?
        $(, double: $narrowed:path, $double:ident($($operand:ident: $type:ident),*))?
        $(, specials: $Specials:ty, differs_on_avx512: $differs:meta)?
    ) => {
        #[allow(unused_parens, unused_imports)]
        pub mod $module {
            use $crate::dispatch::prelude::*;

            pub type K = $Kernel;
            type OrOwn<Specials = K> = Specials;
            type Specials = OrOwn<$($Specials)?>;
            type T = $float;
            type Results = ($(type_for!($out, T)),*);
            pub const IN: usize = [$(stringify!($arg)),*].len();
            pub const OUT: usize = [$(stringify!($out)),*].len();

            /// Whether `avx512` may give other bits than `avx2`, so that no form may borrow the
            /// code of the one for the other.
            #[allow(dead_code, reason = "a shortcut's kernel has no forms")]
            pub const DIFFERS_ON_AVX512: bool = cfg!(any($($differs)?));

            pub const ENTRY: Entry<T, IN, OUT> = Entry::new::<$Shortcut>(scalar, slice);

            // Arrays would travel in integer registers, so the real calls take plain floats.
            #[inline(always)]
            pub fn scalar(args: [T; IN]) -> [T; OUT] {
                if let Some(results) = <$Shortcut as Shortcut<T, IN, OUT>>::inlined_scalar(args) {
                    return results;
                }
                let [$($arg),*] = args;
                #[cfg(any($($differs)?))]
                if Backend::active_is_known_as(Backend::Avx512) {
                    // SAFETY: the CPU has the active backend.
                    let ($($out),*) = unsafe { avx512_scalar::scalar($($arg),*) };
                    return [$($out),*];
                }
                let ($($out),*) = if Backend::active_is_known_to_fuse() {
                    // SAFETY: the active backend has FMA.
                    unsafe {
                        let shortcut = <$Shortcut as Shortcut<T, IN, OUT>>::fused_scalar(args);
                        if let Some(results) = shortcut {
                            return results;
                        }
                        fused::scalar($($arg),*)
                    }
                } else {
                    choose_scalar($($arg),*)
                };
                [$($out),*]
            }

            #[inline(never)]
            pub fn choose_scalar($($arg: T),*) -> Results {
                #[cfg(any($($differs)?))]
                if Backend::active() == Backend::Avx512 {
                    // SAFETY: the CPU has the active backend.
                    return unsafe { avx512_scalar::scalar($($arg),*) };
                }
                if Backend::active().fuses() {
                    // SAFETY: the active backend has FMA.
                    #[allow(unused_unsafe)]
                    return unsafe { fused::scalar($($arg),*) };
                }
                portable::scalar($($arg),*)
            }

            /// # Safety
            /// The job must be valid.
            #[inline(never)]
            pub unsafe fn slice(job: &Job<T, IN, OUT>) {
                let backend = Backend::active();
                // SAFETY: the caller vouches for the job, and the CPU has the active backend.
                unsafe {
                    if !<$Shortcut as Shortcut<T, IN, OUT>>::slice(backend, job) {
                        generic_slice(backend, job);
                    }
                }
            }

            /// Runs the kernel itself, with no shortcut.
            ///
            /// # Safety
            /// The job must be valid, and `backend` the active one.
            #[inline(always)]
            pub unsafe fn generic_slice(backend: Backend, job: &Job<T, IN, OUT>) {
                for_each_vector_backend!(run_if_chosen, backend, job);
                debug_assert_portable(backend);
                // SAFETY: the caller vouches for the job.
                unsafe {
                    job.run_scalars(0, |[$($arg),*]| {
                        let ($($out),*) = portable::scalar($($arg),*);
                        [$($out),*]
                    });
                }
            }

            /// Finishes a lane that the vector paths left undone.
            #[cold]
            #[inline(never)]
            pub fn settle(args: [T; IN]) -> [T; OUT] {
                #[cfg(feature = "__internals")]
                $crate::internals::count_settled::<T>();
                $(if let Some(bounds) = <K as $crate::directed::FromNearest<IN>>::beside_one(
                    args,
                    $crate::dispatch::rounded::$nearest::scalar(args),
                ) {
                    return bounds;
                })?
                $(
                    let [$($operand),*] = args;
                    let wide = super::$double::scalar([
                        $(f64::from(by_kind!($type, $operand, $operand.integer_argument()))),*
                    ]);
                    if let Some(results) = $narrowed(wide) {
                        return results;
                    }
                )?
                accurate(args)
            }

            #[inline(never)]
            pub fn accurate(args: [T; IN]) -> [T; OUT] {
                <K as Kernel<Scalar<T, Unfused>, IN, OUT>>::accurate_path(args)
            }

            scalar_paths!(
                portable, Unfused, all(target_arch = "x86_64", target_feature = "sse2", not(miri)),
                doc = "", ($($arg),*) -> ($($out),*)
            );
            scalar_paths!(
                fused, Fused, any(), target_feature(enable = "avx2,fma"),
                ($($arg),*) -> ($($out),*)
            );
            for_each_vector_backend!(vector_loops $(, $nearest)?);

            #[cfg(any($($differs)?))]
            pub mod avx512_scalar {
                use super::*;
                use core::arch::x86_64::{__m128, __m128d};
                type L = $crate::lanes::Avx512Scalar<<T as Format>::ByWidth<__m128d, __m128>>;

                /// # Safety
                /// The CPU must have the features of `avx512`.
                #[target_feature(enable = "avx512f,avx512dq,avx512vl")]
                #[inline(never)]
                pub fn scalar($($arg: T),*) -> Results {
                    let attempt = <K as Kernel<L, IN, OUT>>::main_path([$(Vector(L::splat($arg))),*]);
                    if !attempt.done.all() {
                        return scalar_edge($($arg),*);
                    }
                    let [$($out),*] = attempt.values;
                    ($($out.0.value()),*)
                }

                #[target_feature(enable = "avx512f,avx512dq,avx512vl")]
                #[cold]
                #[inline(never)]
                fn scalar_edge($($arg: T),*) -> Results {
                    let attempt = <K as Kernel<L, IN, OUT>>::edge_path([$(Vector(L::splat($arg))),*]);
                    let [$($out),*] = attempt.values;
                    let [$($out),*] =
                        if attempt.done.all() { [$($out.0.value()),*] } else { settle([$($arg),*]) };
                    ($($out),*)
                }
            }
        }
    };
}
