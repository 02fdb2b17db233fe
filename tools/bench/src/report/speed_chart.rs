//! A chart of each function's time beside the peers'.

use crate::peers::Peer;
use crate::subject::Tier;
use crate::timer::Timer;
use crate::view::comparison::Comparison;
use anyhow::Result;
use plotters::prelude::*;

/// Okabe and Ito's colours, which colour-blind readers can tell apart. The first is halfulp's.
pub const COLOURS: [RGBColor; 5] = [
    RGBColor(213, 94, 0),
    RGBColor(0, 114, 178),
    RGBColor(0, 158, 115),
    RGBColor(86, 180, 233),
    RGBColor(130, 130, 130),
];
pub const FONT: &str = "sans-serif";

/// A contender, and its time on each selected function.
pub type Dots = (&'static str, Vec<Option<f64>>);

pub fn measure(comparison: &Comparison, timer: &Timer) -> Vec<Dots> {
    let (ours, rivals): (_, [(_, &[Peer]); 4]) = match comparison.tier {
        Tier::Rounded => (
            "halfulp",
            [
                ("best correctly rounded peer", Peer::CORRECTLY_ROUNDED),
                ("MKL HA (1 ulp)", &[Peer::MklHa]),
                ("SLEEF u10 (1 ulp)", &[Peer::SleefU10]),
                ("libm crate", &[Peer::Libm]),
            ],
        ),
        Tier::Fast => (
            "halfulp::fast",
            [
                ("libmvec (4 ulp)", &[Peer::Libmvec]),
                ("MKL LA (4 ulp)", &[Peer::MklLa]),
                ("SLEEF u35 (3.5 ulp)", &[Peer::SleefU35]),
                ("libm crate", &[Peer::Libm]),
            ],
        ),
    };
    let (workloads, slices) = (&comparison.workloads, comparison.slice_question());
    let ours = (ours, workloads.iter().map(|workload| timer.time(workload, slices)).collect());
    let rivals = rivals.map(|(name, peers)| {
        (name, workloads.iter().map(|workload| timer.fastest(workload, slices, peers)).collect())
    });
    [ours].into_iter().chain(rivals).collect()
}

pub fn draw(comparison: &Comparison, dots: &[Dots]) -> Result<String> {
    let times = || dots.iter().flat_map(|(_, times)| times).flatten().copied();
    let range = times().fold(f64::INFINITY, f64::min) / 1.3..times().fold(0.0, f64::max) * 1.3;
    let mut ticks = vec![0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0];
    ticks.retain(|tick| range.contains(tick));
    let rows = comparison.workloads.len() / 2;

    let mut svg = String::new();
    let root =
        SVGBackend::with_string(&mut svg, (1000, 130 + 19 * rows as u32)).into_drawing_area();
    root.fill(&WHITE)?;
    let (legend, panels) = root.split_vertically(36);
    let mut x = 70;
    for (which, ((name, _), colour)) in dots.iter().zip(COLOURS).enumerate() {
        legend.draw(&Circle::new((x, 20), radius(which), colour.filled()))?;
        legend.draw(&Text::new(*name, (x + 10, 14), (FONT, 17)))?;
        x += 45 + 7 * name.len() as i32;
    }

    for (panel, is_double) in panels.split_evenly((1, 2)).iter().zip([true, false]) {
        let of_width = comparison
            .workloads
            .iter()
            .map(|workload| workload.subject)
            .enumerate()
            .filter(|(_, subject)| subject.is_double == is_double);
        let functions: Vec<_> = of_width.rev().collect();
        let mut chart = ChartBuilder::on(panel)
            .caption(if is_double { "f64 slices, AVX2" } else { "f32 slices, AVX2" }, (FONT, 20))
            .margin(8)
            .x_label_area_size(44)
            .y_label_area_size(62)
            .build_cartesian_2d(
                range.clone().log_scale().with_key_points(ticks.clone()),
                -1..rows as i32,
            )?;
        chart
            .configure_mesh()
            .y_labels(rows + 2)
            .y_label_formatter(&|&row| {
                functions.get(row as usize).map_or("", |(_, subject)| subject.name).into()
            })
            .x_label_formatter(&|time| time.to_string())
            .x_desc("nanoseconds per element (logarithmic; less is better)")
            .label_style((FONT, 15))
            .bold_line_style(BLACK.mix(0.12))
            .light_line_style(BLACK.mix(0.05))
            .draw()?;
        for (which, ((_, times), colour)) in dots.iter().zip(COLOURS).enumerate().rev() {
            let points = functions
                .iter()
                .zip(0..)
                .filter_map(|(&(index, _), row)| Some((times[index]?, row)));
            chart.draw_series(
                points.map(|point| Circle::new(point, radius(which), colour.filled())),
            )?;
        }
    }
    root.present()?;
    drop((root, legend, panels));
    Ok(svg)
}

fn radius(contender: usize) -> u32 {
    if contender == 0 { 5 } else { 4 }
}
