//! The hard-to-round cases, published or found by search, with their mirror images.

use anyhow::{Context, Result};
use halfulp_catalog::{Aim, Case, Function, Real, published_cases};
use std::path::Path;

pub use halfulp_catalog::HARD_CASES_VARIABLE;

/// The folder of the cases that `halfulp-check hard-cases` found.
pub const OWN_HARD_CASES: &str = "data/hard-cases";

/// The function's own cases, and the published ones if the variable names a folder.
pub fn hard_cases<T: Real>(function: &Function<T>) -> Result<Option<Vec<Case<T>>>> {
    let mut cases = own_hard_cases(function)?;
    if let Some(folder) = std::env::var_os(HARD_CASES_VARIABLE).filter(|name| !name.is_empty()) {
        cases.extend(hard_cases_in(folder.as_ref(), function).context(HARD_CASES_VARIABLE)?);
    }
    Ok(Some(cases).filter(|cases| !cases.is_empty()))
}

/// The function's cases in [`OWN_HARD_CASES`], hardest first, and then their mirror images.
pub fn own_hard_cases<T: Real>(function: &Function<T>) -> Result<Vec<Case<T>>> {
    hard_cases_in(&crate::files::path(OWN_HARD_CASES), function)
}

/// The function's cases in a folder, with their mirror images.
pub fn hard_cases_in<T: Real>(folder: &Path, function: &Function<T>) -> Result<Vec<Case<T>>> {
    let mut cases = published_cases(folder, function)?;
    let mut mirror = |image: fn(Case<T>) -> Case<T>| {
        cases.extend(cases.clone().into_iter().map(image));
    };
    mirror(|[x, y, z]| [-x, y, z]);
    match function.entry().aim {
        Aim::Hypotenuses | Aim::Quotients | Aim::LogSums | Aim::Betas => {
            mirror(|[x, y, z]| [y, x, z])
        }
        Aim::Products => mirror(|[a, b, c]| [a, b, -c]),
        Aim::OneArgument | Aim::Powers | Aim::Roots | Aim::Growth | Aim::WeightedLogs => {}
    }
    Ok(cases)
}
