//! The changes since the last commit, as plain data. Undo, dirtiness, version words and events all follow from it.

use smol_str::SmolStr;
use triomphe::Arc;

use super::{Displaced, Section, State, UnknownSections};
use crate::base::{Cause, Store, StoreSet, Value};
use crate::storage::{Item, NameTable};
use crate::stores::{Counters, EffectRoll, Entity, Running, Sheet};

/// Room for more edits than this is given back after the commit that needed it.
const RETAINED_CAPACITY: usize = 1 << 14;

#[derive(Default)]
pub(crate) struct Log {
    /// The edits of values. They lie apart, since a batch makes them by the thousand and they need no dropping.
    pub cells: Vec<CellEdit>,
    texts: Vec<SmolStr>,
    pub others: Vec<Edit>,
}

/// One value: a cell of the ledger or of attributes, or a flag.
#[derive(Clone, Copy)]
pub(crate) struct CellEdit {
    /// The index of the entity or of the flag, and the digest of its name.
    pub owner: u32,
    pub digest: u64,
    /// 0 for a flag.
    pub column: u32,
    /// What it read before and reads now. An untouched cell reads its definition's starting value.
    pub old: u64,
    pub new: u64,
    /// How to read those two.
    pub kinds: [ValueKind; 2],
    pub was_touched: bool,
    pub store: Store,
    pub origin: Origin,
}

/// The bits of a text are its position in [`Log::texts`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ValueKind {
    None,
    Bool,
    Int,
    Float,
    Text,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The game's own write, or a server's. Only this and a withdrawal raise events.
    Write(Cause),
    /// Its entity has left a replica. That is heard, but like a removal it crosses no threshold.
    Withdrawal,
    /// A late definition brought back a kept value, and maybe had to clamp, rename or drop it.
    Adoption {
        is_adjusted: bool,
    },
    Purge,
    /// A declared flag was set to its default or unset from it, so it reads as it did.
    Touch,
}

/// Kept to 64 bytes, since a larger one is slow to move.
pub(crate) enum Edit {
    NewEntity(u32),
    NewFlag(u32),
    NewBearer(u32),
    /// It takes effect at the commit, since events still need the name.
    FreeBearer(u32),
    Parent {
        child: SmolStr,
        old: Option<SmolStr>,
    },
    /// Consumption's arithmetic, which cannot fail and is a commit of its own, so it keeps no old values.
    Counters,
    KeptIds {
        row: usize,
        old: Box<NameTable<Arc<Vec<SmolStr>>>>,
    },
    Section {
        name: SmolStr,
        old: Option<Box<Section>>,
    },
    Displaced {
        old: Arc<Displaced>,
    },
    Effect(EffectEdit),
    /// One effect's next tick, by its bearer and its position there.
    NextTick {
        bearer: u32,
        position: usize,
        old: u64,
    },
    /// The effects' clock was advanced.
    Time {
        old: u64,
    },
    /// Effects were adopted or purged, or their clock was restarted. None of that raises an event.
    Effects {
        old: Box<EffectRoll>,
    },
    /// Something was registered, which may change what untouched values read.
    Definitions,
    Replaced {
        old: Box<State>,
        by: Replacement,
    },
    /// Marks the commit of a server's message, and holds the old form of what that writes with no edit of its own.
    Replicated {
        counters: Arc<Counters>,
        unknown_sections: Arc<UnknownSections>,
    },
}

const _: () = assert!(size_of::<Edit>() <= 64);

/// One entity's stacks or duration of one effect.
pub(crate) struct EffectEdit {
    pub bearer: u32,
    pub effect: u32,
    pub old: Option<Running>,
    /// How many it has now.
    pub stacks: u32,
    pub cause: Cause,
    /// How many cell edits came before it.
    pub cells_before: u32,
}

/// Why the state was replaced as a whole.
#[derive(Clone, Copy)]
pub(crate) struct Replacement {
    pub stores: StoreSet,
    /// The cause that subscribers hear of, if they hear at all.
    pub notice: Option<Cause>,
    pub bases: Bases,
}

