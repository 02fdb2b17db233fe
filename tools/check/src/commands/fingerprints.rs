//! Prints the fingerprints of today's code, and checks the stored sweeps against them.

use anyhow::{Result, ensure};
use halfulp::Backend;
use halfulp_check::digest::stored::Digests;
use halfulp_check::digest::{Code, exhaustible};
use halfulp_check::fingerprint::Fingerprint;
use halfulp_check::half::stored::HalfDigests;
use halfulp_check::half::sweep::{fingerprint, takes_two_floats};
use halfulp_check::half::{Half, rounded};
use halfulp_check::styles;

pub fn run() -> Result<()> {
    for function in exhaustible() {
        for code in Code::all(&function) {
            println!(
                "{} {} {}",
                function.name,
                code.name(),
                Fingerprint::of_code(&function, code)?
            );
        }
    }
    print_halves::<half::f16>();
    print_halves::<half::bf16>();

    let due = [Digests::read()?.due_sweeps()?, HalfDigests::read()?.due_sweeps()].concat();
    ensure!(due.is_empty(), "today's code has not been swept, so run:\n{}", due.join("\n"));
    Ok(())
}

fn print_halves<H: Half>() {
    let style = styles::of_slices(Backend::active());
    for function in rounded::<H>().into_iter().filter(takes_two_floats) {
        let (name, fingerprint) = (function.double.name, fingerprint(&function, style));
        println!("{name} {} {fingerprint} {}", H::NAME, styles::name(style));
    }
}
