//! Constants for the accurate path, as limbs.

use crate::module::{Module, pi, real};
use anyhow::Result;
use rug::integer::Order;
use rug::{Float, float::Constant};

const LIMBS: i32 = 8;
/// Enough for the largest exponent and the widest ball.
const TWO_OVER_PI_LIMBS: i32 = 27;

/// The first `count` limbs of a fraction, the least significant first.
fn limbs(fraction: Float, count: i32) -> String {
    let integer = (fraction << (64 * count)).floor().to_integer().expect("the fraction is finite");
    let lines: String = integer
        .to_digits::<u64>(Order::Lsf)
        .iter()
        .map(|limb| format!("    {limb:#018x},\n"))
        .collect();
    format!("[\n{lines}]")
}

pub fn generate(module: &mut Module) -> Result<()> {
    module.item(
        "An exponent, and a fraction in [1/2, 1), rounded down, its least significant limb first.",
        &format!("pub type Constant = (i32, [u64; {LIMBS}]);"),
    );
    for (name, doc, value) in [
        ("PI", "π", pi()),
        ("INVERSE_SQRT_PI", "1/√π", pi().recip_sqrt()),
        ("LN_2", "ln 2", real(2.0).ln()),
        ("LN_10", "ln 10", real(10.0).ln()),
        ("LOG2_E", "1/ln 2", real(2.0).ln().recip()),
        ("LOG10_E", "1/ln 10", real(10.0).ln().recip()),
    ] {
        let exponent = value.get_exp().expect("the constant is finite and not zero");
        module.item(
            doc,
            &format!(
                "pub static {name}: Constant = ({exponent}, {});",
                limbs(value >> exponent, LIMBS)
            ),
        );
    }
    let two_over_pi = 2 / Float::with_val(2048, Constant::Pi);
    module.item(
        "2/π, rounded down, its least significant limb first.",
        &format!(
            "pub const TWO_OVER_PI: [u64; {TWO_OVER_PI_LIMBS}] = {};",
            limbs(two_over_pi, TWO_OVER_PI_LIMBS)
        ),
    );
    Ok(())
}
