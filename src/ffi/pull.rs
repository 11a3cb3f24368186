//! The exports for a binding that makes its handlers' calls itself, where being called back is slow.

use std::cell::RefCell;

use super::handles::world_of;
use super::memory::shared;
use super::pointers::{check_options, require, unknown_constant};
use super::status::{answer, guard};
use super::{
    TALLY_STEP_ADD, TALLY_STEP_ADD_BASE, TALLY_STEP_ADD_BASE_SINGLE, TALLY_STEP_RESET, TALLY_STEP_RESET_BASE,
    TALLY_STEP_SET, TALLY_STEP_SET_BASE, TALLY_STEP_SET_FLAG, TALLY_STEP_SPEND, TALLY_STEP_TRANSFER, tally_change,
    tally_memo, tally_ref, tally_status, tally_subscription, tally_text, tally_world,
};
use crate::base::error;
use crate::events::Call;
use crate::state::Journal;
use crate::stores::{BaseWrite, QuantityWrite};
use crate::world::{Brief, Puller};
use crate::{AttributeDefinition, QuantityDefinition, Ref, Result, Value};

/// The caller can call a handler from a tally_brief, because it has the names that it writes to.
pub const TALLY_WRITE_BRIEFS: u32 = 1;

/// A spend or transfer was declined, or a flag already had the value.
pub const TALLY_WRITTEN_NOTHING: u32 = 0;
pub const TALLY_WRITTEN_DONE: u32 = 1;
/// Nothing was written, because a bound is another attribute. Use that verb's own function, which asks providers.
pub const TALLY_WRITTEN_NEEDS_BOUNDS: u32 = 2;

/// The thread has no turn yet, and takes one if changes wait, as with tally_world_dispatch.
pub const TALLY_PULL_DISPATCH: u32 = 1;

/// One write. Only the fields that its verb uses are read.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_write {
    /// A TALLY_STEP_ constant that sets, adds, spends, transfers or resets.
    pub verb: u32,
    /// TALLY_WRITE_ bits.
    pub options: u32,
    /// Those of an int64_t for the ledger and of a double for a base. For a flag, as in tally_memo.
    pub bits: u64,
    /// If not null, it takes the value if that changes.
    pub memo: *mut tally_memo,
    /// Not for a flag.
    pub entity: tally_ref,
    /// The quantity, flag or attribute.
    pub item: tally_ref,
    /// For a transfer.
    pub payee: tally_ref,
    pub payee_memo: *mut tally_memo,
    /// For a flag: a TALLY_VALUE_ constant.
    pub kind: u32,
    pub text: tally_text,
    /// For a flag: the stamp of the string that the caller remembers for it, or 0. A brief never holds a string, so a
    /// change from one is given as a brief only if this is current.
    pub text_stamp: u64,
}

/// A change to a value that the caller has just named.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_brief {
    pub old_bits: u64,
    pub new_bits: u64,
    /// TALLY_VALUE_ constants.
    pub old_kind: u32,
    pub new_kind: u32,
    /// A TALLY_CAUSE_ constant.
    pub cause: u32,
}

/// What a write did, and what the caller must do next. Fields that do not apply are left as they were.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_written {
    /// A TALLY_WRITTEN_ constant.
    pub outcome: u32,
    /// If not 0, the caller makes the calls for the briefs, and then ends its turn as tally_call says.
    pub has_turn: u32,
    /// After a set, add or reset of a quantity or base: the bits of the value.
    pub bits: u64,
    /// The stamp for the value just written, without its kind.
    pub stamp: u64,
    pub token: u64,
    /// Who hears the briefs.
    pub subscription: tally_subscription,
    /// 0, 1 or 2.
    pub brief_count: u32,
    pub first: tally_brief,
    /// The payee's. Make this call only if you can swap the turn word from `token` to `token + 1`, which is then your
    /// token. Otherwise tally_world_pull gives it, if it is still due.
    pub second: tally_brief,
}

/// One call of a subscription's handler. Afterwards, swap TALLY_WORD_TURN from `token` to 0 with an atomic
/// compare-and-exchange, which ends the turn. If that fails, or the token is 0, call tally_world_pull.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_call {
    /// 0 if the turn is over.
    pub subscription: tally_subscription,
    pub token: u64,
    /// They last until this thread next pulls, from any world.
    pub changes: *const tally_change,
    pub count: u32,
}

thread_local! {
    /// The call that this thread last pulled. Its world may end while the host is still reading it.
    static PULLED: RefCell<(Option<Call>, Vec<tally_change>)> = const { RefCell::new((None, Vec::new())) };
}

/// Room for the views of more changes than this is given back.
const KEPT_ROOM: usize = 64;

