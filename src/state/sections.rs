//! The game's own sections: their writes, and their part of a save.

use smol_str::SmolStr;

use super::{Contents, Document, Journal, Load, LoadMode, Part, State, hash};
use crate::base::{Kind, Order, Payload, Result, Store, Value};
use crate::storage::{Item, NameTable};
use crate::stores::KeptEntry;

#[derive(Clone)]
pub(crate) struct Section {
    pub payload: Payload,
    /// Its part in the state hash, worked out once and with no lock held.
    pub words: [u64; 2],
}

impl From<Payload> for Section {
    fn from(payload: Payload) -> Self {
        Self { words: payload.words(), payload }
    }
}

impl State {
    pub fn section(&self, name: &str) -> Option<Payload> {
        self.sections.by_name(name).map(|section| section.value.payload.clone())
    }

    /// In the order of their names.
    pub fn all_sections(&self) -> Vec<(SmolStr, Payload)> {
        let mut all = Vec::from_iter(self.sections.iter().map(|item| (item.name.clone(), item.value.payload.clone())));
        all.order_by(|a, b| a.0.cmp(&b.0));
        all
    }

    pub(super) fn swap_section(&mut self, name: &str, section: Option<Section>) -> Result<Option<Section>> {
        Ok(match (self.sections.by_name(name).map(Item::index), section) {
            (Some(index), Some(section)) => Some(std::mem::replace(&mut self.sections[index].value, section)),
            (Some(index), None) => self.sections.remove(index).map(|item| item.value),
            (None, Some(section)) => self.sections.insert(name.into(), section).map(|_| None)?,
            (None, None) => None,
        })
    }
}

impl Journal {
    /// Moves a payload that its owner refused out of the way of what the owner holds.
    pub fn keep_refused(&mut self, name: &SmolStr, payload: Payload) -> Result<()> {
        self.put_section(name, None)?;
        self.keep_payload(name.clone(), payload)
    }

    pub fn keep_payload(&mut self, name: SmolStr, payload: Payload) -> Result<()> {
        self.displace(vec![KeptEntry::displaced(Store::Sections, "".into(), name, Value::None, Some(payload))])
    }
}

pub(super) struct SectionsPart;

impl Part for SectionsPart {
    fn store(&self) -> Store {
        Store::Sections
    }

    fn hash(&self, contents: &Contents) -> u64 {
        contents
            .state
            .sections
            .sum(|section| hash::entry(hash::seed(Store::Sections, section.digest), section.value.words))
    }

    fn save(&self, contents: &Contents, document: &mut Document) {
        document.sections.extend(contents.state.all_sections());
    }

    fn prepare(&self, load: &mut Load) -> Result<()> {
        load.reporter.report.loaded += load.document.sections.len() as u64;
        let mut sections = load.document.sections.iter();
        sections
            .try_for_each(|(name, payload)| load.incoming.swap_section(name, Some(payload.clone().into())).map(drop))
    }

    fn install(&self, load: &mut Load, next: &mut State) -> Result<()> {
        let incoming = std::mem::replace(&mut load.incoming.sections, NameTable::new(Kind::Section));
        if load.mode == LoadMode::Replace {
            next.sections = incoming;
            return Ok(());
        }
        incoming.iter().try_for_each(|section| next.swap_section(&section.name, Some(section.value.clone())).map(drop))
    }
}
