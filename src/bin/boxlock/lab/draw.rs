//! The lab's scene in characters. The engine says what covers each cell.

use boxlock::lab::Lab;
use boxlock::{OverlapAabbRequest, Vec2};

const COLUMNS: usize = 79;
const ROWS: usize = 19;
/// With the ruler and the caption. It fits a terminal of 80 by 24.
pub(super) const LINES: usize = ROWS + 2;
/// In metres. A character is about twice as tall as it is wide.
const CELL: Vec2 = Vec2::new(0.25, 0.5);
/// The centre of the top left cell.
const CORNER: Vec2 = Vec2::new(-9.75, 8.75);

pub(super) fn picture(lab: &Lab) -> String {
    let mut rows: Vec<Vec<u8>> =
        (0..ROWS).map(|row| (0..COLUMNS).map(|column| fill(lab, column, row)).collect()).collect();
    let mut unseen = 0;
    for body in lab.world().bodies().take(lab.slot_count()) {
        let label = body.entity.to_string();
        let column =
            ((body.position.x - CORNER.x) / CELL.x - (label.len() - 1) as f32 / 2.0).round();
        let row = ((CORNER.y - body.position.y) / CELL.y).round();
        if (0.0..=(COLUMNS - label.len()) as f32).contains(&column)
            && (0.0..ROWS as f32).contains(&row)
        {
            rows[row as usize][column as usize..][..label.len()].copy_from_slice(label.as_bytes());
        } else {
            unseen += 1;
        }
    }

    let mut text = String::new();
    for row in rows {
        text += String::from_utf8_lossy(&row).trim_end();
        text.push('\n');
    }
    // A number every 2 m, with its last digit under its column.
    text.extend((-4..=4).map(|mark| format!("{:8}", 2 * mark)));
    let (first, last) = lab.history().into_inner();
    text += &format!("\n{}, tick {} of {first} to {last}", lab.settings().preset, lab.tick());
    if unseen > 0 {
        text += &format!(", {unseen} out of sight");
    }
    text
}

fn fill(lab: &Lab, column: usize, row: usize) -> u8 {
    let centre = CORNER + Vec2::new(CELL.x * column as f32, -CELL.y * row as f32);
    // Less than the cell, so that neighbours stay apart, and enough not to miss a thin plank.
    let half = Vec2::new(0.25 * CELL.x, 0.35 * CELL.y);
    let mut hits = Vec::new();
    let found =
        lab.world().overlap_aabb(&OverlapAabbRequest::new(centre - half, centre + half), &mut hits);
    let Some(hit) = found.ok().and(hits.first()) else { return b' ' };
    match lab.slot_state(hit.entity as usize) {
        Err(_) => b'#',
        Ok(state) if state.parked.is_some() => b'*',
        Ok(_) => b":o+"[hit.entity as usize % 3],
    }
}
