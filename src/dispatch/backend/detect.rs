//! What the CPU and the operating system support.

use super::Backend::{self, *};

cfg_if::cfg_if! {
    if #[cfg(miri)] {
        pub fn available() -> &'static [Backend] {
            &[Portable]
        }
    } else if #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))] {
        /// `core` has no feature detection, so this asks CPUID, with `std` and without.
        pub fn available() -> &'static [Backend] {
            use core::arch::x86_64::{__cpuid_count, _xgetbv};

            const FMA_OSXSAVE_AVX_F16C: u32 = 1 << 12 | 1 << 27 | 1 << 28 | 1 << 29;
            const AVX2: u32 = 1 << 5;
            const AVX512_F_DQ_VL: u32 = 1 << 16 | 1 << 17 | 1 << 31;
            const YMM_STATE: u32 = 0b110;
            const ZMM_STATE: u32 = 0b1110_0110;
            let has = |word: u32, bits: u32| word & bits == bits;

            #[allow(unused_unsafe)]
            // SAFETY: every x86-64 CPU has CPUID. (Newer compilers know that.)
            let cpuid = |leaf| unsafe { __cpuid_count(leaf, 0) };
            // CPUID faults inside an SGX enclave.
            if cfg!(target_env = "sgx") || cpuid(0).eax < 7
                || !has(cpuid(1).ecx, FMA_OSXSAVE_AVX_F16C) {
                return &[Portable, Sse2];
            }
            // SAFETY: OSXSAVE says that XGETBV is enabled.
            let saved_state = unsafe { _xgetbv(0) } as u32;
            let features = cpuid(7).ebx;
            let saves_zmm = has(saved_state, ZMM_STATE);
            #[cfg(target_os = "macos")]
            let saves_zmm =
                has(features, AVX512_F_DQ_VL) && super::macos::saves_avx512_state(saves_zmm);
            if !has(saved_state, YMM_STATE) || !has(features, AVX2) {
                &[Portable, Sse2]
            } else if !saves_zmm || !has(features, AVX512_F_DQ_VL) {
                &[Portable, Sse2, Avx2]
            } else {
                &[Portable, Sse2, Avx2, Avx512]
            }
        }
    } else if #[cfg(all(
        target_arch = "aarch64", target_feature = "neon", target_endian = "little",
    ))] {
        pub fn available() -> &'static [Backend] {
            if has_sve() { &[Portable, Neon, Sve] } else { &[Portable, Neon] }
        }

        /// std's detection may fall back on reading a file, which allocates.
        #[cfg(all(feature = "std", any(target_os = "linux", target_os = "android")))]
        fn has_sve() -> bool {
            use core::ffi::c_ulong;

            const AT_HWCAP: c_ulong = 16;
            const HWCAP_SVE: c_ulong = 1 << 22;
            unsafe extern "C" {
                safe fn getauxval(key: c_ulong) -> c_ulong;
            }
            getauxval(AT_HWCAP) & HWCAP_SVE != 0
        }

        #[cfg(not(all(feature = "std", any(target_os = "linux", target_os = "android"))))]
        fn has_sve() -> bool {
            #[cfg(feature = "std")]
            return std::arch::is_aarch64_feature_detected!("sve");
            #[cfg(not(feature = "std"))]
            return cfg!(target_feature = "sve");
        }
    } else if #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))] {
        pub fn available() -> &'static [Backend] {
            &[Portable, Simd128]
        }
    } else {
        pub fn available() -> &'static [Backend] {
            &[Portable]
        }
    }
}
