//! The Markdown that docs/performance.md holds.

pub const ABSENT: &str = "n/a";

/// Prints a section's heading and the head of its table. `columns` has a `|` between names.
pub fn begin(title: &str, caption: &str, columns: &str) {
    println!("\n### {title}\n\n{caption}\n\n| {columns} |");
    println!("|---|{}", "--:|".repeat(columns.matches('|').count()));
}

pub fn row(cells: &[String]) {
    println!("| {} |", cells.join(" | "));
}

/// With three significant digits, or all of a larger whole number.
fn number(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{value:.decimals$}")
}

pub fn ms(seconds: impl Into<Option<f64>>) -> String {
    seconds.into().map_or(ABSENT.to_owned(), |seconds| number(1e3 * seconds))
}

pub fn us(seconds: f64) -> String {
    number(1e6 * seconds)
}

pub fn percent(fraction: f64) -> String {
    format!("{:.1}%", 100.0 * fraction)
}

pub fn times(ratio: f64) -> String {
    format!("{ratio:.2}")
}

pub fn whole(value: f64) -> String {
    count(value.round() as usize)
}

/// With commas between the thousands.
pub fn count(count: usize) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", self::count(count / 1000), count % 1000),
    }
}
