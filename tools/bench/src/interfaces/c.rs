//! Loops in C around the C library, as gcc compiles them.

use super::{Interface, checkout, folder, run};
use crate::arrays::{Arrays, Loop};
use crate::subject::{Subject, Tier};
use anyhow::{Result, ensure};
use halfulp::bindings::{CNames, Function};
use halfulp_catalog::Real;
use libloading::Library;
use std::ffi::c_void;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;

/// It takes the columns of a [`Chunk`](crate::arrays::Chunk) in order, and their length.
type CLoop = unsafe extern "C" fn(&[*mut c_void; 6], usize);

/// Builds and installs the checkout's C library, and returns its prefix.
pub fn install() -> Result<PathBuf> {
    let prefix = folder()?.join("c");
    run(Command::new(checkout().join("capi/install")).arg(&prefix))?;
    Ok(prefix)
}

/// A shared library of loops for each interface.
pub struct Loops(Vec<(Interface, Rc<Library>)>);

impl Loops {
    /// Leaves out the interfaces that this CPU cannot run.
    pub fn build(
        prefix: &Path,
        subjects: &[Subject],
        interfaces: &[Interface],
        tier: Tier,
    ) -> Result<Self> {
        let (include, lib) = (prefix.join("include"), prefix.join("lib").display().to_string());
        ensure!(include.join("halfulp.h").exists(), "{} has no C library", prefix.display());
        let mut libraries = Vec::new();
        for &interface in interfaces {
            let Some((flags, vector_prefix)) = compilation(interface) else { continue };
            let loops: Vec<_> =
                subjects.iter().filter_map(|subject| source(subject, interface, tier)).collect();
            if loops.is_empty() {
                continue;
            }
            let header = if vector_prefix.is_some() { "halfulp_simd.h" } else { "halfulp.h" };
            let path = folder()?.join(interface.name());
            let (text, object) = (path.with_extension("c"), path.with_extension("so"));
            fs::write(
                &text,
                format!("#include <stddef.h>\n#include <{header}>\n{}", loops.concat()),
            )?;
            run(Command::new("gcc")
                .args(flags.split(' '))
                .args(["-D_GNU_SOURCE", "-fPIC", "-shared", "-I"])
                .args([&include, &text])
                .args([&format!("-L{lib}"), &format!("-Wl,-rpath,{lib}"), "-lhalfulp", "-o"])
                .arg(&object))?;
            if let Some(name) = vector_prefix {
                let bytes = fs::read(&object)?;
                let calls_vectors = bytes.windows(name.len()).any(|part| part == name.as_bytes());
                ensure!(calls_vectors, "gcc has not vectorized {}", text.display());
            }
            // SAFETY: neither the loops nor halfulp run any code when they are loaded.
            libraries.push((interface, Rc::new(unsafe { Library::new(object) }?)));
        }
        Ok(Self(libraries))
    }

    pub fn get(&self, subject: &Subject, interface: Interface) -> Option<Loop> {
        fn call<T: Real>(arrays: &mut Arrays, function: CLoop) {
            arrays.for_each_chunk::<T>(|chunk| {
                let [x, y, z] = chunk.inputs.map(|column| column.as_mut_ptr().cast());
                let [first, second] = chunk.outputs.map(|column| column.as_mut_ptr().cast());
                let (n, len) = (chunk.integers.as_mut_ptr().cast(), chunk.integers.len());
                // SAFETY: the CPU has the loop's instructions, and each column is that long.
                unsafe { function(&[x, y, z, n, first, second], len) }
            });
        }
        let library = Rc::clone(&self.0.iter().find(|(built, _)| *built == interface)?.1);
        // SAFETY: `source` gives each loop this type.
        let function: CLoop =
            *unsafe { library.get(format!("loop_{}", subject.name).as_bytes()) }.ok()?;
        let call = if subject.is_double { call::<f64> } else { call::<f32> };
        Some(Box::new(move |arrays| {
            let _kept_loaded = &library;
            call(arrays, function)
        }))
    }
}

/// gcc's flags and the start of the vector names that it should call, if this CPU can run the loop.
fn compilation(interface: Interface) -> Option<(&'static str, Option<&'static str>)> {
    match interface {
        Interface::CScalar | Interface::CArray => Some(("-O2", None)),
        #[cfg(target_arch = "x86_64")]
        Interface::CLoopSse2 => Some(("-O3", Some("_ZGVb"))),
        #[cfg(target_arch = "x86_64")]
        Interface::CLoopAvx if is_x86_feature_detected!("avx") => {
            Some(("-O3 -mavx", Some("_ZGVc")))
        }
        #[cfg(target_arch = "x86_64")]
        Interface::CLoopAvx2 if is_x86_feature_detected!("avx2") => {
            Some(("-O3 -mavx2", Some("_ZGVd")))
        }
        #[cfg(target_arch = "x86_64")]
        Interface::CLoopAvx512 if is_x86_feature_detected!("avx512f") => {
            Some(("-O3 -mavx512f -mprefer-vector-width=512", Some("_ZGVe")))
        }
        _ => None,
    }
}

/// The function's loop, if it has one in this interface.
fn source(subject: &Subject, interface: Interface, tier: Tier) -> Option<String> {
    let (record, name) = (Function::named(subject.base), subject.name);
    let inputs = record.arguments.iter().zip(["x", "y", "z"]);
    let inputs: Vec<_> =
        inputs.map(|(it, column)| if it.is_integer { "n" } else { column }).collect();
    let (elements, is_pair) = (inputs.join("[i], ") + "[i]", record.results.len() == 2);
    let prefixed = format!("halfulp_{}{name}", if tier == Tier::Fast { "fast_" } else { "" });
    let each = |function: &str| match is_pair {
        true => {
            format!("for (size_t i = 0; i < len; i++) {function}({elements}, out + i, second + i);")
        }
        false => format!("for (size_t i = 0; i < len; i++) out[i] = {function}({elements});"),
    };
    // A plain name also sets `errno`. Those with an integer take another type of it.
    let has_plain_name = cfg!(all(target_arch = "x86_64", target_os = "linux"))
        && tier == Tier::Rounded
        && record.facts.c != CNames::Prefixed
        && record.integer_argument().is_none();
    let body = match interface {
        Interface::CArray => {
            let outputs = if is_pair { "out, second" } else { "out" };
            format!("{prefixed}_array({}, {outputs}, len);", inputs.join(", "))
        }
        Interface::CScalar if has_plain_name => {
            let plain = format!("halfulp_libm_{name}");
            format!("__typeof__({prefixed}) {plain};\n{}", each(&plain))
        }
        Interface::CScalar => each(&prefixed),
        // gcc does not vectorize a plain call of `sincos`.
        _ if has_plain_name && matches!(record.facts.c, CNames::Vectorized(_)) && !is_pair => {
            each(name)
        }
        _ => return None,
    };
    let float = if subject.is_double { "double" } else { "float" };
    Some(format!(
        "void loop_{name}(void *const *columns, size_t len) {{\n\
         const {float} *x = columns[0], *y = columns[1], *z = columns[2];\n\
         const int *n = columns[3];\n\
         {float} *out = columns[4], *second = columns[5];\n\
         {body}\n}}\n"
    ))
}
