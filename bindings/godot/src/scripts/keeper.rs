//! The functions through which a script keeps a section, and the checks on what they do.
//!
//! An exported release runs on past most script errors, such as a missing key or a call on null, and logs none. So a
//! function's `true` shows only that it reached its end. What it took shows in what the script then saves.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use godot::global::{push_warning, type_string};
use godot::init::GdextBuild;
use tally::{Payload, SectionRequest};

use crate::convert::payloads;
use crate::prelude::*;
use crate::scripts::script::Script;
use crate::scripts::unfinished::{Doubt, Origin, Unfinished};
use crate::scripts::{arity, coroutines, script_errors};

const NEEDS_DEFAULT: &str = "cannot take null, which a new game hands it; give `own` a default";
const AWAITED: &str = "was stopped at an `await`; an owner's functions must not await";

/// Of one section. An owner that drops something at every load would otherwise grow the save without end.
const MOST_KEPT_ASIDE: usize = 8;

pub struct Keeper {
    pub world: World,
    pub name: SmolStr,
    save: Arc<Script>,
    pub restore: Arc<Script>,
    check: Option<Arc<Script>>,
    default: Option<Payload>,
    /// The payload that was last checked. Only that one can be kept aside after a restore; a rollback's cannot.
    arriving: Mutex<Option<Payload>>,
    /// Of the latest restore, if the owner then gave back something else than it was handed.
    unfinished: Mutex<Option<Unfinished>>,
    /// Counts them, so that a deferred call can tell whether its restore is still the latest.
    restores: AtomicU64,
    has_warned_of_leftovers: AtomicBool,
}

impl Keeper {
    pub fn new(
        world: World,
        name: &str,
        [save, restore, check]: [&Callable; 3],
        default: &Variant,
    ) -> Result<Arc<Self>> {
        script_errors::start();
        let keeper = Self {
            world,
            name: name.into(),
            save: Script::new(save, &[])?,
            restore: Script::new(restore, &["value"])?,
            check: (!check.is_null()).then(|| Script::new(check, &["value"])).transpose()?,
            default: payloads::read(default)?,
            arriving: Mutex::default(),
            unfinished: Mutex::default(),
            restores: AtomicU64::new(0),
            has_warned_of_leftovers: AtomicBool::new(false),
        };
        if default.is_nil() && arity::cannot_take_null(restore) {
            return Err(invalid(format_args!("{restore} {NEEDS_DEFAULT}")));
        }
        Ok(Arc::new(keeper))
    }

    pub fn answer(self: &Arc<Self>, request: SectionRequest) -> Result<()> {
        match request {
            SectionRequest::Capture => self.ask()?.map_or(Ok(()), |answer| self.capture(answer)),
            SectionRequest::Check(payload) => {
                if let Some(check) = &self.check {
                    self.offer(check, Some(payload))?;
                }
                *self.arriving.lock() = Some(payload.clone());
                Ok(())
            }
            SectionRequest::Restore(payload) => {
                let arriving = self.arriving.lock().take();
                match payload {
                    Some(payload) if Some(payload) == arriving.as_ref() => self.hand_from_outside(payload),
                    Some(_) => self.hand(payload, Origin::Rollback),
                    None => self.hand(self.default.as_ref(), Origin::Default),
                }
            }
        }
    }

    pub fn callables(&self) -> [&Callable; 2] {
        [self.save.callable(), self.restore.callable()]
    }

    pub fn node(&self) -> Option<Gd<Node>> {
        self.callables().into_iter().find_map(|callable| callable.object()?.try_cast().ok())
    }

    /// `None` if the script has been freed.
    fn ask(&self) -> Result<Option<Payload>> {
        let failed = |how| invalid(format!("{} {how}", self.save.callable()));
        let called = script_errors::watch(|| self.save.call([])).ok_or_else(|| failed("stopped at a script error"))?;
        let Some(value) = called? else { return Ok(None) };
        if coroutines::cancel_if_suspended(&value) {
            return Err(failed(AWAITED));
        }
        // In an exported release, a function that does stop returns null, which must not erase the section.
        payloads::read(&value)?.ok_or_else(|| failed("returned null")).map(Some)
    }

    /// An owner that cannot give its value fails the next save, which loses nothing.
    fn ask_quietly(&self) -> Option<Payload> {
        self.ask().ok().flatten()
    }

    fn stand_in(&self, answer: &Payload) -> Option<Payload> {
        self.unfinished.lock().as_ref()?.stand_in(answer)
    }

    fn capture(&self, answer: Payload) -> Result<()> {
        // A save or a snapshot cannot wait to see whether the missing part arrives.
        self.keep_doubted_aside()?;
        let stand_in = self.stand_in(&answer);
        let may_list_leftovers =
            stand_in.is_none() && self.unfinished.lock().as_ref().is_some_and(Unfinished::has_leftovers);
        if may_list_leftovers && !self.has_warned_of_leftovers.swap(true, Relaxed) {
            warn(&format!(
                "the section '{}' may hold nodes that wait to be freed, since its owner was asked in the frame of a \
                 restore. Have {} call `remove_child` before `queue_free`.",
                self.name,
                self.restore.callable(),
            ));
        }
        self.world.sections().set(&self.name, stand_in.unwrap_or(answer))
    }

