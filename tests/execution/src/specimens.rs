//! Code that is never run. The rules on generated code read it from this package's executable.

use std::hint::black_box;

/// Keeps the linker from dropping the specimens.
pub fn keep() {
    // The checks reach every kernel, even the generic ones that assembly replaces.
    black_box(crate::checks as *const ());
    black_box([faults::scalar_loop as *const (), faults::loop_with_call as _]);
    #[cfg(target_arch = "x86_64")]
    black_box((avx2::ALL, avx2_single::ALL, avx512::ALL, avx512_single::ALL));
    #[cfg(target_arch = "aarch64")]
    black_box((neon::ALL, neon_single::ALL));
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    black_box(faults::WRITTEN_OUT);
}

/// The lane layer's multiply-add, with one factor negated.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! negated_factors {
    ($($module:ident, $features:literal, $Register:ty;)*) => {$(
        #[allow(clippy::missing_safety_doc, reason = "never called")]
        pub mod $module {
            type Vector = halfulp::internals::Vector<$Register>;

            pub const ALL: [unsafe fn(&mut [Vector; 3]); 2] = [first_negated, second_negated];

            #[target_feature(enable = $features)]
            pub fn first_negated([a, b, c]: &mut [Vector; 3]) {
                *c = (-*a).mul_add(*b, *c);
            }

            #[target_feature(enable = $features)]
            pub fn second_negated([a, b, c]: &mut [Vector; 3]) {
                *c = a.mul_add(-*b, *c);
            }
        }
    )*};
}

#[cfg(target_arch = "x86_64")]
negated_factors! {
    avx2, "avx2,fma", std::arch::x86_64::__m256d;
    avx2_single, "avx2,fma", std::arch::x86_64::__m256;
    avx512, "avx512f,avx512dq,avx512vl", std::arch::x86_64::__m512d;
    avx512_single, "avx512f,avx512dq,avx512vl", std::arch::x86_64::__m512;
}

#[cfg(target_arch = "aarch64")]
negated_factors! {
    neon, "neon", std::arch::aarch64::float64x2_t;
    neon_single, "neon", std::arch::aarch64::float32x4_t;
}

/// Kernels with one deliberate fault each, which show that the rules can fail.
pub mod faults {
    /// Each step depends on the last, so this cannot be vectorized.
    pub fn scalar_loop(xs: &[f64]) -> f64 {
        xs.iter().fold(1.0, |product, x| product * x)
    }

    pub fn loop_with_call(xs: &mut [f64], step: fn(&mut f64)) {
        xs.iter_mut().for_each(step);
    }

    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    macro_rules! written_out {
        ($($name:ident: $($line:literal),* $(, @ $pool:ident)?;)*) => {
            pub const WRITTEN_OUT: &[unsafe extern "C" fn()] = &[$($name),*];

            $(#[unsafe(naked)]
            unsafe extern "C" fn $name() {
                std::arch::naked_asm!($($line,)* $(pool = sym $pool)?)
            })*
        };
    }

    #[cfg(target_arch = "x86_64")]
    use halfulp::internals::assembly::Pool;
    #[cfg(target_arch = "x86_64")]
    static LANE_POOL: Pool<2> = Pool::new::<f64>();

    // In a pool, the tables take 96 bytes, and then come `guess0` and `guess1`.
    #[cfg(target_arch = "x86_64")]
    written_out! {
        half_width: "2:", "vmulpd ymm0, ymm0, ymm1", "vmulpd xmm2, xmm2, xmm1", "jnz 2b", "vzeroupper", "ret";
        vex: "vxorps xmm0, xmm0, xmm0", "ret";
        sse4: "roundpd xmm0, xmm0, 0", "ret";
        evex: "vaddpd ymm16, ymm0, ymm0", "vzeroupper", "ret";
        avx512bw: "vpmulhuw zmm0, zmm0, zmm0", "vzeroupper", "ret";
        early_return: "vaddpd ymm0, ymm0, ymm0", "jz 2f", "vzeroupper", "2:", "ret";
        sign_flip: "vxorpd ymm0, ymm0, ymm3", "vfmadd213pd ymm0, ymm1, ymm2", "vmovupd [rdi], ymm0", "ret";
        unfused: "vmulpd ymm0, ymm0, ymm1", "vaddpd ymm0, ymm0, ymm2", "vmovupd [rdi], ymm0", "ret";
        wrong_form: "vfmsub213pd ymm0, ymm1, ymm2", "vmovupd [rdi], ymm0", "ret";
        too_wide: "lea rax, [rip + {pool}]", "vandpd xmm0, xmm0, [rax + 96]", "ret", @ LANE_POOL;
        inside_constant: "lea rax, [rip + {pool}]", "vbroadcastss zmm0, dword ptr [rax + 100]", "ret", @ LANE_POOL;
        other_constant: "lea rax, [rip + {pool}]", "vsubpd zmm0, zmm0, qword ptr [rax + 104]{{1to8}}", "ret", @ LANE_POOL;
        misaligned: "lea rax, [rip + {pool} + 8]", "vbroadcastf32x4 zmm0, [rax]", "ret", @ LANE_POOL;
        displacements: "vaddpd zmm0, zmm0, [rax + 0x40]", "vaddpd zmm0, zmm0, [rax + 0x10203040]",
            "vaddpd zmm0, zmm0, [rax + 0x48]", "vaddpd zmm0, zmm0, qword ptr [rax + 0x48]{{1to8}}",
            "vaddpd zmm0, zmm0, qword ptr [rax + 0x200]{{1to8}}",
            "vaddps zmm0, zmm0, dword ptr [rax + 0x200]{{1to16}}", "ret";
    }

    #[cfg(target_arch = "aarch64")]
    written_out! {
        half_width: "2:", "fmul v0.4s, v0.4s, v1.4s", "fmul v2.2s, v2.2s, v1.2s", "b.ne 2b", "ret";
        sign_flip: "fneg v1.2d, v1.2d", "fmla v0.2d, v1.2d, v2.2d", "str q0, [x0]", "ret";
        unfused: "fmul v1.2d, v1.2d, v2.2d", "fadd v0.2d, v0.2d, v1.2d", "str q0, [x0]", "ret";
        wrong_form: "fmls v0.2d, v1.2d, v2.2d", "str q0, [x0]", "ret";
        number_min: "fminnm v0.2d, v0.2d, v1.2d", "ret";
        sve: ".arch_extension sve", "fadd z0.d, z0.d, z0.d", "ret";
        too_wide: ".arch_extension sve", "ld1rqd {{z0.d}}, p0/z, [x2, 96]", "ret";
    }
}
