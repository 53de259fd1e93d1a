//! The few SVG shapes that a plot is made of.

use std::fmt::{Display, Write};

use crate::prose::inert;

pub const WIDTH: f64 = 860.0;
pub const LEFT: f64 = 80.0;
pub const INNER: f64 = WIDTH - LEFT - 40.0;
pub const DEAD: &str = "#d7263d";
pub const UNREACHABLE: &str = "#c9ccd3";
pub const ROUTE: &str = "#ff9f1c";
pub const INK: &str = "#1f2430";

#[derive(Default)]
pub struct Svg(String);

impl Svg {
    pub fn add(&mut self, element: impl Display) {
        writeln!(self.0, "{element}").expect("a String takes any text");
    }

    pub fn rect(&mut self, (x, y): (f64, f64), (width, height): (f64, f64), fill: &str) {
        self.add(format_args!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{fill}"/>"#
        ));
    }

    /// `anchor` is `start`, `middle` or `end`.
    pub fn text(&mut self, at: (f64, f64), size: u32, anchor: &str, text: impl Display) {
        self.text_in(INK, at, size, anchor, text);
    }

    pub fn text_in(
        &mut self,
        fill: &str,
        (x, y): (f64, f64),
        size: u32,
        anchor: &str,
        text: impl Display,
    ) {
        let text = inert(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        self.add(format_args!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" text-anchor="{anchor}" fill="{fill}">{text}</text>"#
        ));
    }

    pub fn dot(&mut self, (x, y): (f64, f64), radius: f64, fill: &str) {
        self.add(format_args!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{fill}" stroke="{INK}"/>"#
        ));
    }

    pub fn finish(self, width: f64, height: f64) -> String {
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
             viewBox=\"0 0 {width:.0} {height:.0}\" font-family=\"sans-serif\" fill=\"{INK}\">\n\
             <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}</svg>\n",
            self.0
        )
    }
}

/// From pale yellow at 0 through green to deep blue at 1. It darkens steadily, so it reads in
/// grey too, and has no red, which marks dead ends.
pub fn shade(share: f64) -> String {
    const STOPS: [[f64; 3]; 5] = [
        [253.0, 244.0, 178.0],
        [158.0, 216.0, 160.0],
        [58.0, 172.0, 186.0],
        [36.0, 98.0, 170.0],
        [20.0, 32.0, 92.0],
    ];
    let along = share.clamp(0.0, 1.0) * 4.0;
    let stop = (along as usize).min(3);
    let channel = |at: usize| {
        STOPS[stop][at] + (STOPS[stop + 1][at] - STOPS[stop][at]) * (along - stop as f64)
    };
    let [red, green, blue] = [0, 1, 2].map(|at| channel(at).round() as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
