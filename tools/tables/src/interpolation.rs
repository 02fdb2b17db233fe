//! Near-minimax polynomials that Sollya cannot search for, by interpolation at Chebyshev nodes.
//! Sollya certifies them afterwards.

use crate::module::pi;
use rug::Float;
use rug::ops::Pow;

pub fn chebyshev_nodes(low: f64, high: f64, count: usize) -> Vec<Float> {
    let node = |index: usize| {
        (pi() * (2 * index + 1) / (2 * count)).cos() * ((high - low) / 2.0) + (high + low) / 2.0
    };
    (0..count).map(node).collect()
}

/// Gauss–Jordan elimination, on rows that end in their right-hand side.
fn solve(mut rows: Vec<Vec<Float>>) -> Vec<Float> {
    let count = rows.len();
    for column in 0..count {
        let pivot = (column..count)
            .max_by(|&a, &b| rows[a][column].as_abs().total_cmp(&rows[b][column].as_abs()));
        rows.swap(column, pivot.expect("the range is not empty"));
        let pivot: Vec<Float> =
            rows[column].iter().map(|entry| entry.clone() / &rows[column][column]).collect();
        for row in &mut rows {
            let factor = row[column].clone();
            row.iter_mut().zip(&pivot).for_each(|(entry, pivot)| *entry -= factor.clone() * pivot);
        }
        rows[column] = pivot;
    }
    rows.into_iter().map(|row| row[count].clone()).collect()
}

/// The coefficients of the polynomial that equals f at every node.
pub fn interpolate(f: impl Fn(Float) -> Float, nodes: &[Float]) -> Vec<Float> {
    let equation = |x: &Float| {
        (0..nodes.len()).map(|power| x.clone().pow(power)).chain([f(x.clone())]).collect()
    };
    solve(nodes.iter().map(equation).collect())
}
