//! `lockbase plot`

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;

use clap::Args;
use lockbase::{Answer, Code, Lock, Route, Summary, Table};

use crate::args::{self, Common};
use crate::choose::TableArgs;
use crate::commands::info::{bins, direction, shape};
use crate::failure::{Failure, Outcome};
use crate::render::chart::{INK, Svg, shade};
use crate::terminal::{counted, grouped};

/// A larger lock gets the histogram only.
const MAX_MAPPED: u64 = 1 << 17;
/// A longer route is drawn as dots alone, since its arcs would hide the map.
const MAX_ARCS: usize = 200;
const WIDTH: f64 = 860.0;
const LEFT: f64 = 80.0;
const INNER: f64 = WIDTH - LEFT - 40.0;
const DEAD: &str = "#d7263d";
const UNREACHABLE: &str = "#c9ccd3";
const ROUTE: &str = "#ff9f1c";

/// Draw a table as an SVG distance map and histogram
#[derive(Args)]
#[command(after_help = "Example:\n  lockbase plot builtin:classic --route 0202 -o classic.svg")]
pub struct Plot {
    #[command(flatten)]
    table: TableArgs,
    /// The SVG file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Draw one shortest route for this code
    #[arg(long, value_name = "CODE")]
    route: Option<String>,
}

impl Plot {
    pub fn run(self, common: &Common) -> Outcome {
        if self.output.extension().is_some_and(|found| !found.eq_ignore_ascii_case("svg")) {
            return Err(Failure::usage("the name after -o must end in .svg"));
        }
        args::keep_inputs(&self.output, [self.table.table.as_path()])?;
        self.table.with_table(common, |table| {
            let lock = table.lock();
            let route = self.route.as_ref().map(|text| -> Outcome<Route> {
                let route = table.route(common.reader().code(lock, "--route", text)?)?;
                Ok(route.ok_or_else(|| format!("--route: {text} is a dead end or unreachable"))?)
            });
            let route = route.transpose()?;
            if lock.codes() > MAX_MAPPED {
                let most = grouped(MAX_MAPPED);
                common.note(format_args!(
                    "drawing the histogram only: a map is too large above {most} codes"
                ));
            }
            let svg = draw(table, &table.summary()?, route.as_ref());
            Ok(lockbase::replace_file(&self.output, |out| out.write_all(svg.as_bytes()))?)
        })
    }
}

fn draw(table: &Table<'_>, summary: &Summary, route: Option<&Route>) -> String {
    let (mut svg, lock) = (Svg::default(), table.lock());
    let most = summary.max_turns().unwrap_or(0);
    let name: String = table.name().chars().take(40).chain(": ".chars()).collect();
    let name = if table.name().is_empty() { "" } else { &name };
    svg.text((LEFT, 36.0), 20, "start", format_args!("{name}turns {}", direction(table)));
    let (dead, reachable) =
        (counted(table.deadend_count(), "dead end"), grouped(summary.reachable()));
    svg.text(
        (LEFT, 58.0),
        13,
        "start",
        format_args!("{}; {dead}; {reachable} reachable", shape(lock)),
    );

    let mut y = 80.0;
    if lock.codes() <= MAX_MAPPED {
        let grid = Grid::new(lock, y + 36.0);
        grid.draw(&mut svg, table, most);
        grid.label(&mut svg, lock);
        route.inspect(|route| grid.draw_route(&mut svg, route));
        y = grid.bottom() + 26.0;
        legend(&mut svg, y, most, route.map(|route| route.moves().len()));
        y += 40.0;
    }
    histogram(&mut svg, y, summary);
    svg.finish(WIDTH, y + 230.0)
}

/// The first wheels choose a row and the others a column.
struct Grid {
    row_wheels: usize,
    rows: u64,
    columns: u64,
    cell: f64,
    top: f64,
}

