//! What older saves call an entity or a flag.

use std::sync::Arc;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::error::error;
use crate::key::Kind;
use crate::{Result, World, names};

/// Renames may form chains, but never a cycle.
#[derive(Clone)]
pub(crate) struct Renames {
    kind: Kind,
    /// Shared with captures.
    next: Arc<HashMap<SmolStr, SmolStr>>,
}

/// A rename whose old name was in use again when a section was saved, so that its entries are not the old ones.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a reused name")]
pub(super) struct Reused {
    from: String,
    to: String,
}

impl Default for Renames {
    fn default() -> Self {
        Self::new(Kind::Entity)
    }
}

impl Renames {
    pub fn new(kind: Kind) -> Self {
        Self { kind, next: Arc::default() }
    }

    pub fn add(&mut self, from: &str, to: &str) -> Result<()> {
        let kind = self.kind;
        [from, to].into_iter().try_for_each(|name| names::check_new(kind, name))?;
        match self.next.get(from) {
            Some(known) if known == to => Ok(()),
            Some(known) => Err(error!(InvalidDefinition, "the {kind} '{from}' is already renamed to '{known}'")),
            None if self.current(&to.into()).0 == from => {
                Err(error!(InvalidDefinition, "renaming the {kind} '{from}' to '{to}' would form a cycle"))
            }
            None => {
                Arc::make_mut(&mut self.next).insert(from.into(), to.into());
                Ok(())
            }
        }
    }

    /// The renames away from any of these names, in their order.
    pub(super) fn reused<'a>(&self, names: impl Iterator<Item = &'a str>) -> Vec<Reused> {
        names.filter_map(|from| Some(Reused { from: from.into(), to: self.next.get(from)?.as_str().into() })).collect()
    }

    /// The renames that apply to a section which lists `reused`.
    pub(super) fn without(&self, reused: &[Reused]) -> Self {
        let mut rest = self.clone();
        for Reused { from, to } in reused {
            if rest.next.get(from.as_str()).is_some_and(|own| own == to) {
                Arc::make_mut(&mut rest.next).remove(from.as_str());
            }
        }
        rest
    }

    /// The name that a saved one now has, and how many renames ago that was.
    pub(super) fn current<'a>(&'a self, saved: &'a SmolStr) -> (&'a SmolStr, usize) {
        let chain = std::iter::successors(Some(saved), |name| self.next.get(*name));
        chain.zip(0..).last().unwrap_or((saved, 0))
    }
}

impl World {
    /// From now on, loads give earlier saves' values of the entity `from` to `to`.
    ///
    /// Values that `from` has now or gets later stay its own, through saves too.
    pub fn rename_entity(self, from: &str, to: &str) -> Result<()> {
        self.lock()?.entity_renames.add(from, to)
    }

    /// From now on, loads read earlier saves' flag `from` as `to`. One that is set now or later keeps its key.
    pub fn rename_flag(self, from: &str, to: &str) -> Result<()> {
        self.lock()?.flag_renames.add(from, to)
    }
}
