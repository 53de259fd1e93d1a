//! Draws the chart of total time against the number of queries, on logarithmic axes. A *decade* is
//! a power of ten.

use super::Timings;
use super::report::duration;
use crate::plot::svg::Svg;
use crate::prose::grouped;

const HEIGHT: f64 = 435.0;
/// The edges of the grid.
const LEFT: f64 = 75.0;
const RIGHT: f64 = 590.0;
const TOP: f64 = 60.0;
const BOTTOM: f64 = 385.0;
/// At most this wide is a letter of a curve's name.
const LETTER: f64 = 8.5;
const SOLVER_COLOURS: [&str; 4] = ["#1a8a3c", "#8e34c9", "#c2188b", "#4a4f5c"];
const GRID: &str = "#e3e5ea";
const FAINT: &str = "#626876";
/// The chart reaches at least a million queries, and a decade past the break-even.
const LEAST_DECADES: u32 = 6;
/// The decade of a second.
const SECOND: u32 = 9;
const POINTS_PER_DECADE: u32 = 10;

/// One way to answer.
struct Curve<'a> {
    name: &'a str,
    colour: &'static str,
    /// In nanoseconds: before the first query, and for each.
    setup: f64,
    each: f64,
}

impl Curve<'_> {
    /// The decade of the total time, at a decade of queries.
    fn at(&self, queries: f64) -> f64 {
        (self.setup + 10f64.powf(queries) * self.each).max(1.0).log10()
    }
}

/// The decades that the grid spans. Queries begin at 0.
struct Axes {
    last_queries: u32,
    first_time: u32,
    last_time: u32,
}

impl Timings {
    /// Returns an SVG chart of each method's total time against the number of queries. A table pays
    /// off where its line crosses a search's line.
    pub fn plot(&self) -> String {
        let mut curves = self.curves();
        let break_even = self.break_even(self.file_cost(), self.best_search()).unwrap_or(1).max(1);
        let last_queries = LEAST_DECADES.max(break_even.ilog10() + 2);
        let end = f64::from(last_queries);
        let quickest = curves.iter().map(|curve| curve.at(0.0)).fold(f64::MAX, f64::min);
        let slowest = curves.iter().map(|curve| curve.at(end)).fold(0.0, f64::max);
        let axes =
            Axes { last_queries, first_time: quickest as u32, last_time: slowest as u32 + 1 };

        let mut svg = Svg::default();
        let on_each = if self.cases > 1 { " on one case" } else { "" };
        let title = format!("Total time for a number of queries{on_each}");
        svg.text((LEFT, 24.0), 15, "start", title);
        let mut subtitle = self.subject();
        for search in self.searches.iter().filter(|search| search.gave_up.is_some()) {
            subtitle += &format!("; {} gave up", search.name);
        }
        svg.text_in(FAINT, (LEFT, 43.0), 13, "start", subtitle);
        axes.draw_grid(&mut svg);
        // The names go from the top down, each clear of the one above.
        curves.sort_by(|a, b| b.at(end).total_cmp(&a.at(end)));
        let mut name_y = 0.0;
        for curve in &curves {
            axes.draw_curve(&mut svg, curve);
            name_y = f64::max(axes.y(curve.at(end)) + 4.0, name_y + 15.0);
            svg.text_in(curve.colour, (RIGHT + 8.0, name_y), 13, "start", curve.name);
        }
        let letters = curves.iter().map(|curve| curve.name.chars().count()).max().unwrap_or(0);
        svg.finish(RIGHT + 12.5 + LETTER * letters as f64, HEIGHT)
    }

    fn curves(&self) -> Vec<Curve<'_>> {
        let each = self.lookup;
        let mut curves = vec![
            Curve { name: "table in a file", colour: "#14205c", setup: self.file_cost(), each },
            Curve { name: "table in memory", colour: "#1f8fa3", setup: self.generate, each },
        ];
        let mut colours = SOLVER_COLOURS.into_iter().cycle();
        for rival in &self.searches {
            let Some((setup, each)) = rival.costs() else { continue };
            let (name, colour) = match &*rival.name {
                solver if rival.start_up.is_some() => (solver, colours.next().unwrap_or(FAINT)),
                "bfs" => ("BFS", "#8a5a00"),
                "astar" => ("A*", "#d7263d"),
                other => (other, "#d97706"),
            };
            curves.push(Curve { name, colour, setup, each });
        }
        curves
    }
}

impl Axes {
    fn x(&self, queries: f64) -> f64 {
        LEFT + (RIGHT - LEFT) * queries / f64::from(self.last_queries)
    }

    fn y(&self, time: f64) -> f64 {
        let share =
            (time - f64::from(self.first_time)) / f64::from(self.last_time - self.first_time);
        BOTTOM - (BOTTOM - TOP) * share
    }

    fn draw_grid(&self, svg: &mut Svg) {
        for decade in 0..=self.last_queries {
            let x = self.x(decade.into());
            path(svg, &format!("M{x:.1} {TOP}V{BOTTOM}"), GRID, 1.0);
            let label = if self.last_queries == LEAST_DECADES {
                grouped(10u64.pow(decade))
            } else {
                format!("1e{decade}")
            };
            svg.text_in(FAINT, (x, BOTTOM + 20.0), 13, "middle", label);
        }
        svg.text_in(FAINT, ((LEFT + RIGHT) / 2.0, BOTTOM + 39.0), 13, "middle", "queries");
        for decade in self.first_time..=self.last_time {
            let y = self.y(decade.into());
            path(svg, &format!("M{LEFT} {y:.1}H{RIGHT}"), GRID, 1.0);
            let label = match decade.checked_sub(SECOND) {
                Some(power @ 4..) => format!("1e{power} s"),
                _ => duration(10f64.powi(decade as i32)).replace(".0", ""),
            };
            svg.text_in(FAINT, (LEFT - 8.0, y + 4.0), 13, "end", label);
        }
    }

    fn draw_curve(&self, svg: &mut Svg, curve: &Curve<'_>) {
        let mut points = Vec::new();
        for step in 0..=self.last_queries * POINTS_PER_DECADE {
            let queries = f64::from(step) / f64::from(POINTS_PER_DECADE);
            points.push(format!("{:.1} {:.1}", self.x(queries), self.y(curve.at(queries))));
        }
        path(svg, &format!("M{}", points.join("L")), curve.colour, 2.2);
    }
}

fn path(svg: &mut Svg, outline: &str, colour: &str, width: f64) {
    svg.add(format_args!(
        r#"<path d="{outline}" fill="none" stroke="{colour}" stroke-width="{width}"/>"#
    ));
}
