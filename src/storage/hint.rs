//! The registered id that a misspelt one was most likely meant to be.

use super::{Item, NameTable, Slots};

/// The number of ids that are compared with the misspelling one by one. The rest are found only by looking up its
/// variants, so that an error takes no longer in a large catalog.
const COMPARED: usize = 128;
/// The distance takes quadratic time, and this much of an id is enough for a hint.
const LENGTH: usize = 64;
const ALPHABET: &str = "abcdefghijklmnopqrstuvwxyz0123456789._- ";

/// The nearest id, if it is at most one edit away for every three characters.
pub(crate) fn nearest<'a, T: Clone>(ids: &'a NameTable<T, impl Slots<Item<T>>>, folded: &str) -> Option<&'a Item<T>> {
    fn start(text: &str) -> &str {
        &text[..text.floor_char_boundary(LENGTH)]
    }
    let mut candidates: Vec<_> = ids.iter().take(COMPARED).collect();
    if folded.len() <= LENGTH {
        for_each_variant(folded, |variant| candidates.extend(ids.by_name(variant)));
    }
    let allowed = (start(folded).chars().count() / 3).max(1);
    let distances = candidates.into_iter().map(|id| (strsim::osa_distance(start(folded), start(&id.name)), id));
    distances
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, id)| (distance, id.index()))
        .map(|(_, id)| id)
}

/// Visits each text that is one deletion, swap, insertion or replacement away.
fn for_each_variant(text: &str, mut visit: impl FnMut(&str)) {
    let mut variant = String::new();
    for at in (0..=text.len()).filter(|&at| text.is_char_boundary(at)) {
        let mut with = |letters: &[char], rest: &str| {
            variant.clear();
            variant.push_str(&text[..at]);
            variant.extend(letters);
            variant.push_str(rest);
            visit(&variant);
        };
        let mut rest = text[at..].chars();
        let first = rest.next();
        with(&[], rest.as_str());
        for letter in ALPHABET.chars() {
            with(&[letter], &text[at..]);
            with(&[letter], rest.as_str());
        }
        if let (Some(first), Some(second)) = (first, rest.next()) {
            with(&[second, first], rest.as_str());
        }
    }
}
