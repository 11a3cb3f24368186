//! `TallyTransaction`.

use std::sync::Arc;

use godot::prelude::*;
use tally::{Error, ErrorKind, Result, Step, Value, World};

use crate::effect_definitions::read_application;
use crate::ffi::methods;
use crate::integers::read_amount;
use crate::options::within;
use crate::outcome::{remember, settle};
use crate::session::Session;
use crate::values::{read_name_or_key as target, read_narrow, read_value, write_value};

type Chained = Gd<TallyTransaction>;

/// A list of ledger, flag, attribute and effect steps, applied whole or not at all.
///
/// Start one with `TallyWorld.transaction`, chain the steps and end with `commit`. Each step sees the earlier ones.
/// An entity, an id or a flag may be a name or an integer key. An amount is an int or a whole float. A
/// transaction can be committed again.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct TallyTransaction {
    session: Arc<Session>,
    /// Shared with a commit under way, whose handlers may add steps.
    steps: Arc<Vec<Step>>,
    /// The first step that could not be built. Leaving it out and applying the rest would not be whole.
    mistake: Option<Error>,
    results: Vec<Value>,
    failed_step: Option<usize>,
}

#[godot_api]
impl TallyTransaction {
    /// Reads a quantity, for `get_results`.
    #[func(gd_self)]
    fn get_value(this: Gd<Self>, entity: Variant, id: Variant) -> Gd<Self> {
        Self::push(this, || Ok(Step::Get { entity: target(&entity)?, id: target(&id)? }))
    }

    /// Sets a quantity.
    #[func(gd_self)]
    fn set_value(this: Gd<Self>, entity: Variant, id: Variant, value: Variant) -> Gd<Self> {
        Self::push(this, || Ok(Step::Set { entity: target(&entity)?, id: target(&id)?, value: read_amount(&value)? }))
    }

    /// Adds to a quantity.
    #[func(gd_self)]
    fn add(this: Gd<Self>, entity: Variant, id: Variant, delta: Variant) -> Gd<Self> {
        Self::push(this, || Ok(Step::Add { entity: target(&entity)?, id: target(&id)?, delta: read_amount(&delta)? }))
    }

    /// Takes the whole amount, or declines the transaction.
    #[func(gd_self)]
    fn spend(this: Gd<Self>, entity: Variant, id: Variant, amount: Variant) -> Gd<Self> {
        Self::push(this, || {
            Ok(Step::Spend { entity: target(&entity)?, id: target(&id)?, amount: read_amount(&amount)? })
        })
    }

    /// Adds the whole amount, or declines the transaction if that would pass the quantity's maximum.
    #[func(gd_self)]
    fn grant(this: Gd<Self>, entity: Variant, id: Variant, amount: Variant) -> Gd<Self> {
        Self::push(this, || {
            Ok(Step::Grant { entity: target(&entity)?, id: target(&id)?, amount: read_amount(&amount)? })
        })
    }

    /// Declines the transaction if the quantity is below the amount.
    #[func(gd_self)]
    fn require_at_least(this: Gd<Self>, entity: Variant, id: Variant, amount: Variant) -> Gd<Self> {
        Self::push(this, || {
            Ok(Step::RequireAtLeast { entity: target(&entity)?, id: target(&id)?, amount: read_amount(&amount)? })
        })
    }

    /// Declines the transaction if the quantity is above the amount.
    #[func(gd_self)]
    fn require_at_most(this: Gd<Self>, entity: Variant, id: Variant, amount: Variant) -> Gd<Self> {
        Self::push(this, || {
            Ok(Step::RequireAtMost { entity: target(&entity)?, id: target(&id)?, amount: read_amount(&amount)? })
        })
    }

    /// Moves the whole amount, or declines the transaction. Its result is the payer's balance.
    #[func(gd_self)]
    fn transfer(this: Gd<Self>, from: Variant, to: Variant, id: Variant, amount: Variant) -> Gd<Self> {
        Self::push(this, || {
            Ok(Step::Transfer {
                from: target(&from)?,
                to: target(&to)?,
                id: target(&id)?,
                amount: read_amount(&amount)?,
            })
        })
    }

    /// Makes a quantity untouched.
    #[func(gd_self)]
    fn reset_value(this: Gd<Self>, entity: Variant, id: Variant) -> Gd<Self> {
        Self::push(this, || Ok(Step::Reset { entity: target(&entity)?, id: target(&id)? }))
    }

    /// Reads a flag, for `get_results`.
    #[func(gd_self)]
    fn get_flag(this: Gd<Self>, key: Variant) -> Gd<Self> {
        Self::push(this, || Ok(Step::GetFlag { flag: target(&key)? }))
    }

    /// Sets a flag.
    #[func(gd_self)]
    fn set_flag(this: Gd<Self>, key: Variant, value: Variant) -> Gd<Self> {
        Self::push(this, || Ok(Step::SetFlag { flag: target(&key)?, value: read_value(&value)? }))
    }

    /// Removes a flag.
    #[func(gd_self)]
    fn unset_flag(this: Gd<Self>, key: Variant) -> Gd<Self> {
        Self::set_flag(this, key, Variant::nil())
    }

    /// Declines the transaction unless the flag has this type and value. `null` requires it to be unset.
    #[func(gd_self)]
    fn require_flag(this: Gd<Self>, key: Variant, value: Variant) -> Gd<Self> {
        Self::push(this, || Ok(Step::RequireFlag { flag: target(&key)?, value: read_value(&value)? }))
    }

