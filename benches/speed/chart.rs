//! Total time against the number of queries, on logarithmic axes.

use serde_json::Value;

use serde_json::from_value;

pub fn query_time(report: &Value, method: &str) -> f64 {
    let methods = report["methods"].as_array().unwrap();
    from_value(
        methods.iter().find(|found| found["name"] == method).unwrap()["ns_per_query"].clone(),
    )
    .unwrap()
}

const QUERIES: [&str; 7] = ["1", "10", "100", "1,000", "10,000", "100,000", "1 million"];
/// From 10^2 nanoseconds up.
const TIMES: [&str; 9] =
    ["100 ns", "1 us", "10 us", "100 us", "1 ms", "10 ms", "100 ms", "1 s", "10 s"];

pub fn draw(report: &Value) -> String {
    let x = |decades: f64| 70.0 + 85.0 * decades;
    let y = |decades: f64| 380.0 - 36.0 * (decades - 2.0);
    let text = |x: f64, y: f64, anchor: &str, colour: &str, text: &str| {
        format!(
            "<text x=\"{x:.0}\" y=\"{y:.0}\" text-anchor=\"{anchor}\" fill=\"{colour}\">{text}</text>\n"
        )
    };
    let path = |d: String, colour: &str, width: f64| {
        format!("<path d=\"{d}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\"/>\n")
    };

    let mut svg = text(
        70.0,
        26.0,
        "start",
        "#1f2430",
        "Total time for a number of queries: the classic lock with 500 dead ends",
    );
    for (decade, label) in QUERIES.into_iter().enumerate() {
        svg += &path(format!("M{} 45V380", x(decade as f64)), "#e3e5ea", 1.0);
        svg += &text(x(decade as f64), 400.0, "middle", "#626876", label);
    }
    for (decade, label) in (2..).zip(TIMES) {
        svg += &path(format!("M70 {}H580", y(decade.into())), "#e3e5ea", 1.0);
        svg += &text(62.0, y(decade.into()) + 4.0, "end", "#626876", label);
    }

    let cost = |key: &str| report[key].as_f64().unwrap();
    let mut last_label = 0.0;
    for (name, method, setup, colour) in [
        ("BFS", "bfs", 0.0, "#8a5a00"),
        ("bidirectional", "bidirectional", 0.0, "#d97706"),
        ("A*", "astar", 0.0, "#d7263d"),
        ("table in a file", "table", cost("save_ns") + cost("open_ns"), "#14205c"),
        ("table in memory", "table", cost("generate_ns"), "#1f8fa3"),
    ] {
        let height =
            |decades: f64| y((setup + 10f64.powf(decades) * query_time(report, method)).log10());
        let points = (0..=60)
            .map(|step| f64::from(step) / 10.0)
            .map(|at| format!("{:.1} {:.1}", x(at), height(at)));
        svg += &path(format!("M{}", points.collect::<Vec<_>>().join("L")), colour, 2.2);
        last_label = (height(6.0) + 4.0).max(last_label + 15.0);
        svg += &text(588.0, last_label, "start", colour, name);
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 710 415\" width=\"710\" font-family=\"sans-serif\" \
         font-size=\"13\">\n<rect width=\"710\" height=\"415\" fill=\"white\"/>\n{svg}</svg>\n"
    )
}
