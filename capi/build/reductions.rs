//! The Rust source of the C functions for softmax, its relatives and the sum, which have no records.

/// All of them, in both widths and both tiers.
pub fn definitions() -> String {
    let mut source = String::new();
    for (float, f) in [("f64", ""), ("f32", "f")] {
        let mut define = |doc: &str, name: &str, signature: &str, body: &str| {
            source += &format!(
                "/// {doc}\n#[unsafe(no_mangle)]\n\
                 pub unsafe extern \"C\" fn {name}(x: *const {float}, {signature} {{\n\
                 // SAFETY: the C caller vouches for the arrays.\nunsafe {{ {body} }} }}\n"
            );
        };
        let of_one_row = format!("out: *mut {float}, len: usize)");
        let of_rows = format!("out: *mut {float}, rows: usize, columns: usize)");
        let to_number = format!("len: usize) -> {float}");
        let each_row = "The same for each row, where the rows lie one after another.";

        for (prefix, tier) in [("halfulp", "halfulp"), ("halfulp_fast", "halfulp::fast")] {
            for (function, doc) in [
                ("softmax", "exp(x) / sum(exp(x)) for each element. `out` may be `x`."),
                ("log_softmax", "x - log(sum(exp(x))) for each element. `out` may be `x`."),
            ] {
                let name = format!("{prefix}_{function}{f}");
                let forms =
                    format!("{tier}::slice::{function}_rows, {tier}::in_place::{function}_rows");
                let body =
                    format!("crate::reductions::map_rows({forms}, (x, out), (rows, columns))");
                define(doc, &name, &of_one_row, &format!("{name}_rows(x, out, 1, len)"));
                define(each_row, &format!("{name}_rows"), &of_rows, &body);
            }
            let name = format!("{prefix}_logsumexp{f}");
            let body = format!("let mut out = 0.0; {name}_rows(x, &mut out, 1, len); out");
            define(
                "log(sum(exp(x))), which is -INFINITY for no elements.",
                &name,
                &to_number,
                &body,
            );
            let form = format!("{tier}::slice::logsumexp_rows");
            let body =
                format!("crate::reductions::logsumexp_rows({form}, (x, out), (rows, columns))");
            let doc =
                format!("{each_row} `out` has one element for each, and must not overlap `x`.");
            define(&doc, &format!("{name}_rows"), &of_rows, &body);
        }
        let doc = "The sum, added in double in an order that only `len` decides.";
        define(doc, &format!("halfulp_sum{f}"), &to_number, "crate::reductions::sum(x, len)");
    }
    source
}
