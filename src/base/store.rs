//! The stores of a world, and the reasons why a value in one changes.

use std::fmt;

/// One store, or all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Store {
    World,
    Ledger,
    Flags,
    Consumption,
    Attributes,
    /// The game's own named text and bytes.
    Sections,
    Effects,
}

impl Store {
    /// In the order of their numbers.
    pub(crate) const ALL: [Self; 7] =
        [Self::World, Self::Ledger, Self::Flags, Self::Consumption, Self::Attributes, Self::Sections, Self::Effects];

    /// Whether its ids are compared and saved [folded](super::fold_id).
    pub(crate) fn folds_ids(self) -> bool {
        matches!(self, Self::Ledger | Self::Consumption | Self::Attributes | Self::Effects)
    }

    /// Whether its entries belong to entities.
    pub(crate) fn has_entities(self) -> bool {
        matches!(self, Self::Ledger | Self::Attributes | Self::Effects)
    }
}

impl fmt::Display for Store {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&format!("{self:?}").to_ascii_lowercase())
    }
}

/// Some stores. The set made from [`Store::World`] holds them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct StoreSet(u8);

impl StoreSet {
    pub const ALL: Self = Self(u8::MAX);

    pub fn contains(self, store: Store) -> bool {
        self.0 >> store as u8 & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn with(self, other: impl Into<Self>) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl From<Store> for StoreSet {
    fn from(store: Store) -> Self {
        if store == Store::World { Self::ALL } else { Self(1 << store as u8) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Set,
    Add,
    Spend,
    Transfer,
    /// A value, an entity, a store or the world was reset, or a flag was unset.
    Reset,
    /// The entity was removed.
    Remove,
    Load,
    Rollback,
    /// An effect began, or gained a stack.
    Apply,
    /// An effect's time ran out.
    Expire,
    /// A call removed stacks of an effect.
    Dispel,
    /// Effects added to the value.
    Tick,
    /// The base was brought within its bounds.
    Settle,
    /// A replica took the server's value.
    Replicate,
}
