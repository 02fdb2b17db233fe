//! The `neon` backend: 128-bit registers, with FMA.
