//! The ids that definitions had before a rename, each with its one owner.

use foldhash::HashMap;
use smol_str::SmolStr;

use super::Roster;
use crate::error::error;
use crate::key::Kind;
use crate::{Result, fold_id, names};

/// From a folded id to its definition, and its place in that definition's list, from 1.
#[derive(Clone, Default)]
pub(super) struct FormerIds(HashMap<SmolStr, (u32, u32)>);

impl FormerIds {
    pub fn owner(&self, folded: &str) -> Option<(u32, u32)> {
        self.0.get(folded).copied()
    }

    /// Folds the `wanted` ids of the definition `folded`, and refuses any id that would leave a saved entry with two
    /// possible owners. `spelling` gives a definition's id as it was written.
    #[inline(never)]
    pub fn claimable(
        &self,
        (kind, current): (Kind, &Roster),
        folded: &str,
        wanted: &[SmolStr],
        spelling: &dyn Fn(u32) -> SmolStr,
    ) -> Result<Vec<SmolStr>> {
        let own = current.find(folded);
        let unclaimed = |id: &str| match self.owner(id) {
            Some((owner, _)) if Some(owner) != own => {
                Err(error!(InvalidDefinition, "'{id}' is already a former id of '{}'", spelling(owner)))
            }
            _ => Ok(()),
        };
        unclaimed(folded)?;
        let claim = |id: &SmolStr| {
            let former = names::fold_new_id(kind, id).map_err(|error| error.within("a former id"))?;
            if former == folded || current.find(&former).is_some() {
                return Err(error!(InvalidDefinition, "the former id '{id}' is still a current id"));
            }
            unclaimed(&former).map(|()| former)
        };
        wanted.iter().map(claim).collect()
    }

    /// Has `owner` give up its `old` ids, as they were written, for those that [`Self::claimable`] gave.
    #[inline(never)]
    pub fn replace(&mut self, owner: u32, old: &[SmolStr], claimed: Vec<SmolStr>) {
        for id in old.iter().flat_map(|id| fold_id(id)) {
            self.0.remove(&id);
        }
        for (rank, id) in (1..).zip(claimed) {
            self.0.entry(id).or_insert((owner, rank));
        }
    }
}
