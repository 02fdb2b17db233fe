//! Checks every function against the stored vectors, in a library built with `--cfg miri`.

include!("../src/list.rs");

const VECTORS: &str = include_str!("../data/vectors.txt");

/// A stored word as an operand.
macro_rules! operand {
    (T, $float:ty, $word:expr) => {
        <$float>::from_bits($word as _)
    };
    (i32, $float:ty, $word:expr) => {
        $word as i32
    };
}

macro_rules! check {
    ([] $(#[$doc:meta])* $name:ident, $namef:ident: $args:tt -> $outputs:tt) => {
        check!($name, $name, f64, $args -> $outputs);
        check!($name, $namef, f32, $args -> $outputs);
    };
    ($base:ident, $name:ident, $float:ty,
        ($first:ident $(, $arg:ident: $type:ident)*) -> ($($out:ident),*)) => {
        let heading = concat!("[", stringify!($name), "]");
        let section = VECTORS.split_once(heading).unwrap().1.split('[').next().unwrap().trim();
        assert!(section.lines().count() >= 100, "{heading} has too few vectors");
        for line in section.lines().filter(|line| !line.is_empty()) {
            let mut words = line.split(' ').map(|word| u64::from_str_radix(word, 16).unwrap());
            let $first = [operand!(T, $float, words.next().unwrap()); 8];
            $(let $arg = operand!($type, $float, words.next().unwrap());)*
            #[allow(unused_parens)]
            let ($($out),*) = halfulp::vec::$base(&$first $(, $arg)*);
            $(let right = operand!(T, $float, words.next().unwrap());
            let result = $out[7];
            let same = result.to_bits() == right.to_bits() || result.is_nan() && right.is_nan();
            assert!(same, "{heading} {line} gave {result}");)*
        }
    };
}

fn main() {
    assert_eq!(halfulp::Backend::available(), [halfulp::Backend::Portable]);
    for_each_function!(check);
}
