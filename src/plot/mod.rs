//! Draws a table as a distance map above a histogram.

mod grid;
pub(crate) mod svg;

use crate::prose::{counted, grouped};
use crate::stats::summary;
use crate::table::{Description, Scan};
use crate::{Result, Route, Summary, Table};
use grid::Grid;
use svg::{DEAD, INNER, LEFT, ROUTE, Svg, UNREACHABLE, WIDTH, shade};

/// [`Table::plot`].
pub(crate) fn of(table: &Table<'_>, route: Option<&Route>) -> Result<String> {
    if table.lock().codes() > Table::MAX_PLOTTED {
        return Ok(draw(table, &table.summary()?, None, route));
    }
    let scan = Scan::new(table)?;
    let mut values = vec![0; table.lock().codes() as usize];
    for (block, values) in (0..).zip(values.chunks_mut(scan.block_codes)) {
        scan.fill(block, values);
    }
    Ok(draw(table, &summary::of_scan(&scan)?, Some(&values), route))
}

/// `values` are those of all the codes, if they are to be drawn.
fn draw(
    table: &Table<'_>,
    summary: &Summary,
    values: Option<&[u32]>,
    route: Option<&Route>,
) -> String {
    let mut svg = Svg::default();
    let lock = table.lock();
    let most = summary.max_turns().unwrap_or(0);
    headings(&mut svg, table, summary);

    let mut y = 80.0;
    if let Some(values) = values {
        let grid = Grid::new(table, y + 36.0);
        grid.draw(&mut svg, values, most);
        grid.number(&mut svg, values, most);
        grid.label(&mut svg, lock);
        if let Some(route) = route {
            grid.draw_route(&mut svg, route);
        }
        y = grid.bottom() + 26.0;
        legend(&mut svg, y, most, route.map(Route::len));
        y += 40.0;
    }
    histogram(&mut svg, y, summary);
    svg.finish(WIDTH, y + 230.0)
}

fn headings(svg: &mut Svg, table: &Table<'_>, summary: &Summary) {
    let mut title = format!("turns {}", Description::of_table(table).direction());
    if !table.name().is_empty() {
        let name: String = table.name().chars().take(40).collect();
        title = format!("{name}: {title}");
    }
    svg.text((LEFT, 36.0), 20, "start", title);

    let dead = counted(table.deadend_count(), "dead end");
    let reachable = grouped(summary.reachable());
    let how = if table.setup.has_goals() { "to win from" } else { "reachable" };
    svg.text((LEFT, 58.0), 13, "start", format!("{}; {dead}; {reachable} {how}", table.lock()));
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
    let bins = summary.bins(120);
    let tallest = bins.iter().map(|&(_, count)| count).max().unwrap_or(0);
    let floor = top + 20.0 + HEIGHT;
    let width = INNER / bins.len().max(1) as f64;
    svg.text((LEFT, top + 6.0), 13, "start", "codes at each number of turns");
    for (count, y) in [(0, floor), (tallest, floor - HEIGHT)] {
        let count =
            if count < 10_000_000 { grouped(count) } else { format!("{:.1e}", count as f64) };
        svg.text((LEFT - 6.0, y + 4.0), 11, "end", count);
        svg.rect((LEFT, y), (INNER, 0.6), UNREACHABLE);
    }
    let most = f64::from(summary.max_turns().unwrap_or(0).max(1));
    for (at, (turns, count)) in bins.iter().enumerate() {
        let x = LEFT + at as f64 * width;
        let height = (*count as f64 / tallest as f64 * HEIGHT).max(1.0);
        let (least, most_in_bin) = turns.clone().into_inner();
        let label =
            if least == most_in_bin { least.to_string() } else { format!("{least}-{most_in_bin}") };
        svg.add(format_args!("<g><title>{label} turns: {}</title>", counted(*count, "code")));
        svg.rect(
            (x + width * 0.06, floor - height),
            (width * 0.88, height),
            &shade(f64::from(*turns.start()) / most),
        );
        svg.add("</g>");
        if at % bins.len().div_ceil(21) == 0 {
            svg.text((x + width / 2.0, floor + 16.0), 11, "middle", turns.start());
        }
    }
}
