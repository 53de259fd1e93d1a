//! Draws the distance map, with a square for every code and an optional route.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::svg::{DEAD, INK, INNER, LEFT, ROUTE, Svg, UNREACHABLE, shade};
use crate::format::answer_of;
use crate::lock::Digits;
use crate::{Answer, Code, Lock, Route, Table};

/// A longer route is drawn as dots alone, since its arcs would hide the map.
const MAX_ARCS: usize = 200;
/// A cell of this many pixels has room for its number of turns.
const NUMBERED_CELL: f64 = 36.0;

/// The first wheels choose a row and the others a column.
pub(super) struct Grid<'a> {
    lock: Lock<'a>,
    /// How far each wheel is turned on the map, which puts the origin mid-way on a wrapping one.
    turned: Digits,
    row_wheels: usize,
    rows: u64,
    columns: u64,
    cell: f64,
    top: f64,
}

impl<'a> Grid<'a> {
    pub fn new(table: &Table<'a>, top: f64) -> Self {
        let lock = table.lock();
        let mut turned = lock.digits(table.setup.origins().next().unwrap_or(0));
        for (wheel, digit) in turned[..lock.width()].iter_mut().enumerate() {
            let size = lock.size(wheel);
            *digit = if lock.wraps(wheel) {
                (((size - 1) / 2 + size - usize::from(*digit)) % size) as u8
            } else {
                0
            };
        }
        let mut row_wheels = 0;
        let mut rows = 1;
        for size in lock.wheels().map(|wheel| wheel.positions() as u64) {
            if (rows * size).pow(2) > lock.codes() {
                break;
            }
            row_wheels += 1;
            rows *= size;
        }
        let columns = lock.codes() / rows;
        Self {
            lock,
            turned,
            row_wheels,
            rows,
            columns,
            cell: (INNER / columns as f64).min(48.0),
            top,
        }
    }

    pub fn bottom(&self) -> f64 {
        self.top + self.rows as f64 * self.cell
    }

    /// From a code to its square on the map, or with a sign of -1, back.
    fn turn(&self, index: u64, sign: i32) -> u64 {
        let mut digits = self.lock.digits(index);
        for (wheel, digit) in digits[..self.lock.width()].iter_mut().enumerate() {
            *digit = self
                .lock
                .turn_wheel(wheel, *digit, sign * i32::from(self.turned[wheel]))
                .unwrap_or(*digit);
        }
        self.lock.index(&digits)
    }

    fn centre(&self, square: u64) -> (f64, f64) {
        let along = |index: u64| (index as f64 + 0.5) * self.cell;
        (LEFT + along(square % self.columns), self.top + along(square / self.columns))
    }

    /// One path for each colour, in units of cells, keeps the file small.
    pub fn draw(&self, svg: &mut Svg, values: &[u32], most: u32) {
        let mut paths = BTreeMap::<String, String>::new();
        for (code, &value) in (0..).zip(values) {
            let colour = match answer_of(value) {
                Answer::Turns(turns) => shade(f64::from(turns) / f64::from(most.max(1))),
                Answer::DeadEnd => DEAD.to_owned(),
                Answer::Unreachable | Answer::OutsideLock => UNREACHABLE.to_owned(),
            };
            let square = self.turn(code, 1);
            let x = square % self.columns;
            let y = square / self.columns;
            write!(paths.entry(colour).or_default(), "M{x} {y}h1v1h-1z")
                .expect("a String takes any text");
        }
        let top = self.top;
        let cell = self.cell;
        svg.add(format_args!(r#"<g transform="translate({LEFT} {top}) scale({cell:.4})" shape-rendering="crispEdges">"#));
        for (colour, path) in paths {
            svg.add(format_args!(r#"<path fill="{colour}" d="{path}"/>"#));
        }
        svg.add("</g>");
    }

    /// Writes the turns in the corner of each cell, if the cells are large enough.
    pub fn number(&self, svg: &mut Svg, values: &[u32], most: u32) {
        if self.cell < NUMBERED_CELL {
            return;
        }
        for (code, &value) in (0..).zip(values) {
            let Some(turns) = answer_of(value).turns() else { continue };
            let (x, y) = self.centre(self.turn(code, 1));
            let corner = (x - self.cell / 2.0 + 4.0, y - self.cell / 2.0 + 14.0);
            let is_dark = 5 * u64::from(turns) > 3 * u64::from(most);
            svg.text_in(if is_dark { "white" } else { INK }, corner, 12, "start", turns);
        }
    }

    /// Labels rows and columns, each where one of its wheels steps, and rules the blocks.
    pub fn label(&self, svg: &mut Svg, lock: Lock<'_>) {
        let sizes: Vec<u64> = lock.wheels().map(|wheel| wheel.positions() as u64).collect();
        let (row_sizes, column_sizes) = sizes.split_at(self.row_wheels);
        // How many cells apart the labels must be for each to have `room` pixels.
        let every = |sizes: &[u64], room: f64| {
            let mut step = 1;
            for size in sizes.iter().skip(1).rev() {
                if step as f64 * self.cell < room {
                    step *= size;
                }
            }
            step * (room / (step as f64 * self.cell)).ceil() as u64
        };
        let labels = |square: u64| {
            lock.format(Code(self.turn(square, -1))).to_string().chars().collect::<Vec<_>>()
        };
        let right = LEFT + self.columns as f64 * self.cell;
        let bottom = self.bottom();
        let mut rules = String::new();
        for row in (0..self.rows).step_by(every(row_sizes, 14.0) as usize) {
            let y = self.centre(row * self.columns).1;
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
            let x = self.centre(column).0;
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

    pub fn draw_route(&self, svg: &mut Svg, route: &Route) {
        let centres: Vec<_> =
            route.codes().iter().map(|&code| self.centre(self.turn(code.0, 1))).collect();
        // Each turn is an arc, so that it does not seem to touch the cells that it passes over.
        let arc = |pair: &[(f64, f64)]| {
            let (x, y) = pair[0];
            let (to_x, to_y) = pair[1];
            let bend = ((x + to_x) / 2.0 + (to_y - y) / 12.0, (y + to_y) / 2.0 - (to_x - x) / 12.0);
            // A curve stays between its three points, and so inside the frame.
            let bend = (
                bend.0.clamp(LEFT, LEFT + self.columns as f64 * self.cell),
                bend.1.clamp(self.top, self.bottom()),
            );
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
        for &centre in &centres {
            svg.dot(centre, radius, ROUTE);
        }
        svg.dot(centres[0], radius + 2.0, "white");
        svg.dot(centres[centres.len() - 1], radius + 2.0, ROUTE);
    }
}
