//! The kernels of `asm/aarch64`.

macro_rules! cbrt_kernels {
    ($name:ident, $float:ty) => {
        pub mod $name {
            use super::*;
            use crate::dispatch::rounded::$name as generic;
            use crate::format::Format;

            const LANE_WORDS: usize = size_of::<$float>() / 4;
            pub static LANE_POOL: Pool<LANE_WORDS> = Pool::new::<$float>();

            /// The pool is an argument, as each object format spells a symbol's address differently.
            ///
            /// # Safety
            /// The job must be valid and at least `start` long, and the CPU must have SVE.
            #[unsafe(naked)]
            pub unsafe extern "C" fn sve(
                job: &Job<$float, 1, 1>,
                start: usize,
                pool: &Pool<LANE_WORDS>,
            ) -> Undone {
                assemble_cbrt!($float, LANE_WORDS, ["aarch64/common.s", "aarch64/cbrt.s"], [])
            }

            static SVE_LOOPS: Loops<$float, 1, 1> = Loops {
                // SAFETY: a main loop is given a valid job and a start inside it, on its own backend.
                main: |job, start, _| unsafe { sve(job, start, &LANE_POOL).first },
                block: CBRT_REGISTERS * generic::neon::STAGES.lanes,
                sifts: false,
                stages: &generic::neon::STAGES,
            };

            impl Shortcut<$float, 1, 1> for Cbrt {
                #[inline(always)]
                unsafe fn slice(backend: Backend, job: &Job<$float, 1, 1>) -> bool {
                    if backend == Backend::Sve {
                        // SAFETY: the caller vouches for the job and the backend.
                        unsafe { SVE_LOOPS.run(job, generic::scalar) };
                    }
                    backend == Backend::Sve
                }
            }
        }
    };
}

macro_rules! fma_kernels {
    ($name:ident, $float:ty, $negate_product:literal, $negate_addend:literal) => { pub mod $name {
        use super::*;

        /// # Safety
        /// The job must be valid, and the CPU must have SVE.
        #[unsafe(naked)]
        pub unsafe extern "C" fn sve(job: &Job<$float, 3, 1>) {
            assemble!($float, 3, ["aarch64/common.s", "aarch64/fma.s"], [
                negate_product = const $negate_product as u8,
                negate_addend = const $negate_addend as u8,
            ], [])
        }

        impl Shortcut<$float, 3, 1> for MultiplyAdd<$negate_product, $negate_addend> {
            const SHORTEST_JOB: usize = 8;

            #[inline(always)]
            unsafe fn slice(backend: Backend, job: &Job<$float, 3, 1>) -> bool {
                if backend == Backend::Sve {
                    // SAFETY: the caller vouches for the job and the backend.
                    unsafe { sve(job) };
                }
                backend == Backend::Sve
            }
        }
    }};
}
