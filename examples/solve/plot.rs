//! The table as a picture: a heat map with a legend for each of its columns.

use std::ops::Range;

use pig_engine::Solution;
use plotters::coord::Shift;
use plotters::prelude::*;

use crate::common::Result;
use crate::table::{self, Row};

const SIZE: (u32, u32) = (1280, 600);
const LEGEND_WIDTH: u32 = 112;
const LEGEND_SHADES: u32 = 100;
const MARGIN: u32 = 15;
const AXIS_ROOM: u32 = 62;
const FONT: &str = "sans-serif";
/// Higher goals are sampled, to keep the file small.
const MAX_CELLS: u32 = 125;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

struct Cell {
    scores: Range<u32>,
    opponents: Range<u32>,
    row: Row,
}

pub fn svg(solution: &Solution, title: &str) -> Result<String> {
    let goal = table::goal(solution);
    let stride = goal.div_ceil(MAX_CELLS);
    let spans = || (0..goal).step_by(stride as usize).map(|start| start..goal.min(start + stride));
    let mut cells = Vec::new();
    for scores in spans() {
        for opponents in spans() {
            let row = table::row(solution, scores.start, opponents.start)?;
            cells.push(Cell { scores: scores.clone(), opponents, row });
        }
    }
    let highest = cells.iter().map(|cell| cell.row.hold_at).max().unwrap_or(goal);

    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
        page.fill(&WHITE)?;
        let (left, right) = page.titled(title, (FONT, 28))?.split_horizontally(SIZE.0 / 2);
        heat_map(&left, "Lowest turn total to hold at", goal, &cells, highest.into(), |row| {
            row.hold_at.into()
        })?;
        heat_map(
            &right,
            "Chance of winning at the turn's start (%)",
            goal,
            &cells,
            100.0,
            |row| row.win * 100.0,
        )?;
        page.present()?;
    }
    // Smoothed edges would show as a grid between the cells.
    Ok(svg.replacen("<svg ", "<svg shape-rendering=\"crispEdges\" ", 1))
}

fn heat_map(
    area: &Area<'_>,
    caption: &str,
    goal: u32,
    cells: &[Cell],
    top: f64,
    value: fn(&Row) -> f64,
) -> Result {
    let area = area.titled(caption, (FONT, 20))?;
    let (map, legend) = area.split_horizontally(area.dim_in_pixel().0 - LEGEND_WIDTH);
    let shade = |value: f64| ViridisRGB::get_color(value / top).filled();

    let mut map = framed(&map).build_cartesian_2d(0..goal, 0..goal)?;
    map.configure_mesh()
        .disable_mesh()
        .label_style((FONT, 16))
        .x_desc("Own score")
        .y_desc("Opponent's score")
        .draw()?;
    map.draw_series(cells.iter().map(|Cell { scores, opponents, row }| {
        Rectangle::new(
            [(scores.start, opponents.start), (scores.end, opponents.end)],
            shade(value(row)),
        )
    }))?;

    let mut legend = framed(&legend).build_cartesian_2d(0..1, 0.0..top)?;
    legend
        .configure_mesh()
        .disable_mesh()
        .disable_x_axis()
        .set_all_tick_mark_size(5)
        .label_style((FONT, 16))
        .y_label_formatter(&f64::to_string)
        .draw()?;
    let level = |step: u32| top * f64::from(step) / f64::from(LEGEND_SHADES);
    let bands = (0..LEGEND_SHADES)
        .map(|step| Rectangle::new([(0, level(step)), (1, level(step + 1))], shade(level(step))));
    legend.draw_series(bands)?;
    Ok(())
}

fn framed<'a, 'b>(area: &'a Area<'b>) -> ChartBuilder<'a, 'static, SVGBackend<'b>> {
    let mut chart = ChartBuilder::on(area);
    chart.margin(MARGIN).x_label_area_size(AXIS_ROOM).y_label_area_size(AXIS_ROOM);
    chart
}
