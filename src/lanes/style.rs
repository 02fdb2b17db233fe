//! The kinds of lane for which a kernel may take different steps.

/// Evidence that `mul_add` rounds once. A kernel gets it only by matching on its lanes' style.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fma(pub(super) ());

/// A kernel takes the same steps wherever it runs in one style, so an exhaustive check in each
/// style covers every backend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Style {
    /// `mul_add` rounds twice.
    Unfused,
    /// One lane with FMA. There a branch or a table in memory costs less than the arithmetic that
    /// it saves, and latency counts more than the number of steps.
    FusedScalar(Fma),
    /// AVX2 and NEON, whose registers hold tables of 8 `f32`.
    FusedVector(Fma),
    /// AVX-512, where two registers hold a table of 32 `f32` or 16 `f64`.
    Avx512(Fma),
}

impl Style {
    #[cfg(feature = "__internals")]
    pub const ALL: [Self; 4] = [
        Self::Unfused,
        Self::FusedScalar(Fma(())),
        Self::FusedVector(Fma(())),
        Self::Avx512(Fma(())),
    ];

    pub const fn is_fused(self) -> bool {
        !matches!(self, Self::Unfused)
    }

    /// Whether a kernel's sieve, if it has one, is its main path.
    pub const fn has_sieves(self) -> bool {
        matches!(self, Self::Avx512(_))
    }

    /// The rows of a [`RegisterTable`](crate::tables::RegisterTable) in this style.
    pub const fn register_rows(self) -> usize {
        if matches!(self, Self::Avx512(_)) { 32 } else { 8 }
    }
}
