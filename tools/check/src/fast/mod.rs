//! Measures the largest errors of `halfulp::fast`.

mod search;
mod sweep;
mod worst;

pub use search::search;
pub use sweep::sweep;
pub use worst::Worst;

use halfulp::Backend;

/// A backend for each set of bits that this CPU can give, in the order of [`Bits::ALL`].
pub fn backends() -> Vec<Backend> {
    Bits::ALL.into_iter().filter_map(Bits::backend).collect()
}

/// The sets of results that the backends give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Bits {
    Avx512,
    Fused,
    Unfused,
}

impl Bits {
    pub const ALL: [Self; 3] = [Self::Avx512, Self::Fused, Self::Unfused];

    pub fn of(backend: Backend) -> Self {
        match backend {
            Backend::Avx512 => Self::Avx512,
            _ if crate::backends::fuses(backend) => Self::Fused,
            _ => Self::Unfused,
        }
    }

    /// The widest backend of this CPU that gives these bits.
    pub fn backend(self) -> Option<Backend> {
        Backend::available().iter().copied().rfind(|&backend| Self::of(backend) == self)
    }
}

/// The largest error allowed, in last places.
pub const BOUND: f64 = 3.0;
