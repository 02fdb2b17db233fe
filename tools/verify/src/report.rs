//! The accuracy of halfulp beside the `libm` crate's and `std`'s, and the tables of the manual.

use crate::Functions;
use crate::peers::{Peers, Scalar};
use anyhow::{Context, Result};
use halfulp_catalog::{Function, Range, Real, rounded};
use halfulp_reference::inputs::aimed;
use halfulp_reference::{Oracle, budget, nearest, ulp_error};
use rayon::prelude::*;

const SAMPLE: usize = 100_000;
const ERRORS_HEADING: &str = "\
| Function | Range | halfulp, ulp | misrounded | libm, ulp | misrounded | std, ulp | misrounded |
|---|---|--:|--:|--:|--:|--:|--:|
";
const BUDGETS_HEADING: &str = "\
| Function | Error / bound, fused | unfused | Accurate path, fused | unfused |
|---|--:|--:|--:|--:|
";

/// Prints the errors of the named functions, or of all, on every range.
pub fn print(wanted: &Functions) {
    fn rows<T: Peers>(function: &Function<T>, wanted: &Functions) {
        if wanted.include(function.name) {
            Range::ALL.iter().for_each(|&range| print!("{}", errors(function, range)));
        }
    }
    print!("{ERRORS_HEADING}");
    rounded().for_each(|function| rows(function, wanted), |function| rows(function, wanted));
}

/// The page, with new tables between its markers.
pub fn update(page: &str) -> Result<String> {
    let tier = rounded();
    let errors = tier.map(|f| errors(f, Range::Everyday), |f| errors(f, Range::Everyday));
    let page = replace(page, "errors", &(ERRORS_HEADING.to_owned() + &errors.concat()))?;
    replace(&page, "budgets", &(BUDGETS_HEADING.to_owned() + &tier.map(budgets, budgets).concat()))
}

fn replace(page: &str, name: &str, table: &str) -> Result<String> {
    let (start, end) = (format!("<!-- {name} -->"), format!("<!-- /{name} -->"));
    let (before, rest) = page.split_once(&start).with_context(|| format!("{start} is missing"))?;
    let (_, after) = rest.split_once(&end).with_context(|| format!("{end} is missing"))?;
    Ok(format!("{before}{start}\n{table}{end}{after}"))
}

/// One row: each library's largest error, and its share of results that are not the nearest float.
fn errors<T: Peers>(function: &Function<T>, range: Range) -> String {
    let (oracle, cases) = (Oracle::of(function), range.sample(function, SAMPLE, 1));
    let outputs = cases.iter().flat_map(|&case| (0..function.outputs).map(move |at| (case, at)));
    let outputs: Vec<_> = outputs.collect();
    let exact: Vec<_> = outputs.par_iter().map(|&(case, at)| oracle.value(case, at, 80)).collect();

    let cells = |scalar: Scalar<T>| {
        let (mut largest, mut misrounded) = (0.0_f64, 0);
        for (&(case, at), exact) in outputs.iter().zip(&exact) {
            let result = scalar(case)[at];
            largest = largest.max(ulp_error(result, exact));
            misrounded += usize::from(!result.same(nearest(exact)));
        }
        let largest =
            if largest < 1e6 { format!("{largest:.3}") } else { format!("{largest:.1e}") };
        match misrounded {
            0 => format!("{largest} | none"),
            _ => format!("{largest} | {:.3}%", 100.0 * misrounded as f64 / exact.len() as f64),
        }
    };
    let libraries = [Some(function.scalar), T::in_libm(function.base), T::in_std(function.base)];
    let cells = libraries.map(|scalar| scalar.map_or("- | -".to_owned(), cells));
    format!("| `{}` | {} | {} |\n", function.name, range.name(), cells.join(" | "))
}

/// One row: how much of its bound the worst estimate used, and how often a call falls back.
fn budgets<T: Real>(function: &Function<T>) -> String {
    const CALLS: usize = 1 << 22;
    if !budget::has_rounding_test(function) {
        return String::new();
    }
    let worst = budget::measure(function, &aimed(function, 2000, 1));
    let cells = [true, false].map(|fused| {
        let paths = halfulp_reference::probe::Path::ALL.iter().zip(&worst);
        let shares =
            paths.filter(|(path, _)| path.is_fused() == fused).map(|(_, worst)| worst.share);
        let rate = match budget::fallbacks(function, fused, CALLS) {
            0 => "none".to_owned(),
            count => format!("2^{:.1}", (count as f64 / CALLS as f64).log2()),
        };
        (shares.fold(0.0, f64::max), rate)
    });
    let [(fused, fused_rate), (unfused, unfused_rate)] = cells;
    format!("| `{}` | {fused:.2} | {unfused:.2} | {fused_rate} | {unfused_rate} |\n", function.name)
}
