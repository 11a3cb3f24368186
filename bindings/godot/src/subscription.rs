//! Filtered subscriptions and observers, which the ledger, flags, attributes and effects offer alike.

use std::sync::Arc;

use godot::prelude::*;
use tally::{Change, Filter, Ids, OwnedRef, Result, Store};

use crate::names::Name;
use crate::options::Options;
use crate::outcome::{invalid, settle};
use crate::script::{Registration, Script, Signature};
use crate::session::Session;
use crate::signals::{Arguments, delivering};
use crate::values::{read_int, read_name_or_key, read_text, write_value};

/// A handler or a provider that a world holds.
///
/// It lasts until `cancel()`, or until its object is freed. Dropping this handle does not end it.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct TallySubscription {
    registration: Registration,
}

#[godot_api]
impl TallySubscription {
    /// Ends the subscription, or detaches the provider. It is safe inside the handler, and safe twice.
    #[func(gd_self)]
    fn cancel(this: Gd<Self>) {
        let registration = this.bind().registration;
        registration.cancel();
    }
}

impl TallySubscription {
    pub fn new(session: &Session, script: &Arc<Script>, registration: Registration) -> Gd<Self> {
        session.scripts.track(script, registration);
        Gd::from_object(Self { registration })
    }
}

/// The handler takes the same arguments as the store's `changed` signal.
pub fn each(
    session: &Session,
    store: Store,
    handler: &Callable,
    filter: &AnyDictionary,
) -> Result<Gd<TallySubscription>> {
    let filter = read_filter(store, filter)?;
    if store == Store::Flags {
        let script = Script::new(handler, Signature(&["key", "old_value", "new_value"]))?;
        return subscribe(session, &filter, script, |script, changes| {
            let Arguments { id, old, new, .. } = &Arguments::of(&changes[0])?;
            script.call([id, old, new])
        });
    }
    let script = Script::new(handler, Signature(&["entity", "id", "old_value", "new_value"]))?;
    subscribe(session, &filter, script, |script, changes| {
        let Arguments { entity, id, old, new } = &Arguments::of(&changes[0])?;
        script.call([entity, id, old, new])
    })
}

/// The handler takes an array with a dictionary for each change.
pub fn batched(
    session: &Session,
    store: Store,
    handler: &Callable,
    filter: &AnyDictionary,
) -> Result<Gd<TallySubscription>> {
    let filter = Filter { whole_batch: true, ..read_filter(store, filter)? };
    subscribe(session, &filter, Script::new(handler, Signature(&["changes"]))?, |script, changes| {
        script.call([&changes.iter().map(describe).collect::<Result<Array<_>>>()?.to_variant()])
    })
}

/// The handler takes the value alone. A flag has no entity.
pub fn observe(
    session: &Session,
    store: Store,
    entity: Option<Name>,
    id: Name,
    handler: &Callable,
) -> Result<Gd<TallySubscription>> {
    let entity = entity.map(Name::into_text).transpose()?.map(OwnedRef::Name);
    let filter = Filter { ids: Ids::One(OwnedRef::Name(id.into_text()?)), entity, ..Filter::new(store) };
    let script = Script::new(handler, Signature(&["value"]))?;
    let observer = script.clone();
    let key = session.world.observe_queued(&filter, move |changes| {
        let called = delivering(&changes[0], || observer.call([&write_value(&changes[0].new)?]));
        settle("Tally: an observer", called.map(drop));
        Ok(())
    })?;
    let subscription = TallySubscription::new(session, &script, Registration::Subscription(session.world, key));
    session.world.deliver();
    Ok(subscription)
}

fn subscribe(
    session: &Session,
    filter: &Filter,
    script: Arc<Script>,
    call: fn(&Script, &[Change]) -> Result<Option<Variant>>,
) -> Result<Gd<TallySubscription>> {
    let handler = script.clone();
    let key = session.world.subscribe(filter, move |changes| {
        let called = delivering(&changes[0], || call(&handler, changes));
        settle("Tally: a change handler", called.map(drop));
    })?;
    Ok(TallySubscription::new(session, &script, Registration::Subscription(session.world, key)))
}

fn describe(change: &Change) -> Result<VarDictionary> {
    let Arguments { entity, id, old, new } = Arguments::of(change)?;
    let mut described = match change.store {
        Store::Flags => vdict! { "key" => &*id },
        _ => vdict! { "entity" => &*entity, "id" => &*id },
    };
    described
        .extend_dictionary(&vdict! { "old_value" => &old, "new_value" => &new, "cause" => change.cause as i64 }, true);
    Ok(described)
}

fn read_filter(store: Store, given: &AnyDictionary) -> Result<Filter> {
    let known: &[_] = match store {
        Store::Flags => &["key", "prefix"],
        Store::Ledger => &["id", "prefix", "entity", "threshold"],
        _ => &["id", "prefix", "entity"],
    };
    let options = Options::new(given, known)?;
    let ids = match (options.get(known[0], read_name_or_key)?, options.get("prefix", read_text)?) {
        (None, None) => Ids::All,
        (Some(id), None) => Ids::One(id),
        (None, Some(prefix)) => Ids::Prefix(prefix),
        (Some(_), Some(_)) => return Err(invalid(format_args!("a filter takes '{}' or 'prefix', not both", known[0]))),
    };
    let (entity, threshold) = (options.get("entity", read_name_or_key)?, options.get("threshold", read_int)?);
    Ok(Filter { ids, entity, threshold, ..Filter::new(store) })
}
