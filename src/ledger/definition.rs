//! What a quantity is.

use smol_str::SmolStr;

use crate::error::error;
use crate::key::Kind;
use crate::storage::{Catalog, Definition, NumberDefinition};
use crate::{Result, Store};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct QuantityDefinition {
    pub id: SmolStr,
    /// What an untouched slot reads.
    pub initial: i64,
    pub min: Option<i64>,
    pub max: Option<i64>,
    pub display_name: SmolStr,
    pub description: SmolStr,
    pub category: SmolStr,
    pub icon: SmolStr,
    /// What older saves call it. Where a save has several, the first listed wins.
    pub former_ids: Vec<SmolStr>,
}

impl QuantityDefinition {
    /// Unbounded, and starting at 0.
    pub fn new(id: &str) -> Self {
        Self { id: id.into(), ..Self::default() }
    }

    #[inline(always)]
    pub(super) fn allows(&self, value: i64) -> bool {
        self.min.is_none_or(|min| min <= value) && self.max.is_none_or(|max| value <= max)
    }

    /// The lowest balance that a spend or a transfer may leave.
    pub(super) fn floor(&self) -> i64 {
        self.min.unwrap_or(0)
    }
}

impl Definition for QuantityDefinition {
    const KIND: Kind = Kind::Quantity;

    fn id(&self) -> &SmolStr {
        &self.id
    }

    fn id_mut(&mut self) -> &mut SmolStr {
        &mut self.id
    }

    fn former_ids(&self) -> &[SmolStr] {
        &self.former_ids
    }

    fn validate(&mut self, _others: &Catalog<Self>) -> Result<()> {
        check_bounds("initial value", self.initial, self.min, self.max)
    }
}

impl NumberDefinition for QuantityDefinition {
    type Number = i64;
    const STORE: Store = Store::Ledger;

    #[inline(always)]
    fn untouched(&self) -> i64 {
        self.initial
    }

    #[inline(always)]
    fn clamp(&self, value: i64) -> i64 {
        value.min(self.max.unwrap_or(i64::MAX)).max(self.min.unwrap_or(i64::MIN))
    }
}

/// Refuses crossed bounds, and a starting value outside them.
pub(crate) fn check_bounds<T>(noun: &str, start: T, min: Option<T>, max: Option<T>) -> Result<()>
where
    T: Copy + PartialOrd + std::fmt::Display,
{
    match (min, max) {
        (Some(min), Some(max)) if min > max => Err(error!(InvalidDefinition, "min {min} is above max {max}")),
        (Some(min), _) if start < min => Err(error!(InvalidDefinition, "the {noun} {start} is below min {min}")),
        (_, Some(max)) if start > max => Err(error!(InvalidDefinition, "the {noun} {start} is above max {max}")),
        _ => Ok(()),
    }
}
