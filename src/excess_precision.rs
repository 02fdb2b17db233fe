//! Refuses the targets whose arithmetic is not that of IEEE 754's two formats.

// UEFI on x86 computes in software, which is exact.
#[cfg(any(
    all(target_arch = "x86", not(target_feature = "sse2"), not(target_os = "uefi")),
    target_arch = "m68k",
))]
compile_error!(
    "halfulp needs each operation rounded to f32 or f64, but this target's floating-point unit \
     keeps excess precision, which gives wrong results. On x86, build for an i686 target or with \
     `-C target-feature=+sse2`."
);
