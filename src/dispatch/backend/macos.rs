//! macOS turns on a thread's AVX-512 state at its first AVX-512 instruction, so until then XGETBV
//! denies that state. The kernel tells through `sysctl` whether it will.

/// Whether AVX-512 is safe to use. An old kernel turns the state on too, so its release counts even
/// in a thread that has the state already.
fn allows_avx512(on_in_this_thread: bool, on_demand: bool, release: Option<&str>) -> bool {
    (on_in_this_thread || on_demand) && release.is_some_and(keeps_mask_registers)
}

/// Darwin before 21.3, which is macOS 12.2, could lose the mask registers.
fn keeps_mask_registers(release: &str) -> bool {
    let mut numbers = release.split('.').map(|number| number.parse::<u32>().ok());
    (numbers.next().flatten(), numbers.next().flatten()) >= (Some(21), Some(3))
}

/// `on_in_this_thread` is XGETBV's answer.
#[cfg(target_os = "macos")]
pub fn saves_avx512_state(on_in_this_thread: bool) -> bool {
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

    let on_demand = read::<4>(c"hw.optional.avx512f").is_some_and(|answer| answer != [0; 4]);
    let release = read::<32>(c"kern.osrelease");
    let release = release.as_ref().and_then(|bytes| str::from_utf8(bytes).ok());
    allows_avx512(on_in_this_thread, on_demand, release)
}

#[test]
fn an_old_or_unknown_release_rules_out_avx512_in_every_thread() {
    let states = [(false, false), (false, true), (true, false), (true, true)];
    let allowed = |release| states.map(|(on, on_demand)| allows_avx512(on, on_demand, release));
    assert_eq!(allowed(Some("21.2.0")), [false; 4]);
    assert_eq!(allowed(None), [false; 4]);
    assert_eq!(allowed(Some("21.3.0")), [false, true, true, true]);
}

#[test]
fn releases_are_compared_as_numbers() {
    let releases = ["9.8.0", "20.6.0", "21.2.0", "21.3.0\0\0", "21.10.0", "22.0.0", ""];
    assert_eq!(releases.map(keeps_mask_registers), [false, false, false, true, true, true, false]);
}
