//! The registers in which a formula computes, four at a time.

use crate::Backend;
use crate::api::register::{OnDoubles, OnSingles};
use crate::format::Format;
use crate::lanes::{Lanes, Quad};

/// The bytes of the widest [`Quad`].
pub const WIDEST: usize = 256;

/// One instruction set. Naming it as a type parameter says that the CPU has it.
pub trait Registers: Copy + 'static {
    type Doubles: Lanes<Float = f64>;
    type Singles: Lanes<Float = f32>;
    /// The registers of a tile, of either width: some [`Quad`]s in a row.
    type Row: Copy;
    /// If kernels are inlined, an array with a `u64` for each [`Quad`]: a bit for each undone lane.
    type Marks: Copy + Default + AsRef<[u64]> + AsMut<[u64]>;
    /// The backends on which the macros run tiles of these registers.
    const BACKENDS: &'static [Backend] = &[];
    /// Whether the kernels' main paths are inlined. That needs 32 registers with masks. Otherwise a long
    /// tile and a call of the slice kernel are faster.
    const INLINES_KERNELS: bool = size_of::<Self::Marks>() > 0;

    /// Calls `work`, which must be `#[inline(always)]`, with the instruction set's features.
    ///
    /// The compiler copies a block for each use, unless it sees that the callee keeps no pointer to
    /// it. So this is `#[inline]`, and takes the operands as plain arguments, not in the closure.
    ///
    /// # Safety
    /// The CPU must have the instruction set.
    #[inline]
    unsafe fn enabled<A, B, C, D>(a: A, b: B, c: C, d: D, work: impl FnOnce(A, B, C, D)) {
        work(a, b, c, d);
    }

    /// Runs the main path of the kernel for `T` on the first `IN` rows.
    ///
    /// # Safety
    /// The results must be writable.
    unsafe fn main_path<
        T: Format,
        D: OnDoubles<IN, OUT>,
        S: OnSingles<IN, OUT>,
        const IN: usize,
        const OUT: usize,
    >(
        _args: [&Self::Row; 3],
        _results: [*mut Self::Row; OUT],
    ) -> Self::Marks {
        unreachable!("these registers inline no kernel")
    }
}

/// The registers that every CPU of the target has. Its numbered copies stand for [`First`] and
/// [`Second`] where there are no others. They are different types, so that on every target the compiler
/// refuses a block that strays into another formula.
#[derive(Clone, Copy)]
pub enum Baseline<const COPY: usize = 0> {}

impl<const COPY: usize> Registers for Baseline<COPY> {
    type Doubles = Quad<baseline::Doubles>;
    type Singles = Quad<baseline::Singles>;
    type Row = [Self::Doubles; 8];
    type Marks = [u64; 0];
    const BACKENDS: &'static [Backend] = match COPY {
        1 if cfg!(target_arch = "aarch64") => &[Backend::Neon, Backend::Sve],
        _ => &[],
    };
}

cfg_if::cfg_if! {
    if #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))] {
        pub use x86_64::{Avx2 as Second, Avx512 as First};
    } else {
        /// The best registers for which the macros compile a formula.
        pub type First = Baseline<1>;
        /// The next best.
        pub type Second = Baseline<2>;
    }
}

mod baseline {
    cfg_if::cfg_if! {
        if #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))] {
            pub use core::arch::x86_64::{__m128 as Singles, __m128d as Doubles};
        } else if #[cfg(all(
            target_arch = "aarch64", target_feature = "neon", target_endian = "little", not(miri),
        ))] {
            pub use core::arch::aarch64::{float32x4_t as Singles, float64x2_t as Doubles};
        } else if #[cfg(all(target_arch = "wasm32", target_feature = "simd128", not(miri)))] {
            pub use crate::lanes::simd128::{F32x4 as Singles, F64x2 as Doubles};
        } else {
            pub type Doubles = crate::lanes::Scalar<f64, crate::lanes::Unfused>;
            pub type Singles = crate::lanes::Scalar<f32, crate::lanes::Unfused>;
        }
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
mod x86_64 {
    use super::*;
    use crate::kernel::{Attempt, Kernel};
    use crate::lanes::Vector;
    use core::arch::x86_64::{__m256, __m256d, __m512, __m512d};
    use core::mem::MaybeUninit;

    #[derive(Clone, Copy)]
    pub enum Avx2 {}

    impl Registers for Avx2 {
        type Doubles = Quad<__m256d>;
        type Singles = Quad<__m256>;
        type Row = [Self::Doubles; 8];
        type Marks = [u64; 0];
        const BACKENDS: &'static [Backend] = &[Backend::Avx2];

