//! Filling the slots of a template.

/// In a template, the name of a slot stands between two of these.
const SLOT_MARK: char = '§';

/// It makes one pass, so that what fills a slot is never taken for another.
pub fn fill(template: &str, slots: &[(&str, &str)]) -> String {
    let filling = |name: &str| {
        let slot = slots.iter().find(|(slot, _)| *slot == name);
        slot.expect("each slot of our templates is filled").1
    };
    let pieces = template.split(SLOT_MARK).enumerate();
    let filled = pieces.map(|(index, piece)| {
        if index % 2 == 1 {
            filling(piece)
        } else {
            piece
        }
    });
    filled.collect()
}
