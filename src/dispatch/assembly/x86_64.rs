//! The kernels of `asm/x86_64`. With `sysv64`, one body serves Windows too.

macro_rules! cbrt_kernels {
    ($name:ident, $float:ty) => { pub mod $name {
        use super::*;
        use crate::dispatch::rounded::$name as generic;
        use crate::format::Format;

        const REGISTER_WORDS: usize = 8;
        const LANE_WORDS: usize = size_of::<$float>() / 4;
        pub(super) static REGISTER_POOL: Pool<REGISTER_WORDS> = Pool::new::<$float>();
        static LANE_POOL: Pool<LANE_WORDS> = Pool::new::<$float>();

        #[cold]
        extern "sysv64" fn accurate(x: $float) -> $float {
            generic::settle([x])[0]
        }

        /// # Safety
        /// The CPU must have AVX and FMA.
        #[unsafe(naked)]
        pub unsafe extern "sysv64" fn scalar(x: $float) -> $float {
            // Both widths compute in f64.
            assemble_cbrt!(f64, REGISTER_WORDS,
                ["x86_64/common.s", "x86_64/cbrt_root.s", "x86_64/cbrt_scalar.s"],
                [lanes = const 1, single = const (size_of::<$float>() == 4) as u8,
                 pool = sym cbrt::REGISTER_POOL, accurate = sym accurate,])
        }

        /// # Safety
        /// The job must be valid and at least `start` long, and the CPU must have AVX2 and FMA.
        #[unsafe(naked)]
        pub unsafe extern "sysv64" fn avx2(job: &Job<$float, 1, 1>, start: usize) -> Undone {
            assemble_cbrt!($float, REGISTER_WORDS,
                ["x86_64/common.s", "x86_64/cbrt_root.s", "x86_64/cbrt_blocks.s",
                    "x86_64/cbrt_avx2.s"],
                [lanes = const 32 / size_of::<$float>(), pool = sym REGISTER_POOL,])
        }

        /// # Safety
        /// The job must be valid and at least `start` long, and the CPU must have AVX-512 F and DQ.
        #[unsafe(naked)]
        pub unsafe extern "sysv64" fn avx512(job: &Job<$float, 1, 1>, start: usize) -> Undone {
            assemble_cbrt!($float, LANE_WORDS,
                ["x86_64/common.s", "x86_64/cbrt_root.s", "x86_64/cbrt_blocks.s",
                    "x86_64/cbrt_avx512.s"],
                [lanes = const 64 / size_of::<$float>(), pool = sym LANE_POOL,])
        }

        static AVX2_LOOPS: Loops<$float, 1, 1> = Loops {
            // SAFETY: a main loop is given a valid job and a start inside it, on its own backend.
            main: |job, start, _| unsafe { avx2(job, start).first },
            block: CBRT_REGISTERS * generic::avx2::STAGES.lanes,
            sifts: false,
            stages: &generic::avx2::STAGES,
        };

        static AVX512_LOOPS: Loops<$float, 1, 1> = Loops {
            // SAFETY: a main loop is given a valid job and a start inside it, on its own backend.
            main: |job, start, _| unsafe { avx512(job, start).first },
            block: CBRT_REGISTERS * generic::avx512::STAGES.lanes,
            sifts: false,
            stages: &generic::avx512::STAGES,
        };

        impl Shortcut<$float, 1, 1> for Cbrt {
            const HAS_SCALAR_ASSEMBLY: bool = true;

            #[inline(always)]
            unsafe fn fused_scalar([x]: [$float; 1]) -> Option<[$float; 1]> {
                // SAFETY: the caller vouches for FMA, which on x86-64 comes with AVX.
                Some([unsafe { scalar(x) }])
            }

            #[inline(always)]
            unsafe fn slice(backend: Backend, job: &Job<$float, 1, 1>) -> bool {
                let loops = match backend {
                    Backend::Avx2 => &AVX2_LOOPS,
                    Backend::Avx512 => &AVX512_LOOPS,
                    _ => return false,
                };
                // SAFETY: the caller vouches for the job and the backend, which has FMA.
                unsafe { loops.alternate(job, |[x]| [scalar(x)]) };
                true
            }
        }
    }};
}

macro_rules! fma_kernels {
    ($name:ident, $float:ty, $negate_product:literal, $negate_addend:literal) => { pub mod $name {
        use super::*;

        fma_kernels!(@ avx2, 32, $float, $negate_product, $negate_addend);
        fma_kernels!(@ avx512, 64, $float, $negate_product, $negate_addend);

        impl Shortcut<$float, 3, 1> for MultiplyAdd<$negate_product, $negate_addend> {
            const SHORTEST_JOB: usize = 8;

            #[inline(always)]
            unsafe fn slice(backend: Backend, job: &Job<$float, 3, 1>) -> bool {
                // SAFETY: the caller vouches for the job and the backend.
                unsafe {
                    match backend {
                        Backend::Avx2 => avx2(job),
                        Backend::Avx512 => avx512(job),
                        _ => return false,
                    }
                }
                true
            }
        }
    }};
    (@ $backend:ident, $bytes:literal, $float:ty,
        $negate_product:literal, $negate_addend:literal) => {
        /// # Safety
        /// The job must be valid, and the CPU must have the backend.
        #[unsafe(naked)]
        pub unsafe extern "sysv64" fn $backend(job: &Job<$float, 3, 1>) {
            assemble!($float, 3, ["x86_64/common.s", "x86_64/fma.s"], [
                lanes = const $bytes / size_of::<$float>(),
                negate_product = const $negate_product as u8,
                negate_addend = const $negate_addend as u8,
            ], [])
        }
    };
}
