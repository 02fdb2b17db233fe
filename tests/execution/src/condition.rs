//! Conditions on CPU features.

use halfulp::Backend;

/// From the plainest to the best.
pub const BACKENDS: [Backend; 7] = {
    use Backend::*;
    [Portable, Sse2, Simd128, Avx2, Avx512, Neon, Sve]
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Present,
    Absent,
}
use Presence::*;

pub type Term = (&'static str, Presence);

#[derive(Clone, Copy, Debug)]
pub enum Condition {
    All(&'static [Term]),
    Any(&'static [Term]),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    Applies,
    Skipped(String),
    /// The condition names a feature that does not exist.
    Invalid(String),
}

impl Condition {
    pub const ALWAYS: Self = Self::All(&[]);

    /// What a backend needs. This is stated apart from halfulp's own detection, to check that.
    pub fn to_run(backend: Backend) -> Self {
        Self::All(match backend {
            Backend::Portable => &[],
            Backend::Sse2 => &[("sse2", Present)],
            Backend::Avx2 => &[("avx2", Present), ("fma", Present)],
            Backend::Avx512 => {
                &[("avx512f", Present), ("avx512dq", Present), ("avx512vl", Present)]
            }
            Backend::Neon => &[("neon", Present)],
            Backend::Sve => &[("sve", Present)],
            Backend::Simd128 => &[("simd128", Present)],
            _ => panic!("{backend} has no features in {}", file!()),
        })
    }

    /// The verdict on a CPU, given as a function that knows features by name.
    pub fn on(self, cpu: impl Fn(&str) -> Option<bool>) -> Verdict {
        let (Self::All(terms) | Self::Any(terms)) = self;
        let mut unmet = Vec::new();
        // Every term is looked at, so a misspelling fails on every CPU.
        for &(feature, wanted) in terms {
            match (cpu(feature), wanted) {
                (None, _) => {
                    return Verdict::Invalid(format!("no CPU feature is called {feature:?}"));
                }
                (Some(false), Present) => unmet.push(format!("lacks {feature}")),
                (Some(true), Absent) => unmet.push(format!("has {feature}")),
                _ => {}
            }
        }
        match self {
            Self::Any([]) => Verdict::Invalid("`Any` of no features can never hold".into()),
            Self::All(_) if unmet.is_empty() => Verdict::Applies,
            Self::Any(_) if unmet.len() < terms.len() => Verdict::Applies,
            _ => Verdict::Skipped(format!("this CPU {}", unmet.join(" and "))),
        }
    }
}

/// Whether this CPU has a feature, or `None` if no CPU has one of that name.
pub fn this_cpu(feature: &str) -> Option<bool> {
    macro_rules! detect {
        ($($architecture:literal, $detected:ident: [$($name:tt)*];)*) => {
            match feature {
                $($($name => {
                    #[cfg(target_arch = $architecture)]
                    let present = std::arch::$detected!($name);
                    #[cfg(not(target_arch = $architecture))]
                    let present = false;
                    Some(present)
                })*)*
                "simd128" => Some(cfg!(target_feature = "simd128")),
                _ => None,
            }
        };
    }
    detect! {
        "x86_64", is_x86_feature_detected: ["sse2" "sse3" "avx" "avx2" "fma" "avx512f" "avx512dq" "avx512vl"];
        "aarch64", is_aarch64_feature_detected: ["neon" "sve"];
    }
}
