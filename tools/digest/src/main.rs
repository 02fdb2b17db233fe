//! Checks a backend against the stored digests.

use anyhow::{Context, Result, ensure};
use clap::Parser;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use halfulp::Backend;
use halfulp::internals::with_backend;
use halfulp_catalog::rounded;
use halfulp_digest::{digest, exhaustible, hash_blocks, stored};

/// Checks all 2^32 results of f32 functions against data/digests.txt, without MPFR.
#[derive(Parser)]
struct Arguments {
    /// [default: all]
    #[arg(value_parser = PossibleValuesParser::new(exhaustible(&rounded()).iter().map(|function| function.name)))]
    functions: Vec<String>,
    #[arg(long, default_value_t = Backend::active(), value_parser = backend_parser())]
    backend: Backend,
    /// Call the scalar functions, not the slice ones
    #[arg(long)]
    scalar: bool,
}

fn backend_parser() -> impl TypedValueParser<Value = Backend> {
    let named = |backend: &Backend| &*backend.to_string().leak();
    PossibleValuesParser::new(Backend::available().iter().map(named)).map(move |name| {
        *Backend::available().iter().find(|backend| named(backend) == name).expect("it is possible")
    })
}

fn main() -> Result<()> {
    let Arguments { functions, backend, scalar } = Arguments::parse();
    let (digests, mut failed) = (stored::read()?, Vec::new());
    for function in exhaustible(&rounded()) {
        let name = function.name;
        if !functions.is_empty() && !functions.iter().any(|wanted| wanted == name) {
            continue;
        }
        let expected = digests.get(name).with_context(|| format!("{name} has no stored digest"))?;
        let hashes = with_backend(backend, || hash_blocks(&function, scalar, || |_, _: &_| {}));
        let matches = digest(&hashes) == *expected;
        println!("{name} on {backend}: {}", if matches { "matches" } else { "DIFFERS" });
        failed.extend((!matches).then_some(name));
    }
    ensure!(failed.is_empty(), "`halfulp-sweep exhaustive {}` shows the inputs", failed.join(" "));
    Ok(())
}
