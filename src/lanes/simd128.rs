//! The `simd128` backend: 128-bit registers, without FMA.
