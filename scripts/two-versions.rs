//! The program that `scripts/link-two-versions` builds. It calls the assembly of both versions.

macro_rules! exercise {
    ($version:ident) => {{
        let (mut doubles, mut singles) = ([27.0_f64; 100], [27.0_f32; 100]);
        $version::in_place::cbrt(&mut doubles);
        $version::in_place::cbrt(&mut singles);
        $version::in_place::fms(&mut doubles, 2.0, 1.0);
        $version::in_place::fnma(&mut singles, 2.0, 1.0);
        assert_eq!((doubles, singles), ([5.0; 100], [-5.0; 100]));
        assert_eq!(($version::cbrt(8.0), $version::cbrtf(8.0)), (2.0, 2.0));
        $version::Backend::active()
    }};
}

fn main() {
    assert_ne!(std::any::TypeId::of::<one::Backend>(), std::any::TypeId::of::<other::Backend>());
    println!("both versions ran, on {} and {}", exercise!(one), exercise!(other));
}
