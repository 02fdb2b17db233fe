//! Settling an `f32` lane with the `f64` function.

/// The correctly rounded `f32` results, if the correctly rounded `f64` ones decide them. An exact
/// value lies between the neighbours of its `f64`, so it narrows as they do if they narrow alike.
pub fn narrowed<const OUT: usize>(wide: [f64; OUT]) -> Option<[f32; OUT]> {
    let is_decided = |result: &f64| result.next_down() as f32 == result.next_up() as f32;
    wide.iter().all(is_decided).then(|| wide.map(|result| result as f32))
}