    fn hand_from_outside(self: &Arc<Self>, payload: &Payload) -> Result<()> {
        let before = self.ask_quietly();
        let held = before.as_ref().and_then(|answer| self.stand_in(answer));
        let handed = self.hand(Some(payload), Origin::Outside);
        // The core takes a refusal to have changed nothing, but the function may have stopped half way.
        if handed.is_err() && before.is_some() && self.ask_quietly() != before {
            settle("Tally", self.hand(held.or(before).as_ref(), Origin::Rollback));
        }
        handed
    }

    /// Calls the restore function, and compares what the owner then gives back.
    fn hand(self: &Arc<Self>, payload: Option<&Payload>, origin: Origin) -> Result<()> {
        let argument = self.offer(&self.restore, payload)?;
        let restore = self.restores.fetch_add(1, Relaxed) + 1;
        let answer = self.ask_quietly().filter(|answer| Some(answer) != payload);
        let find = |answer| Unfinished::find((payload, origin), &argument, answer, self.node());
        let unfinished = answer.map(find).transpose()?;
        let must_wait = unfinished.as_ref().is_some_and(Unfinished::awaits_deferred_calls);
        *self.unfinished.lock() = unfinished;
        if !must_wait {
            return self.keep_doubted_aside();
        }
        // This comes after the calls that the function deferred.
        let keeper = Arc::downgrade(self);
        let review = move || keeper.upgrade().map_or(Ok(()), |keeper| keeper.review(restore));
        Callable::from_sync_fn("Tally.review_restore", move |_| _ = settle("Tally", review())).call_deferred(&[]);
        Ok(())
    }

    fn review(&self, restore: u64) -> Result<()> {
        if self.restores.load(Relaxed) != restore {
            return Ok(());
        }
        let is_in_doubt = self.unfinished.lock().as_ref().is_some_and(|unfinished| unfinished.doubt.is_some());
        let answer = if is_in_doubt { self.ask_quietly() } else { None };
        let doubt =
            self.unfinished.lock().as_mut().and_then(|unfinished| unfinished.end_deferred_calls(answer.as_ref()));
        doubt.map_or(Ok(()), |doubt| self.keep_aside(doubt))
    }

    fn keep_doubted_aside(&self) -> Result<()> {
        let doubt = self.unfinished.lock().as_mut().and_then(|unfinished| unfinished.doubt.take());
        doubt.map_or(Ok(()), |doubt| self.keep_aside(doubt))
    }

    /// Fails unless the function accepts the value. Returns the value as the function left it.
    fn offer(&self, function: &Script, payload: Option<&Payload>) -> Result<Variant> {
        let mut value = payload.map(payloads::write).transpose()?.unwrap_or_default();
        let answer = function.call([&value]).or_else(|error| {
            value = self.retyped(&value).ok_or(error)?;
            function.call([&value])
        });
        let complaint = match answer {
            Ok(Some(answer)) if coroutines::cancel_if_suspended(&answer) => AWAITED.into(),
            Ok(Some(answer)) if answer != true.to_variant() => {
                format!("returned {answer}, and must return true to accept")
            }
            Ok(_) => return Ok(value),
            Err(_) if payload.is_none() => NEEDS_DEFAULT.into(),
            Err(_) => format!("cannot take a value of the type {}", type_string(value.get_type().ord().into())),
        };
        Err(invalid(format_args!("{} {complaint}", function.callable())))
    }

    /// An array or a dictionary, with the types of the one that the owner saves. Godot will not pass a plain `[]` for
    /// an `Array[String]`.
    fn retyped(&self, value: &Variant) -> Option<Variant> {
        let is_like = |own: &Variant| own.get_type() == value.get_type() && own.call("is_typed", &[]).to();
        // Dictionaries have types from Godot 4.4.
        let kinds = [VariantType::ARRAY, VariantType::DICTIONARY];
        kinds[..if GdextBuild::since_api("4.4") { 2 } else { 1 }].contains(&value.get_type()).then_some(())?;
        let typed = self
            .save
            .call([])
            .ok()?
            .filter(|own| !coroutines::cancel_if_suspended(own) && is_like(own))?
            .call("duplicate", &[]);
        typed.call("clear", &[]);
        typed.call("assign", std::slice::from_ref(value));
        (typed.call("size", &[]) == value.call("size", &[])).then_some(typed)
    }

    /// A refusal would lock the player out of a save that a later release has rightly trimmed.
    fn keep_aside(&self, Doubt { payload, place, .. }: Doubt) -> Result<()> {
        let Self { world, name, .. } = self;
        // A replica keeps no copy, since its server still has the payload.
        let keeps = !world.is_replica()? && world.kept_aside(Store::Sections, Some(name))?.len() < MOST_KEPT_ASIDE;
        if keeps {
            world.sections().keep_aside(name, payload)?;
        }
        warn(&format!(
            "the owner of the section '{name}' does not give back the value{place} that it was handed{}. {} should \
             be complete when it returns, with nothing deferred. To drop or change a part on purpose, have it do so \
             in its argument.",
            if keeps { ", so a copy of the section is kept aside" } else { "" },
            self.restore.callable(),
        ));
        Ok(())
    }
}

fn warn(warning: &str) {
    push_warning(&[text::for_display(&format!("Tally: {warning}")).to_variant()]);
}
