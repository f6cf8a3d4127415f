//! Draws a training run's losses.

use plotters::prelude::*;

use super::EpochLoss;

/// An SVG picture of the training and held-out loss by epoch.
pub fn losses(losses: &[EpochLoss]) -> Result<String, DrawingAreaErrorKind<std::io::Error>> {
    let values = || losses.iter().flat_map(|loss| [loss.training, loss.held_out]);
    let (low, high) = (values().fold(1.0, f32::min), values().fold(0.0, f32::max));
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (720, 420)).into_drawing_area();
        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&area)
            .margin(16)
            .x_label_area_size(40)
            .y_label_area_size(70)
            .build_cartesian_2d(1..losses.len().max(2), low * 0.98..high * 1.02 + f32::EPSILON)?;
        chart
            .configure_mesh()
            .light_line_style(TRANSPARENT)
            .x_desc("epoch")
            .y_desc("mean squared error")
            .draw()?;
        for (name, colour, is_held_out) in [("training", BLUE, false), ("held out", RED, true)] {
            let points =
                (1..).zip(losses.iter().map(|loss| if is_held_out { loss.held_out } else { loss.training }));
            chart
                .draw_series(LineSeries::new(points, colour.stroke_width(2)))?
                .label(name)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], colour.stroke_width(2)));
        }
        chart
            .configure_series_labels()
            .position(SeriesLabelPosition::UpperRight)
            .background_style(WHITE)
            .draw()?;
        area.present()?;
    }
    Ok(svg)
}
