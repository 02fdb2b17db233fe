//! macOS turns on a thread's AVX-512 state at its first AVX-512 instruction, so until then XGETBV
//! denies that state. The kernel tells through `sysctl` whether it will.

/// Darwin before 21.3, which is macOS 12.2, could lose the mask registers.
fn keeps_mask_registers(release: &str) -> bool {
    let mut numbers = release.split('.').map(|number| number.parse::<u32>().ok());
    (numbers.next().flatten(), numbers.next().flatten()) >= (Some(21), Some(3))
}

#[cfg(target_os = "macos")]
pub fn enables_avx512_on_demand() -> bool {
    use core::ffi::{CStr, c_char, c_int, c_void};

    unsafe extern "C" {
        fn sysctlbyname(
            name: *const c_char,
            old: *mut c_void,
            old_len: *mut usize,
            new: *mut c_void,
            new_len: usize,
        ) -> c_int;
    }

    fn read<const LEN: usize>(name: &CStr) -> Option<[u8; LEN]> {
        let (mut value, mut len) = ([0; LEN], LEN);
        // SAFETY: the name is a string, the buffer has that length, and nothing is set.
        let status = unsafe {
            let old = value.as_mut_ptr().cast();
            sysctlbyname(name.as_ptr(), old, &mut len, core::ptr::null_mut(), 0)
        };
        (status == 0).then_some(value)
    }

    read::<4>(c"hw.optional.avx512f").is_some_and(|answer| answer != [0; 4])
        && read::<32>(c"kern.osrelease")
            .is_some_and(|release| str::from_utf8(&release).is_ok_and(keeps_mask_registers))
}

#[test]
fn releases_are_compared_as_numbers() {
    let releases = ["9.8.0", "20.6.0", "21.2.0", "21.3.0\0\0", "21.10.0", "22.0.0", ""];
    assert_eq!(releases.map(keeps_mask_registers), [false, false, false, true, true, true, false]);
}
