//! Fails at the first result of the stand-in that is not halfulp's.
//!
//! ```text
//! comparison COUNT [NAME...]    the stored vectors' arguments, and COUNT random ones
//! comparison all [NAME...]      all 2^32 arguments, without FMA
//! ```

mod sample;
mod sweep;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (mode, names) = arguments.split_first().expect("usage: comparison all|COUNT [NAME...]");
    if mode == "all" {
        chosen(sweep::FUNCTIONS, names).for_each(|(name, pair)| sweep::compare(name, pair));
    } else {
        let count = mode.parse().expect("the first argument is `all` or a count");
        chosen(sample::FUNCTIONS, names)
            .for_each(|(name, ways)| sample::compare(name, ways, count));
    }
}

/// The functions of those names, or all if there is no name.
fn chosen<'a, F>(all: &'a [(&str, F)], names: &[String]) -> impl Iterator<Item = &'a (&'a str, F)> {
    for name in names {
        assert!(all.iter().any(|function| function.0 == name), "this mode has no function {name}");
    }
    all.iter().filter(|function| names.is_empty() || names.iter().any(|name| name == function.0))
}
