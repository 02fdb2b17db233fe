//! Checks of what really runs on a platform, and a harness for checks that need CPU features.

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod assembly;
mod backends;
pub mod condition;
pub mod harness;
pub mod specimens;

/// Every check that is compiled for this target.
pub fn checks() -> Vec<harness::Check> {
    [
        backends::checks(),
        #[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
        assembly::checks(),
    ]
    .into_iter()
    .flatten()
    .collect()
}
