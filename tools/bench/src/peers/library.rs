//! Shared libraries, loaded at run time so that a missing one is only an empty column.

use std::env;
use std::path::PathBuf;
use std::sync::OnceLock;

pub struct Library {
    file: &'static str,
    /// The conda-forge package, unless the library comes with the system.
    package: Option<&'static str>,
    loaded: OnceLock<Result<libloading::Library, libloading::Error>>,
}

pub static GLIBC: Library = Library::new("libm.so.6", None);
pub static LIBMVEC: Library = Library::new("libmvec.so.1", None);
pub static SLEEF: Library = Library::new("libsleef.so", Some("sleef"));
pub static SVML: Library = Library::new("libsvml.so", Some("intel-cmplr-lib-rt"));
pub static MKL_AVX2: Library = Library::new("libmkl_vml_avx2.so.3", Some("mkl"));
pub static MKL_AVX512: Library = Library::new("libmkl_vml_avx512.so.3", Some("mkl"));

/// The conda environment that holds the peers.
pub fn prefix() -> PathBuf {
    let home_cache = || env::home_dir().unwrap_or_default().join(".cache");
    env::var_os("XDG_CACHE_HOME").map_or_else(home_cache, PathBuf::from).join("halfulp/peers")
}

impl Library {
    const fn new(file: &'static str, package: Option<&'static str>) -> Self {
        Self { file, package, loaded: OnceLock::new() }
    }

    pub fn all() -> impl Iterator<Item = &'static Self> {
        [&GLIBC, &LIBMVEC, &SLEEF, &SVML, &MKL_AVX2, &MKL_AVX512].into_iter()
    }

    /// # Safety
    /// `F` must be the symbol's type.
    pub unsafe fn symbol<F: Copy>(&'static self, name: &str) -> Option<F> {
        let loaded = self.loaded.get_or_init(|| {
            let directory = self.package.map_or_else(PathBuf::new, |_| prefix().join("lib"));
            // SAFETY: these math libraries ask nothing of the process that loads them.
            unsafe { libloading::Library::new(directory.join(self.file)) }
        });
        // SAFETY: the caller vouches for the type, and the library is never unloaded.
        unsafe { loaded.as_ref().ok()?.get::<F>(name.as_bytes()).ok().map(|symbol| *symbol) }
    }

    /// Why the library could not be loaded, if it was asked for, and what to do.
    pub fn complaint(&self) -> Option<String> {
        let error = self.loaded.get()?.as_ref().err()?;
        let prefix = prefix();
        Some(match self.package {
            None => format!("{error}. It comes with glibc, on Linux."),
            Some(package) => format!(
                "{error}. To install {package} and the other peers:\n  micromamba create -y -p {} \
                 -c conda-forge sleef intel-cmplr-lib-rt mkl",
                prefix.display()
            ),
        })
    }
}
