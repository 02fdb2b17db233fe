use halfulp::Backend;
use std::ffi::c_char;

/// The name of the active backend, such as "avx2". The string is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn halfulp_backend() -> *const c_char {
    halfulp::bindings::backend_name(Backend::active()).as_ptr()
}
