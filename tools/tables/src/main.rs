//! Generates every table and coefficient in `src/tables`, and those of the stand-in for `libm`.

mod bessel;
mod certificate;
mod degrees;
mod error_function;
mod expansions;
mod exponential;
mod f32_avx512;
mod f64_avx512;
mod fast;
mod gamma;
mod hyperbolic;
mod interpolation;
mod inverse_trig;
mod logarithm;
mod logistic;
mod module;
mod multiword;
mod normal;
mod piecewise;
mod piecewise_avx512;
mod rational;
mod roots;
mod short_ways;
mod sollya;
mod trig;
mod weighted_fit;

use anyhow::{Context, Result, bail};
use clap::Parser;
use module::Module;
use std::path::Path;

type Generator = fn(&mut Module) -> Result<()>;

const MODULES: &[(&str, Generator)] = &[
    ("degrees", degrees::generate),
    ("bessel", bessel::generate),
    ("expansions", expansions::generate),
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
    ("normal_far_tail", normal::far_tail),
    ("normal_inverse", normal::inverse),
    ("normal_inverse_f32", normal::inverse_f32),
    ("normal_log", normal::logarithm),
    ("roots", roots::generate),
    ("f64_avx512", f64_avx512::generate),
    ("f32_avx512", f32_avx512::generate),
    ("trig", trig::generate),
    ("inverse_trig", inverse_trig::generate),
    ("error_function", error_function::generate),
    ("multiword", multiword::generate),
    ("short_ways", short_ways::generate),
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
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for (name, generate) in MODULES {
        if !arguments.modules.is_empty() && !arguments.modules.iter().any(|wanted| wanted == name) {
            continue;
        }
        let mut module = Module::default();
        generate(&mut module).with_context(|| format!("generating {name}"))?;
        let file = match *name {
            "short_ways" => "compat/libm/kernels/short_ways/coefficients.rs".into(),
            _ => format!("src/tables/{name}.rs"),
        };
        let (path, source) = (root.join(&file), module.source());
        let committed = std::fs::read_to_string(&path).unwrap_or_default();
        if committed.lines().eq(source.lines()) {
            println!("{file} is up to date");
        } else if arguments.check {
            bail!("{file} differs from what `{}` writes", module::COMMAND);
        } else {
            std::fs::write(&path, source).with_context(|| format!("writing {}", path.display()))?;
            println!("{file} written");
        }
    }
    Ok(())
}
