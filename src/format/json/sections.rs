//! The game's own sections as JSON. Bytes are in Base64.

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::entries::repeated;
use super::read::VersionUpTo;
use crate::base::names::check_new;
use crate::base::{Kind, Payload, Result, Store, Value, error};
use crate::state::Document;
use crate::stores::KeptEntry;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a section")]
pub(super) struct SavedSections {
    #[serde(rename = "schemaVersion")]
    _version: VersionUpTo<{ super::SECTION_VERSION }>,
    entries: Vec<SectionEntry<'static>>,
    #[serde(default)]
    refused: Vec<SectionEntry<'static>>,
}

impl SavedSections {
    pub fn add_to(self, document: &mut Document) -> Result<()> {
        for entry in self.entries {
            if document.sections.insert(entry.name.as_ref().into(), entry.payload()?).is_some() {
                return Err(repeated(format_args!("the section '{}'", entry.name)));
            }
        }
        for entry in self.refused {
            let (payload, name) = (Some(entry.payload()?), entry.name.into());
            document.displaced.push(KeptEntry::displaced(Store::Sections, "".into(), name, Value::None, payload));
        }
        Ok(())
    }
}

/// It has just one of the last three.
#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "one of the game's sections")]
pub(super) struct SectionEntry<'a> {
    name: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bytes: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    encoded: Option<String>,
}

impl<'a> SectionEntry<'a> {
    pub fn new(name: &'a str, payload: &'a Payload) -> Self {
        let named = Self { name: name.into(), ..Self::default() };
        match payload {
            Payload::Text(text) => Self { text: Some(Cow::Borrowed(text)), ..named },
            Payload::Bytes(bytes) => Self { bytes: Some(BASE64_STANDARD.encode(bytes)), ..named },
            Payload::Encoded(bytes) => Self { encoded: Some(BASE64_STANDARD.encode(bytes)), ..named },
        }
    }

    fn payload(&self) -> Result<Payload> {
        check_new(Kind::Section, &self.name)?;
        let damaged = |cause: &dyn std::fmt::Display| error!(DamagedSave, "section '{}': {cause}", self.name);
        let decode = |text| BASE64_STANDARD.decode(text).map_err(|cause| damaged(&cause));
        let payload = match (&self.text, &self.bytes, &self.encoded) {
            (Some(text), None, None) => text.as_ref().into(),
            (None, Some(bytes), None) => Payload::Bytes(decode(bytes)?.into()),
            (None, None, Some(bytes)) => Payload::Encoded(decode(bytes)?.into()),
            _ => return Err(damaged(&"it needs just one of `text`, `bytes` and `encoded`")),
        };
        payload.check().map(|()| payload)
    }
}
