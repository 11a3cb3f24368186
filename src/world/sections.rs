//! The game's own named text and bytes, which are state like any other.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

use smol_str::SmolStr;

use super::owners::{Owner, OwnerFn};
use super::{SectionRequest, World};
use crate::base::callback::{Callback, Outcome};
use crate::base::names::check_new;
use crate::base::{Kind, Payload, Result, Store, error};
use crate::replication::Receiver;

#[derive(Clone, Copy, Debug)]
pub struct Sections(pub(super) World);

impl Sections {
    /// As it was last set or captured: this asks no owner.
    pub fn get(self, name: &str) -> Result<Option<Payload>> {
        Ok(self.0.lock()?.journal.state.section(name))
    }

    /// In the order of their names.
    pub fn all(self) -> Result<Vec<(SmolStr, Payload)>> {
        Ok(self.0.contents()?.state.all_sections())
    }

    /// Unless its owner makes the call, the owner is handed the payload, and may refuse it.
    pub fn set(self, name: &str, payload: impl Into<Payload>) -> Result<()> {
        self.put(name, Some(payload.into())).map(drop)
    }

    /// Says whether there was such a section. Its owner returns to its defaults.
    pub fn remove(self, name: &str) -> Result<bool> {
        self.put(name, None)
    }

    /// Keeps a copy of a payload aside, for an owner that has taken only part of it. The section stays as it is.
    pub fn keep_aside(self, name: &str, payload: Payload) -> Result<()> {
        check_new(Kind::Section, name)?;
        payload.check()?;
        self.0.write_quietly(|journal| journal.keep_payload(name.into(), payload))
    }

    /// Gives a section its one owner. If the section has a payload, the owner is handed it now.
    pub fn own(self, name: &str, owner: impl Fn(SectionRequest) -> Outcome + Send + Sync + 'static) -> Result<()> {
        self.own_as(name, 0, owner)
    }

    /// Like [`Self::own`]. Unless it is 0, `holder` stands for the object that holds the data, and never for another.
    /// One that left a payload in the section, and returns to find none, has missed a reset and is handed its default.
    pub fn own_as(
        self,
        name: &str,
        holder: u64,
        owner: impl Fn(SectionRequest) -> Outcome + Send + Sync + 'static,
    ) -> Result<()> {
        check_new(Kind::Section, name)?;
        let callback = Callback { function: Box::new(owner) as Box<OwnerFn>, logger: self.0.logger() };
        let (is_waiting, has_left) = Default::default();
        let owner = Arc::new(Owner { name: name.into(), holder, callback, is_waiting, has_left });
        let mut core = self.0.lock()?;
        if core.owners.get(name).is_some() {
            return Err(error!(InvalidArgument, "the section '{name}' already has an owner"));
        }
        let is_handed = core.owners.add(owner.clone()) || core.journal.state.section(name).is_some();
        owner.is_waiting.store(is_handed, SeqCst);
        drop(core);
        if is_handed {
            self.0.hand_or_keep_aside(&owner, true);
        }
        Ok(())
    }

    /// Asks the owner one last time, and lets it go. The section stays. Says whether it had an owner.
    pub fn disown(self, name: &str) -> Result<bool> {
        let Some(owner) = self.0.lock()?.owners.get(name).cloned() else { return Ok(false) };
        owner.ask_or_log(SectionRequest::Capture);
        let mut core = self.0.lock()?;
        let leaves_payload = core.journal.state.section(name).is_some();
        Ok(core.owners.remove(&owner, leaves_payload))
    }

    pub fn is_owned(self, name: &str) -> Result<bool> {
        Ok(self.0.lock()?.owners.get(name).is_some())
    }

    fn put(self, name: &str, payload: Option<Payload>) -> Result<bool> {
        check_new(Kind::Section, name)?;
        payload.iter().try_for_each(Payload::check)?;
        let (owner, is_skipped, held, is_replica) = {
            let core = self.0.lock()?;
            let is_skipped = core.events.restored_stores().contains(Store::Sections);
            (core.owners.get(name).cloned(), is_skipped, core.journal.state.section(name), core.journal.is_replica)
        };
        let is_from_owner = owner.as_ref().is_some_and(|owner| owner.is_running());
        if is_replica {
            // An owner's answer must not fail the replica's saves, which hold what the server sent.
            return if is_from_owner { Ok(held.is_some()) } else { Err(Receiver::refusal()) };
        }
        if let Some(owner) = owner.as_ref().filter(|_| !is_from_owner && !is_skipped) {
            payload.iter().try_for_each(|payload| owner.ask(SectionRequest::Check(payload)))?;
            owner.ask(SectionRequest::Restore(payload.as_ref()))?;
        }
        // An owner mostly gives what it gave before, and snapshots then go on sharing it.
        if is_from_owner && (payload == held || owner.is_some_and(|owner| owner.is_waiting.load(SeqCst))) {
            return Ok(held.is_some());
        }
        let section = payload.map(Into::into);
        self.0.write_quietly(|journal| match !is_from_owner && journal.skips(Store::Sections) {
            true => Ok(false),
            false => journal.put_section(name, section),
        })
    }
}
