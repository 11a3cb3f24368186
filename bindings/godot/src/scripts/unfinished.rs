//! A restore that may have left work for the end of the frame, with `queue_free` or `set_deferred`.
//!
//! Until then the owner's answer mixes the old state with the new, and saving it would double or lose data. So for as
//! long as the owner repeats the answer that it gave straight back, the payload that it was handed stands for it.
//!
//! That takes a sign of such work: nodes that wait to be freed, or a part of the payload that is missing. An owner that
//! only adds to its payload, or changes its argument, is migrating, and the next save must hold the result.

use godot::classes::Engine;
use godot::init::is_main_thread;
use godot::obj::Singleton;
use tally::Payload;

use crate::convert::payloads::{self, Alignment, find_loss};
use crate::prelude::*;

/// Where a payload comes from.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// A load, a set, or the section as `own` found it. What the owner drops of this is kept aside.
    Outside,
    Rollback,
    Default,
}

pub struct Unfinished {
    /// What the owner gave straight back.
    answer: Payload,
    /// What stands for that answer.
    handed: Option<Payload>,
    /// The nodes that wait to be freed.
    leftovers: Vec<InstanceId>,
    has_deferred_calls: bool,
    /// Until it is known whether the owner has dropped something.
    pub doubt: Option<Doubt>,
}

/// A part of a payload that its owner did not give straight back.
pub struct Doubt {
    pub payload: Payload,
    pub place: String,
    /// The argument, as the restore function left it.
    expected: Payload,
}

impl Unfinished {
    /// `argument` is the `handed` value as the restore function left it.
    pub fn find(
        (handed, origin): (Option<&Payload>, Origin),
        argument: &Variant,
        answer: Payload,
        owner: Option<Gd<Node>>,
    ) -> Result<Self> {
        let held = payloads::write(&answer)?;
        let leftovers = find_leftovers(owner, payloads::has_more_items(argument, &held));
        let loss = find_loss(argument, &held, alignment(&leftovers));

        let original = handed.map(payloads::write).transpose()?.unwrap_or_default();
        let covers = |given, held| find_loss(given, held, Alignment::Start).is_none();
        let is_untouched = covers(&original, argument) && covers(argument, &original);
        // An owner may well replace a part of its default, such as a seed.
        let may_stand = is_untouched && (origin != Origin::Default || loss.is_none());

        let has_deferred_calls = loss.is_some() && is_main_thread();
        let doubt = loss.zip(handed).filter(|_| origin == Origin::Outside).map(|(place, payload)| {
            let expected = payloads::read(argument).ok().flatten().unwrap_or_else(|| payload.clone());
            Doubt { payload: payload.clone(), place, expected }
        });
        Ok(Self { answer, handed: handed.filter(|_| may_stand).cloned(), leftovers, has_deferred_calls, doubt })
    }

    /// Whether calls that the restore deferred may yet bring what is missing.
    pub fn awaits_deferred_calls(&self) -> bool {
        self.has_deferred_calls
    }

    /// Gives the doubt, unless the owner's `answer` after those calls clears it.
    pub fn end_deferred_calls(&mut self, answer: Option<&Payload>) -> Option<Doubt> {
        self.has_deferred_calls = false;
        let is_cleared = |doubt: &Doubt| match (payloads::write(&doubt.expected), answer.map(payloads::write)) {
            (Ok(expected), Some(Ok(held))) => find_loss(&expected, &held, alignment(&self.leftovers)).is_none(),
            _ => false,
        };
        self.doubt.take().filter(|doubt| !is_cleared(doubt))
    }

    pub fn has_leftovers(&self) -> bool {
        self.leftovers.iter().any(|node| node.lookup_validity())
    }

    /// The payload to use in place of `answer`, if any.
    pub fn stand_in(&self, answer: &Payload) -> Option<Payload> {
        self.handed.clone().filter(|_| *answer == self.answer && (self.has_deferred_calls || self.has_leftovers()))
    }
}

fn alignment(leftovers: &[InstanceId]) -> Alignment {
    if leftovers.is_empty() { Alignment::Start } else { Alignment::StartOrEnd }
}

/// Looks below the owner, or in the whole tree if a list has grown, since that may be of a group or another node.
fn find_leftovers(owner: Option<Gd<Node>>, has_more_items: bool) -> Vec<InstanceId> {
    if !is_main_thread() {
        return Vec::new();
    }
    let queued_below = |top: Gd<Node>| {
        let (mut found, mut parents) = (Vec::new(), vec![top]);
        while let Some(parent) = parents.pop() {
            for child in parent.get_children().iter_shared() {
                if child.is_queued_for_deletion() { found.push(child.instance_id()) } else { parents.push(child) }
            }
        }
        found
    };
    let found = owner.map(queued_below).unwrap_or_default();
    if !found.is_empty() || !has_more_items {
        return found;
    }
    let root = Engine::singleton().get_main_loop().and_then(|main| main.get("root").try_to().ok());
    root.map(queued_below).unwrap_or_default()
}
