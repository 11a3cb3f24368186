//! The names that definitions once had, and that older saves still use.

use smol_str::SmolStr;

use super::{Item, NameTable};
use crate::base::{Kind, Result};

/// Which definition a saved name belongs to.
#[derive(Clone, Copy)]
pub(crate) struct Claim {
    pub index: u32,
    /// 0 for its current name, and from 1 for its former ones in their order. The lowest wins.
    pub rank: u32,
}

#[derive(Clone)]
pub(crate) struct FormerNames(NameTable<Claim>);

impl FormerNames {
    pub fn new(kind: Kind) -> Self {
        Self(NameTable::new(kind))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn claim(&self, name: &str) -> Option<Claim> {
        self.0.by_name(name).map(|item| item.value)
    }

    /// Gives these names to the definition at `index`. A name that is listed twice keeps its first rank.
    pub fn add(&mut self, index: u32, names: Vec<SmolStr>) -> Result<()> {
        for (rank, name) in (1..).zip(names) {
            if self.claim(&name).is_none() {
                self.0.insert(name, Claim { index, rank })?;
            }
        }
        Ok(())
    }

    pub fn remove(&mut self, names: impl IntoIterator<Item = SmolStr>) {
        for name in names {
            if let Some(index) = self.0.by_name(&name).map(Item::index) {
                self.0.remove(index);
            }
        }
    }
}
