//! What was typed into a search box.

use unicase::UniCase;

/// A bit for each word.
pub(super) type Words = u64;

/// Each word must be in a value's entity or in its id, in any case. Words past the 64th are ignored.
pub(super) struct Search(Vec<String>);

impl Search {
    pub fn new(typed: &str) -> Self {
        // A label has a slash between the entity and the id, and people type what they see.
        let words = typed.split_whitespace().filter(|&word| word != "/");
        Self(words.take(Words::BITS as usize).map(fold).collect())
    }

    /// The words that a name lacks. A value matches if its two names lack none in common.
    pub fn lacking(&self, name: &str) -> Words {
        let folded = (!self.0.is_empty() && !name.is_ascii()).then(|| fold(name));
        let name = folded.as_deref().unwrap_or(name).as_bytes();
        let has = |word: &str| name.windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()));
        self.0.iter().fold(0, |lacking, word| lacking << 1 | Words::from(!has(word)))
    }

    pub fn matches(&self, entity: &str, id: &str) -> bool {
        self.lacking(entity) & self.lacking(id) == 0
    }
}

fn fold(text: &str) -> String {
    UniCase::unicode(text).to_folded_case()
}
