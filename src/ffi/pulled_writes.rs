//! The writes of a binding that pulls its calls. None calls a handler: each says which calls the caller is to make.

use std::ptr::{null, null_mut};

use super::handles::world_of;
use super::memory::memo_of;
use super::pointers::{check_options, require, store, unknown_constant};
use super::status::guard;
use super::{
    TALLY_STEP_ADD, TALLY_STEP_ADD_BASE, TALLY_STEP_ADD_BASE_SINGLE, TALLY_STEP_RESET, TALLY_STEP_RESET_BASE,
    TALLY_STEP_SET, TALLY_STEP_SET_BASE, TALLY_STEP_SPEND, tally_key, tally_memo, tally_ref, tally_status,
    tally_subscription, tally_text, tally_world,
};
use crate::state::Journal;
use crate::stores::{BaseWrite, QuantityWrite, Range};
use crate::world::{Brief, Puller, Told, bounding_keys};
use crate::{AttributeDefinition, Key, QuantityDefinition, Result, Store, Value};

/// Added to a verb or a kind: the caller can call a handler from a tally_brief, because it has the names.
pub const TALLY_WRITE_BRIEFS: u32 = 65536;

/// A spend or transfer was declined, or a flag already had the value.
pub const TALLY_WRITTEN_NOTHING: u32 = 0;
pub const TALLY_WRITTEN_DONE: u32 = 1;
/// Nothing was written, because a bound is another attribute. The old and new bits of `change` are the keys of the
/// minimum's and the maximum's, or 0. Read their effective values, and go on with tally_world_write_within.
pub const TALLY_WRITTEN_NEEDS_BOUNDS: u32 = 2;

/// What the write of a flag may need besides. Only the fields that apply are read.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_flag_write {
    /// If not null, it takes the value if that changes.
    pub memo: *mut tally_memo,
    /// The stamp of the string that the caller remembers for the flag, or 0. A brief never holds a string, so a change
    /// from one is given as a brief only if this is current.
    pub text_stamp: u64,
    /// The value, if it is a string.
    pub text: tally_text,
}

/// A change to a value that the caller has just named.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_brief {
    pub old_bits: u64,
    /// TALLY_VALUE_ constants.
    pub old_kind: u8,
    pub new_kind: u8,
    /// A TALLY_CAUSE_ constant.
    pub cause: u8,
    pub new_bits: u64,
}

/// What a write did, and what the caller must do next. Fields that do not apply are left as they were.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_written {
    /// A TALLY_WRITTEN_ constant.
    pub outcome: u32,
    /// If not 0, the caller makes the calls that follow, and then ends its turn as tally_call says.
    pub has_turn: u8,
    /// How many calls to make, and how many of those for `change`. The rest are for the change of a transfer's payee.
    pub call_count: u8,
    pub first_count: u8,
    /// After a set, add or reset: the bits of the value. After a flag's memo was filled: its stamp, without the kind.
    pub bits: u64,
    pub token: u64,
    pub change: tally_brief,
    /// Who is called first. Make call `n` after it only if you can swap the turn word from `token` to `token + 1`, which
    /// is then your token. Word TALLY_WORD_TURN + n has its subscription. Otherwise go on with tally_world_pull.
    pub subscription: tally_subscription,
}

// Mono clears a larger local with a call, which adds a tenth to the time of a write.
const _: () = assert!(size_of::<tally_written>() <= 64);

// Writes one field of the caller's struct. Fields cross one at a time in both directions, since a wide read would stall
// until the other side's writes reach the cache.
macro_rules! give {
    ($out:ident . $($field:ident).+ = $value:expr) => {
        (&raw mut (*$out).$($field).+).write_unaligned($value)
    };
}

