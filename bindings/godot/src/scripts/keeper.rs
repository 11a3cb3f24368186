//! The functions through which a script keeps a section, and the checks on what they do.
//!
//! An exported release runs on past most script errors, such as a missing key or a call on null, and logs none. So a
//! function's `true` shows only that it reached its end. What it took shows in what the script then saves.

use godot::global::{push_warning, type_string};
use godot::init::GdextBuild;
use tally::{Payload, SectionRequest};

use crate::convert::payloads;
use crate::prelude::*;
use crate::scripts::script::Script;
use crate::scripts::{arity, script_errors};

const NEEDS_DEFAULT: &str = "cannot take null, which a new game hands it; give `own` a default";

/// Of one section. An owner that drops something at every load would otherwise grow the save without end.
const MOST_KEPT_ASIDE: usize = 8;

pub struct Keeper {
    pub world: World,
    pub name: SmolStr,
    pub save: Arc<Script>,
    pub restore: Arc<Script>,
    check: Option<Arc<Script>>,
    default: Option<Payload>,
    /// The payload that was last checked. Only that one is compared after a restore; a rollback's is not.
    arriving: Mutex<Option<Payload>>,
}

impl Keeper {
    pub fn new(world: World, name: &str, [save, restore, check]: [&Callable; 3], default: &Variant) -> Result<Self> {
        script_errors::start();
        let keeper = Self {
            world,
            name: name.into(),
            save: Script::new(save, &[])?,
            restore: Script::new(restore, &["value"])?,
            check: (!check.is_null()).then(|| Script::new(check, &["value"])).transpose()?,
            default: payloads::read(default)?,
            arriving: Mutex::default(),
        };
        if default.is_nil() && arity::cannot_take_null(restore) {
            return Err(invalid(format_args!("{restore} {NEEDS_DEFAULT}")));
        }
        Ok(keeper)
    }

    pub fn answer(&self, request: SectionRequest) -> Result<()> {
        match request {
            SectionRequest::Capture => self.ask()?.map_or(Ok(()), |held| self.world.sections().set(&self.name, held)),
            SectionRequest::Check(payload) => {
                if let Some(check) = &self.check {
                    self.offer(check, Some(payload))?;
                }
                *self.arriving.lock() = Some(payload.clone());
                Ok(())
            }
            SectionRequest::Restore(payload) => {
                let arriving = self.arriving.lock().take();
                match payload.filter(|_| payload == arriving.as_ref()) {
                    Some(payload) => self.hand_and_compare(payload),
                    None => self.hand(payload.or(self.default.as_ref())).map(drop),
                }
            }
        }
    }

    /// `None` if the script has been freed.
    fn ask(&self) -> Result<Option<Payload>> {
        let failed = |how| invalid(format!("{} {how}", self.save.callable()));
        let called = script_errors::watch(|| self.save.call([])).ok_or_else(|| failed("stopped at a script error"))?;
        // In an exported release, a function that does stop returns null, which must not erase the section.
        called?.map(|value| payloads::read(&value)?.ok_or_else(|| failed("returned null"))).transpose()
    }

    fn hand_and_compare(&self, payload: &Payload) -> Result<()> {
        // An owner that cannot give its value fails the next save, which loses nothing.
        let ask = || self.ask().ok().flatten();
        let (before, handed, after) = (ask(), self.hand(Some(payload)), ask());
        // The core takes a refusal to have changed nothing, but the function may have stopped half way.
        if handed.is_err() && before.is_some() && after != before {
            settle("Tally", self.hand(before.as_ref()).map(drop));
        }
        let (value, Some(held)) = (handed?, after.filter(|held| held != payload)) else { return Ok(()) };
        payloads::find_loss(&value, &payloads::write(&held)?).map_or(Ok(()), |place| self.keep_aside(payload, &place))
    }

    fn hand(&self, payload: Option<&Payload>) -> Result<Variant> {
        self.offer(&self.restore, payload)
    }

    /// Fails unless the function accepts the value. Returns the value as the function left it.
    fn offer(&self, function: &Script, payload: Option<&Payload>) -> Result<Variant> {
        let mut value = payload.map(payloads::write).transpose()?.unwrap_or_default();
        let answer = function.call([&value]).or_else(|error| {
            value = self.retyped(&value).ok_or(error)?;
            function.call([&value])
        });
        let complaint = match answer {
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
        let typed = self.save.call([]).ok()?.filter(is_like)?.call("duplicate", &[]);
        typed.call("clear", &[]);
        typed.call("assign", std::slice::from_ref(value));
        (typed.call("size", &[]) == value.call("size", &[])).then_some(typed)
    }

    /// A refusal would lock the player out of a save that a later release has rightly trimmed.
    fn keep_aside(&self, payload: &Payload, place: &str) -> Result<()> {
        let Self { world, name, .. } = self;
        // A replica keeps no copy, since its server still has the payload.
        let keeps = !world.is_replica()? && world.kept_aside(Store::Sections, Some(name))?.len() < MOST_KEPT_ASIDE;
        if keeps {
            world.sections().keep_aside(name, payload.clone())?;
        }
        let warning = format!(
            "Tally: the owner of the section '{name}' does not give back the value{place} that it was handed{}. \
             To drop or change that on purpose, have {} do so in its argument.",
            if keeps { ", so a copy of the section is kept aside" } else { "" },
            self.restore.callable(),
        );
        push_warning(&[text::for_display(&warning).to_variant()]);
        Ok(())
    }
}
