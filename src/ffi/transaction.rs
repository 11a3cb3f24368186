//! Lists of steps: transactions, and batches over any mix of stores.

use super::buffers::lend;
use super::handles::world_of;
use super::pointers::{array, check_options, span, store, unknown_constant};
use super::status::guard;
use super::{
    TALLY_VALUE_FLOAT, TALLY_VALUE_INT, tally_application, tally_buffer, tally_ref, tally_status, tally_value,
    tally_world,
};
use crate::base::error;
use crate::{Result, Step, Value, limits};

pub const TALLY_STEP_GET: u32 = 0;
pub const TALLY_STEP_SET: u32 = 1;
pub const TALLY_STEP_ADD: u32 = 2;
/// Stops the list unless the whole amount can be paid.
pub const TALLY_STEP_SPEND: u32 = 3;
/// Stops the list unless the whole amount can move. It results in the payer's balance.
pub const TALLY_STEP_TRANSFER: u32 = 4;
pub const TALLY_STEP_RESET: u32 = 5;
pub const TALLY_STEP_GET_FLAG: u32 = 6;
/// TALLY_VALUE_NONE unsets.
pub const TALLY_STEP_SET_FLAG: u32 = 7;
/// Stops the list unless the flag has this kind and value. TALLY_VALUE_NONE requires it to be unset. An unset
/// flag also passes for false, 0, 0.0 and "".
pub const TALLY_STEP_REQUIRE_FLAG: u32 = 8;
pub const TALLY_STEP_GET_BASE: u32 = 9;
pub const TALLY_STEP_SET_BASE: u32 = 10;
pub const TALLY_STEP_ADD_BASE: u32 = 11;
pub const TALLY_STEP_RESET_BASE: u32 = 12;
/// Like tally_attribute_add_base_single. The value is first rounded to a float.
pub const TALLY_STEP_ADD_BASE_SINGLE: u32 = 13;
/// Like the next two, it results in the stacks that the entity then has.
pub const TALLY_STEP_APPLY_EFFECT: u32 = 14;
/// Removes all its stacks.
pub const TALLY_STEP_REMOVE_EFFECT: u32 = 15;
/// Stops the list unless the entity has at least as many stacks as the value, an int. 0 requires it to have none.
pub const TALLY_STEP_REQUIRE_EFFECT: u32 = 16;
/// Stops the list unless the whole amount can be added to the quantity.
pub const TALLY_STEP_GRANT: u32 = 17;
/// Stops the list if the quantity is below the value.
pub const TALLY_STEP_REQUIRE_AT_LEAST: u32 = 18;
/// Stops the list if the quantity is above the value.
pub const TALLY_STEP_REQUIRE_AT_MOST: u32 = 19;

/// Only queues the changes, for code that must not run handlers, such as a job.
pub const TALLY_APPLY_QUEUE_ONLY: u32 = 1;
/// Gives the status and the results, but changes nothing and runs no handler.
pub const TALLY_APPLY_TRY_ONLY: u32 = 2;

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_step {
    /// A TALLY_STEP_ constant.
    pub verb: u32,
    /// Not for flags.
    pub entity: tally_ref,
    /// The quantity, flag, attribute or effect.
    pub item: tally_ref,
    /// Only for a transfer.
    pub payee: tally_ref,
    /// An int for the ledger, a float for a base, and any kind for a flag.
    pub value: tally_value,
    /// Only to apply an effect, and then it may be null.
    pub application: *const tally_application,
}