/// Sets, adds to, spends or resets a quantity or a base, by a TALLY_STEP_ constant. `bits` are those of an int64_t or a
/// double. The caller must have made all of the world's subscriptions, here and in the next three.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_write(
    world: tally_world,
    verb: u32,
    entity: *const tally_ref,
    item: tally_key,
    bits: u64,
    out_written: *mut tally_written,
) -> tally_status {
    match verb & !TALLY_WRITE_BRIEFS {
        TALLY_STEP_ADD | TALLY_STEP_SET | TALLY_STEP_SPEND | TALLY_STEP_RESET => {
            write_quantity(world, verb, entity, item, bits.cast_signed(), out_written)
        }
        _ => write_base(world, verb, entity, item, f64::from_bits(bits), null(), out_written),
    }
}

/// Like tally_world_write, for a base. The two `bounds` are the effective values of the attributes that are its minimum
/// and its maximum. Null, NaN or infinity stands for one that was not read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_write_within(
    world: tally_world,
    verb: u32,
    entity: *const tally_ref,
    attribute: tally_key,
    operand: f64,
    bounds: *const f64,
    out_written: *mut tally_written,
) -> tally_status {
    write_base(world, verb, entity, attribute, operand, bounds, out_written)
}

/// A transfer from the first of two `entities` to the second. `options` is 0 or TALLY_WRITE_BRIEFS.
/// The payee's change is zeros unless there are calls to make.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_write_transfer(
    world: tally_world,
    options: u32,
    entities: *const tally_ref,
    quantity: tally_key,
    amount: i64,
    out_written: *mut tally_written,
    out_payee: *mut tally_brief,
) -> tally_status {
    let puller = || {
        require(out_payee, "the payee's result")?;
        check_options(options, TALLY_WRITE_BRIEFS).map(|()| Puller::default())
    };
    write(world, Store::Ledger, options, puller, (out_written, out_payee), move |journal| {
        let payer = tally_ref::read(entities, "the entity")?;
        let payee = tally_ref::read(entities.add(1), "the receiving entity")?;
        let is_paid = journal.transfer(payer, payee, Key(quantity).into(), amount)?.is_ok();
        store(out_payee, tally_brief::default());
        Ok((is_paid.into(), 0))
    })
}

/// Gives a flag a value of the kind of a TALLY_VALUE_ constant, with `bits` as in tally_memo.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_world_write_flag(
    world: tally_world,
    kind: u32,
    flag: *const tally_ref,
    bits: u64,
    rest: *const tally_flag_write,
    out_written: *mut tally_written,
) -> tally_status {
    let puller = || {
        require(rest, "the rest of the write")?;
        let memo = memo_of((&raw const (*rest).memo).read_unaligned())?;
        Ok(Puller { memo, text_stamp: (&raw const (*rest).text_stamp).read_unaligned(), takes_briefs: false })
    };
    write(world, Store::Flags, kind, puller, (out_written, null_mut()), move |journal| {
        let flag = tally_ref::read(flag, "the flag")?;
        let value = match kind & !TALLY_WRITE_BRIEFS {
            super::TALLY_VALUE_NONE => Value::None,
            super::TALLY_VALUE_BOOL => Value::Bool(bits != 0),
            super::TALLY_VALUE_INT => Value::Int(bits.cast_signed()),
            super::TALLY_VALUE_FLOAT => Value::Float(f64::from_bits(bits)),
            super::TALLY_VALUE_STRING => Value::Text(super::text::owned(&raw const (*rest).text, "the string")?),
            other => return Err(unknown_constant(other, "kind of value")),
        };
        Ok((journal.set_flag(flag, &value)?.into(), 0))
    })
}

unsafe fn write_quantity(
    world: tally_world,
    verb: u32,
    entity: *const tally_ref,
    item: tally_key,
    amount: i64,
    out: *mut tally_written,
) -> tally_status {
    let edit = move |journal: &mut Journal| {
        let (entity, id) = (tally_ref::read(entity, "the entity")?, Key(item).into());
        let done = |value: i64| (TALLY_WRITTEN_DONE, value.cast_unsigned());
        match verb & !TALLY_WRITE_BRIEFS {
            TALLY_STEP_ADD => journal.write_quantity(entity, id, QuantityWrite::Add(amount)).map(done),
            TALLY_STEP_SET => journal.write_quantity(entity, id, QuantityWrite::Set(amount)).map(done),
            TALLY_STEP_SPEND => Ok((journal.spend(entity, id, amount)?.is_ok().into(), 0)),
            _ => journal.reset::<QuantityDefinition>(entity, id).map(done),
        }
    };
    write(world, Store::Ledger, verb, || Ok(Puller::default()), (out, null_mut()), edit)
}

