//! The vectors in `data/vectors.txt`.

use halfulp_catalog::{Case, Function, Real, Results};
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// Each function's lines, by its name.
static SECTIONS: LazyLock<BTreeMap<&str, &str>> = LazyLock::new(|| {
    let sections = include_str!("../../../data/vectors.txt").split('[').skip(1);
    sections.map(|section| section.split_once(']').expect("a heading ends in ]")).collect()
});

/// The function's stored cases, and their correctly rounded results.
///
/// # Panics
/// If it has none.
pub fn vectors<T: Real>(function: &Function<T>) -> (Vec<Case<T>>, Vec<Results<T>>) {
    let (name, arguments) = (function.name, function.arguments.len());
    let section = SECTIONS.get(name).unwrap_or_else(|| {
        panic!("{name} has no stored vectors: run `cargo run --release -p halfulp-check vectors`")
    });
    let parse = |line: &str| {
        let words = line.split_ascii_whitespace().map(|word| u64::from_str_radix(word, 16));
        let numbers: Vec<T> = words.map_while(Result::ok).map(T::with_bits).collect();
        assert_eq!(numbers.len(), arguments + function.outputs, "a bad vector of {name}: {line}");
        let (mut case, mut results) = (Case::default(), Results::default());
        case[..arguments].copy_from_slice(&numbers[..arguments]);
        results[..function.outputs].copy_from_slice(&numbers[arguments..]);
        (case, results)
    };
    section.lines().filter(|line| !line.trim().is_empty()).map(parse).unzip()
}
