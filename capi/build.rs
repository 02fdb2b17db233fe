//! Writes the library's functions from halfulp's list, then their headers, and the file `symbols`,
//! which tells `link` what to export.
//!
//! cbindgen reads source text and expands no macros, so the functions are written out as text.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{env, fs};

include!("../src/list.rs");

/// The functions of glibc 2.36's libmvec.
const LIBMVEC: &str = "acos acosh asin asinh atan atan2 atanh cbrt cos cosh erf erfc exp exp10 exp2 \
                       expm1 hypot log log10 log1p log2 pow sin sincos sinh tan tanh";

/// The functions of C23 that have plain names, though libmvec lacks them.
const C23: &str = "acospi asinpi atan2pi atanpi compoundn cospi exp10m1 exp2m1 log10p1 log2p1 pown \
                   powr rootn rsqrt sinpi tanpi";

/// Each plain name has a second one with this prefix, which no other library defines.
const UNIQUE: &str = "halfulp_libm_";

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
            "tgamma" => format!(
                "#[unsafe(no_mangle)]\n\
                 pub unsafe extern \"C\" fn __{}_r_finite(x: {float}, sign: *mut std::ffi::c_int) -> {float} {{ \
                 let gamma = scalars::rounded::{name}::call(x, false); \
                 \n// SAFETY: the C caller vouches for the pointer.\n\
                 unsafe {{ sign.write(if gamma.is_sign_negative() {{ -1 }} else {{ 1 }}) }}; \
                 gamma.abs() }}\n{}",
                &name[1..],
                self.scalar("rounded", name, true)
            ),
            "lgamma" => format!(
                "#[unsafe(no_mangle)]\n\
                 pub extern \"C\" fn {name}(x: {float}) -> {float} {{ \
                 crate::gamma_sign::set_signgam(crate::gamma_sign::of(x)); \
                 scalars::rounded::{name}::call(x, true) }}\n\
                 #[unsafe(no_mangle)]\n\
                 pub extern \"C\" fn __{name}_before_2_23(x: {float}) -> {float} {{ \
                 crate::gamma_sign::set_public_signgam(crate::gamma_sign::of(x)); {name}(x) }}\n{}",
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

    /// A line of a header that calls `header_macro` with the result type, name and parameters.
    fn declaration(&self, header_macro: &str) -> String {
        let float = if self.float == "f64" { "double" } else { "float" };
        let inputs = self.inputs(|_, _| float.into());
        format!("{header_macro}({float}, {}, ({inputs}))\n", self.name)
    }

    /// The names that `vector_abi.rs` exports, each without the plain name at its end.
    fn vector_prefixes(&self) -> [String; 4] {
        let bits = if self.float == "f64" { 64 } else { 32 };
        let v = if self.outputs.len() == 1 { "v".repeat(self.inputs.len()) } else { "vvv".into() };
        [('b', 128), ('c', 256), ('d', 256), ('e', 512)]
            .map(|(set, register)| format!("_ZGV{set}N{}{v}_", register / bits))
    }
}

/// The C functions that generated Rust defines.
fn defined_in(source: &str) -> impl Iterator<Item = &str> {
    source.split("extern \"C\" fn ").skip(1).filter_map(|rest| rest.split('(').next())
}

/// A name that `<math.h>` may declare.
struct PlainName {
    name: String,
    /// The function that it stands for.
    definition: String,
    /// The preprocessor's condition for glibc to declare it. Otherwise a program may use the name.
    declared_if: String,
    /// Whether it is exported only if glibc has it.
    follows_glibc: bool,
}

/// The condition of the names that C99 reserves.
const ALWAYS: &str = "1";

/// All the names of the function whose plain name is `definition`, which is one of `plain`.
fn plain_names(definition: &str, plain: &[&str]) -> Vec<PlainName> {
    let (stem, reentrant) = definition.strip_suffix("_r").map_or((definition, ""), |it| (it, "_r"));
    let narrow = stem.strip_suffix('f').filter(|base| plain.contains(base));
    let (base, f) = narrow.map_or((stem, ""), |base| (base, "f"));
    let c23_since = |minor| format!("HALFULP_C23_SINCE({minor})");
    let is_c23 = C23.split(' ').any(|listed| listed == base);
    let declared_if = match base {
        _ if is_c23 && base.ends_with('1') => c23_since(40),
        _ if is_c23 && base.ends_with("pi") => c23_since(41),
        _ if is_c23 => c23_since(42),
        _ if base.starts_with(['j', 'y']) && f.is_empty() => "HALFULP_XOPEN".into(),
        _ if base.starts_with(['j', 'y']) || !reentrant.is_empty() => "defined __USE_MISC".into(),
        "exp10" => "HALFULP_C23_SINCE(0)".into(),
        "sincos" => "defined __USE_GNU".into(),
        _ => ALWAYS.into(),
    };
    let named = |name: String, declared_if: &str, follows_glibc| PlainName {
        name,
        definition: definition.into(),
        declared_if: declared_if.into(),
        follows_glibc,
    };
    let mut spellings = vec![(base, declared_if)];
    match base {
        "log1p" => spellings.push(("logp1", c23_since(40))),
        "lgamma" if reentrant.is_empty() => spellings.push(("gamma", "defined __USE_MISC".into())),
        _ => {}
    }
    let mut names = Vec::new();
    for (base, declared_if) in spellings {
        names.push(named(format!("{base}{f}{reentrant}"), &declared_if, false));
        // The names for `_Float32`, `_Float64` and `_Float32x`.
        for width in if f.is_empty() { &["f64", "f32x"][..] } else { &["f32"] } {
            let declared_if = format!("defined __USE_GNU && {declared_if}");
            names.extend(
                (base != "gamma")
                    .then(|| named(format!("{base}{width}{reentrant}"), &declared_if, true)),
            );
        }
    }
    names
}

