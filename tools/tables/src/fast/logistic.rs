//! The logarithm inside `softplus`.

use super::{polynomial, series};
use crate::logistic::RATIO_OF_TWO;
use crate::module::Module;
use anyhow::Result;

pub fn generate(module: &mut Module) -> Result<()> {
    polynomial(module, "LOG_UP_TO_TWO", series("2*atanh(x)", RATIO_OF_TWO, ("2*x", 3), 10), 4)
}
