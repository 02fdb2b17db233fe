//! Times halfulp beside other math libraries. `docs/speed.md` describes the method.

pub mod bench;
pub mod input;
mod plain;
pub mod subject;
pub mod table;
pub mod targets;
pub mod view;
