//! The steps of a transaction.

use super::{Journal, ReadBounds, Watch};
use crate::base::{OwnedRef, Result, Store, StoreSet, Value};
use crate::stores::{Application, AttributeDefinition, BaseWrite, QuantityDefinition, QuantityWrite, Range, Stacks};

/// Each step sees the earlier ones, and results in the value that its slot then has.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Get {
        entity: OwnedRef,
        id: OwnedRef,
    },
    Set {
        entity: OwnedRef,
        id: OwnedRef,
        value: i64,
    },
    Add {
        entity: OwnedRef,
        id: OwnedRef,
        delta: i64,
    },
    /// Stops the list unless the whole amount can be paid.
    Spend {
        entity: OwnedRef,
        id: OwnedRef,
        amount: i64,
    },
    /// Stops the list unless the whole amount can move. It results in the payer's balance.
    Transfer {
        from: OwnedRef,
        to: OwnedRef,
        id: OwnedRef,
        amount: i64,
    },
    /// Stops the list unless the whole amount can be added.
    Grant {
        entity: OwnedRef,
        id: OwnedRef,
        amount: i64,
    },
    /// Stops the list if the quantity is below the amount.
    RequireAtLeast {
        entity: OwnedRef,
        id: OwnedRef,
        amount: i64,
    },
    /// Stops the list if the quantity is above the amount.
    RequireAtMost {
        entity: OwnedRef,
        id: OwnedRef,
        amount: i64,
    },
    Reset {
        entity: OwnedRef,
        id: OwnedRef,
    },
    GetFlag {
        flag: OwnedRef,
    },
    /// [`Value::None`] unsets.
    SetFlag {
        flag: OwnedRef,
        value: Value,
    },
    /// Stops the list unless the flag has this kind and value. [`Value::None`] requires it to be unset. An
    /// unset flag also passes for false, 0, 0.0 and "".
    RequireFlag {
        flag: OwnedRef,
        value: Value,
    },
    GetBase {
        entity: OwnedRef,
        id: OwnedRef,
    },
    SetBase {
        entity: OwnedRef,
        id: OwnedRef,
        value: f64,
    },
    AddBase {
        entity: OwnedRef,
        id: OwnedRef,
        delta: f64,
    },
    /// Like [`Self::AddBase`], but rounds the base and the sum to `f32`.
    AddBaseSingle {
        entity: OwnedRef,
        id: OwnedRef,
        delta: f32,
    },
    ResetBase {
        entity: OwnedRef,
        id: OwnedRef,
    },
    /// Every effect step results in the number of stacks that the entity then has.
    ApplyEffect {
        entity: OwnedRef,
        id: OwnedRef,
        application: Application,
    },
    /// Removes all its stacks.
    RemoveEffect {
        entity: OwnedRef,
        id: OwnedRef,
    },
    /// Stops the list unless the entity has at least so many stacks. 0 requires it to have none.
    RequireEffect {
        entity: OwnedRef,
        id: OwnedRef,
        stacks: u32,
    },
}

impl Step {
    /// The entity, the attribute and the write of a step that is held to an attribute's bounds.
    pub(crate) fn base_write(&self) -> Option<(&OwnedRef, &OwnedRef, BaseWrite)> {
        match self {
            Self::SetBase { entity, id, value } => Some((entity, id, BaseWrite::Set(*value))),
            Self::AddBase { entity, id, delta } => Some((entity, id, BaseWrite::Add(*delta))),
            Self::AddBaseSingle { entity, id, delta } => Some((entity, id, BaseWrite::AddSingle(*delta))),
            _ => None,
        }
    }

    pub(crate) fn written_store(&self) -> Option<Store> {
        match self {
            Self::Get { .. } | Self::GetFlag { .. } | Self::GetBase { .. } => None,
            Self::RequireAtLeast { .. } | Self::RequireAtMost { .. } => None,
            Self::RequireFlag { .. } | Self::RequireEffect { .. } => None,
            Self::ApplyEffect { .. } | Self::RemoveEffect { .. } => Some(Store::Effects),
            Self::SetFlag { .. } => Some(Store::Flags),
            Self::SetBase { .. } | Self::AddBase { .. } | Self::AddBaseSingle { .. } | Self::ResetBase { .. } => {
                Some(Store::Attributes)
            }
            Self::Set { .. } | Self::Add { .. } | Self::Reset { .. } => Some(Store::Ledger),
            Self::Spend { .. } | Self::Transfer { .. } | Self::Grant { .. } => Some(Store::Ledger),
        }
    }
}

