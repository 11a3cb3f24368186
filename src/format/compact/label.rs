//! What a slot says about itself, for a load menu.

use smol_str::SmolStr;

use super::wire::{Reader, Writer};
use crate::base::{Order, Result, Value, error, limits};
use crate::stores::storable;

/// The game's part of a slot's header.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SlotHeader {
    pub title: String,
    /// Milliseconds since 1970 began, in UTC. A save takes 0 for the present time.
    pub saved_at: i64,
    /// The game's own, such as the chapter or the time played. They come back sorted by name.
    pub fields: Vec<(SmolStr, Value)>,
    /// An image in whatever encoding the game chooses.
    pub thumbnail: Vec<u8>,
}

#[derive(Default)]
pub(crate) struct Label {
    /// The slot's name, which may be too long for its file's name.
    pub name: String,
    /// Orders a folder's slots, whatever the player does to the clock.
    pub serial: u64,
    pub header: SlotHeader,
}

impl Label {
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let SlotHeader { title, saved_at, fields, thumbnail } = &self.header;
        let mut sorted = Vec::new();
        for (name, value) in fields.iter().filter(|(_, value)| *value != Value::None) {
            sorted.push((
                name,
                storable(value.clone()).map_err(|error| error.within(format_args!("field '{name:.64}'")))?,
            ));
        }
        sorted.order_by_key(|&(name, _)| name);
        if let Some(pair) = sorted.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(error!(InvalidArgument, "the slot's header has the field '{:.64}' twice", pair[0].0));
        }
        let mut out = Writer::default();
        out.put((&self.name, self.serial, title, saved_at));
        out.list(&sorted, |out, (name, value)| {
            out.put(name.as_str());
            out.value(value);
        });
        out.bytes(thumbnail);
        match out.0.len() {
            ..=limits::SLOT_HEADER_BYTES => Ok(out.0),
            length => Err(error!(
                Limit,
                "the slot's header is {length} bytes long; the limit is {}",
                limits::SLOT_HEADER_BYTES
            )),
        }
    }

    /// A save that is no slot has an empty label.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        if bytes.is_empty() {
            return Ok(Self::default());
        }
        let mut reader = Reader(bytes);
        let (name, serial, title, saved_at) = reader.take()?;
        let mut fields = Vec::new();
        reader.named(|reader, name| reader.value().map(|value| fields.push((name.into(), value))))?;
        let thumbnail = reader.take::<&[u8]>()?.into();
        Ok(Self { name, serial, header: SlotHeader { title, saved_at, fields, thumbnail } })
    }
}