/// Applies the steps in order, under one lock, whole or not at all. On a failure, tally_error_get names the step.
///
/// `out_results`, if not null, takes the value that each step left in its slot. Strings among them point into
/// `out_strings`, which is 0 if there are none. If that is null, only their kind and length are given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_apply(
    world: tally_world,
    steps: *const tally_step,
    count: u32,
    options: u32,
    out_results: *mut tally_value,
    out_strings: *mut tally_buffer,
) -> tally_status {
    guard(|| {
        check_options(options, TALLY_APPLY_QUEUE_ONLY | TALLY_APPLY_TRY_ONLY)?;
        let wanted =
            span(out_results, if out_results.is_null() { 0 } else { count }, limits::ARRAY_ITEMS, "the results")?;
        let owned = |(at, step): (usize, &tally_step)| step.owned().map_err(|error| error.at_step(at));
        let steps = array(steps, count, "the steps")?.iter().enumerate().map(owned).collect::<Result<Vec<_>>>()?;
        let world = world_of(world);
        let mut results = match options {
            0 => world.apply(&steps),
            TALLY_APPLY_QUEUE_ONLY => world.apply_queued(&steps),
            _ => world.rehearse(&steps),
        }?;
        results.truncate(wanted.len());
        let lends = !out_strings.is_null() && results.iter().any(|result| matches!(result, Value::Text(_)));
        for (at, result) in results.iter().enumerate() {
            let mut view = tally_value::from(result);
            if !lends {
                view.text.data = std::ptr::null();
            }
            out_results.add(at).write(view);
        }
        // The views point into the list's own memory, which lending does not move.
        store(out_strings, if lends { lend(results, |_| ((), ()))?.0 } else { 0 });
        Ok(())
    })
}

impl tally_step {
    unsafe fn owned(&self) -> Result<Step> {
        let (entity, id) = (|| self.entity.owned("the entity"), self.item.owned("the id")?);
        let of_kind = |kind, name| match self.value.kind {
            given if given == kind => Ok(self.value),
            _ => Err(error!(InvalidArgument, "the value's kind must be {name}")),
        };
        let integer = || of_kind(TALLY_VALUE_INT, "TALLY_VALUE_INT").map(|value| value.integer);
        let number = || of_kind(TALLY_VALUE_FLOAT, "TALLY_VALUE_FLOAT").map(|value| value.number);
        Ok(match self.verb {
            TALLY_STEP_GET => Step::Get { entity: entity()?, id },
            TALLY_STEP_SET => Step::Set { entity: entity()?, id, value: integer()? },
            TALLY_STEP_ADD => Step::Add { entity: entity()?, id, delta: integer()? },
            TALLY_STEP_SPEND => Step::Spend { entity: entity()?, id, amount: integer()? },
            TALLY_STEP_TRANSFER => Step::Transfer {
                from: entity()?,
                to: self.payee.owned("the receiving entity")?,
                id,
                amount: integer()?,
            },
            TALLY_STEP_GRANT => Step::Grant { entity: entity()?, id, amount: integer()? },
            TALLY_STEP_REQUIRE_AT_LEAST => Step::RequireAtLeast { entity: entity()?, id, amount: integer()? },
            TALLY_STEP_REQUIRE_AT_MOST => Step::RequireAtMost { entity: entity()?, id, amount: integer()? },
            TALLY_STEP_RESET => Step::Reset { entity: entity()?, id },
            TALLY_STEP_GET_FLAG => Step::GetFlag { flag: id },
            TALLY_STEP_SET_FLAG => Step::SetFlag { flag: id, value: tally_value::read(&self.value)? },
            TALLY_STEP_REQUIRE_FLAG => Step::RequireFlag { flag: id, value: tally_value::read(&self.value)? },
            TALLY_STEP_GET_BASE => Step::GetBase { entity: entity()?, id },
            TALLY_STEP_SET_BASE => Step::SetBase { entity: entity()?, id, value: number()? },
            TALLY_STEP_ADD_BASE => Step::AddBase { entity: entity()?, id, delta: number()? },
            TALLY_STEP_ADD_BASE_SINGLE => Step::AddBaseSingle { entity: entity()?, id, delta: number()? as f32 },
            TALLY_STEP_RESET_BASE => Step::ResetBase { entity: entity()?, id },
            TALLY_STEP_APPLY_EFFECT => {
                Step::ApplyEffect { entity: entity()?, id, application: tally_application::read(self.application)? }
            }
            TALLY_STEP_REMOVE_EFFECT => Step::RemoveEffect { entity: entity()?, id },
            TALLY_STEP_REQUIRE_EFFECT => {
                let wanted = integer()?;
                let stacks =
                    wanted.try_into().map_err(|_| error!(InvalidArgument, "cannot require {wanted} stacks"))?;
                Step::RequireEffect { entity: entity()?, id, stacks }
            }
            other => return Err(unknown_constant(other, "step verb")),
        })
    }
}
