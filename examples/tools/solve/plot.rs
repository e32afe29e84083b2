//! The table as a picture: for each of its columns a heat map with a legend, or alone in a race a line.

use pig_engine::Aim;
use plotters::coord::Shift;
use plotters::prelude::*;

use crate::common::round_up;
use crate::console::Result;
use crate::regions;
use crate::table::{Row, Table};

const SIZE: (u32, u32) = (1280, 600);
const LEGEND_WIDTH: u32 = 112;
const MARGIN: u32 = 15;
const AXIS_ROOM: u32 = 62;
const FONT: &str = "sans-serif";
/// Larger tables are sampled at no more than this many scores.
const MAX_CELLS: u32 = 125;
const MAX_LABELS: usize = 11;
const MAX_BYTES: usize = 200_000;
const HOLD_BANDS: u32 = 50;
const VALUE_BANDS: u32 = 20;
/// The band of a cell that the table leaves out.
const BLANK: u32 = u32::MAX;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// The table at every `spacing`th score.
struct Sample<'a> {
    table: &'a Table<'a>,
    /// By own score, then opponent's score or round.
    rows: Vec<Vec<Option<Row>>>,
    spacing: u32,
    /// The spacing of the opponent's scores, or 1 for rounds.
    other_spacing: u32,
}

pub fn svg(table: &Table<'_>, title: &str) -> Result<String> {
    let mut spacing = table.scores.div_ceil(MAX_CELLS);
    loop {
        let mut svg = String::new();
        draw(table, title, spacing, &mut svg)?;
        // Smoothed edges would show as lines between the regions.
        let svg = svg.replacen("<svg ", "<svg shape-rendering=\"crispEdges\" ", 1);
        if svg.len() < MAX_BYTES {
            return Ok(svg);
        }
        // A ragged table has too many regions, so it is sampled more coarsely.
        spacing += spacing.div_ceil(4);
    }
}

fn draw(table: &Table<'_>, title: &str, spacing: u32, svg: &mut String) -> Result {
    let other_spacing = if table.aim == Aim::Win { spacing } else { 1 };
    let column = |own| {
        table.others().step_by(other_spacing as usize).map(|other| table.row(own, other)).collect()
    };
    let rows = (0..table.scores).step_by(spacing as usize).map(column).collect::<Result<_>>()?;
    let sample = Sample { table, rows, spacing, other_spacing };
    let cells = || sample.rows.iter().flatten().flatten();
    let mut totals: Vec<u32> = cells().map(|row| row.hold_at).collect();
    totals.sort_unstable();
    // With a high goal, a few hopeless positions would otherwise take up the whole scale.
    let highest = totals[totals.len() - 1];
    let percentile_95 = totals[totals.len() * 95 / 100];
    let top = highest.min(round_up(percentile_95));
    let cap = if top < highest { format!(" (capped at {top})") } else { String::new() };

    let page = SVGBackend::with_string(svg, SIZE).into_drawing_area();
    page.fill(&WHITE)?;
    let (left, right) = page.titled(title, (FONT, 28))?.split_horizontally(SIZE.0 / 2);
    let left = left.titled(&format!("Lowest turn total to hold at{cap}"), (FONT, 20))?;
    sample.chart(&left, |row| row.hold_at.into(), top, HOLD_BANDS)?;
    let highest = cells().fold(1.0, |most, row| row.value.max(most)).ceil() as u32;
    let (caption, scale, top) = match table.aim {
        Aim::Win => ("Chance of winning at the turn's start (%)", 100.0, 100),
        Aim::HighestScore => ("Mean final score at the turn's start", 1.0, highest),
        Aim::FewestTurns => ("Mean turns to go at the turn's start", 1.0, highest),
    };
    sample.chart(&right.titled(caption, (FONT, 20))?, |row| row.value * scale, top, VALUE_BANDS)?;
    Ok(page.present()?)
}

impl Sample<'_> {
    /// Draws `value` on a scale that ends at `top`, in at most `colours` bands.
    fn chart(&self, area: &Area, value: impl Fn(&Row) -> f64, top: u32, colours: u32) -> Result {
        let scores = self.table.scores;
        let others = self.table.others();
        if self.table.aim == Aim::FewestTurns {
            let mut chart = framed(area).build_cartesian_2d(0..scores, 0.0..f64::from(top))?;
            let mut axes = chart.configure_mesh();
            axes.disable_mesh().label_style((FONT, 16)).x_desc("Own score").draw()?;
            let values = self.rows.iter().flatten().flatten().map(|row| value(row).min(top.into()));
            let points: Vec<_> = (0..).step_by(self.spacing as usize).zip(values).collect();
            chart.draw_series([PathElement::new(points, BLUE.stroke_width(2))])?;
            return Ok(());
        }
        let (map, legend) = area.split_horizontally(area.dim_in_pixel().0 - LEGEND_WIDTH);
        // Band `n` has the values above `n * width`, up to `(n + 1) * width`.
        let width = round_up(top.div_ceil(colours));
        let bands = top.div_ceil(width);
        let band = |row: &Option<Row>| match row {
            Some(row) => ((value(row) / f64::from(width)).ceil() as u32).clamp(1, bands) - 1,
            None => BLANK,
        };
        let shade =
            |band: u32| ViridisRGB::get_color((f64::from(band) + 0.5) / f64::from(bands)).filled();

        // A round is a band around its number, where a score is a point on a scale.
        let (name, shift, labels) = match self.table.aim {
            Aim::HighestScore => ("Round", 0.5, others.len()),
            _ => ("Opponent's score", 0.0, others.len() + 1),
        };
        let height = |other: u32| f64::from(other) - shift;
        let mut map =
            framed(&map).build_cartesian_2d(0..scores, height(others.start)..height(others.end))?;
        let mut axes = map.configure_mesh();
        axes.disable_mesh().label_style((FONT, 16)).x_desc("Own score").y_desc(name);
        axes.y_labels(labels.min(MAX_LABELS)).y_label_formatter(&|y| format!("{y:.0}")).draw()?;
        let grid: Vec<_> = self.rows.iter().map(|rows| rows.iter().map(band).collect()).collect();
        let score = |cell: usize| scores.min(cell as u32 * self.spacing);
        let other = |cell: usize| others.end.min(others.start + cell as u32 * self.other_spacing);
        for (band, corners) in regions::merge(&grid).filter(|region| region.0 != BLANK) {
            let corners: Vec<_> =
                corners.into_iter().map(|(x, y)| (score(x), height(other(y)))).collect();
            map.plotting_area().draw(&Polygon::new(corners, shade(band)))?;
        }

        let mut legend = framed(&legend).build_cartesian_2d(0..1, 0..bands * width)?;
        let mut axes = legend.configure_mesh();
        axes.disable_mesh().label_style((FONT, 16));
        axes.disable_x_axis().set_all_tick_mark_size(5).draw()?;
        let swatch =
            |band| Rectangle::new([(0, band * width), (1, (band + 1) * width)], shade(band));
        legend.draw_series((0..bands).map(swatch))?;
        Ok(())
    }
}

fn framed<'a, 'b>(area: &'a Area<'b>) -> ChartBuilder<'a, 'static, SVGBackend<'b>> {
    let mut chart = ChartBuilder::on(area);
    chart.margin(MARGIN).x_label_area_size(AXIS_ROOM).y_label_area_size(AXIS_ROOM);
    chart
}
