//! The compiler's messages for the commonest mistakes name the cause in their first lines.

use std::fs;
use std::path::Path;
use std::process::Command;

/// The most lines before the compiler's own notes, which trace the function to its definition.
const LONGEST: usize = 12;

/// Each mistake, and what its first error must say.
const MISTAKES: [(&str, &[&str]); 10] = [
    (
        "slice::exp(xs, &mut out)",
        &["expected a borrowed slice or one number", "found `Vec<f64>`", "`&xs`"],
    ),
    ("slice::exp(&singles, &mut out)", &["expected `&mut [f32]`, found `&mut Vec<f64>`"]),
    ("slice::pow(&xs, 2, &mut out)", &["`Operand<f64>`", "the output's type of float"]),
    ("slice::powi(&xs, 2.0, &mut out)", &["`Operand<i32>`", "an integer exponent is an `i32`"]),
    ("in_place::exp(&mut [1, 2, 3])", &["hold `f32` or `f64`", "write `1.0` for `1`"]),
    ("slice::exp(&xs, out)", &["expected `&mut [f64]`", "&mut out"]),
    ("array::exp(&xs)", &["expected an array of floats by value", "`halfulp::slice`"]),
    ("array::pow([1.0_f64; 4], 2)", &["expected `[f64; 4]` or one of its floats"]),
    ("formula::map([xs], &mut out, |[x]| x)", &["expected `&[_]`", "[&xs]"]),
    ("helper(singles[0])", &["`R: Real<f32>` is for `f32`"]),
];

#[test]
fn each_mistake_is_named_in_its_first_lines() {
    let project = Path::new(env!("CARGO_TARGET_TMPDIR")).join("messages");
    let halfulp = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let manifest = format!(
        "[package]\nname = 'mistakes'\nedition = '2024'\n[workspace]\n\
         [dependencies]\nhalfulp = {{ path = {halfulp:?} }}\n"
    );
    let functions = MISTAKES.iter().enumerate().map(|(index, (call, _))| {
        format!("fn f{index}(xs: Vec<f64>, singles: Vec<f32>, mut out: Vec<f64>) {{ {call}; }}\n")
    });
    let source = String::from_iter(functions)
        + "use halfulp::*;\nfn helper<R: formula::Real>(x: R) -> R { x }\n";
    fs::create_dir_all(project.join("src")).unwrap();
    fs::write(project.join("Cargo.toml"), manifest).unwrap();
    fs::write(project.join("src/lib.rs"), source).unwrap();

    let output = Command::new(env!("CARGO"))
        .args(["check", "--quiet", "--offline", "--color=never", "--target-dir=target"])
        .current_dir(&project)
        .output()
        .unwrap();
    let errors = format!("\n{}", String::from_utf8_lossy(&output.stderr));
    for (index, (call, phrases)) in MISTAKES.iter().enumerate() {
        let place = format!("lib.rs:{}:", index + 1);
        let is_its = |error: &&str| error.lines().nth(1).is_some_and(|line| line.contains(&place));
        let error = errors.split("\nerror").find(is_its);
        let error = error.unwrap_or_else(|| panic!("`{call}` has no error among{errors}"));
        println!("error{error}");
        let is_clear =
            phrases.iter().all(|phrase| error.contains(phrase)) && !error.contains("Sealed");
        let is_own = |line: &&str| !line.starts_with("note:") && !line.starts_with("help:");
        assert!(
            is_clear && error.lines().take_while(is_own).count() <= LONGEST,
            "`{call}` gives error{error}"
        );
    }
}