// Not inlined beside `write_quantity`, so that the two do not compete for registers.
#[inline(never)]
unsafe fn write_base(
    world: tally_world,
    verb: u32,
    entity: *const tally_ref,
    item: tally_key,
    operand: f64,
    bounds: *const f64,
    out: *mut tally_written,
) -> tally_status {
    let edit = move |journal: &mut Journal| {
        let (entity, id) = (tally_ref::read(entity, "the entity")?, Key(item).into());
        let done = |base: f64| (TALLY_WRITTEN_DONE, base.to_bits());
        let write = match verb & !TALLY_WRITE_BRIEFS {
            TALLY_STEP_ADD_BASE_SINGLE => BaseWrite::AddSingle(operand as f32),
            TALLY_STEP_ADD_BASE => BaseWrite::Add(operand),
            TALLY_STEP_SET_BASE => BaseWrite::Set(operand),
            TALLY_STEP_RESET_BASE => return journal.reset::<AttributeDefinition>(entity, id).map(done),
            other => return Err(unknown_constant(other, "verb of a write")),
        };
        let definition = &journal.definitions.resolve::<AttributeDefinition>(id)?.value;
        let given = |at| (!bounds.is_null()).then(|| bounds.add(at).read_unaligned()).filter(|value| value.is_finite());
        let Some(range) = Range::given(definition, [given(0), given(1)]) else {
            let [minimum, maximum] = bounding_keys(journal, entity, definition)?;
            give!(out.change = tally_brief { old_bits: minimum.0, new_bits: maximum.0, ..Default::default() });
            return Ok((TALLY_WRITTEN_NEEDS_BOUNDS, 0));
        };
        journal.write_base(entity, id, write, Some(range)).map(done)
    };
    write(world, Store::Attributes, verb, || Ok(Puller::default()), (out, null_mut()), edit)
}

/// `edit` gives the outcome and the bits. Only a transfer has a payee.
#[inline(always)]
unsafe fn write<'a>(
    world: tally_world,
    store: Store,
    options: u32,
    puller: impl FnOnce() -> Result<Puller<'a>>,
    (out, out_payee): (*mut tally_written, *mut tally_brief),
    edit: impl FnOnce(&mut Journal) -> Result<(u32, u64)>,
) -> tally_status {
    guard(move || {
        require(out, "the result")?;
        let puller = Puller { takes_briefs: options & TALLY_WRITE_BRIEFS != 0, ..puller()? };
        world_of(world).write_pulled(store, puller, teller(out, out_payee), move |journal| {
            let (outcome, bits) = edit(journal)?;
            give!(out.outcome = outcome);
            give!(out.bits = bits);
            Ok(())
        })
    })
}

/// A function that writes what the core reports into the caller's structs.
unsafe fn teller(out: *mut tally_written, out_payee: *mut tally_brief) -> impl Fn(Told) {
    #[inline(always)]
    move |told| match told {
        Told::Change(brief) => give!(out.change = brief.into()),
        Told::Payee(brief) => store(out_payee, brief.into()),
        Told::FirstCall(subscription) => give!(out.subscription = subscription.0),
        Told::Turn { calls, for_first, token } => {
            give!(out.has_turn = 1);
            give!(out.call_count = calls as u8);
            give!(out.first_count = for_first as u8);
            give!(out.token = token);
        }
        Told::NoTurn => give!(out.has_turn = 0),
        Told::Time(time) => give!(out.bits = time),
    }
}

impl From<Brief> for tally_brief {
    fn from(Brief { cause, kinds, old, new }: Brief) -> Self {
        Self { old_bits: old, new_bits: new, old_kind: kinds[0], new_kind: kinds[1], cause: cause as u8 }
    }
}
