//! What makes a name valid, and when two ids are the same.

use smol_str::{SmolStr, StrExt};
use unicase::UniCase;
use xxhash_rust::xxh3::xxh3_64;

use super::{Kind, Result, error, limits};

/// The form in which quantity, attribute and resource ids are compared and saved: trimmed, and case-folded by
/// Unicode's rules, whatever the locale.
pub fn fold_id(id: &str) -> Result<SmolStr> {
    let id = id.trim();
    check_length("id", id)?;
    if id.is_ascii() {
        return Ok(id.to_ascii_lowercase_smolstr());
    }
    // Folding can lengthen an id, and a save holds the folded form.
    let folded = UniCase::unicode(id).to_folded_case();
    check_length("id", &folded)?;
    Ok(folded.into())
}

/// Folds an id that is about to be stored.
pub(crate) fn fold_new_id(kind: Kind, id: &str) -> Result<SmolStr> {
    let folded = fold_id(id)?;
    check_new(kind, &folded)?;
    Ok(folded)
}

/// Checks a name that is about to be stored.
pub(crate) fn check_new(kind: Kind, name: &str) -> Result<()> {
    if name.is_empty() {
        return Err(error!(InvalidArgument, "the {kind} name is empty"));
    }
    check_length(kind, name)
}

/// People write the prefix `meta.` as readily as `meta`.
pub(crate) fn without_final_dot(prefix: &str) -> &str {
    prefix.strip_suffix('.').unwrap_or(prefix)
}

fn check_length(noun: impl std::fmt::Display, name: &str) -> Result<()> {
    if name.len() <= limits::NAME_BYTES {
        return Ok(());
    }
    Err(error!(Limit, "the {noun} '{name:.32}...' is {} bytes long; the limit is {}", name.len(), limits::NAME_BYTES))
}

/// The same on every host, since state hashes are built from it.
pub(crate) fn digest(name: &str) -> u64 {
    xxh3_64(name.as_bytes())
}
