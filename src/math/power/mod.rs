//! Powers.

pub mod plain;
pub mod pow;
pub mod powi;
mod special;