/// What a replacement did to the attribute bases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bases {
    Untouched,
    Changed,
    /// They are those of a save, except for any that had to be clamped, renamed or dropped.
    Loaded {
        are_adjusted: bool,
    },
}

impl ValueKind {
    /// The kind of every value in a sheet.
    pub const fn of_sheet<D: Sheet>() -> Self {
        if matches!(D::STORE, Store::Ledger) { Self::Int } else { Self::Float }
    }
}

impl Log {
    /// The edits of values, if there are no others.
    pub fn only_cells(&self) -> Option<&[CellEdit]> {
        self.others.is_empty().then_some(&self.cells)
    }

    #[inline(always)]
    pub(super) fn encode(&mut self, value: &Value) -> (ValueKind, u64) {
        match value {
            Value::None => (ValueKind::None, 0),
            Value::Bool(value) => (ValueKind::Bool, (*value).into()),
            Value::Int(value) => (ValueKind::Int, value.cast_unsigned()),
            Value::Float(value) => (ValueKind::Float, value.to_bits()),
            Value::Text(text) => {
                self.texts.push(text.clone());
                (ValueKind::Text, self.texts.len() as u64 - 1)
            }
        }
    }

    pub fn decode(&self, kind: ValueKind, bits: u64) -> Value {
        match kind {
            ValueKind::None => Value::None,
            ValueKind::Bool => Value::Bool(bits != 0),
            ValueKind::Int => Value::Int(bits.cast_signed()),
            ValueKind::Float => Value::Float(f64::from_bits(bits)),
            ValueKind::Text => Value::Text(self.texts[bits as usize].clone()),
        }
    }

    /// In the last edit, which is of a declared flag, puts the default in place of an unset old or new value.
    pub(super) fn read_unset_as(&mut self, default: &Value) {
        let Some(mut edit) = self.cells.pop() else { return };
        let (kind, bits) = self.encode(default);
        if edit.kinds[0] == ValueKind::None {
            (edit.kinds[0], edit.old, edit.was_touched) = (kind, bits, false);
        }
        if edit.kinds[1] == ValueKind::None {
            (edit.kinds[1], edit.new) = (kind, bits);
        }
        let (old, new) = (self.decode(edit.kinds[0], edit.old), self.decode(edit.kinds[1], edit.new));
        self.cells.push(CellEdit { origin: if old == new { Origin::Touch } else { edit.origin }, ..edit });
    }

    pub(super) fn clear_cells(&mut self) {
        self.cells.clear();
        if !self.texts.is_empty() {
            self.texts.clear();
        }
    }

    /// Returns a state that was replaced, which is best dropped with no lock held.
    pub(super) fn clear(&mut self) -> Option<Box<State>> {
        let mut replaced = None;
        while let Some(edit) = self.others.pop() {
            if let Edit::Replaced { old, .. } = edit {
                replaced = Some(old);
            }
        }
        self.clear_cells();
        if self.cells.capacity().max(self.texts.capacity()).max(self.others.capacity()) > RETAINED_CAPACITY {
            self.cells.shrink_to(RETAINED_CAPACITY);
            self.texts.shrink_to(RETAINED_CAPACITY);
            self.others.shrink_to(RETAINED_CAPACITY);
        }
        replaced
    }
}

impl CellEdit {
    /// For a sheet. The values are the bits of what the cell reads.
    pub fn of<D: Sheet>(
        entity: &Item<Entity>,
        column: u32,
        [old, new]: [u64; 2],
        was_touched: bool,
        origin: Origin,
    ) -> Self {
        let kinds = [const { ValueKind::of_sheet::<D>() }; 2];
        Self {
            owner: entity.index(),
            digest: entity.digest,
            column,
            old,
            new,
            kinds,
            was_touched,
            store: D::STORE,
            origin,
        }
    }
}

impl Origin {
    /// What a subscriber is told.
    pub fn cause(self) -> Cause {
        match self {
            Self::Write(cause) => cause,
            Self::Withdrawal => Cause::Replicate,
            _ => Cause::Load,
        }
    }
}