/// The lines of `symbols` for all that replaces libm and libmvec. `link` explains them.
fn libm_symbols(defined: &[&str], names: &[PlainName], vectorized: &[Function]) -> String {
    let mut lines = Vec::new();
    for PlainName { name, definition, follows_glibc, .. } in names {
        let kind = if *follows_glibc { "glibc" } else { "plain" };
        lines.push(format!("{kind} {name} {definition}"));
        if name == definition {
            lines.push(format!("prefixed {UNIQUE}{name} {name}"));
            // What -ffinite-math-only made of a call before glibc 2.31.
            lines.push(format!("glibc __{name}_finite {name}"));
        }
    }
    lines.extend(
        defined.iter().filter(|it| it.ends_with("_finite")).map(|it| format!("glibc {it} {it}")),
    );
    for f in ["", "f"] {
        lines.push(format!("glibc pow10{f} exp10{f}"));
        for name in ["lgamma", "gamma"] {
            lines.push(format!("version {name}{f}@GLIBC_2.2.5 __lgamma{f}_before_2_23"));
        }
    }
    for function @ Function { name, base, .. } in vectorized {
        for prefix in function.vector_prefixes() {
            lines.push(format!("plain {prefix}{name} {prefix}{name}"));
            lines.push(format!("prefixed {prefix}{UNIQUE}{name} {prefix}{name}"));
            // glibc had these in libmvec_nonshared.a, so an old object file may call them.
            if matches!(*base, "exp" | "log" | "pow") {
                lines.push(format!("plain {prefix}__{name}_finite {prefix}{name}"));
            }
        }
    }
    lines.join("\n") + "\n"
}

/// The text of `halfulp_names.h`.
fn names_header(names: &[PlainName], all: &[Function]) -> String {
    let mut groups = BTreeMap::<&str, String>::new();
    for PlainName { name, definition, declared_if, .. } in names {
        let group = groups.entry(declared_if).or_default();
        *group += &format!("#pragma redefine_extname {name} {UNIQUE}{definition}\n");
    }
    let renames =
        groups.iter().map(|(condition, lines)| format!("#if {condition}\n{lines}#endif\n"));
    let in_c99 = |it: &&Function| {
        names.iter().any(|plain| plain.name == it.name && plain.declared_if == ALWAYS)
    };
    let c99 = || all.iter().filter(in_c99);
    let macros =
        c99().map(|Function { name, .. }| format!("#define __builtin_{name} {UNIQUE}{name}\n"));
    include_str!("halfulp_names.h.in")
        .replace("@RENAMES@\n", &renames.collect::<String>())
        .replace(
            "@BUILTINS@\n",
            &c99().map(|it| it.declaration("HALFULP_BUILTIN")).collect::<String>(),
        )
        .replace("@MACROS@\n", &macros.collect::<String>())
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
    let c23: String = all.iter().map(Function::plain_c23).collect();
    let gamma: String = all.iter().map(Function::plain_gamma).collect();
    let in_libmvec = |function: &Function| LIBMVEC.split(' ').any(|name| name == function.base);
    let vector_abi: String =
        all.iter().filter(|it| in_libmvec(it)).map(Function::vector_abi).collect();
    let libm = [vector_abi, gamma, c23, bessel, bessel_of_any_order("")].concat();
    fs::write(out.join("libm.rs"), &libm)?;

    let defined: Vec<_> = defined_in(&libm).collect();
    let plain = defined.iter().filter(|name| !name.starts_with("__"));
    let names: Vec<_> = plain.flat_map(|name| plain_names(name, &defined)).collect();
    fs::write(out.join("halfulp_names.h"), names_header(&names, &all))?;
    all.retain(in_libmvec);

    let by_name = prefixed.concat() + include_str!("src/backend.rs");
    let mut symbols: String =
        defined_in(&by_name).map(|it| format!("prefixed {it} {it}\n")).collect();
    if env::var("CARGO_CFG_TARGET_ARCH")? == "x86_64" && env::var("CARGO_CFG_TARGET_OS")? == "linux"
    {
        symbols += &libm_symbols(&defined, &names, &all);
    }
    fs::write(out.join("symbols"), symbols)?;

    // gcc does not vectorize a call that writes through pointers.
    all.retain(|function| function.outputs.len() == 1);
    let declarations: String = all.iter().map(|it| it.declaration("HALFULP_SIMD")).collect();
    let renames = all.iter().flat_map(|function @ Function { name, .. }| {
        function
            .vector_prefixes()
            .map(|it| format!("__asm__(\".set {it}{name}, {it}{UNIQUE}{name}\");\n"))
    });
    let header = include_str!("halfulp_simd.h.in").replace("@DECLARATIONS@\n", &declarations);
    let header = header.replace("@RENAMES@\n", &renames.collect::<String>());
    fs::write(out.join("halfulp_simd.h"), header)?;

    println!("cargo::rerun-if-changed=cbindgen.toml");
    println!("cargo::rerun-if-changed=src/backend.rs");
    Ok(())
}
