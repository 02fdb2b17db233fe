//! Tables whose columns fit in two AVX-512 registers: 16 rows of `f64`, or 32 of `f32`.

use crate::module::{Module, Width};

impl Width {
    pub fn rows(self) -> u32 {
        self.pick(16, 32)
    }

    /// The largest relative error of one rounding.
    pub fn roundoff(self) -> f64 {
        2_f64.powi(self.pick(-53, -24))
    }
}

/// Writes the table of one width, with one line for each column.
pub fn write(module: &mut Module, name: &str, doc: &str, rows: &[Vec<f64>], width: Width) {
    let entry = |x: f64| width.pick(format!("{x:e}"), format!("{:e}", x as f32));
    let column = |column: usize| {
        let entries: Vec<_> = rows.iter().map(|row| entry(row[column])).collect();
        format!("    [{}],\n", entries.join(", "))
    };
    let count = rows[0].len();
    let lines: String = (0..count).map(column).collect();
    let (suffix, kind, size) =
        width.pick(("F64", "Avx512Table", ""), ("F32", "RegisterTable", "32, "));
    let code = format!(
        "pub const {name}_{suffix}: super::{kind}<{size}{count}> = super::{kind}([\n{lines}]);"
    );
    module.item(doc, &code);
}

/// `NAME_ERROR`, rounded up.
pub fn write_error(module: &mut Module, name: &str, doc: &str, error: f64) {
    let error = (error * 100.0).ceil() / 100.0;
    module.item(doc, &format!("pub const {name}_ERROR: f64 = {error:?};"));
}
