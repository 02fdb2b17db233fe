//! The constant of the functions of degrees.

use crate::module::{Module, parts, pi};
use anyhow::Result;

pub fn generate(module: &mut Module) -> Result<()> {
    module.constants("DEGREE", "π/180", &parts::<2>(pi() / 180));
    Ok(())
}