/// Makes one write, and calls no handler: the caller does. It must have made all of the world's subscriptions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_write(
    world: tally_world,
    write: *const tally_write,
    out_written: *mut tally_written,
) -> tally_status {
    // Field by field, in both directions: a wide read would stall until the other side's writes reach the cache.
    macro_rules! given {
        ($field:ident) => {
            (&raw const (*write).$field).read_unaligned()
        };
    }
    macro_rules! give {
        ($($field:ident).+, $value:expr) => {
            (&raw mut (*out_written).$($field).+).write_unaligned($value)
        };
    }
    guard(move || {
        require(write, "the write")?;
        require(out_written, "the result")?;
        let (verb, bits, options) = (given!(verb), given!(bits), given!(options));
        check_options(options, TALLY_WRITE_BRIEFS)?;
        let puller = Puller {
            memos: [
                shared(given!(memo))?,
                if verb == TALLY_STEP_TRANSFER { shared(given!(payee_memo))? } else { None },
            ],
            takes_briefs: options == TALLY_WRITE_BRIEFS,
            text_stamp: if verb == TALLY_STEP_SET_FLAG { given!(text_stamp) } else { 0 },
        };
        let tell =
            move |at, brief: Brief| if at == 0 { give!(first, brief.into()) } else { give!(second, brief.into()) };
        let ((outcome, result), due) = world_of(world).write_pulled(puller, tell, move |journal| {
            let item = tally_ref::read(&raw const (*write).item, "the id")?;
            if verb == TALLY_STEP_SET_FLAG {
                let value = flag_value(given!(kind), bits, &raw const (*write).text)?;
                return Ok((journal.set_flag(item, &value)?.into(), 0));
            }
            let (entity, amount) = (tally_ref::read(&raw const (*write).entity, "the entity")?, bits.cast_signed());
            let quantity = |value: i64| (TALLY_WRITTEN_DONE, value.cast_unsigned());
            match verb {
                TALLY_STEP_ADD => journal.write_quantity(entity, item, QuantityWrite::Add(amount)).map(quantity),
                TALLY_STEP_SET => journal.write_quantity(entity, item, QuantityWrite::Set(amount)).map(quantity),
                TALLY_STEP_SPEND => Ok((journal.spend(entity, item, amount)?.is_ok().into(), 0)),
                TALLY_STEP_TRANSFER => {
                    let payee = tally_ref::read(&raw const (*write).payee, "the receiving entity")?;
                    Ok((journal.transfer(entity, payee, item, amount)?.is_ok().into(), 0))
                }
                TALLY_STEP_RESET => journal.reset::<QuantityDefinition>(entity, item).map(quantity),
                _ => write_base(journal, verb, entity, item, f64::from_bits(bits)),
            }
        })?;
        give!(outcome, outcome);
        give!(bits, result);
        give!(stamp, due.time);
        give!(has_turn, due.has_turn.into());
        if due.has_turn {
            give!(token, due.token);
            give!(subscription, due.subscription.0);
            give!(brief_count, due.brief_count as u32);
        }
        Ok(())
    })
}

/// Gives the next call of this thread's turn. A thread with a turn must go on until that ends, even if the world has:
/// until then no other thread delivers, and tally_host_shutdown waits. `options` is a set of TALLY_PULL_ bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_pull(world: tally_world, options: u32, out_call: *mut tally_call) -> tally_status {
    answer(out_call, || {
        check_options(options, TALLY_PULL_DISPATCH)?;
        let pulled = PULLED.try_with(|pulled| {
            let next = world_of(world).pull(options == TALLY_PULL_DISPATCH)?;
            let (held, views) = &mut *pulled.borrow_mut();
            views.clear();
            views.shrink_to(KEPT_ROOM);
            *held = None;
            let Some((call, token)) = next else { return Ok(tally_call::default()) };
            let call = held.insert(call);
            views.extend(call.changes.iter().map(tally_change::from));
            Ok(tally_call { subscription: call.listener.0, token, changes: views.as_ptr(), count: views.len() as u32 })
        });
        pulled.map_err(|_| error!(InvalidArgument, "a thread that is exiting cannot pull"))?
    })
}

fn write_base(journal: &mut Journal, verb: u32, entity: Ref, id: Ref, operand: f64) -> Result<(u32, u64)> {
    let done = |base: f64| (TALLY_WRITTEN_DONE, base.to_bits());
    let write = match verb {
        TALLY_STEP_ADD_BASE_SINGLE => BaseWrite::AddSingle(operand as f32),
        TALLY_STEP_ADD_BASE => BaseWrite::Add(operand),
        TALLY_STEP_SET_BASE => BaseWrite::Set(operand),
        TALLY_STEP_RESET_BASE => return journal.reset::<AttributeDefinition>(entity, id).map(done),
        other => return Err(unknown_constant(other, "verb of a write")),
    };
    match journal.definitions.resolve::<AttributeDefinition>(id)?.value.fixed_range() {
        Some(range) => journal.write_base(entity, id, write, Some(range)).map(done),
        None => Ok((TALLY_WRITTEN_NEEDS_BOUNDS, 0)),
    }
}

unsafe fn flag_value(kind: u32, bits: u64, text: *const tally_text) -> Result<Value> {
    match kind {
        super::TALLY_VALUE_NONE => Ok(Value::None),
        super::TALLY_VALUE_BOOL => Ok(Value::Bool(bits != 0)),
        super::TALLY_VALUE_INT => Ok(Value::Int(bits.cast_signed())),
        super::TALLY_VALUE_FLOAT => Ok(Value::Float(f64::from_bits(bits))),
        super::TALLY_VALUE_STRING => super::text::owned(text, "the string").map(Value::Text),
        other => Err(unknown_constant(other, "kind of value")),
    }
}

impl From<Brief> for tally_brief {
    fn from(Brief { cause, kinds, old, new }: Brief) -> Self {
        Self { old_bits: old, new_bits: new, old_kind: kinds[0] as u32, new_kind: kinds[1] as u32, cause: cause as u32 }
    }
}