impl Journal {
    /// `ranges` has the bounds of the first steps, as far as they were read beforehand. `bounds` gives any others.
    pub fn apply(&mut self, steps: &[Step], ranges: &[Range], bounds: ReadBounds) -> Result<Vec<Value>> {
        // A list applies whole or not at all, so one write that is to be left out takes the others with it.
        if !self.skipped.is_empty() && steps.iter().filter_map(Step::written_store).any(|store| self.skips(store)) {
            self.skipped = StoreSet::ALL;
        }
        let (mut watch, mut results) = (Watch::default(), Vec::with_capacity(steps.len()));
        for (at, step) in steps.iter().enumerate() {
            let mut result = self.apply_step(step, ranges.get(at).copied(), &mut watch, bounds);
            // Settling waits for as long as it can, so that changing one armour for another costs no health.
            if !watch.is_empty() && steps.get(at + 1).is_none_or(|next| self.is_on_bounded_base(next)) {
                result = result.and_then(|result| watch.settle(self, bounds).map(|()| result));
            }
            results.push(result.map_err(|error| error.at_step(at))?);
        }
        Ok(results)
    }

    /// Whether the step reads or writes a base that another attribute bounds.
    fn is_on_bounded_base(&self, step: &Step) -> bool {
        let id = match step {
            Step::GetBase { id, .. } | Step::ResetBase { id, .. } => Some(id),
            _ => step.base_write().map(|(_, id, _)| id),
        };
        id.is_some_and(|id| self.definitions.is_bounded_by_attribute(id.into()))
    }

    /// Like [`Self::apply`], and then takes it all back. It must be the only change of its commit.
    pub fn rehearse(&mut self, steps: &[Step], ranges: &[Range], bounds: ReadBounds) -> Result<Vec<Value>> {
        let has_skipped = self.has_skipped;
        let results = self.apply(steps, ranges, bounds);
        self.undo();
        self.has_skipped = has_skipped;
        results
    }

    fn apply_step(
        &mut self,
        step: &Step,
        read_range: Option<Range>,
        watch: &mut Watch,
        bounds: ReadBounds,
    ) -> Result<Value> {
        let mut write_base = |entity: &OwnedRef, id: &OwnedRef, write| {
            let range = read_range.map_or_else(|| self.range_for_write(entity.into(), id.into(), bounds), Ok)?;
            self.write_base(entity.into(), id.into(), write, Some(range)).map(Value::Float)
        };
        let write_quantity = |journal: &mut Self, entity: &OwnedRef, id: &OwnedRef, write| {
            journal.write_quantity(entity.into(), id.into(), write).map(Value::Int)
        };
        let stacks = |count: u32| Value::Int(count.into());
        match step {
            Step::SetBase { entity, id, value } => write_base(entity, id, BaseWrite::Set(*value)),
            Step::AddBase { entity, id, delta } => write_base(entity, id, BaseWrite::Add(*delta)),
            Step::AddBaseSingle { entity, id, delta } => write_base(entity, id, BaseWrite::AddSingle(*delta)),
            Step::GetBase { entity, id } => self.get::<AttributeDefinition>(entity.into(), id.into()).map(Value::Float),
            Step::ResetBase { entity, id } => {
                self.reset::<AttributeDefinition>(entity.into(), id.into()).map(Value::Float)
            }
            Step::Get { entity, id } => self.get::<QuantityDefinition>(entity.into(), id.into()).map(Value::Int),
            Step::Set { entity, id, value } => write_quantity(self, entity, id, QuantityWrite::Set(*value)),
            Step::Add { entity, id, delta } => write_quantity(self, entity, id, QuantityWrite::Add(*delta)),
            Step::Spend { entity, id, amount } => {
                self.spend(entity.into(), id.into(), *amount)?.map(Value::Int).map_err(|refusal| self.declined(refusal))
            }
            Step::Transfer { from, to, id, amount } => {
                let payment = self.transfer(from.into(), to.into(), id.into(), *amount)?;
                payment.map(Value::Int).map_err(|refusal| self.declined(refusal))
            }
            Step::Grant { entity, id, amount } => {
                self.grant(entity.into(), id.into(), *amount)?.map(Value::Int).map_err(|refusal| self.declined(refusal))
            }
            Step::RequireAtLeast { entity, id, amount } => {
                self.require_quantity(entity.into(), id.into(), *amount..=i64::MAX).map(Value::Int)
            }
            Step::RequireAtMost { entity, id, amount } => {
                self.require_quantity(entity.into(), id.into(), i64::MIN..=*amount).map(Value::Int)
            }
            Step::Reset { entity, id } => self.reset::<QuantityDefinition>(entity.into(), id.into()).map(Value::Int),
            Step::ApplyEffect { entity, id, application } => {
                self.apply_effect(entity.into(), id.into(), application, watch, bounds).map(stacks)
            }
            Step::RemoveEffect { entity, id } => {
                self.remove_stacks(Some(entity.into()), Some(id.into()), &|_| Stacks::default(), watch, bounds)?;
                self.effect_status(entity.into(), id.into()).map(|status| stacks(status.stacks))
            }
            Step::RequireEffect { entity, id, stacks: wanted } => {
                self.require_effect(entity.into(), id.into(), *wanted).map(stacks)
            }
            Step::GetFlag { flag } => self.flag(flag.into()).cloned(),
            Step::SetFlag { flag, value } => {
                self.set_flag(flag.into(), value)?;
                self.flag(flag.into()).cloned()
            }
            Step::RequireFlag { flag, value } => {
                self.require_flag(flag.into(), value).and_then(|()| self.flag(flag.into()).cloned())
            }
        }
    }
}
