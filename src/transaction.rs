//! A list of ledger, flag and attribute steps, applied whole or not at all.

use crate::attributes::{BaseWrite, PendingBases, Range, Reading};
use crate::handles::Guard;
use crate::ledger::QuantityWrite;
use crate::world::State;
use crate::{OwnedRef, Result, Value, World};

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
}

impl World {
    /// Returns each step's result. On an error nothing changes, and [`Error::step`](crate::Error::step) names the step.
    pub fn apply(self, steps: &[Step]) -> Result<Vec<Value>> {
        let (state, results) = self.commit_steps(steps)?;
        self.finish(state);
        Ok(results)
    }

    /// Like [`Self::apply`], but only queues the changes, for code that must not run handlers, such as a job.
    pub fn apply_queued(self, steps: &[Step]) -> Result<Vec<Value>> {
        self.commit_steps(steps).map(|(_, results)| results)
    }

    fn commit_steps(self, steps: &[Step]) -> Result<(Guard<State>, Vec<Value>)> {
        let mut state = self.lock()?;
        if state.events.answers_load() && steps.iter().any(Step::writes_ledger) {
            let skip = |(at, step)| state.skip(step).map_err(|error| error.at_step(at));
            let results = steps.iter().enumerate().map(skip).collect::<Result<_>>()?;
            return Ok((state, results));
        }
        let mut ranges = Vec::new();
        if let Some(last) = steps.iter().rposition(|step| state.is_bounded_by_attribute(step)) {
            drop(state);
            ranges = self.read_ranges(&steps[..=last])?;
            state = self.lock()?;
        }
        let results = state.atomically(|state| {
            let apply = |(at, step)| state.apply(step, ranges.get(at).copied()).map_err(|error| error.at_step(at));
            steps.iter().enumerate().map(apply).collect()
        });
        state.ledger.trim();
        state.attributes.sheet.trim();
        Ok((state, results?))
    }

    /// Reads each step's bounds with no lock held, since that may run providers. It plays the writes to bases
    /// through on the side, so that raising a maximum makes room for a later step.
    fn read_ranges(self, steps: &[Step]) -> Result<Vec<Range>> {
        let mut pending = PendingBases::default();
        let mut read = |step: &Step| -> Result<Range> {
            let (Step::SetBase { entity, id, .. }
            | Step::AddBase { entity, id, .. }
            | Step::AddBaseSingle { entity, id, .. }
            | Step::ResetBase { entity, id }) = step
            else {
                return Ok(Range::default());
            };
            let mut reading = Reading::new(self, Some(&pending));
            reading.gather(entity.into(), id.into())?;
            let (range, base) = match step.base_write() {
                Some((_, write)) => {
                    let range = reading.range()?;
                    // A number that is not finite is refused, with its attribute's name, when the step applies.
                    (range, write.apply(reading.query.base, range).ok().flatten())
                }
                None => (Range::default(), Some(self.attributes().definition(id)?.default)),
            };
            let slot = reading.slot();
            drop(reading);
            pending.extend(base.map(|base| (slot, base)));
            Ok(range)
        };
        steps.iter().enumerate().map(|(at, step)| read(step).map_err(|error| error.at_step(at))).collect()
    }
}

impl Step {
    fn writes_ledger(&self) -> bool {
        matches!(
            self,
            Self::Set { .. } | Self::Add { .. } | Self::Spend { .. } | Self::Transfer { .. } | Self::Reset { .. }
        )
    }

    fn base_write(&self) -> Option<(&OwnedRef, BaseWrite)> {
        match self {
            Self::SetBase { id, value, .. } => Some((id, BaseWrite::Set(*value))),
            Self::AddBase { id, delta, .. } => Some((id, BaseWrite::Add(*delta))),
            Self::AddBaseSingle { id, delta, .. } => Some((id, BaseWrite::AddSingle(*delta))),
            _ => None,
        }
    }
}

impl State {
    fn is_bounded_by_attribute(&self, step: &Step) -> bool {
        let column = step.base_write().and_then(|(id, _)| self.attributes.sheet.catalog.find(id.into()).ok()?);
        column.is_some_and(|column| self.attributes.sheet.catalog.get(column).fixed_range().is_none())
    }

    /// Checks a step of a list that answers a ledger load, and reads its slot. The ledger skips its own writes.
    fn skip(&mut self, step: &Step) -> Result<Value> {
        if let Step::SetFlag { flag, value } | Step::RequireFlag { flag, value } = step {
            self.check_flag(flag.into(), value)?;
            return self.flags.get(flag.into()).cloned();
        }
        let (Step::SetBase { entity, id, .. }
        | Step::AddBase { entity, id, .. }
        | Step::AddBaseSingle { entity, id, .. }
        | Step::ResetBase { entity, id }) = step
        else {
            return self.apply(step, None);
        };
        let base = self.attributes.sheet.look_up(&self.entities, entity.into(), id.into())?;
        self.entities.locate_for_write(entity.into())?;
        step.base_write().map(|(_, write)| write.apply(0.0, Range::default())).transpose()?;
        Ok(base.into())
    }

    #[inline(never)]
    fn apply(&mut self, step: &Step, read_range: Option<Range>) -> Result<Value> {
        let mut write_base = |entity: &OwnedRef, id: &OwnedRef, write| {
            let column = self.attributes.sheet.catalog.resolve(id.into())?;
            let range = read_range.unwrap_or_else(|| Range::fixed(self.attributes.sheet.catalog.get(column)));
            self.write_base(entity.into(), column, write, range)
        };
        Ok(match step {
            Step::SetBase { entity, id, value } => write_base(entity, id, BaseWrite::Set(*value))?.into(),
            Step::AddBase { entity, id, delta } => write_base(entity, id, BaseWrite::Add(*delta))?.into(),
            Step::AddBaseSingle { entity, id, delta } => write_base(entity, id, BaseWrite::AddSingle(*delta))?.into(),
            Step::GetBase { entity, id } => {
                self.attributes.sheet.look_up(&self.entities, entity.into(), id.into())?.into()
            }
            Step::ResetBase { entity, id } => self.reset_base(entity.into(), id.into())?.into(),
            Step::Get { entity, id } => self.ledger.look_up(&self.entities, entity.into(), id.into())?.into(),
            Step::Set { entity, id, value } => {
                self.write_quantity(entity.into(), id.into(), QuantityWrite::Set(*value))?.into()
            }
            Step::Add { entity, id, delta } => {
                self.write_quantity(entity.into(), id.into(), QuantityWrite::Add(*delta))?.into()
            }
            Step::Spend { entity, id, amount } => self.spend(entity.into(), id.into(), *amount)??.into(),
            Step::Transfer { from, to, id, amount } => {
                self.transfer(from.into(), to.into(), id.into(), *amount)??.into()
            }
            Step::Reset { entity, id } => self.reset_quantity(entity.into(), id.into())?.into(),
            Step::GetFlag { flag } => self.flags.get(flag.into())?.clone(),
            Step::SetFlag { flag, value } => {
                self.set_flag(flag.into(), value.clone())?;
                self.flags.get(flag.into())?.clone()
            }
            Step::RequireFlag { flag, value } => {
                self.require_flag(flag.into(), value)?;
                self.flags.get(flag.into())?.clone()
            }
        })
    }
}
