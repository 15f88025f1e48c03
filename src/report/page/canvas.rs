//! What every chart shares: its frame, colours and axes.

use maud::{Markup, html};

use super::Chart;
use super::words::wrapped;

/// Narrow enough that text stays legible on a phone.
pub const WIDTH: f64 = 420.0;
pub const MARGIN: f64 = 14.0;
pub const LINE_HEIGHT: f64 = 16.0;
pub const LETTERS_PER_LINE: usize = 58;

pub const INK: &str = "#1c1c1c";
pub const FAINT: &str = "#555555";
const WARNING: &str = "#a34700";
pub const GRID: &str = "#dddddd";
/// From Okabe and Ito's palette, which the colour-blind can tell apart. No chart relies on colour alone.
pub const BLUE: &str = "#0072b2";
pub const VERMILION: &str = "#d55e00";
pub const SEATS: [&str; 4] = [VERMILION, "#009e73", "#f0e442", BLUE];

/// The colour and the dashes of each line.
pub const STROKES: [(&str, &str); 4] =
    [(BLUE, "none"), (VERMILION, "7 3"), ("#009e73", "2 2"), ("#cc79a7", "9 3 2 3")];

/// A coordinate, short enough to keep files small.
pub fn px(value: f64) -> String {
    format!("{value:.1}")
}

/// What a chart is, in words. They are drawn in it, so that its SVG file stands alone.
#[derive(Clone, Debug)]
pub struct Heading {
    pub name: &'static str,
    pub title: &'static str,
    pub caption: String,
    /// What could change the reader's conclusion.
    pub warnings: Vec<String>,
}

/// What a chart was made of.
#[derive(Clone, Debug)]
pub struct Drawn {
    pub heading: Heading,
    pub height: f64,
    pub body: Markup,
}

impl Heading {
    pub fn new(name: &'static str, title: &'static str, caption: impl Into<String>) -> Self {
        Self { name, title, caption: caption.into(), warnings: Vec::new() }
    }

    /// The chart whose drawing is `body`, from 0 down to `height`.
    pub fn above(self, height: f64, body: &Markup) -> Chart {
        let warnings = self.warnings.iter().map(|warning| (format!("Warning: {warning}"), WARNING));
        let lines: Vec<_> = (warnings.chain([(self.caption.clone(), FAINT)]))
            .flat_map(|(text, ink)| wrapped(&text, LETTERS_PER_LINE).into_iter().map(move |line| (line, ink)))
            .collect();
        let top = 40.0 + LINE_HEIGHT * lines.len() as f64;
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (WIDTH) " " (px(top + height)) } width="560"
                font-family="system-ui, sans-serif" font-size="12" fill=(INK) {
                title { (self.title) }
                desc { (self.caption) }
                rect width="100%" height="100%" fill="white" {}
                text x=(MARGIN) y="24" font-size="16" font-weight="bold" { (self.title) }
                @for (row, (line, ink)) in lines.iter().enumerate() {
                    text x=(MARGIN) y=(px(42.0 + LINE_HEIGHT * row as f64)) fill=(ink) { (line) }
                }
                g transform={ "translate(0 " (px(top)) ")" } { (body) }
            }
        };
        Chart {
            name: self.name,
            svg: svg.into_string(),
            drawing: Drawn { heading: self, height, body: body.clone() },
        }
    }
}

/// From values to coordinates, with both ends on round numbers.
pub struct Axis {
    low: f64,
    high: f64,
    step: f64,
    from: f64,
    to: f64,
}

impl Axis {
    pub fn new(values: impl IntoIterator<Item = f64>, from: f64, to: f64) -> Self {
        let finite = values.into_iter().filter(|value| value.abs() < 1e15);
        let range = finite.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) =
            range.map_or((0.0, 1.0), |(low, high)| (low, if high - low > 1e-6 { high } else { low + 1.0 }));
        let rough = (high - low) / 6.0;
        let decade = 10f64.powf(rough.log10().floor());
        let step = decade * [1.0, 2.0, 5.0].into_iter().find(|times| decade * times >= rough).unwrap_or(10.0);
        Self { low: (low / step).floor() * step, high: (high / step).ceil() * step, step, from, to }
    }

    pub fn at(&self, value: f64) -> f64 {
        self.from + (self.to - self.from) * ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    /// The coordinate and label of each round number.
    pub fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let decimals = (-self.step.log10().floor()).max(0.0) as usize;
        (0..=((self.high - self.low) / self.step).round().min(20.0) as u32).map(move |index| {
            let value = ((self.low / self.step).round() + f64::from(index)) * self.step + 0.0;
            (self.at(value), format!("{value:.decimals$}"))
        })
    }
}

/// The colour `share` of the way from white to `full`, and the ink that is legible on it.
pub fn shade(full: &str, share: f64) -> (String, &'static str) {
    let channel = |at: usize| {
        let full = f64::from(u8::from_str_radix(&full[at..at + 2], 16).unwrap_or(0));
        (255.0 + (full - 255.0) * share.clamp(0.0, 1.0)) as u8
    };
    let [red, green, blue] = [1, 3, 5].map(channel);
    let is_dark = 0.3 * f64::from(red) + 0.59 * f64::from(green) + 0.11 * f64::from(blue) < 120.0;
    (format!("#{red:02x}{green:02x}{blue:02x}"), if is_dark { "white" } else { INK })
}
