//! Spinning bodies that chase each other. The motion is chaotic, so one differing bit in any step
//! shows in the last state, which this prints.

use glam::{EulerRot, Mat4, Quat, Vec3A};

const _: () = libm::HALFULP;

const STEP: f32 = 1.0 / 60.0;

#[derive(Clone, Copy, Debug)]
struct Body {
    position: Vec3A,
    velocity: Vec3A,
    attitude: Quat,
}

impl Body {
    fn new(number: usize) -> Self {
        let n = number as f32 + 1.0;
        let attitude = Quat::from_euler(EulerRot::YXZ, n, 0.7 * n, -0.3 * n);
        Self { position: attitude * Vec3A::splat(n), velocity: attitude * Vec3A::X, attitude }
    }

    fn chase(&mut self, target: &Self) {
        let offset = target.position - self.position;
        let spin = Quat::from_scaled_axis((self.velocity.cross(offset) * STEP).into());
        self.attitude = (spin * self.attitude).normalize().slerp(target.attitude, STEP);
        let frame = Mat4::from_rotation_translation(self.attitude, self.position.into());
        let seen = frame.inverse().transform_point3a(target.position);
        let thrust = self.attitude * Vec3A::Z * libm::atan2f(seen.y, seen.x);
        let pull = offset * libm::powf(1.0 + offset.length_squared(), -0.75);
        let drag = libm::expf(-0.1 * STEP * self.velocity.length());
        self.velocity = (self.velocity + (thrust + 9.0 * pull) * STEP) * drag;
        self.position += self.velocity * STEP;
    }
}

/// These take other steps on WebAssembly, where std's methods are single instructions.
macro_rules! check_against_std {
    ($T:ident: $($method:ident $function:ident),*) => {
        let edges = [0.0, $T::from_bits(1), 0.5, 1.0, 1.5, 2.5, 0.5 / $T::EPSILON, 1.0 / $T::EPSILON, $T::MAX];
        let beside = edges.into_iter().flat_map(|x| [x.next_down(), x, x.next_up()]);
        for x in beside.chain([$T::NAN]).flat_map(|x| [x, -x]) {
            $(assert_eq!(format!("{:?}", libm::$function(x)), format!("{:?}", x.$method()), "of {x:e}");)*
        }
    };
}

fn main() {
    check_against_std!(f32: floor floorf, ceil ceilf, trunc truncf, round roundf, sqrt sqrtf);
    check_against_std!(f64: floor floor, ceil ceil, trunc trunc, round round, sqrt sqrt);

    let mut bodies: [Body; 5] = std::array::from_fn(Body::new);
    for _ in 0..2000 {
        let before = bodies;
        for (body, target) in bodies.iter_mut().zip(before.iter().cycle().skip(1)) {
            body.chase(target);
        }
    }
    assert!(bodies.iter().all(|body| body.position.is_finite() && body.attitude.is_finite()));
    // Each float is printed with enough digits to tell it from any other.
    print_line(&format!("{bodies:?}"));
}

#[cfg(not(target_family = "wasm"))]
fn print_line(line: &str) {
    println!("{line}");
}

#[cfg(target_family = "wasm")]
fn print_line(line: &str) {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        fn print_line(text: *const u8, len: usize);
    }
    // SAFETY: `scripts/run-wasm.mjs` reads those bytes and does nothing else.
    unsafe { print_line(line.as_ptr(), line.len()) }
}
