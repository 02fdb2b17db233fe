//! Every style and every assembly kernel of an exhaustible function was swept as it is today.

use crate::listed;
use halfulp_catalog::Function;
use halfulp_check::digest::stored::Digests;
use halfulp_check::digest::{Code, Inputs, digest, exhaustible};
use halfulp_check::files;
use halfulp_check::sweep::exhaustive;

/// The files in `asm/` that are only included by a function's kernels.
const PARTS: [&str; 2] = ["x86_64/cbrt_blocks.s", "x86_64/cbrt_root.s"];

#[test]
fn every_style_and_assembly_kernel_was_swept_with_todays_code() {
    let due = Digests::read().unwrap().due_sweeps().unwrap();
    assert!(due.is_empty(), "today's code has not been swept, so run:\n{}", due.join("\n"));
}

#[test]
fn a_missing_stale_or_wrong_line_names_its_command() {
    let text = Digests::read().unwrap().to_string();
    let line = text.lines().find(|line| line.starts_with("expf      unfused ")).unwrap();
    let zeroed = |column| {
        let word = line.split_whitespace().nth(column).unwrap();
        line.replace(word, &"0".repeat(word.len()))
    };
    for changed in [String::new(), zeroed(3), zeroed(4)] {
        let due = Digests::parse(&text.replace(line, &changed)).unwrap().due_sweeps().unwrap();
        let command = "cargo run --release -p halfulp-check -- digest expf --code unfused";
        assert!(due.iter().any(|due| due.starts_with(command)), "{due:?}");
    }
}

#[test]
fn the_catalog_has_every_assembly_kernel_of_these_functions() {
    let mut found = Vec::new();
    for folder in files::path("asm").read_dir().unwrap().map(Result::unwrap) {
        for file in folder.path().read_dir().unwrap().map(Result::unwrap) {
            found.push(format!("{}/{}", folder.file_name().display(), file.file_name().display()));
        }
    }
    for function in exhaustible() {
        let is_own = |file: &&str| file.split(['/', '_', '.']).any(|word| word == function.base);
        let own = found.iter().map(String::as_str).filter(is_own);
        let mut kernels: Vec<_> = own.filter(|file| !PARTS.contains(file)).collect();
        let mut listed: Vec<_> = function.entry().assembly.iter().map(|it| it.file).collect();
        kernels.sort_unstable();
        listed.sort_unstable();
        assert_eq!(listed, kernels, "the assembly of {}", function.name);
    }
}

#[test]
fn both_checks_tell_right_results_from_wrong_ones() {
    let real = listed::<f32>("exp");
    let expected = Digests::read().unwrap().reference(real.name, Inputs::Sample).unwrap();
    let runner = |function| Code::all(&function)[0].runners(&function).remove(0);
    assert_eq!(exhaustive::check(&runner(real), Inputs::Sample), Some(expected));

    // The name chooses the kernel, and the base chooses the reference.
    let impostor = runner(Function { name: "expm1f", ..real });
    assert_eq!(exhaustive::check(&impostor, Inputs::Sample), None);
    assert_ne!(digest(&impostor, Inputs::Sample), expected);
}

#[test]
fn digests_are_read_as_people_save_them() {
    let digests = Digests::read().unwrap();
    let saved = digests.to_string().to_uppercase().replace('\n', " \r\n\r\n");
    assert_eq!(Digests::parse(&saved).unwrap(), digests);
}

#[test]
fn a_bad_line_is_named() {
    let error = |text: &str| format!("{:#}", Digests::parse(text).unwrap_err());
    let line = format!("expf unfused all {:032x} {:016x} sse2 slices\n", 1, 2);
    assert_eq!(error("\nexpf unfused all 12 - sse2"), "line 2: `12` is not 32 hex digits");
    assert_eq!(error(&line.replace("all", "some")), "line 1: `some` names no set of inputs");
    let expected = "line 1: `sse2` is not a fingerprint of 16 hex digits";
    assert_eq!(error(&line.replace("0000000000000002", "")), expected);
    assert_eq!(error(&line.repeat(2)), "line 2: expf has a second line for unfused");
    assert!(error(&line.replace("sse2 slices", "")).starts_with("line 1: expected a function"));
}
