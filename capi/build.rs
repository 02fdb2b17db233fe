//! Writes the library's functions from halfulp's list, and then their headers.
//!
//! cbindgen reads source text and expands no macros, so the functions are written out as text.

use std::path::PathBuf;
use std::{env, fs};

include!("../src/list.rs");

/// The listed functions that glibc's libmvec does not have.
const NOT_IN_LIBMVEC: &[&str] =
    &["fma", "fms", "fnma", "fnms", "powi", "sinpi", "cospi", "tanpi", "sqrt", "rsqrt"];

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

    /// `halfulp_NAME` and `halfulp_NAME_array`.
    fn prefixed(&self) -> String {
        let Self { doc, name, base, float, .. } = self;
        let doc = doc.split_whitespace().collect::<Vec<_>>().join(" ");
        let (args, outs) = (self.inputs(|name, _| name.into()), self.outputs.join(", "));
        let values = self.inputs(|name, kind| format!("{name}: {kind}"));
        let pointers = self.inputs(|name, kind| format!("{name}: *const {kind}"));
        let outputs: String =
            self.outputs.iter().map(|out| format!(", {out}: *mut {float}")).collect();
        let scalar = match self.outputs {
            [_] => format!(
                "extern \"C\" fn halfulp_{name}({values}) -> {float} {{ halfulp::{name}({args}) }}"
            ),
            _ => format!(
                "unsafe extern \"C\" fn halfulp_{name}({values}{outputs}) {{ \
                 store!(halfulp::{name}({args}) => {outs}) }}"
            ),
        };
        format!(
            "/// {doc}\n#[unsafe(no_mangle)]\npub {scalar}\n\
             #[unsafe(no_mangle)]\npub unsafe extern \"C\" fn halfulp_{name}_array({pointers}{outputs}, len: usize) {{ \
             on_arrays!({base}, {float}, len, ({args}) -> ({outs})) }}\n"
        )
    }

    /// The call of the macro that exports libmvec's names.
    fn vector_abi(&self) -> String {
        let Self { name, base, float, .. } = self;
        let (args, v) = (self.inputs(|name, _| name.into()), "v".repeat(self.inputs.len()));
        match self.outputs {
            [_] => format!("vector_abi!({base}, {name}, {float}, \"{v}\", ({args}));\n"),
            _ => format!("sincos_abi!({float});\n"),
        }
    }

    /// The C declaration that lets gcc call those names.
    fn simd_declaration(&self) -> String {
        let float = if self.float == "f64" { "double" } else { "float" };
        format!("HALFULP_SIMD({float} {}({}));\n", self.name, self.inputs(|_, _| float.into()))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    let mut all = Vec::new();
    for_each_function!(push_both_widths all);

    fs::write(out.join("prefixed.rs"), all.iter().map(Function::prefixed).collect::<String>())?;
    let config = cbindgen::Config::from_file("cbindgen.toml")?;
    let header = cbindgen::Builder::new().with_config(config).with_src(out.join("prefixed.rs"));
    header.generate()?.write_to_file(out.join("halfulp.h"));

    all.retain(|function| !NOT_IN_LIBMVEC.contains(&function.base));
    fs::write(out.join("vector_abi.rs"), all.iter().map(Function::vector_abi).collect::<String>())?;
    // gcc does not vectorize a call that writes through pointers.
    all.retain(|function| function.outputs.len() == 1);
    let declarations: String = all.iter().map(Function::simd_declaration).collect();
    let header =
        include_str!("halfulp_simd.h.in").replace("@DECLARATIONS@", declarations.trim_end());
    fs::write(out.join("halfulp_simd.h"), header)?;

    println!("cargo::rerun-if-changed=cbindgen.toml");
    if env::var("CARGO_CFG_TARGET_OS")? == "linux" {
        let major = env!("CARGO_PKG_VERSION_MAJOR");
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libhalfulp.so.{major}");
    }
    Ok(())
}