impl Grid {
    fn new(lock: Lock<'_>, top: f64) -> Self {
        let (mut row_wheels, mut rows) = (0, 1);
        for size in lock.wheels().map(|wheel| wheel.positions() as u64) {
            if (rows * size).pow(2) > lock.codes() {
                break;
            }
            (row_wheels, rows) = (row_wheels + 1, rows * size);
        }
        let columns = lock.codes() / rows;
        Self { row_wheels, rows, columns, cell: (INNER / columns as f64).min(48.0), top }
    }

    fn bottom(&self) -> f64 {
        self.top + self.rows as f64 * self.cell
    }

    fn centre(&self, Code(code): Code) -> (f64, f64) {
        let along = |place: u64| (place as f64 + 0.5) * self.cell;
        (LEFT + along(code % self.columns), self.top + along(code / self.columns))
    }

    /// One path for each colour, in units of cells, keeps the file small.
    fn draw(&self, svg: &mut Svg, table: &Table<'_>, most: u32) {
        let mut paths = BTreeMap::<String, String>::new();
        for code in 0..table.lock().codes() {
            let colour = match table.answer(Code(code)) {
                Answer::Turns(turns) => shade(f64::from(turns) / f64::from(most.max(1))),
                Answer::DeadEnd => DEAD.to_owned(),
                Answer::Unreachable => UNREACHABLE.to_owned(),
            };
            let (x, y) = (code % self.columns, code / self.columns);
            write!(paths.entry(colour).or_default(), "M{x} {y}h1v1h-1z")
                .expect("a String takes any text");
        }
        let (top, cell) = (self.top, self.cell);
        svg.add(format_args!(r#"<g transform="translate({LEFT} {top}) scale({cell:.4})" shape-rendering="crispEdges">"#));
        for (colour, path) in paths {
            svg.add(format_args!(r#"<path fill="{colour}" d="{path}"/>"#));
        }
        svg.add("</g>");
    }

    /// Labels rows and columns, each where one of its wheels steps, and rules the blocks.
    fn label(&self, svg: &mut Svg, lock: Lock<'_>) {
        let sizes: Vec<u64> = lock.wheels().map(|wheel| wheel.positions() as u64).collect();
        let (row_sizes, column_sizes) = sizes.split_at(self.row_wheels);
        let every = |sizes: &[u64], room: f64| {
            let mut step = 1;
            for size in sizes.iter().skip(1).rev() {
                step *= if step as f64 * self.cell < room { *size } else { 1 };
            }
            step * (room / (step as f64 * self.cell)).ceil() as u64
        };
        let labels = |code: u64| lock.format(Code(code)).to_string().chars().collect::<Vec<_>>();
        let (right, bottom) = (LEFT + self.columns as f64 * self.cell, self.bottom());
        let mut rules = String::new();
        for row in (0..self.rows).step_by(every(row_sizes, 14.0) as usize) {
            let y = self.centre(Code(row * self.columns)).1;
            svg.text(
                (LEFT - 6.0, y + 4.0),
                11,
                "end",
                String::from_iter(&labels(row * self.columns)[..self.row_wheels]),
            );
            rules += &format!("M{LEFT} {:.1}H{right:.1}", y - self.cell / 2.0);
        }
        for column in (0..self.columns)
            .step_by(every(column_sizes, 8.0 * column_sizes.len() as f64 + 4.0) as usize)
        {
            let x = self.centre(Code(column)).0;
            svg.text(
                (x, self.top - 6.0),
                11,
                "middle",
                String::from_iter(&labels(column)[self.row_wheels..]),
            );
            rules += &format!("M{:.1} {}V{bottom:.1}", x - self.cell / 2.0, self.top);
        }
        svg.add(format_args!(
            r#"<path d="{rules}" stroke="white" stroke-opacity="0.5" stroke-width="0.6"/>"#
        ));
        let key = "a code is the label of its row, then that of its column";
        svg.text((LEFT, self.top - 26.0), 11, "start", if self.row_wheels > 0 { key } else { "" });
    }

    fn draw_route(&self, svg: &mut Svg, route: &Route) {
        let centres: Vec<_> = route.codes().iter().map(|&code| self.centre(code)).collect();
        // Each turn is an arc, so that it does not seem to touch the cells that it passes over.
        let arc = |pair: &[(f64, f64)]| {
            let ((x, y), (to_x, to_y)) = (pair[0], pair[1]);
            let bend = ((x + to_x) / 2.0 + (to_y - y) / 12.0, (y + to_y) / 2.0 - (to_x - x) / 12.0);
            format!("M{x:.1} {y:.1}Q{:.1} {:.1} {to_x:.1} {to_y:.1}", bend.0, bend.1)
        };
        let arcs: String = centres
            .windows(2)
            .take(if centres.len() > MAX_ARCS { 0 } else { MAX_ARCS })
            .map(arc)
            .collect();
        for (colour, width) in [(INK, 3.0), (ROUTE, 1.8)] {
            svg.add(format_args!(
                r#"<path d="{arcs}" fill="none" stroke="{colour}" stroke-width="{width}"/>"#
            ));
        }
        let radius = (self.cell * 0.3).clamp(2.0, 6.0);
        centres.iter().for_each(|&centre| svg.dot(centre, radius, ROUTE));
        svg.dot(centres[0], radius + 2.0, "white");
        svg.dot(centres[centres.len() - 1], radius + 2.0, ROUTE);
    }
}

fn legend(svg: &mut Svg, y: f64, most: u32, route_turns: Option<usize>) {
    svg.text((LEFT + 8.0, y), 12, "end", 0);
    for step in 0..32 {
        svg.rect(
            (LEFT + 14.0 + 4.0 * f64::from(step), y - 11.0),
            (4.5, 13.0),
            &shade(f64::from(step) / 31.0),
        );
    }
    svg.text((LEFT + 150.0, y), 12, "start", counted(most.into(), "turn"));
    for (x, colour, name) in [(250.0, DEAD, "dead end"), (350.0, UNREACHABLE, "unreachable")] {
        svg.rect((LEFT + x, y - 11.0), (13.0, 13.0), colour);
        svg.text((LEFT + x + 19.0, y), 12, "start", name);
    }
    if let Some(turns) = route_turns {
        svg.dot((LEFT + 476.0, y - 4.5), 5.0, "white");
        svg.dot((LEFT + 490.0, y - 4.5), 5.0, ROUTE);
        svg.text(
            (LEFT + 502.0, y),
            12,
            "start",
            format_args!("route of {}, from white", counted(turns as u64, "turn")),
        );
    }
}

fn histogram(svg: &mut Svg, top: f64, summary: &Summary) {
    const HEIGHT: f64 = 160.0;
    let bins = bins(&summary.histogram, 120);
    let tallest = bins.iter().map(|bin| bin.count).max().unwrap_or(0);
    let (floor, width) = (top + 20.0 + HEIGHT, INNER / bins.len().max(1) as f64);
    svg.text((LEFT, top + 6.0), 13, "start", "codes at each number of turns");
    for (count, y) in [(0, floor), (tallest, floor - HEIGHT)] {
        let count =
            if count < 10_000_000 { grouped(count) } else { format!("{:.1e}", count as f64) };
        svg.text((LEFT - 6.0, y + 4.0), 11, "end", count);
        svg.rect((LEFT, y), (INNER, 0.6), UNREACHABLE);
    }
    let most = f64::from(summary.max_turns().unwrap_or(0).max(1));
    for (at, bin) in bins.iter().enumerate() {
        let (x, height) =
            (LEFT + at as f64 * width, (bin.count as f64 / tallest as f64 * HEIGHT).max(1.0));
        svg.add(format_args!(
            "<g><title>{} turns: {}</title>",
            bin.label(),
            counted(bin.count, "code")
        ));
        svg.rect(
            (x + width * 0.06, floor - height),
            (width * 0.88, height),
            &shade(bin.first as f64 / most),
        );
        svg.add("</g>");
        if at % bins.len().div_ceil(21) == 0 {
            svg.text((x + width / 2.0, floor + 16.0), 11, "middle", bin.first);
        }
    }
}
