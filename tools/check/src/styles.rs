//! Names for the styles, whose fused variants only the library can construct.

use halfulp::Backend;
use halfulp::internals::Style;

pub const UNFUSED: Style = Style::ALL[0];
pub const FUSED_SCALAR: Style = Style::ALL[1];
pub const FUSED_VECTOR: Style = Style::ALL[2];
pub const AVX512: Style = Style::ALL[3];

const _: () = assert!(matches!(
    Style::ALL,
    [Style::Unfused, Style::FusedScalar(_), Style::FusedVector(_), Style::Avx512(_)]
));

/// The style in which a backend runs slices.
pub fn of_slices(backend: Backend) -> Style {
    match backend {
        Backend::Avx512 => AVX512,
        _ if crate::backends::fuses(backend) => FUSED_VECTOR,
        _ => UNFUSED,
    }
}

/// The name in commands and in `data/digests.txt`.
pub fn name(style: Style) -> &'static str {
    match style {
        Style::Unfused => "unfused",
        Style::FusedScalar(_) => "fused-scalar",
        Style::FusedVector(_) => "fused-vector",
        Style::Avx512(_) => "fused-avx512",
    }
}
