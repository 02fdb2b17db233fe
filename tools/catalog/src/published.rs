//! Published hard-to-round cases, from a folder outside the project.
//!
//! The folder has a file such as `exp.txt` or `powf.txt` for each function, with one case a line,
//! and each argument as its bits in hexadecimal.

use crate::{Case, Function, Kind, Real};
use anyhow::{Context, Result, ensure};
use std::path::Path;

/// The environment variable that names the folder.
pub const HARD_CASES_VARIABLE: &str = "HALFULP_HARD_CASES";

/// The cases in the folder that serve for the function.
pub fn published_cases<T: Real>(folder: &Path, function: &Function<T>) -> Result<Vec<Case<T>>> {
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
