//! `TallyTransaction`.

use tally::{Application, Step};

use crate::convert::arguments::read_amount;
use crate::convert::outcome::false_if_declined;
use crate::prelude::*;

/// A list of ledger, flag, attribute and effect steps, applied whole or not at all.
///
/// Start one with `TallyWorld.transaction`, chain the steps and end with `commit`. Each step sees the earlier ones.
/// An entity, an id or a flag may be a name or an integer key. An amount is an int or a whole float. A
/// transaction can be committed again.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct TallyTransaction {
    transaction: Arc<Transaction>,
}
holder!(TallyTransaction.transaction: Transaction);

pub struct Transaction {
    session: Arc<Session>,
    draft: Mutex<Draft>,
}

#[derive(Default)]
struct Draft {
    /// Shared with a commit under way, whose handlers may add steps.
    steps: Arc<Vec<Step>>,
    /// The first step that could not be built, and its position. It fails the commit, which would otherwise apply only
    /// the rest.
    mistake: Option<(usize, Error)>,
    results: Vec<Value>,
    failed_step: Option<usize>,
}

type Chain = (Gd<TallyTransaction>, Arc<Transaction>);

impl TallyTransaction {
    pub fn new(session: Arc<Session>) -> Gd<Self> {
        Gd::from_object(Self { transaction: Arc::new(Transaction { session, draft: Mutex::default() }) })
    }
}

/// Declares a method for each kind of [`Step`], whose fields are the parameters. `by` names a reader for one.
macro_rules! steps {
    (@reader) => { Read::read };
    (@reader $reader:ident) => { $reader };
    ($(
        $(#[doc = $doc:literal])+
        $(#[defaults($default:expr)])?
        $name:ident => $step:ident($($field:ident $(by $reader:ident)?),+);
    )+) => {
        methods!(impl TallyTransaction {$(
            $(#[doc = $doc])+
            $(#[defaults($default)])?
            fn $name(chain: Chain, $($field: Variant),+) -> Result<Gd<TallyTransaction>> {
                let blame = |field| move |error| blame(error, field, stringify!($name));
                push(chain, || Ok(Step::$step {
                    $($field: steps!(@reader $($reader)?)(&$field).map_err(blame(stringify!($field)))?),+
                }))
            }
        )+});
    };
}

pub mod steps {
    use super::*;

    steps! {
        /// Reads a quantity, for `get_results`.
        get_value => Get(entity, id);
        /// Sets a quantity.
        set_value => Set(entity, id, value by read_amount);
        /// Adds to a quantity.
        add => Add(entity, id, delta by read_amount);
        /// Takes the whole amount, or declines the transaction.
        spend => Spend(entity, id, amount by read_amount);
        /// Adds the whole amount, or declines the transaction if that would pass the quantity's maximum.
        grant => Grant(entity, id, amount by read_amount);
        /// Declines the transaction if the quantity is below the amount.
        require_at_least => RequireAtLeast(entity, id, amount by read_amount);
        /// Declines the transaction if the quantity is above the amount.
        require_at_most => RequireAtMost(entity, id, amount by read_amount);
        /// Moves the whole amount, or declines the transaction. Its result is the payer's balance.
        transfer => Transfer(from, to, id, amount by read_amount);
        /// Returns a quantity to its initial value, as if it had never been written.
        reset_value => Reset(entity, id);
        /// Reads a flag, for `get_results`.
        get_flag => GetFlag(flag);
        /// Sets a flag.
        set_flag => SetFlag(flag, value);
        /// Declines the transaction unless the flag has this type and value. `null` requires it to be unset.
        require_flag => RequireFlag(flag, value);
        /// Reads an attribute's base, for `get_results`.
        get_base => GetBase(entity, id);
        /// Sets an attribute's base.
        set_base => SetBase(entity, id, value);
        /// Adds to an attribute's base.
        add_base => AddBase(entity, id, delta);
        /// Returns an attribute's base to its default, as if it had never been written.
        reset_base => ResetBase(entity, id);
        /// Applies an effect. `application` has the options of `TallyEffects.apply`. Its result is the stacks.
        #[defaults(VarDictionary::new())]
        apply_effect => ApplyEffect(entity, id, application by read_application);
        /// Removes all the stacks of an effect.
        remove_effect => RemoveEffect(entity, id);
        /// Declines the transaction unless the entity has at least so many stacks. 0 requires the effect to be absent.
        #[defaults(1)]
        require_effect => RequireEffect(entity, id, stacks);
    }
}

methods!(
    impl TallyTransaction {
        /// Removes a flag.
        fn unset_flag(chain: Chain, flag: Variant) -> Result<Gd<TallyTransaction>> {
            push(chain, || Ok(Step::SetFlag { flag: Read::read(&flag)?, value: Value::None }))
        }

        /// Applies every step or none, and says which. A step that declines logs nothing; a mistake does.
        /// `TallyWorld.get_last_error_message` explains either.
        fn commit(this: Arc<Transaction>) -> Result<bool> {
            run(&this, |steps| this.session.writing_all()?.apply(steps))
        }

        /// Says what `commit` would, and changes nothing: for greying out a button.
        fn can_apply(this: Arc<Transaction>) -> Result<bool> {
            run(&this, |steps| this.session.world.rehearse(steps))
        }

        /// After a `commit` or `can_apply` that gave `true`, the value that each step left behind.
        fn get_results(this: Arc<Transaction>) -> Result<VarArray> {
            this.draft.lock().results.iter().map(Write::write).collect()
        }

        /// The position, from 0, of the step that stopped the latest `commit` or `can_apply`, or -1.
        fn get_failed_step(this: Arc<Transaction>) -> Result<i64> {
            Ok(this.draft.lock().failed_step.map_or(-1, |step| step as i64))
        }

        /// How many steps there are.
        fn size(this: Arc<Transaction>) -> Result<i64> {
            Ok(this.draft.lock().steps.len() as i64)
        }

        /// Removes every step.
        fn clear(this: Arc<Transaction>) -> Result<()> {
            *this.draft.lock() = Draft::default();
            Ok(())
        }
    }
);

fn push((object, transaction): Chain, build: impl FnOnce() -> Result<Step>) -> Result<Gd<TallyTransaction>> {
    let (built, Draft { steps, mistake, .. }) = (build(), &mut *transaction.draft.lock());
    match built {
        Ok(step) => Arc::make_mut(steps).push(step),
        Err(error) => _ = mistake.get_or_insert((steps.len(), error)),
    }
    Ok(object)
}

fn run(transaction: &Transaction, apply: impl FnOnce(&[Step]) -> Result<Vec<Value>>) -> Result<bool> {
    let steps = {
        let draft = transaction.draft.lock();
        draft.mistake.clone().map_or_else(|| Ok(draft.steps.clone()), Err)
    };
    let (mistaken_step, outcome) = match steps {
        Ok(steps) => (None, apply(&steps)),
        Err((step, error)) => (Some(step), Err(within(format_args!("step {step}"), &error))),
    };
    let mut draft = transaction.draft.lock();
    draft.failed_step = mistaken_step.or_else(|| outcome.as_ref().err()?.step());
    draft.results.clear();
    false_if_declined(outcome.map(|results| draft.results = results))
}

fn blame(error: Error, parameter: &str, method: &str) -> Error {
    Error::new(error.kind(), format_args!("{error}, for the '{parameter}' of {method}"))
}

fn read_application(given: &Variant) -> Result<Application> {
    Application::default().updated(&Read::read(given)?)
}
