//! The encodings of a text file. A general decoder would bring in 150 kB of tables for legacy ones.

use std::borrow::Cow;

/// What a file's byte order mark announces.
#[derive(Clone, Copy)]
pub(super) struct Encoding {
    pub name: &'static str,
    mark: &'static [u8],
    /// `None` for UTF-8. For UTF-16, it turns a unit in the machine's byte order into one in the file's, and back.
    order: Option<fn(u16) -> u16>,
}

impl Encoding {
    pub fn of(file: &[u8]) -> Self {
        match file {
            [0xFF, 0xFE, ..] => Self { name: "UTF-16LE", mark: b"\xFF\xFE", order: Some(u16::to_le) },
            [0xFE, 0xFF, ..] => Self { name: "UTF-16BE", mark: b"\xFE\xFF", order: Some(u16::to_be) },
            [0xEF, 0xBB, 0xBF, ..] => Self { name: "UTF-8", mark: b"\xEF\xBB\xBF", order: None },
            _ => Self { name: "UTF-8", mark: b"", order: None },
        }
    }

    /// The text after the mark. An error has as much of it as is valid.
    pub fn decode(self, file: &[u8]) -> Result<Cow<'_, str>, String> {
        let bytes = &file[self.mark.len()..];
        let Some(order) = self.order else {
            let valid = |_| bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid()).into();
            return str::from_utf8(bytes).map(Cow::Borrowed).map_err(valid);
        };
        let ((units, odd_byte), mut text) = (bytes.as_chunks(), String::new());
        for character in char::decode_utf16(units.iter().map(|&unit| order(u16::from_ne_bytes(unit)))) {
            let Ok(character) = character else { return Err(text) };
            text.push(character);
        }
        if odd_byte.is_empty() { Ok(text.into()) } else { Err(text) }
    }

    /// With the mark.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let mut file = self.mark.to_vec();
        match self.order {
            Some(order) => file.extend(text.encode_utf16().flat_map(|unit| order(unit).to_ne_bytes())),
            None => file.extend_from_slice(text.as_bytes()),
        }
        file
    }
}
