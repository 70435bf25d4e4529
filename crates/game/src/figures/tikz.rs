//! A scene as a TikZ picture, for `\input`. It needs the `tikz` package and no library.

use super::scene::{COIN_RADIUS, Ink, Mark, Pen, Point, Scene, decimal};
use crate::words::inert;

/// A crescent drawn in place, since TeX's usual fonts have none.
const LOONY: &str =
    r"\tikz[baseline=-0.6ex]\draw[thin,solid] (0,0.8ex) arc (90:-90:0.8ex) arc (-55:55:0.977ex);";

/// TeX's lengths end at about 575 cm.
const LARGEST_CENTIMETRES: f64 = 200.0;

fn is_accented_latin(c: char) -> bool {
    matches!(c, 'À'..='ÿ') && !"ÐðÞþ".contains(c)
}

/// A Greek letter in TeX's mathematics. The capitals that look like Latin ones have no command.
fn greek(c: char) -> Option<String> {
    const SMALL: &str = r"\alpha \beta \gamma \delta \varepsilon \zeta \eta \theta \iota \kappa
        \lambda \mu \nu \xi o \pi \rho \varsigma \sigma \tau \upsilon \varphi \chi \psi \omega";
    const CAPITAL: &str = r"A B \Gamma \Delta E Z H \Theta I K
        \Lambda M N \Xi O \Pi P \Sigma \Sigma T \Upsilon \Phi X \Psi \Omega";
    let (names, first) = match c {
        'α'..='ω' => (SMALL, 'α'),
        'Α'..='Ω' => (CAPITAL, 'Α'),
        _ => return None,
    };
    names
        .split_whitespace()
        .nth(c as usize - first as usize)
        .map(String::from)
}

pub fn tex(text: &str) -> String {
    let escape = |c: char| match c {
        '☽' => format!("{{{LOONY}}}"),
        '*' => r"$\ast$".into(),
        '\\' => r"\textbackslash{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '<' | '>' | '|' | '-' | '+' => format!("${c}$"),
        '{' | '}' | '$' | '&' | '#' | '_' | '%' => format!("\\{c}"),
        '\u{fffd}' => "?".into(),
        _ if c.is_ascii() || is_accented_latin(c) => c.into(),
        _ if let Some(name) = greek(c) => format!("${name}$"),
        // pdfLaTeX has no such letter, and the engines that define this command may.
        _ => format!(
            r"\ifdefined\Umathchar {c}\else U+{:04X}\fi{{}}",
            u32::from(c)
        ),
    };
    inert(text).chars().map(escape).collect()
}

fn point(point: &Point) -> String {
    format!("({},{})", decimal(point.x), decimal(-point.y))
}

fn path(points: &[Point]) -> String {
    points.iter().map(point).collect::<Vec<_>>().join(" -- ")
}

fn stroke(points: &[Point], pen: Pen, [at_start, at_end]: [bool; 2]) -> String {
    let pen = match pen {
        Pen::String => "semithick",
        Pen::Marked => "ultra thick, densely dashed, line cap=butt, orange!70!black",
        Pen::Wall => "line width=2pt",
        Pen::Faint => "black!15",
    };
    let start = if at_start { "<" } else { "" };
    let end = if at_end { ">" } else { "" };
    format!(r"\draw[{pen}, {start}-{end}] {};", path(points))
}

fn node(at: &Point, text: &str, ink: Ink) -> String {
    let style = match ink {
        Ink::Plain => "fill=white",
        Ink::Marked => r"fill=white, text=orange!70!black, font=\scriptsize\bfseries",
        Ink::Faint => "text=black!60",
        Ink::Italic => r"font=\scriptsize\itshape",
    };
    format!(r"\node[{style}] at {} {{{}}};", point(at), tex(text))
}

fn command(mark: &Mark) -> String {
    match mark {
        Mark::Stroke {
            points,
            pen,
            arrows,
        } => stroke(points, *pen, *arrows),
        Mark::Coin(at) => format!(
            r"\filldraw[semithick, fill=yellow!50] {} circle ({COIN_RADIUS});",
            point(at)
        ),
        Mark::Dot(at) => format!(r"\fill {} circle (0.07);", point(at)),
        Mark::Cloud(points) => format!(
            r"\filldraw[draw=black!60, fill=black!5] {} -- cycle;",
            path(points)
        ),
        Mark::Text(at, text, ink) => node(at, text, *ink),
    }
}

pub fn tikz(scene: &Scene) -> String {
    const OPTIONS: &str =
        r">=latex, line cap=round, line join=round, inner sep=0.5pt, font=\scriptsize";
    let line = |mark| format!("  {}\n", command(mark));
    let body: String = scene.marks.iter().map(line).collect();
    let [low, high] = scene.corners();
    let extent = (high.x - low.x).max(high.y - low.y);
    let unit = LARGEST_CENTIMETRES / extent;
    let units = if unit < 1.0 {
        format!(", x={unit:.4}cm, y={unit:.4}cm")
    } else {
        String::new()
    };
    format!("\\begin{{tikzpicture}}[{OPTIONS}{units}]\n{body}\\end{{tikzpicture}}\n")
}
