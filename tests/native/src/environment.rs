//! `HALFULP_BACKEND`, which is read once, and so needs a process for each value.

use halfulp::Backend;
use std::ffi::OsStr;
use std::process::Command;

#[test]
#[ignore = "the other tests of this module run it in a process of its own"]
fn child() {
    let threads = [(); 4].map(|()| std::thread::spawn(|| halfulp::cbrt(27.0)));
    assert_eq!(threads.map(|thread| thread.join().unwrap()), [3.0; 4]);
    println!("active={}", Backend::active());
}

/// The backend that a new process chooses, and what it writes to stderr.
fn start_with(value: Option<&OsStr>) -> (String, String) {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["environment::child", "--exact", "--ignored", "--nocapture"]);
    let variable = value.map(|value| ("HALFULP_BACKEND", value));
    let output = command.env_remove("HALFULP_BACKEND").envs(variable).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    let active = stdout.split_whitespace().find_map(|word| word.strip_prefix("active="));
    (active.unwrap().to_owned(), stderr)
}

fn usable() -> Vec<String> {
    Backend::available().iter().map(Backend::to_string).collect()
}

#[test]
fn the_best_backend_is_the_default() {
    for value in [None, Some("".as_ref())] {
        assert_eq!(start_with(value), (usable().pop().unwrap(), String::new()));
    }
}

#[test]
fn a_name_picks_its_backend_in_any_letter_case() {
    for name in usable() {
        for value in [name.clone(), name.to_uppercase(), format!(" {name}\r")] {
            assert_eq!(start_with(Some(value.as_ref())), (name.clone(), String::new()));
        }
    }
}

#[test]
fn a_bad_name_gets_one_line_that_lists_the_usable_ones() {
    let foreign = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    let mut values = ["avx3", foreign, "two\nlines"].map(OsStr::new).to_vec();
    #[cfg(unix)]
    values.push(std::os::unix::ffi::OsStrExt::from_bytes(b"\xff"));
    for value in values {
        let (active, stderr) = start_with(Some(value));
        assert_eq!(active, usable().pop().unwrap());
        assert_eq!(stderr.lines().count(), 1, "{stderr}");
        assert!(stderr.contains(&value.as_encoded_bytes().escape_ascii().to_string()), "{stderr}");
        assert!(stderr.trim_end().ends_with(&usable().join(", ")), "{stderr}");
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn detection_agrees_with_std() {
    use std::is_x86_feature_detected as has;
    let avx2 = has!("avx2") && has!("fma");
    let avx512 = avx2 && has!("avx512f") && has!("avx512dq") && has!("avx512vl");
    let count = 2 + usize::from(avx2) + usize::from(avx512);
    assert_eq!(usable(), ["portable", "sse2", "avx2", "avx512"][..count]);
}
