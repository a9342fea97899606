//! The chart of speed-ups, as SVG.

use crate::rounds::Outcome;
use crate::table::times;
use crate::verdict::{self, Verdict};

const WIDTH: f64 = 760.0;
const PLOT_LEFT: f64 = 250.0;
const PLOT_RIGHT: f64 = 690.0;
const TOP: f64 = 84.0;
const ROW: f64 = 20.0;
const MET: &str = "#2f7d5b";
const MISSED: &str = "#d9822b";
const INK: &str = "#222";

/// Draws one bar for each target, from 1× to the speed-up, on a logarithmic axis.
pub(super) fn draw(outcomes: &[Outcome]) -> String {
    let verdicts = verdict::all(outcomes);
    let powers = || {
        verdicts
            .iter()
            .flat_map(|v| [v.speed_up.log2(), v.target.log2()])
    };
    let low = powers().fold(-1.0, f64::min).floor();
    let high = powers().fold(1.0, f64::max).ceil();
    let x = |ratio: f64| PLOT_LEFT + (PLOT_RIGHT - PLOT_LEFT) * (ratio.log2() - low) / (high - low);
    let bottom = TOP + ROW * verdicts.len() as f64;
    let height = bottom + 16.0;

    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" font-family="sans-serif" font-size="12" fill="{INK}">"#
        ),
        rect(0.0, 0.0, WIDTH, height, "#fff"),
        r#"<text x="16" y="26" font-size="15" font-weight="bold">How many times as fast as its rival Pleach is</text>"#.to_owned(),
    ];
    for (left, width, colour, label) in [
        (16.0, 12.0, MET, "target met"),
        (116.0, 12.0, MISSED, "target missed"),
        (236.0, 2.0, INK, "target"),
    ] {
        parts.push(rect(left, 38.0, width, 12.0, colour));
        parts.push(text(left + width + 6.0, 48.0, "start", label));
    }
    for power in low as i32..=high as i32 {
        let ratio = 2f64.powi(power);
        let label = if power < 0 {
            format!("1/{}", 1.0 / ratio)
        } else {
            format!("{ratio}×")
        };
        let colour = if power == 0 { "#777" } else { "#e3e3e3" };
        parts.push(rect(
            x(ratio) - 0.5,
            TOP - 4.0,
            1.0,
            bottom - TOP + 4.0,
            colour,
        ));
        parts.push(text(x(ratio), TOP - 10.0, "middle", &label));
    }
    for (index, verdict) in verdicts.iter().enumerate() {
        parts.extend(row(verdict, TOP + ROW * index as f64, x));
    }
    parts.join("\n") + "\n</svg>\n"
}

fn row(verdict: &Verdict, top: f64, x: impl Fn(f64) -> f64) -> [String; 5] {
    let (one, end, baseline) = (x(1.0), x(verdict.speed_up), top + 14.0);
    let colour = if verdict.is_met() { MET } else { MISSED };
    [
        text(16.0, baseline, "start", &verdict.outcome.workload.name),
        text(PLOT_LEFT - 16.0, baseline, "end", verdict.rival.contender),
        rect(
            one.min(end),
            top + 4.0,
            (end - one).abs().max(1.0),
            12.0,
            colour,
        ),
        rect(x(verdict.target) - 1.0, top + 2.0, 2.0, 16.0, INK),
        text(WIDTH - 16.0, baseline, "end", &times(verdict.speed_up)),
    ]
}

fn rect(x: f64, y: f64, width: f64, height: f64, fill: &str) -> String {
    format!(r#"<rect x="{x:.1}" y="{y}" width="{width:.1}" height="{height}" fill="{fill}"/>"#)
}

fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y}" text-anchor="{anchor}">{words}</text>"#)
}
