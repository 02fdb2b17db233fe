//! The compiler's messages for the commonest mistakes name the cause in their first lines.

use std::fs;
use std::path::Path;
use std::process::Command;

/// The most lines before the compiler's own notes, which trace the function to its definition.
const LONGEST: usize = 12;

/// Each mistake, and what its first error must say.
const MISTAKES: [(&str, &[&str]); 15] = [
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
    ("formula::map([&xs], &mut out, |[x]| if x < 0.5 { x } else { -x })", &["`lt`", "select"]),
    ("formula::map!([&xs], &mut out, |[x]| if x < 0.5 { x } else { -x })", &["`lt`", "select"]),
    ("formula::map!([&xs, &singles], &mut out, |[x, y]| x + y)", &["cannot read a column"]),
    ("formula::map!([&[1_u64]], &mut out, |[x]| x)", &["cannot take a column of `u64`"]),
    (
        "formula::sum!([&xs], |[x]| x * formula::sum!([&xs], |[y]| x * y))",
        &["cannot multiply `Block"],
    ),
    ("helper(singles[0])", &["`R: Real<f32>` is for `f32`"]),
];

const HALFULP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// What a Cargo command says of a crate with these dependencies and this source.
fn messages(command: &str, dependencies: &str, source: &str) -> String {
    let project = Path::new(env!("CARGO_TARGET_TMPDIR")).join(command);
    let manifest = "[package]\nname = 'mistakes'\nedition = '2024'\n[workspace]\n[dependencies]\n";
    fs::create_dir_all(project.join("src")).unwrap();
    fs::write(project.join("Cargo.toml"), format!("{manifest}{dependencies}")).unwrap();
    fs::write(project.join("src/lib.rs"), source).unwrap();
    fs::copy(Path::new(HALFULP).join("docs/clippy.toml"), project.join("clippy.toml")).unwrap();

    let output = Command::new(env!("CARGO"))
        .args([command, "--quiet", "--offline", "--color=never", "--target-dir=target"])
        .current_dir(&project)
        .output()
        .unwrap();
    format!("\n{}", String::from_utf8_lossy(&output.stderr))
}

#[test]
fn the_clippy_settings_catch_methods_of_std() {
    let source = "pub fn f(s: f64, t: f32) -> (f64, f32) { (s.sqrt().tanh(), t.abs().powf(t)) }";
    let warnings = messages("clippy", "", source);
    assert!(warnings.contains("`f64::tanh`") && warnings.contains("`f32::powf`"), "{warnings}");
    // Nothing is said of an exact method, and every path in the file exists.
    assert_eq!(warnings.matches("\nwarning").count(), 2, "{warnings}");
}

#[test]
fn each_mistake_is_named_in_its_first_lines() {
    let functions = MISTAKES.iter().enumerate().map(|(index, (call, _))| {
        format!("fn f{index}(xs: Vec<f64>, singles: Vec<f32>, mut out: Vec<f64>) {{ {call}; }}\n")
    });
    let source = String::from_iter(functions)
        + "use halfulp::*;\nfn helper<R: formula::Real>(x: R) -> R { x }\n";
    let errors = messages("check", &format!("halfulp = {{ path = {HALFULP:?} }}"), &source);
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
