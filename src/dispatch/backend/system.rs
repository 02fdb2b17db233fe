//! An environment variable and stderr, straight from the operating system.

use core::ffi::CStr;

cfg_if::cfg_if! {
    if #[cfg(all(any(unix, target_os = "wasi"), not(miri)))] {
        use core::ffi::{c_char, c_int, c_void};

        /// Calls `read` with the variable's value, if it is set.
        #[cfg(not(target_vendor = "apple"))]
        pub fn with_variable<R>(name: &CStr, read: impl FnOnce(&[u8]) -> R) -> Option<R> {
            unsafe extern "C" {
                fn getenv(name: *const c_char) -> *const c_char;
            }

            // SAFETY: the result is null or a string. Whoever changes the environment must see to
            // it that no other thread reads it meanwhile.
            unsafe {
                let value = getenv(name.as_ptr());
                (!value.is_null()).then(|| read(CStr::from_ptr(value).to_bytes()))
            }
        }

        /// Calls `read` with the variable's value, if it is set. Apple's `getenv` takes a lock.
        #[cfg(target_vendor = "apple")]
        pub fn with_variable<R>(name: &CStr, read: impl FnOnce(&[u8]) -> R) -> Option<R> {
            unsafe extern "C" {
                fn _NSGetEnviron() -> *mut *const *const c_char;
            }

            // SAFETY: the environment is null, or a list of strings that ends in null. Whoever
            // changes it must see to it that no other thread reads it meanwhile.
            unsafe {
                let mut entry = *_NSGetEnviron();
                while !entry.is_null() && !(*entry).is_null() {
                    let text = CStr::from_ptr(*entry).to_bytes();
                    if let Some([b'=', value @ ..]) = text.strip_prefix(name.to_bytes()) {
                        return Some(read(value));
                    }
                    entry = entry.add(1);
                }
            }
            None
        }

        pub fn write_to_stderr(line: &[u8]) {
            unsafe extern "C" {
                fn write(descriptor: c_int, bytes: *const c_void, len: usize) -> isize;
                #[cfg(any(target_os = "linux", target_vendor = "apple"))]
                #[cfg_attr(target_vendor = "apple", link_name = "__error")]
                fn __errno_location() -> *mut c_int;
            }

            // SAFETY: the bytes are readable, and `errno` is this thread's own. It is put back
            // because a closed stderr must not look like the error of a math function.
            unsafe {
                #[cfg(any(target_os = "linux", target_vendor = "apple"))]
                let errno = *__errno_location();
                write(2, line.as_ptr().cast(), line.len());
                #[cfg(any(target_os = "linux", target_vendor = "apple"))]
                __errno_location().write(errno);
            }
        }
    } else if #[cfg(all(windows, not(miri)))] {
        use core::ffi::{c_char, c_void};

        #[link(name = "kernel32")]
        unsafe extern "system" {
            fn GetEnvironmentVariableA(name: *const c_char, value: *mut u8, size: u32) -> u32;
            fn GetStdHandle(which: u32) -> *mut c_void;
            fn WriteFile(
                file: *mut c_void,
                bytes: *const u8,
                len: u32,
                written: *mut u32,
                overlapped: *mut c_void,
            ) -> i32;
        }

        /// Calls `read` with the variable's value, if it is set.
        pub fn with_variable<R>(name: &CStr, read: impl FnOnce(&[u8]) -> R) -> Option<R> {
            let mut value = [0; 128];
            // SAFETY: the name is a string, and the buffer has that size.
            let len = unsafe {
                GetEnvironmentVariableA(name.as_ptr(), value.as_mut_ptr(), value.len() as u32)
            };
            // A value that does not fit is no backend's name.
            (len > 0).then(|| read(value.get(..len as usize).unwrap_or(b"...")))
        }

        pub fn write_to_stderr(line: &[u8]) {
            const STD_ERROR_HANDLE: u32 = -12_i32 as u32;
            // SAFETY: the bytes are readable, and a bad handle only makes the call fail.
            unsafe {
                let stderr = GetStdHandle(STD_ERROR_HANDLE);
                WriteFile(stderr, line.as_ptr(), line.len() as u32, &mut 0, core::ptr::null_mut());
            }
        }
    } else {
        /// Calls `read` with the variable's value, if it is set. Here only std can tell.
        pub fn with_variable<R>(name: &CStr, read: impl FnOnce(&[u8]) -> R) -> Option<R> {
            Some(read(std::env::var_os(name.to_str().ok()?)?.as_encoded_bytes()))
        }

        pub fn write_to_stderr(line: &[u8]) {
            _ = std::io::Write::write_all(&mut std::io::stderr(), line);
        }
    }
}
