//! The rule of each ledger operation. Single calls, batches and transactions all come here.

use std::ops::RangeInclusive;

use super::Journal;
use super::sheets::read;
use crate::base::{Cause, Error, Ref, Result, Store, error};
use crate::stores::{QuantityDefinition, QuantityWrite};

/// The payer's new balance, or whose balance stopped the payment.
pub(crate) type Payment<'a> = std::result::Result<i64, Refusal<'a>>;

/// Not yet an [`Error`]: a refused `try_spend` is everyday play, and should not pay for a message.
#[derive(Clone, Copy)]
pub(crate) struct Refusal<'a> {
    entity: Ref<'a>,
    id: Ref<'a>,
    /// Negative for the payer.
    delta: i64,
}

impl Journal {
    #[inline(always)]
    pub fn write_quantity(&mut self, entity: Ref, id: Ref, write: QuantityWrite) -> Result<i64> {
        self.update(entity, id, write.cause(), |definition, old| Ok(write.apply(definition, old)))
    }

    #[inline(always)]
    pub fn spend<'a>(&mut self, entity: Ref<'a>, id: Ref<'a>, amount: i64) -> Result<Payment<'a>> {
        self.check_amount(id, amount)?;
        self.pay(Refusal { entity, id, delta: -amount }, Cause::Spend)
    }

    pub fn grant<'a>(&mut self, entity: Ref<'a>, id: Ref<'a>, amount: i64) -> Result<Payment<'a>> {
        self.check_amount(id, amount)?;
        self.pay(Refusal { entity, id, delta: amount }, Cause::Add)
    }

    /// The balance, if it is within the range.
    pub fn require_quantity(&self, entity: Ref, id: Ref, allowed: RangeInclusive<i64>) -> Result<i64> {
        let quantity = self.definitions.resolve::<QuantityDefinition>(id)?;
        let balance = read(self.state.entities.find_for_write(entity)?, quantity);
        let (side, limit) = match balance {
            _ if allowed.contains(&balance) => return Ok(balance),
            _ if balance < *allowed.start() => ("at least", allowed.start()),
            _ => ("at most", allowed.end()),
        };
        let (name, id) = (self.state.entities.describe(entity)?.name, &quantity.value.id);
        Err(error!(Declined, "'{name}' has {balance} '{id}' and must have {side} {limit}"))
    }

    pub fn transfer<'a>(&mut self, from: Ref<'a>, to: Ref<'a>, id: Ref<'a>, amount: i64) -> Result<Payment<'a>> {
        self.check_amount(id, amount)?;
        let (entities, quantity) = (&self.state.entities, self.definitions.resolve::<QuantityDefinition>(id)?);
        let payer = entities.find_for_write(from)?;
        let receiver = entities.find_for_write(to).map_err(|error| error.within("the receiver"))?;
        let is_one_entity = match (payer, receiver) {
            (None, None) => entities.missing_name(from)? == entities.missing_name(to)?,
            _ => payer.map(|payer| payer.key) == receiver.map(|receiver| receiver.key),
        };
        let can_pay = |held, delta| quantity.value.after_payment(read(held, quantity), delta).is_some();
        // Paying checks the payer, who is also the one to blame if neither can.
        if is_one_entity || !can_pay(receiver, amount) {
            if !can_pay(payer, -amount) {
                return Ok(Err(Refusal { entity: from, id, delta: -amount }));
            } else if !is_one_entity {
                return Ok(Err(Refusal { entity: to, id, delta: amount }));
            }
        }
        // By key where there is one, so that no name is looked up twice.
        let (from, to) = (payer.map_or(from, |held| held.key.into()), receiver.map_or(to, |held| held.key.into()));
        let (id, amount) = (quantity.key.into(), if is_one_entity { 0 } else { amount });
        let Ok(balance) = self.pay(Refusal { entity: from, id, delta: -amount }, Cause::Transfer)? else {
            return Ok(Err(Refusal { entity: from, id, delta: -amount }));
        };
        Ok(self.pay(Refusal { entity: to, id, delta: amount }, Cause::Transfer)?.map(|_| balance))
    }

    pub fn declined(&self, Refusal { entity, id, delta }: Refusal) -> Error {
        let describe = || {
            let (entities, quantity) = (&self.state.entities, self.definitions.resolve::<QuantityDefinition>(id)?);
            let (held, definition) = (entities.by_ref(entity), &quantity.value);
            let name = held.map_or_else(|| entities.missing_name(entity), |held| Ok(held.name.clone()))?;
            let balance = read(held, quantity);
            let (id, amount, bound) = (&definition.id, delta.unsigned_abs(), definition.payment_bound(delta));
            let (verb, side) = if delta < 0 { ("pay", "below") } else { ("receive", "above") };
            Ok(match self.skipped.contains(Store::Ledger) {
                true => error!(Declined, "'{name}' cannot {verb} {amount} '{id}' in answer to a load"),
                false => error!(
                    Declined,
                    "'{name}' has {balance} '{id}' and cannot {verb} {amount} without going {side} {bound}"
                ),
            })
        };
        describe().unwrap_or_else(|error| error)
    }

    /// Moves a balance by exactly the delta, or not at all.
    #[inline(always)]
    fn pay<'a>(&mut self, attempt @ Refusal { entity, id, delta }: Refusal<'a>, cause: Cause) -> Result<Payment<'a>> {
        let mut is_paid = false;
        let balance = self.update(entity, id, cause, |definition: &QuantityDefinition, old| {
            let after = definition.after_payment(old, delta);
            is_paid = after.is_some();
            Ok(after.filter(|_| delta != 0))
        })?;
        Ok(if is_paid && !self.skips(Store::Ledger) { Ok(balance) } else { Err(attempt) })
    }

    fn check_amount(&self, id: Ref, amount: i64) -> Result<()> {
        if amount >= 0 {
            return Ok(());
        }
        let id = &self.definitions.resolve::<QuantityDefinition>(id)?.value.id;
        Err(error!(InvalidArgument, "cannot spend, grant or transfer {amount} '{id}': the amount is negative"))
    }
}
