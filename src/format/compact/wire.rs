//! The compact form's numbers, text and lists, as postcard encodes them.
//!
//! Lists are read an item at a time, so that a count in a bad file reserves no memory.

use serde::{Deserialize, Serialize};

use crate::base::value::finite;
use crate::base::{Payload, Result, Value, error};
use crate::stores::storable;

#[derive(Default)]
pub(crate) struct Writer(pub Vec<u8>);

impl Writer {
    pub fn put(&mut self, item: impl Serialize) {
        postcard::to_io(&item, &mut self.0).expect("plain data can be written to memory");
    }

    /// The same bytes as [`Self::put`] gives, but faster: a feed writes two numbers for every value.
    pub fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.put(bytes.len());
        self.0.extend_from_slice(bytes);
    }

    pub fn list<I: IntoIterator<IntoIter: ExactSizeIterator>>(&mut self, items: I, each: impl Fn(&mut Self, I::Item)) {
        let items = items.into_iter();
        self.put(items.len());
        items.for_each(|item| each(self, item));
    }

    pub fn value(&mut self, value: &Value) {
        match value {
            Value::None => self.put(0_u8),
            Value::Bool(value) => self.put((1_u8, value)),
            Value::Int(value) => self.put((2_u8, value)),
            Value::Float(value) => self.put((3_u8, value)),
            Value::Text(value) => self.put((4_u8, value.as_str())),
        }
    }

    pub fn payload(&mut self, payload: &Payload) {
        self.put(payload.tag());
        self.bytes(payload.as_bytes());
    }
}

pub(crate) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn take<T: Deserialize<'a>>(&mut self) -> Result<T> {
        let (item, rest) = postcard::take_from_bytes(self.0).map_err(|cause| error!(DamagedSave, "{cause}"))?;
        self.0 = rest;
        Ok(item)
    }

    /// Bytes whose length is known.
    pub fn slice(&mut self, length: usize) -> Result<&'a [u8]> {
        self.0.split_off(..length).ok_or_else(|| error!(DamagedSave, "a list is longer than the file"))
    }

    pub fn list(&mut self, mut each: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        (0..self.take::<usize>()?).try_for_each(|_| each(self))
    }

    /// A list whose items each start with a name. The names must ascend, so none repeats.
    pub fn named(&mut self, mut each: impl FnMut(&mut Self, &'a str) -> Result<()>) -> Result<()> {
        let mut last = None;
        self.list(|reader| {
            let name = reader.take()?;
            if last.replace(name) >= Some(name) {
                return Err(error!(DamagedSave, "'{name:.64}' is repeated or out of order"));
            }
            each(reader, name)
        })
    }

    pub fn float(&mut self) -> Result<f64> {
        finite(self.take()?)
    }

    /// Never [`Value::None`], which no save holds.
    pub fn value(&mut self) -> Result<Value> {
        storable(match self.take::<u8>()? {
            1 => Value::Bool(self.take()?),
            2 => Value::Int(self.take()?),
            3 => Value::Float(self.take()?),
            4 => self.take::<&str>()?.into(),
            other => return Err(error!(DamagedSave, "{other} is not a kind of value")),
        })
    }

    pub fn payload(&mut self) -> Result<Payload> {
        let (tag, bytes) = self.take()?;
        Payload::from_tagged(tag, bytes)
    }

    pub fn end(self) -> Result<()> {
        if self.0.is_empty() { Ok(()) } else { Err(error!(DamagedSave, "{} bytes are left over", self.0.len())) }
    }
}