    /// Reads an attribute's base, for `get_results`.
    #[func(gd_self)]
    fn get_base(this: Gd<Self>, entity: Variant, id: Variant) -> Gd<Self> {
        Self::push(this, || Ok(Step::GetBase { entity: target(&entity)?, id: target(&id)? }))
    }

    /// Sets an attribute's base.
    #[func(gd_self)]
    fn set_base(this: Gd<Self>, entity: Variant, id: Variant, value: f64) -> Gd<Self> {
        Self::push(this, || Ok(Step::SetBase { entity: target(&entity)?, id: target(&id)?, value }))
    }

    /// Adds to an attribute's base.
    #[func(gd_self)]
    fn add_base(this: Gd<Self>, entity: Variant, id: Variant, delta: f64) -> Gd<Self> {
        Self::push(this, || Ok(Step::AddBase { entity: target(&entity)?, id: target(&id)?, delta }))
    }

    /// Makes an attribute's base untouched.
    #[func(gd_self)]
    fn reset_base(this: Gd<Self>, entity: Variant, id: Variant) -> Gd<Self> {
        Self::push(this, || Ok(Step::ResetBase { entity: target(&entity)?, id: target(&id)? }))
    }

    /// Removes all the stacks of an effect.
    #[func(gd_self)]
    fn remove_effect(this: Gd<Self>, entity: Variant, id: Variant) -> Gd<Self> {
        Self::push(this, || Ok(Step::RemoveEffect { entity: target(&entity)?, id: target(&id)? }))
    }

    /// Applies every step or none, and says which. A step that declines logs nothing; a mistake does.
    /// `TallyWorld.get_last_error_message` explains either.
    #[func(gd_self)]
    fn commit(this: Gd<Self>) -> bool {
        Self::run(this, "TallyTransaction.commit", World::apply)
    }

    /// Says what `commit` would, and changes nothing: for greying out a button.
    #[func(gd_self)]
    fn can_apply(this: Gd<Self>) -> bool {
        Self::run(this, "TallyTransaction.can_apply", World::rehearse)
    }

    /// After a `commit` or `can_apply` that gave `true`, the value that each step left in its slot.
    #[func]
    fn get_results(&self) -> VarArray {
        settle("TallyTransaction.get_results", self.results.iter().map(write_value).collect::<Result<VarArray>>())
    }

    /// The position, from 0, of the step that stopped the latest `commit` or `can_apply`, or -1.
    #[func]
    fn get_failed_step(&self) -> i64 {
        self.failed_step.map_or(-1, |step| step as i64)
    }

    /// How many steps there are.
    #[func]
    fn size(&self) -> i64 {
        self.steps.len() as i64
    }

    /// Removes every step.
    #[func]
    fn clear(&mut self) {
        *self = Self::empty(self.session.clone());
    }
}

// `#[func]` allows no default for a dictionary or a variant.
methods!(
    impl TallyTransaction {
        /// Applies an effect, with the options of `TallyEffects.apply`. Its result is the stacks.
        #[defaults(VarDictionary::new())]
        fn apply_effect(this: Chained, entity: Variant, id: Variant, options: AnyDictionary) -> Result<Chained> {
            Ok(TallyTransaction::push(this, || {
                let application = read_application(&options)?;
                Ok(Step::ApplyEffect { entity: target(&entity)?, id: target(&id)?, application })
            }))
        }

        /// Declines the transaction unless the entity has at least so many stacks. 0 requires the effect to be absent.
        #[defaults(1)]
        fn require_effect(this: Chained, entity: Variant, id: Variant, stacks: Variant) -> Result<Chained> {
            Ok(TallyTransaction::push(this, || {
                Ok(Step::RequireEffect { entity: target(&entity)?, id: target(&id)?, stacks: read_narrow(&stacks)? })
            }))
        }
    }
);

impl TallyTransaction {
    pub fn new(session: Arc<Session>) -> Gd<Self> {
        Gd::from_object(Self::empty(session))
    }

    fn empty(session: Arc<Session>) -> Self {
        Self { session, steps: Arc::default(), mistake: None, results: Vec::new(), failed_step: None }
    }

    fn run(mut this: Gd<Self>, method: &str, apply: fn(World, &[Step]) -> Result<Vec<Value>>) -> bool {
        let (session, steps, mistake) = {
            let this = this.bind();
            (this.session.clone(), this.steps.clone(), this.mistake.clone())
        };
        let outcome = mistake.map_or_else(|| apply(session.writing_all()?, &steps), Err);
        let mut this = this.bind_mut();
        this.failed_step = outcome.as_ref().err().and_then(Error::step);
        this.results.clear();
        let outcome = outcome.map(|results| this.results = results);
        drop(this);
        match outcome.map_err(remember) {
            Err(error) if error.kind() == ErrorKind::Declined => false,
            outcome => settle(method, outcome.map(|()| true)),
        }
    }

    fn push(mut this: Gd<Self>, build: impl FnOnce() -> Result<Step>) -> Gd<Self> {
        let mut transaction = this.bind_mut();
        let position = transaction.steps.len();
        match build() {
            Ok(step) => Arc::make_mut(&mut transaction.steps).push(step),
            Err(error) => {
                _ = transaction.mistake.get_or_insert_with(|| within(format_args!("step {position}"), &error))
            }
        }
        drop(transaction);
        this
    }
}
