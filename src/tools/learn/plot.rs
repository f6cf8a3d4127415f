//! Draws how training went.

use plotters::prelude::*;

use super::generations::Generations;

pub type PlotError = DrawingAreaErrorKind<std::io::Error>;
type Svg = Result<String, PlotError>;

/// The training and held-out loss by epoch.
pub fn losses(losses: &[[f32; 2]]) -> Svg {
    let line =
        |which: usize| (1..).map(f64::from).zip(losses.iter().map(|pair| f64::from(pair[which]))).collect();
    chart(["epoch", "mean squared error"], [("training", line(0)), ("held out", line(1))])
}

/// The Elo of the best network and of each candidate over the first network, by the positions played.
pub fn elo(generations: &Generations) -> Svg {
    let (mut best, mut candidates, mut positions, mut elo) = (vec![(0.0, 0.0)], vec![(0.0, 0.0)], 0.0, 0.0);
    for generation in &generations.0 {
        positions += generation.positions as f64 / 1e6;
        candidates.push((positions, elo + generation.elo()));
        elo += if generation.is_promoted() { generation.elo() } else { 0.0 };
        best.push((positions, elo));
    }
    chart(["million positions", "Elo, summed over the tests"], [("best", best), ("candidate", candidates)])
}

fn chart([x_name, y_name]: [&str; 2], lines: [(&str, Vec<(f64, f64)>); 2]) -> Svg {
    let range = |coordinate: fn(&(f64, f64)) -> f64| {
        let values = || lines.iter().flat_map(|line| &line.1).map(coordinate);
        let (low, high) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
        let margin = (high - low).max(high.abs() / 10.0).max(1e-6) / 20.0;
        low - margin..high + margin
    };
    let (mut svg, xs, ys) = (String::new(), range(|point| point.0), range(|point| point.1));
    {
        let area = SVGBackend::with_string(&mut svg, (720, 420)).into_drawing_area();
        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&area)
            .margin(16)
            .x_label_area_size(40)
            .y_label_area_size(70)
            .build_cartesian_2d(xs, ys)?;
        chart.configure_mesh().light_line_style(TRANSPARENT).x_desc(x_name).y_desc(y_name).draw()?;
        for ((name, points), colour) in lines.into_iter().zip([BLUE, RED]) {
            chart
                .draw_series(LineSeries::new(points, colour.stroke_width(2)))?
                .label(name)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], colour.stroke_width(2)));
        }
        chart
            .configure_series_labels()
            .position(SeriesLabelPosition::MiddleRight)
            .background_style(WHITE)
            .draw()?;
        area.present()?;
    }
    Ok(svg)
}
