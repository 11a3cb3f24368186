//! The rule for reads that make no call: a memo gives the present value, or knows that it is out of date.

use tally::Value;
use tally::ffi::*;

use super::actions::{ATTRIBUTES, FLAGS, QUANTITIES};
use super::client::Client;
use super::naive::Model;
use crate::binding::{Memo, Words};
use crate::calls::{get, name};

const ENTITIES: [&str; 4] = ["e0", "e1", "e2", "e3"];

pub struct Remembered {
    client: Client,
    pub words: Words,
    /// The ledger's and the attributes', by entity.
    rows: [[Memo; ENTITIES.len()]; 2],
    pub flags: [Memo; FLAGS.len()],
}

/// What a memo's stamp and bits, or a brief's kind and bits, stand for. They hold no text.
pub fn value_of(kind: u32, bits: u64, text: &Value) -> Value {
    match kind & TALLY_STAMP_KIND {
        TALLY_VALUE_NONE => Value::None,
        TALLY_VALUE_BOOL => Value::Bool(bits != 0),
        TALLY_VALUE_INT => Value::Int(bits.cast_signed()),
        TALLY_VALUE_FLOAT => Value::Float(f64::from_bits(bits)),
        _ if matches!(text, Value::Text(_)) => text.clone(),
        _ => "a text, where there is none".into(),
    }
}

impl Remembered {
    pub fn new(client: Client) -> Self {
        let new = Self { client, words: Words::of(client.0), rows: Default::default(), flags: Default::default() };
        new.flags.iter().zip(FLAGS).for_each(|(memo, flag)| _ = memo.remember(client.0, TALLY_STORE_FLAGS, "", flag));
        new
    }

    pub fn check(&self, model: &Model) {
        let world = self.client.0;
        for id in QUANTITIES.into_iter().filter(|id| model.quantity(id).is_ok()) {
            let key = get(|out| unsafe { tally_ledger_find(world, &name(id), out) });
            for (memo, entity) in self.rows[0].iter().zip(ENTITIES) {
                self.check_one(memo, TALLY_STORE_LEDGER, entity, id, key, model.get(entity, id).unwrap().into());
            }
        }
        for id in ATTRIBUTES.into_iter().filter(|id| model.attribute(id).is_ok()) {
            let key = get(|out| unsafe { tally_attribute_find(world, &name(id), out) });
            for (memo, entity) in self.rows[1].iter().zip(ENTITIES) {
                self.check_one(memo, TALLY_STORE_ATTRIBUTES, entity, id, key, model.base(entity, id).unwrap().into());
            }
        }
        for (memo, flag) in self.flags.iter().zip(FLAGS) {
            self.check_one(memo, TALLY_STORE_FLAGS, "", flag, 0, model.flag(flag));
        }
    }

    fn check_one(&self, memo: &Memo, store: u32, entity: &str, id: &str, key: tally_key, expected: Value) {
        let read = memo.recall(self.words, key).unwrap_or_else(|| {
            let read = memo.remember(self.client.0, store, entity, id).unwrap();
            assert_eq!(memo.recall(self.words, key).map(|again| again.bits), Some(read.bits), "{entity}/{id}");
            read
        });
        assert_eq!(value_of(read.stamp as u32, read.bits, &expected), expected, "{entity}/{id}");
    }

    pub fn assert_ended(&self) {
        assert!(self.rows.as_flattened().iter().chain(&self.flags).all(|memo| memo.recall(self.words, 0).is_none()));
    }
}
