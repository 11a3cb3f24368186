//! Filtered subscriptions and observers, which the ledger, flags, attributes and effects offer alike.

use tally::{Change, Filter, Ids, OwnedRef};

use crate::prelude::*;
use crate::scripts::script::{Registration, Script};
use crate::signals::{Arguments, delivering};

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

methods!(
    impl TallyLedger + TallyFlags + TallyAttributes + TallyEffects {
        /// Calls `handler` with the arguments of `changed`, for the changes that pass the filter. That may have an `id`
        /// (for flags, a `key`) or a dotted `prefix`, and an `entity`. In the ledger, a `threshold` passes only the
        /// changes that cross that value, either way.
        #[defaults(VarDictionary::new())]
        fn subscribe(
            (session, store): (Arc<Session>, Store),
            handler: Callable,
            filter: AnyDictionary,
        ) -> Result<Gd<TallySubscription>> {
            let filter = read_filter(store, &filter)?;
            let parameters: &[_] = match store {
                Store::Flags => &["key", "old_value", "new_value"],
                _ => &["entity", "id", "old_value", "new_value"],
            };
            add(&session, &filter, Script::new(&handler, parameters)?, |script, changes| {
                let Arguments { entity, id, old, new } = &Arguments::of(&changes[0])?;
                match changes[0].store {
                    Store::Flags => script.call([id, old, new]),
                    _ => script.call([entity, id, old, new]),
                }
            })
        }

        /// Like `subscribe`, but calls `handler(changes)` once for a whole batch, transaction or advance. Each change
        /// is a dictionary of `entity` and `id` (for flags, `key`), `old_value`, `new_value` and `cause`.
        #[defaults(VarDictionary::new())]
        fn subscribe_batch(
            (session, store): (Arc<Session>, Store),
            handler: Callable,
            filter: AnyDictionary,
        ) -> Result<Gd<TallySubscription>> {
            let filter = Filter { whole_batch: true, ..read_filter(store, &filter)? };
            add(&session, &filter, Script::new(&handler, &["changes"])?, |script, changes| {
                script.call([&describe_all(changes)?.to_variant()])
            })
        }
    }
);

/// The handler takes the value alone. A flag has no entity.
pub fn observe(
    session: &Session,
    store: Store,
    entity: Option<Name>,
    id: Name,
    handler: &Callable,
) -> Result<Gd<TallySubscription>> {
    let entity = entity.map(|entity| OwnedRef::Name(entity.0));
    let filter = Filter { ids: Ids::One(OwnedRef::Name(id.0)), entity, ..Filter::new(store) };
    let script = Script::new(handler, &["value"])?;
    let observer = script.clone();
    let key = session.world.observe_queued(&filter, move |changes| {
        let called = delivering(&changes[0], || observer.call([&changes[0].new.write()?]));
        settle("Tally: an observer", called.map(drop));
        Ok(())
    })?;
    let subscription = TallySubscription::new(session, &script, Registration::Subscription(session.world, key));
    session.world.deliver();
    Ok(subscription)
}

fn add(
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

impl Describe for Change {
    fn describe(&self) -> Result<VarDictionary> {
        let Self { old, new, .. } = self;
        let cause = self.cause as i64;
        Ok(match self.store {
            Store::Flags => dictionary!(self => key = self.id, old_value = *old, new_value = *new, cause = cause),
            _ => dictionary!(self => entity, id, old_value = *old, new_value = *new, cause = cause),
        })
    }
}

fn read_filter(store: Store, given: &AnyDictionary) -> Result<Filter> {
    let known: &[_] = match store {
        Store::Flags => &["key", "prefix"],
        Store::Ledger => &["id", "prefix", "entity", "threshold"],
        _ => &["id", "prefix", "entity"],
    };
    let options = Options::new(given, known)?;
    let ids = match (options.get(known[0])?, options.get("prefix")?) {
        (None, None) => Ids::All,
        (Some(id), None) => Ids::One(id),
        (None, Some(prefix)) => Ids::Prefix(prefix),
        (Some(_), Some(_)) => return Err(invalid(format_args!("a filter takes '{}' or 'prefix', not both", known[0]))),
    };
    let (entity, threshold) = (options.get("entity")?, options.get("threshold")?);
    Ok(Filter { ids, entity, threshold, ..Filter::new(store) })
}
