//! Writes the library's functions from halfulp's list, and then their headers.
//!
//! cbindgen reads source text and expands no macros, so the functions are written out as text.

use std::path::PathBuf;
use std::{env, fs};

include!("../src/list.rs");

/// The functions of glibc 2.36's libmvec.
const LIBMVEC: &str = "acos acosh asin asinh atan atan2 atanh cbrt cos cosh erf erfc exp exp10 exp2 \
                       expm1 hypot log log10 log1p log2 pow sin sincos sinh tan tanh";

/// The functions of C23 that have plain names, though libmvec lacks them.
const C23: &str =
    "acospi asinpi atan2pi atanpi compoundn exp10m1 exp2m1 log10p1 log2p1 pown powr rootn";

/// One function of one width.
struct Function {
    doc: &'static str,
    name: &'static str,
    /// The name of the `f64` function.
    base: &'static str,
    float: &'static str,
    /// Each with its type, which is `T` for the float.
    inputs: &'static [(&'static str, &'static str)],
    outputs: &'static [&'static str],
}

macro_rules! push_both_widths {
    ([$all:ident] $(#[doc = $doc:literal])* $name:ident, $namef:ident:
        ($first:ident $(, $arg:ident: $type:ident)*) -> ($($out:ident),*)) => {
        for (name, float) in [(stringify!($name), "f64"), (stringify!($namef), "f32")] {
            $all.push(Function {
                doc: concat!($($doc),*),
                name,
                base: stringify!($name),
                float,
                inputs: &[(stringify!($first), "T") $(, (stringify!($arg), stringify!($type)))*],
                outputs: &[$(stringify!($out)),*],
            });
        }
    };
}

impl Function {
    /// The inputs, each as `word` has it from its name and type.
    fn inputs(&self, word: impl Fn(&str, &str) -> String) -> String {
        let words =
            self.inputs.iter().map(|(name, kind)| word(name, &kind.replace('T', self.float)));
        words.collect::<Vec<_>>().join(", ")
    }

    /// The outputs, in the same way.
    fn outputs(&self, word: impl Fn(&str) -> String) -> String {
        self.outputs.iter().map(|name| word(name)).collect::<Vec<_>>().join(", ")
    }

    /// The scalar function called `symbol`, which sets `errno` or not.
    fn scalar(&self, tier: &str, symbol: &str, errno: bool) -> String {
        let Self { name, float, .. } = self;
        let values = self.inputs(|name, kind| format!("{name}: {kind}"));
        let args = self.inputs(|name, kind| match kind {
            "i32" => format!("to_lane({name})"),
            _ => name.into(),
        });
        let call = format!("scalars::{tier}::{name}::call({args}, {errno})");
        let signature_and_body = match self.outputs {
            [_] => format!("extern \"C\" fn {symbol}({values}) -> {float} {{ {call} }}"),
            outputs => format!(
                "unsafe extern \"C\" fn {symbol}({values}, {}) {{ store!({call} => {}) }}",
                self.outputs(|name| format!("{name}: *mut {float}")),
                outputs.join(", "),
            ),
        };
        format!("#[unsafe(no_mangle)]\npub {signature_and_body}\n")
    }

    /// `PREFIX_NAME`, `PREFIX_NAME_array` and `PREFIX_NAME_strided`.
    fn prefixed(&self, tier: &str, prefix: &str) -> String {
        let Self { doc, name, float, .. } = self;
        let doc = doc.split_whitespace().collect::<Vec<_>>().join(" ");
        let scalar = self.scalar(tier, &format!("{prefix}_{name}"), false);
        let mut text = format!("/// {doc}\n{scalar}");
        for (form, parameter, stride) in
            [("array", "", "1"), ("strided", ", NAME_stride: isize", "NAME_stride")]
        {
            let declared = |name: &str, pointer: String| {
                format!("{name}: {pointer}{}", parameter.replace("NAME", name))
            };
            let passed = |name: &str| format!("{name} by {}", stride.replace("NAME", name));
            text += &format!(
                "#[unsafe(no_mangle)]\n\
                 pub unsafe extern \"C\" fn {prefix}_{name}_{form}({}, {}, len: usize) {{ \
                 on_arrays!({tier}::{name}, len, ({}) -> ({})) }}\n",
                self.inputs(|name, kind| declared(name, format!("*const {kind}"))),
                self.outputs(|name| declared(name, format!("*mut {float}"))),
                self.inputs(|name, _| passed(name)),
                self.outputs(passed),
            );
        }
        if self.base == "lgamma" {
            text += &self.prefixed_with_sign(tier, prefix);
        }
        text
    }

    /// For `lgamma`: the scalar function called `symbol` that also writes the sign, as `lgamma_r`.
    fn scalar_with_sign(&self, tier: &str, symbol: &str, errno: bool) -> String {
        let Self { name, float, .. } = self;
        format!(
            "#[unsafe(no_mangle)]\n\
             pub unsafe extern \"C\" fn {symbol}(x: {float}, sign: *mut std::ffi::c_int) -> {float} {{ \
             \n// SAFETY: the C caller vouches for the pointer.\n\
             unsafe {{ sign.write(crate::gamma_sign::of(x)) }}; \
             scalars::{tier}::{name}::call(x, {errno}) }}\n"
        )
    }

    /// For `lgamma`: the three forms of `lgamma_r`. The signs come first, since `out` may be `x`.
    fn prefixed_with_sign(&self, tier: &str, prefix: &str) -> String {
        let Self { name, float, .. } = self;
        let scalar = self.scalar_with_sign(tier, &format!("{prefix}_{name}_r"), false);
        let mut text = format!("/// The same, and the sign of `Γ(x)` as 1 or −1.\n{scalar}");
        for (form, [x, out, sign], [x_stride, out_stride, sign_stride]) in [
            ("array", [""; 3], ["1"; 3]),
            (
                "strided",
                ["x_stride: isize,", "out_stride: isize,", "sign_stride: isize,"],
                ["x_stride", "out_stride", "sign_stride"],
            ),
        ] {
            text += &format!(
                "#[unsafe(no_mangle)]\n\
                 pub unsafe extern \"C\" fn {prefix}_{name}_r_{form}(x: *const {float}, {x} \
                 out: *mut {float}, {out} sign: *mut std::ffi::c_int, {sign} len: usize) {{ \
                 \n// SAFETY: the C caller vouches for the arrays.\n\
                 unsafe {{ crate::gamma_sign::of_array((x, {x_stride}), (sign, {sign_stride}), len) }}; \
                 on_arrays!({tier}::{name}, len, (x by {x_stride}) -> (out by {out_stride})) }}\n"
            );
        }
        text
    }

    /// The plain names of a gamma function, which libmvec lacks.
    fn plain_gamma(&self) -> String {
        let Self { name, float, .. } = self;
        match self.base {
            "tgamma" => self.scalar("rounded", name, true),
            "lgamma" => format!(
                "#[unsafe(no_mangle)]\n\
                 pub extern \"C\" fn {name}(x: {float}) -> {float} {{ \
                 crate::gamma_sign::set_signgam(crate::gamma_sign::of(x)); \
                 scalars::rounded::{name}::call(x, true) }}\n{}",
                self.scalar_with_sign("rounded", &format!("{name}_r"), true)
            ),
            _ => String::new(),
        }
    }

    /// The plain name, and the call of the macro that exports libmvec's names.
    fn vector_abi(&self) -> String {
        let Self { name, float, .. } = self;
        let (args, v) = (self.inputs(|name, _| name.into()), "v".repeat(self.inputs.len()));
        let vectors = match self.outputs {
            [_] => format!("vector_abi!({name}, {float}, \"{v}\", ({args}));\n"),
            _ => format!("sincos_abi!({float});\n"),
        };
        self.scalar("rounded", name, true) + &vectors
    }

    /// The plain name of a function in [`C23`], whose integer argument is a `long long`.
    fn plain_c23(&self) -> String {
        let Self { name, base, float, .. } = self;
        if !C23.split(' ').any(|listed| listed == *base) {
            return String::new();
        }
        if !self.inputs.iter().any(|(_, kind)| *kind == "i32") {
            return self.scalar("rounded", name, true);
        }
        format!(
            "#[unsafe(no_mangle)]\n\
             pub extern \"C\" fn {name}(x: {float}, n: std::ffi::c_longlong) -> {float} {{ \
             match i32::try_from(n) {{ \
             Ok(n) => scalars::rounded::{name}::call(x, halfulp_foreign::to_lane(n), true), \
             Err(_) => scalars::of_long_order(\"{name}\", rounded::{name}::FUNCTION, \
             halfulp::internals::long_order::{base}, x, n) }} }}\n"
        )
    }

    /// The C declaration that lets gcc call those names. The parentheses around the name keep the
    /// macros of `<tgmath.h>` out.
    fn simd_declaration(&self) -> String {
        let float = if self.float == "f64" { "double" } else { "float" };
        format!("HALFULP_SIMD({float} ({})({}));\n", self.name, self.inputs(|_, _| float.into()))
    }
}

/// `jn` and `yn` in both widths, with `prefix` before each name. The plain ones set `errno`.
fn bessel_of_any_order(prefix: &str) -> String {
    let errno = prefix.is_empty();
    let function = |(name, float, kind)| {
        format!(
            "/// The Bessel function of the {kind} kind, of order `n`.\n\
             #[unsafe(no_mangle)]\n\
             pub extern \"C\" fn {prefix}{name}(n: std::ffi::c_int, x: {float}) -> {float} {{ \
             scalars::of_any_order((\"{name}\", halfulp::{name}), n, x, {errno}) }}\n"
        )
    };
    let first = [("jn", "f64", "first"), ("jnf", "f32", "first")];
    let second = [("yn", "f64", "second"), ("ynf", "f32", "second")];
    first.into_iter().chain(second).map(function).collect()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    let mut all = Vec::new();
    for_each_function!(push_both_widths all);

    let tiers = [("rounded", "halfulp"), ("fast", "halfulp_fast")];
    let prefixed = tiers.map(|(tier, prefix)| {
        all.iter().map(|function| function.prefixed(tier, prefix)).collect::<String>()
            + &bessel_of_any_order(&format!("{prefix}_"))
    });
    fs::write(out.join("prefixed.rs"), prefixed.concat())?;
    let config = cbindgen::Config::from_file("cbindgen.toml")?;
    let header = cbindgen::Builder::new().with_config(config).with_src("src/backend.rs");
    let header = header.with_src(out.join("prefixed.rs"));
    header.generate()?.write_to_file(out.join("halfulp.h"));

    let bessel = all.iter().filter(|function| matches!(function.base, "j0" | "j1" | "y0" | "y1"));
    let bessel: String = bessel.map(|it| it.scalar("rounded", it.name, true)).collect();
    fs::write(out.join("bessel.rs"), bessel + &bessel_of_any_order(""))?;
    fs::write(out.join("c23.rs"), all.iter().map(Function::plain_c23).collect::<String>())?;

    let gamma: String = all.iter().map(Function::plain_gamma).collect();
    all.retain(|function| LIBMVEC.split(' ').any(|name| name == function.base));
    let vector_abi: String = all.iter().map(Function::vector_abi).collect();
    fs::write(out.join("vector_abi.rs"), vector_abi + &gamma)?;
    // gcc does not vectorize a call that writes through pointers.
    all.retain(|function| function.outputs.len() == 1);
    let declarations: String = all.iter().map(Function::simd_declaration).collect();
    let header =
        include_str!("halfulp_simd.h.in").replace("@DECLARATIONS@", declarations.trim_end());
    fs::write(out.join("halfulp_simd.h"), header)?;

    println!("cargo::rerun-if-changed=cbindgen.toml");
    println!("cargo::rerun-if-changed=src/backend.rs");
    Ok(())
}
