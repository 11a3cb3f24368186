//! The host's half of the ABI that C# uses: reads from shared memory, and turns whose calls the host makes itself.

use std::ptr::with_exposed_provenance;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicU32, AtomicU64};

use tally::ffi::*;

use crate::calls::{get, items, name, try_get};

/// A world's version words.
#[derive(Clone, Copy)]
pub struct Words(usize);

impl Words {
    pub fn of(world: tally_world) -> Self {
        Self(get(|out| unsafe { tally_world_versions(world, out) }).expose_provenance())
    }

    fn at(self, position: u32) -> &'static AtomicU64 {
        word_at(self.0, position)
    }
}

fn word_at(address: usize, position: u32) -> &'static AtomicU64 {
    unsafe { &*with_exposed_provenance::<AtomicU64>(address).add(position as usize) }
}

/// A `tally_memo`, and the position of its version word.
#[derive(Default)]
#[repr(C)]
pub struct Memo {
    stamp: AtomicU64,
    bits: AtomicU64,
    word: AtomicU32,
}

impl Memo {
    pub fn as_ptr(&self) -> *mut tally_memo {
        std::ptr::from_ref(self).cast_mut().cast()
    }

    /// Reads through the library, which fills the memo. Make the first such call before sharing it between threads.
    pub fn remember(&self, world: tally_world, store: u32, entity: &str, id: &str) -> Result<tally_memo, tally_status> {
        let (entity, id) = (name(entity), name(id));
        let reading = try_get(|out| unsafe { tally_world_remember(world, store, &entity, &id, self.as_ptr(), out) })?;
        self.word.store(reading.word, Relaxed);
        Ok(reading.value)
    }

    /// Reads with no call, unless the memo is out of date. `id` is the key of a quantity or an attribute, or 0.
    pub fn recall(&self, words: Words, id: tally_key) -> Option<tally_memo> {
        let (stamp, mut bits) = (self.stamp.load(Acquire), self.bits.load(Acquire));
        if id != 0 {
            bits = word_at(Some(bits as usize).filter(|&row| row != 0)?, id as u32 & 0xFF_FFFF).load(Acquire);
        }
        let allows = |position| words.at(position).load(Acquire) <= stamp;
        (allows(self.word.load(Relaxed)) && allows(TALLY_WORD_EVERYTHING)).then_some(tally_memo { stamp, bits })
    }
}

/// What the host is to call a subscription's handler with.
pub enum Due<'a> {
    /// The write's first or second change.
    Brief(usize, tally_brief),
    Changes(&'a [tally_change]),
}

/// What a write says, and a transfer of its payee.
pub type Written = (tally_written, tally_brief);

/// Makes the calls of the turn that a write took, if it took one.
pub fn play_turn(world: tally_world, words: Option<Words>, (written, payee): &Written, call: impl Fn(u64, Due)) {
    let swap = |token: u64, next| {
        let turn = words.filter(|_| token != 0).map(|words| words.at(TALLY_WORD_TURN));
        turn.is_some_and(|turn| turn.compare_exchange(token, next, AcqRel, Relaxed).is_ok())
    };
    if written.has_turn == 0 {
        return;
    }
    let mut token = written.token;
    for position in 0..written.call_count.into() {
        if position > 0 && !swap(token, token + 1) {
            token = 0;
            break;
        }
        token += u64::from(position > 0);
        let change = usize::from(position >= written.first_count.into());
        let later = words.filter(|_| position > 0).map(|words| words.at(TALLY_WORD_TURN + position).load(Relaxed));
        call(later.unwrap_or(written.subscription), Due::Brief(change, [written.change, *payee][change]));
    }
    while !swap(token, 0) {
        match try_get(|out| unsafe { tally_world_pull(world, 0, out) }) {
            Ok(tally_call { subscription: 0, .. }) | Err(TALLY_ERROR_INVALID_HANDLE) => return,
            Ok(pulled) => {
                token = pulled.token;
                call(pulled.subscription, Due::Changes(unsafe { items(pulled.changes, pulled.count) }));
            }
            Err(status) => panic!("a pull gave status {status}"),
        }
    }
}
