//! Generates every table and coefficient in `src/tables`.

mod bessel;
mod certificate;
mod degrees;
mod error_function;
mod exponential;
mod fast;
mod gamma;
mod hyperbolic;
mod interpolation;
mod inverse_trig;
mod logarithm;
mod logistic;
mod module;
mod normal;
mod piecewise;
mod rational;
mod register_pieces;
mod roots;
mod sieves;
mod single_fine;
mod sollya;
mod trig;
mod weighted_fit;
mod wide;

use anyhow::{Context, Result, bail};
use clap::Parser;
use module::Module;
use std::path::Path;

type Generator = fn(&mut Module) -> Result<()>;

const MODULES: &[(&str, Generator)] = &[
    ("degrees", degrees::generate),
    ("bessel", bessel::generate),
    ("exponential", exponential::generate),
    ("fast_erf", fast::erf::generate),
    ("fast_exp", fast::exp::generate),
    ("fast_log", fast::log::generate),
    ("fast_logistic", fast::logistic::generate),
    ("fast_normal", fast::normal::generate),
    ("fast_roots", fast::roots::generate),
    ("fast_trig", fast::trig::generate),
    ("gamma", gamma::generate),
    ("hyperbolic", hyperbolic::generate),
    ("logarithm", logarithm::generate),
    ("logistic", logistic::generate),
    ("normal", normal::distribution),
    ("normal_inverse", normal::inverse),
    ("normal_inverse_wide", normal::inverse_wide),
    ("normal_log", normal::logarithm),
    ("roots", roots::generate),
    ("sieves", sieves::generate),
    ("single_fine", single_fine::generate),
    ("trig", trig::generate),
    ("inverse_trig", inverse_trig::generate),
    ("error_function", error_function::generate),
    ("wide", wide::generate),
];

/// Generates every table and coefficient in src/tables. Needs Sollya on the path.
#[derive(Parser)]
struct Arguments {
    /// Write nothing, and fail if a committed file differs
    #[arg(long)]
    check: bool,
    /// The modules to generate [default: all]
    #[arg(value_parser = clap::builder::PossibleValuesParser::new(MODULES.iter().map(|module| module.0)))]
    modules: Vec<String>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../src/tables");
    for (name, generate) in MODULES {
        if !arguments.modules.is_empty() && !arguments.modules.iter().any(|wanted| wanted == name) {
            continue;
        }
        let mut module = Module::default();
        generate(&mut module).with_context(|| format!("generating {name}"))?;
        let (path, source) = (folder.join(format!("{name}.rs")), module.source());
        let committed = std::fs::read_to_string(&path).unwrap_or_default();
        if committed.lines().eq(source.lines()) {
            println!("src/tables/{name}.rs is up to date");
        } else if arguments.check {
            bail!("src/tables/{name}.rs differs from what `{}` writes", module::COMMAND);
        } else {
            std::fs::write(&path, source).with_context(|| format!("writing {}", path.display()))?;
            println!("src/tables/{name}.rs written");
        }
    }
    Ok(())
}