        #[inline]
        #[target_feature(enable = "avx2,fma")]
        unsafe fn enabled<A, B, C, D>(a: A, b: B, c: C, d: D, work: impl FnOnce(A, B, C, D)) {
            work(a, b, c, d);
        }
    }

    /// In a tile of AVX-512.
    const QUADS: usize = 2;

    #[derive(Clone, Copy)]
    pub enum Avx512 {}

    impl Registers for Avx512 {
        type Doubles = Quad<__m512d>;
        type Singles = Quad<__m512>;
        type Row = [Self::Doubles; QUADS];
        type Marks = [u64; QUADS];
        const BACKENDS: &'static [Backend] = &[Backend::Avx512];

        #[inline]
        #[target_feature(enable = "avx512f,avx512dq,avx512vl")]
        unsafe fn enabled<A, B, C, D>(a: A, b: B, c: C, d: D, work: impl FnOnce(A, B, C, D)) {
            work(a, b, c, d);
        }

        #[inline(always)]
        unsafe fn main_path<
            T: Format,
            D: OnDoubles<IN, OUT>,
            S: OnSingles<IN, OUT>,
            const IN: usize,
            const OUT: usize,
        >(
            args: [&Self::Row; 3],
            results: [*mut Self::Row; OUT],
        ) -> Self::Marks {
            // SAFETY: passed on to the caller.
            unsafe {
                if const { T::IS_DOUBLE } {
                    on_rows::<D, Self::Doubles, IN, OUT>(args, results)
                } else {
                    on_rows::<S, Self::Singles, IN, OUT>(args, results)
                }
            }
        }
    }

    type Row = <Avx512 as Registers>::Row;

    #[inline(always)]
    fn quad<L: Lanes, const IN: usize>(rows: [&Row; 3], index: usize) -> [Vector<L>; IN] {
        const { assert!(IN <= 3 && size_of::<L>() == WIDEST) };
        // SAFETY: both widths fill the same registers.
        unsafe { core::mem::transmute_copy(&[rows[0][index], rows[1][index], rows[2][index]]) }
    }

    /// Like the driver's main loop, it first prepares every block.
    ///
    /// # Safety
    /// The results must be writable.
    #[inline(always)]
    unsafe fn on_rows<K: Kernel<L, IN, OUT>, L: Lanes, const IN: usize, const OUT: usize>(
        rows: [&Row; 3],
        results: [*mut Row; OUT],
    ) -> [u64; QUADS] {
        let (mut marks, mut prepared) = ([0; QUADS], [MaybeUninit::uninit(); QUADS]);
        if const { !K::HAS_SIEVE } {
            for (index, prepared) in prepared.iter_mut().enumerate() {
                prepared.write(K::prepare(quad(rows, index)));
            }
        }
        for (index, mark) in marks.iter_mut().enumerate() {
            let (args, all) = (quad(rows, index), u64::MAX >> (64 - L::LEN));
            let (Attempt { values, done }, is_sieve) = match K::with_one_exponent(args) {
                Some(attempt) => (attempt, false),
                None if const { K::HAS_SIEVE } => (K::main_path(args), true),
                // SAFETY: the first pass wrote it.
                None => (K::evaluate(args, unsafe { prepared[index].assume_init_ref() }), false),
            };
            // Only a sieve finishes some lanes without the others.
            *mark = if is_sieve {
                !done.bits() & all
            } else if done.all() {
                0
            } else {
                all
            };
            for (result, value) in results.iter().zip(values) {
                // SAFETY: passed on to the caller.
                unsafe { result.cast::<Vector<L>>().add(index).write(value) };
            }
        }
        marks
    }
}

/// Whether the kernel for `T` is too large to inline.
pub const fn is_large<
    T: Format,
    D: OnDoubles<IN, OUT>,
    S: OnSingles<IN, OUT>,
    const IN: usize,
    const OUT: usize,
>() -> bool {
    cfg_if::cfg_if! {
        if #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))] {
            use crate::kernel::Kernel;
            use core::arch::x86_64::{__m512, __m512d};
            let doubles = <D as Kernel<__m512d, IN, OUT>>::IS_LARGE;
            if T::IS_DOUBLE { doubles } else { <S as Kernel<__m512, IN, OUT>>::IS_LARGE }
        } else {
            true
        }
    }
}

/// Whether the registers are those of the active backend.
#[inline(always)]
pub fn are_active<R: Registers>() -> bool {
    R::BACKENDS.contains(&Backend::active())
}
