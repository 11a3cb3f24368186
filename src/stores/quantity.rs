//! What a quantity is, and what each write does to its value.

use smol_str::SmolStr;

use super::Sheet;
use super::entity::check_bounds;
use crate::base::{Cause, Kind, Result, Store};
use crate::storage::Definition;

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

    /// What stops a payment that moves a balance by `delta`. With no minimum, a payer stops at 0.
    pub(crate) fn payment_bound(&self, delta: i64) -> i64 {
        if delta < 0 { self.min.unwrap_or(0) } else { self.max.unwrap_or(i64::MAX) }
    }

    /// The balance after moving by exactly `delta`, unless that passes the bound on its side.
    #[inline(always)]
    pub(crate) fn after_payment(&self, balance: i64, delta: i64) -> Option<i64> {
        let after = balance.checked_add(delta)?;
        let is_within =
            if delta < 0 { after >= self.payment_bound(-1) } else { delta == 0 || after <= self.payment_bound(1) };
        is_within.then_some(after)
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

    fn validate(&mut self) -> Result<()> {
        check_bounds(["initial", "initial value"], self.initial, self.min, self.max)
    }
}

impl Sheet for QuantityDefinition {
    type Number = i64;
    const STORE: Store = Store::Ledger;
    const ROW: usize = 0;

    fn untouched(&self) -> i64 {
        self.initial
    }

    fn clamp(&self, value: i64) -> i64 {
        value.min(self.max.unwrap_or(i64::MAX)).max(self.min.unwrap_or(i64::MIN))
    }
}

#[derive(Clone, Copy)]
pub(crate) enum QuantityWrite {
    Set(i64),
    Add(i64),
}

impl QuantityWrite {
    /// The value to store, or `None` if the write leaves the slot alone.
    #[inline(always)]
    pub fn apply(self, definition: &QuantityDefinition, old: i64) -> Option<i64> {
        match self {
            Self::Set(value) => Some(definition.clamp(value)),
            Self::Add(delta) => {
                // A later definition may have left the value out of bounds. An add never moves it against its sign.
                let sum = old.saturating_add(delta);
                let new = definition.clamp(sum);
                (new != old && (new == sum || delta != 0 && (new > old) == (delta > 0))).then_some(new)
            }
        }
    }

    pub fn cause(self) -> Cause {
        if matches!(self, Self::Set(_)) { Cause::Set } else { Cause::Add }
    }
}
