//! Text and names as they cross the boundary.

use std::borrow::Cow;
use std::ffi::c_char;

use smol_str::SmolStr;

use super::pointers::{array, read, require, span, unknown_constant};
use super::tally_key;
use crate::base::error;
use crate::base::key::invalid_text;
use crate::{Error, Key, Named, OwnedRef, Ref, Result, limits};

pub const TALLY_UTF8: u32 = 0;
/// In the machine's byte order.
pub const TALLY_UTF16: u32 = 1;

/// Invalid text is an error; it is never replaced, or cut at a NUL.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_text {
    /// May be null if the length is 0.
    pub data: *const c_char,
    /// In code units: bytes for UTF-8, pairs of bytes for UTF-16.
    pub length: u32,
    /// TALLY_UTF8 or TALLY_UTF16.
    pub encoding: u32,
}

/// An entity, id or flag: by key or, where that is 0, by name. With no key and a null name it points at nothing.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_ref {
    pub key: tally_key,
    pub name: tally_text,
}

/// A name as the world spells it.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_named {
    /// 0 for an entity or flag whose key was never asked for.
    pub key: tally_key,
    /// Stands for this name in this world and is never reused, so a binding can cache its string under it. Its low
    /// 24 bits differ between live names of one kind. It is 0 for an entity that the world does not hold.
    pub tag: u64,
    pub name: tally_text,
}

impl From<&str> for tally_text {
    fn from(text: &str) -> Self {
        Self { data: text.as_ptr().cast(), length: text.len() as u32, encoding: TALLY_UTF8 }
    }
}

/// Raw bytes travel as UTF-8 that is not checked.
impl From<&[u8]> for tally_text {
    fn from(bytes: &[u8]) -> Self {
        Self { data: bytes.as_ptr().cast(), length: bytes.len() as u32, encoding: TALLY_UTF8 }
    }
}

impl From<&Named> for tally_named {
    fn from(named: &Named) -> Self {
        Self { key: named.key().unwrap_or_default().0, tag: named.tag.0, name: named.name.as_str().into() }
    }
}

impl tally_text {
    /// Text with an unknown encoding does not count as empty, so that decoding it gives an error.
    pub(super) fn is_empty(&self) -> bool {
        self.length == 0 && self.encoding <= TALLY_UTF16
    }

    /// The text as UTF-8 bytes. Bytes that came as UTF-8 are not checked.
    pub(super) unsafe fn bytes<'a>(self, limit: usize, noun: &'static str) -> Result<Cow<'a, [u8]>> {
        match self.encoding {
            TALLY_UTF8 => Ok(Cow::Borrowed(span(self.data.cast(), self.length, limit, noun)?.as_ref())),
            TALLY_UTF16 => {
                let units: &[u16] = span(self.data.cast(), self.length, limit, noun)?.as_ref();
                let valid = encoding_rs::mem::utf16_valid_up_to(units);
                if valid < units.len() {
                    return Err(invalid_text(&noun, "UTF-16", valid));
                }
                let mut bytes = vec![0; units.len().saturating_mul(3)];
                let length = encoding_rs::mem::convert_utf16_to_utf8(units, &mut bytes);
                bytes.truncate(length);
                Ok(Cow::Owned(bytes))
            }
            other => Err(unknown_constant(other, "encoding")),
        }
    }

    /// Bytes that are not text.
    pub(super) unsafe fn raw<'a>(self, limit: usize, noun: &'static str) -> Result<&'a [u8]> {
        if self.encoding != TALLY_UTF8 {
            return Err(error!(InvalidArgument, "{noun} is bytes, so its encoding must be TALLY_UTF8"));
        }
        Ok(span(self.data.cast(), self.length, limit, noun)?.as_ref())
    }

    pub(super) unsafe fn decode<'a>(self, limit: usize, noun: &'static str) -> Result<Cow<'a, str>> {
        let decoded = match self.bytes(limit, noun)? {
            Cow::Borrowed(bytes) => str::from_utf8(bytes).map(Cow::Borrowed),
            Cow::Owned(bytes) => String::from_utf8(bytes).map(Cow::Owned).map_err(|error| error.utf8_error()),
        };
        decoded.map_err(|error| invalid_text(&noun, "UTF-8", error.valid_up_to()))
    }

    pub(super) unsafe fn owned(self, noun: &'static str) -> Result<SmolStr> {
        if self.is_empty() {
            return Ok(SmolStr::default());
        }
        self.decode(limits::FLAG_STRING_BYTES, noun).map(SmolStr::from)
    }
}

pub(super) unsafe fn owned(text: *const tally_text, noun: &'static str) -> Result<SmolStr> {
    read(text, noun)?.owned(noun)
}

/// `None` for a null pointer.
pub(super) unsafe fn optional(text: *const tally_text, noun: &'static str) -> Result<Option<SmolStr>> {
    (!text.is_null()).then(|| owned(text, noun)).transpose()
}

pub(super) unsafe fn former_ids(ids: *const tally_text, count: u32) -> Result<Vec<SmolStr>> {
    array(ids, count, "the former ids")?.iter().map(|id| id.owned("a former id")).collect()
}

pub(super) fn views(texts: &[SmolStr]) -> Vec<tally_text> {
    texts.iter().map(|text| text.as_str().into()).collect()
}

impl tally_ref {
    /// Borrows the name without checking that it is valid text. Looking the name up checks that.
    #[inline(always)]
    pub(super) unsafe fn read<'a>(target: *const Self, noun: &'static str) -> Result<Ref<'a>> {
        require(target, noun)?;
        let key = (&raw const (*target).key).read_unaligned();
        if key != 0 {
            return Ok(Ref::Key(Key(key)));
        }
        // Field by field, as the caller has just written them: one wide read would stall until they reach the cache.
        let name = &raw const (*target).name;
        let (data, length) = ((&raw const (*name).data).read_unaligned(), (&raw const (*name).length).read_unaligned());
        match (&raw const (*name).encoding).read_unaligned() {
            _ if data.is_null() => Err(points_at_nothing(noun)),
            TALLY_UTF16 => Ok(Ref::Utf16(span(data.cast(), length, limits::NAME_BYTES, noun)?.as_ref())),
            TALLY_UTF8 => Ok(Ref::Utf8(span(data.cast(), length, limits::NAME_BYTES, noun)?.as_ref())),
            other => Err(unknown_constant(other, "encoding")),
        }
    }

    /// `None` for a null pointer.
    pub(super) unsafe fn read_optional<'a>(target: *const Self, noun: &'static str) -> Result<Option<Ref<'a>>> {
        (!target.is_null()).then(|| Self::read(target, noun)).transpose()
    }

    pub(super) unsafe fn owned(&self, noun: &'static str) -> Result<OwnedRef> {
        Self::read(self, noun)?.owned(&noun)
    }

    pub(super) unsafe fn owned_if_given(&self, noun: &'static str) -> Result<Option<OwnedRef>> {
        (self.key != 0 || !self.name.data.is_null() || self.name.length > 0).then(|| self.owned(noun)).transpose()
    }
}

fn points_at_nothing(noun: &str) -> Error {
    error!(InvalidKey, "{noun} is null: give a name or a key")
}

/// Reads the entity and the id that most calls take.
#[inline(always)]
pub(super) unsafe fn entity_and_id<'a>(entity: *const tally_ref, item: *const tally_ref) -> Result<(Ref<'a>, Ref<'a>)> {
    Ok((tally_ref::read(entity, "the entity")?, tally_ref::read(item, "the id")?))
}
