//! Published hard-to-round cases, from a folder outside the project.
//!
//! The folder has a file such as `exp.txt` or `powf.txt` for each function, with one case a line,
//! and each argument as its bits in hexadecimal.

use anyhow::{Context, Result, ensure};
use halfulp_catalog::{Aim, Case, Function, Kind, Real};
use std::path::Path;

pub const HARD_CASES_VARIABLE: &str = "HALFULP_HARD_CASES";

/// The function's cases, if the variable names a folder and that has some.
pub fn hard_cases<T: Real>(function: &Function<T>) -> Result<Option<Vec<Case<T>>>> {
    let Some(folder) = std::env::var_os(HARD_CASES_VARIABLE).filter(|name| !name.is_empty()) else {
        return Ok(None);
    };
    let cases = hard_cases_in(folder.as_ref(), function).context(HARD_CASES_VARIABLE)?;
    Ok(Some(cases).filter(|cases| !cases.is_empty()))
}

/// The function's cases in a folder, with their mirror images.
pub fn hard_cases_in<T: Real>(folder: &Path, function: &Function<T>) -> Result<Vec<Case<T>>> {
    let sources = function.entry().hard_cases;
    let suffix = if T::BITS == 32 { "f.txt" } else { ".txt" };
    let mut cases = Vec::new();
    for entry in folder.read_dir().with_context(|| format!("reading {}", folder.display()))? {
        let entry = entry?;
        let name = entry.file_name();
        if sources.iter().any(|source| name.eq_ignore_ascii_case(format!("{source}{suffix}"))) {
            cases.extend(read::<T>(&entry.path(), function.arguments.len())?);
        }
    }

    if function.arguments.contains(&Kind::Integer) {
        cases.retain(|[_, y, _]| f64::from(y.wide() as i32) == y.wide());
        cases.iter_mut().for_each(|[_, y, _]| *y = T::carrying(y.wide() as i32));
    }
    let mut mirror = |image: fn(Case<T>) -> Case<T>| {
        cases.extend(cases.clone().into_iter().map(image));
    };
    mirror(|[x, y, z]| [-x, y, z]);
    match function.entry().aim {
        Aim::Hypotenuses | Aim::Quotients => mirror(|[x, y, z]| [y, x, z]),
        Aim::Products => mirror(|[a, b, c]| [a, b, -c]),
        Aim::OneArgument | Aim::Powers => {}
    }
    Ok(cases)
}

fn read<T: Real>(path: &Path, arguments: usize) -> Result<Vec<Case<T>>> {
    let text =
        std::fs::read_to_string(path).with_context(|| format!("reading {}", path.display()))?;
    let lines = text.trim_start_matches('\u{feff}').lines().zip(1..);
    lines
        .filter(|(line, _)| !line.trim().is_empty())
        .map(|(line, number)| {
            parse(line, arguments).with_context(|| format!("{}, line {number}", path.display()))
        })
        .collect()
}

fn parse<T: Real>(line: &str, arguments: usize) -> Result<Case<T>> {
    let words: Vec<_> = line.split_whitespace().collect();
    ensure!(words.len() == arguments, "expected {arguments} arguments, found {}", words.len());
    let mut case = Case::default();
    for (argument, word) in case.iter_mut().zip(words) {
        let digits = T::BITS as usize / 4;
        let bits = u64::from_str_radix(word, 16).ok().filter(|_| word.len() == digits);
        *argument =
            T::with_bits(bits.with_context(|| format!("`{word}` is not {digits} hex digits"))?);
    }
    Ok(case)
}
