//! The rule of each ledger operation. Single calls, batches and transactions all come here.

use smol_str::SmolStr;

use crate::error::error;
use crate::storage::NumberDefinition;
use crate::world::State;
use crate::{Cause, Error, QuantityDefinition, Ref, Result};

#[derive(Clone, Copy)]
pub(crate) enum QuantityWrite {
    Set(i64),
    Add(i64),
}

impl QuantityWrite {
    #[inline(always)]
    pub(super) fn apply(self, definition: &QuantityDefinition, old: i64) -> i64 {
        match self {
            Self::Set(value) => definition.clamp(value),
            Self::Add(delta) => match old.checked_add(delta) {
                Some(sum) if definition.allows(sum) => sum,
                // A later definition may have left the value out of bounds. An add never moves it against its sign.
                _ if delta == 0 => old,
                _ if delta > 0 => definition.clamp(old.saturating_add(delta)).max(old),
                _ => definition.clamp(old.saturating_add(delta)).min(old),
            },
        }
    }

    #[inline(always)]
    pub(super) fn cause(self) -> Cause {
        if matches!(self, Self::Set(_)) { Cause::Set } else { Cause::Add }
    }
}

/// An entity, with its index if the world holds it. Any other is added only when a value is stored.
#[derive(Clone, Copy)]
struct Holder<'a> {
    target: &'a Ref<'a>,
    index: Option<u32>,
}

/// The payer's new balance, or why nothing moved.
pub(crate) type Payment = std::result::Result<i64, Refusal>;

/// Not yet an [`Error`]: a refused `try_spend` is everyday play, and should not pay for a message.
pub(crate) enum Refusal {
    Shortfall(Shortfall),
    AnswersLoad,
}

pub(crate) struct Shortfall {
    entity: SmolStr,
    id: SmolStr,
    balance: i64,
    /// Negative for the payer.
    delta: i64,
    bound: i64,
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        let Refusal::Shortfall(Shortfall { entity, id, balance, delta, bound }) = refusal else {
            return error!(Declined, "nothing is spent or transferred in answer to a load of the ledger");
        };
        let (verb, side) = if delta < 0 { ("pay", "below") } else { ("receive", "above") };
        let amount = delta.unsigned_abs();
        error!(Declined, "'{entity}' has {balance} '{id}' and cannot {verb} {amount} without going {side} {bound}")
    }
}

impl State {
    #[inline(never)]
    pub(crate) fn write_quantity(&mut self, entity: Ref, id: Ref, write: QuantityWrite) -> Result<i64> {
        let (column, holder) = (self.ledger.catalog.resolve(id)?, self.holder(&entity)?);
        let old = self.ledger.read(column, holder.index);
        let new = write.apply(self.ledger.catalog.get(column), old);
        if self.events.skips_ledger_write() || new == old && matches!(write, QuantityWrite::Add(_)) {
            return Ok(old);
        }
        self.store_quantity(holder, column, new, write.cause())?;
        Ok(new)
    }

    pub(crate) fn reset_quantity(&mut self, entity: Ref, id: Ref) -> Result<i64> {
        if self.events.answers_load() {
            return self.write_quantity(entity, id, QuantityWrite::Add(0));
        }
        self.ledger.reset((&self.entities, &mut self.events), entity, id)
    }

    pub(crate) fn spend(&mut self, entity: Ref, id: Ref, amount: i64) -> Result<Payment> {
        let (column, payer) = (self.payable(id, amount)?, self.holder(&entity)?);
        if self.events.skips_ledger_write() {
            return Ok(Err(Refusal::AnswersLoad));
        }
        let payment = self.quote(payer, column, -amount)?;
        if let (Ok(left), true) = (&payment, amount > 0) {
            self.store_quantity(payer, column, *left, Cause::Spend)?;
        }
        Ok(payment)
    }

    pub(crate) fn transfer(&mut self, from: Ref, to: Ref, id: Ref, amount: i64) -> Result<Payment> {
        let (column, from) = (self.payable(id, amount)?, self.holder(&from)?);
        let to = self.holder(&to).map_err(|error| error.within("the receiver"))?;
        if self.events.skips_ledger_write() {
            return Ok(Err(Refusal::AnswersLoad));
        }
        let (paid, received) = (self.quote(from, column, -amount)?, self.quote(to, column, amount)?);
        let is_one_entity =
            from.index == to.index && (from.index.is_some() || self.name_of(from)? == self.name_of(to)?);
        if amount == 0 || is_one_entity {
            return Ok(paid.map(|left| left + amount));
        }
        match (paid, received) {
            (Ok(left), Ok(total)) => {
                self.store_quantity(from, column, left, Cause::Transfer)?;
                self.store_quantity(to, column, total, Cause::Transfer)?;
                Ok(Ok(left))
            }
            (Err(refusal), _) | (_, Err(refusal)) => Ok(Err(refusal)),
        }
    }

    #[inline(always)]
    fn holder<'a>(&self, target: &'a Ref<'a>) -> Result<Holder<'a>> {
        Ok(Holder { target, index: self.entities.locate_for_write(*target)? })
    }

    #[inline(never)]
    fn name_of(&self, holder: Holder) -> Result<SmolStr> {
        holder.index.map_or_else(|| self.entities.missed_name(*holder.target), |at| Ok(self.entities.name(at).clone()))
    }

    #[inline(always)]
    fn payable(&self, id: Ref, amount: i64) -> Result<u32> {
        let column = self.ledger.catalog.resolve(id)?;
        if amount < 0 {
            let id = &self.ledger.catalog.get(column).id;
            return Err(error!(InvalidArgument, "cannot spend or transfer {amount} '{id}': the amount is negative"));
        }
        Ok(column)
    }

    /// The balance after moving by exactly `delta`, if that stays within the bound on its side.
    #[inline(always)]
    fn quote(&self, holder: Holder, column: u32, delta: i64) -> Result<Payment> {
        let balance = self.ledger.read(column, holder.index);
        let definition = self.ledger.catalog.get(column);
        let bound = if delta < 0 { definition.floor() } else { definition.max.unwrap_or(i64::MAX) };
        let within = |&after: &i64| delta == 0 || if delta < 0 { after >= bound } else { after <= bound };
        match balance.checked_add(delta).filter(within) {
            Some(after) => Ok(Ok(after)),
            None => Ok(Err(Refusal::Shortfall(Shortfall {
                entity: self.name_of(holder)?,
                id: definition.id.clone(),
                balance,
                delta,
                bound,
            }))),
        }
    }

    fn store_quantity(&mut self, holder: Holder, column: u32, value: i64, cause: Cause) -> Result<()> {
        let index = holder.index.map_or_else(|| self.entities.intern(*holder.target), Ok)?;
        self.ledger.write((&self.entities, &mut self.events), (column, index), Some(value), cause);
        Ok(())
    }
}
