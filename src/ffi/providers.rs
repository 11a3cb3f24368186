//! The exports for effective reads, and for the providers and combiners behind them.

use std::cell::Cell;
use std::ffi::c_void;

use smallvec::SmallVec;
use smol_str::SmolStr;

use super::attributes::attributes;
use super::buffers::lend_each;
use super::callbacks::UserData;
use super::ledger::bound_bits;
use super::pointers::{array, null};
use super::status::{answer, call_host, guard, perform};
use super::text::entity_and_id;
use super::{
    tally_buffer, tally_named, tally_provider, tally_ref, tally_release_fn, tally_status, tally_text, tally_world,
};
use crate::base::error;
use crate::{Key, Modifier, Query};

/// Tally gives none of these fields a meaning: the game's combiner does.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_modifier {
    pub value: f64,
    pub kind: i32,
    pub order: i32,
    pub source: tally_text,
    /// Carried through to the combiner, for a binding or game to find its own record of the modifier.
    pub tag: u64,
}

/// What providers and combiners are asked about. It lasts only for the call.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_query {
    /// The entity being read, which may be a descendant of the one that a provider is attached to.
    pub entity: tally_named,
    pub attribute: tally_named,
    /// As stored, before any bound.
    pub base_value: f64,
}

/// How an effective value came about.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tally_explanation {
    pub buffer: tally_buffer,
    pub base_value: f64,
    pub modifiers: *const tally_modifier,
    pub modifier_count: u32,
    /// The providers that failed, whose modifiers were dropped.
    pub failed_providers: u32,
    pub combined: f64,
    /// TALLY_HAS_ bits.
    pub bounds: u32,
    pub minimum: f64,
    pub maximum: f64,
    /// `combined`, clamped.
    pub value: f64,
}

/// Gives its modifiers through tally_attribute_contribute. With a status other than TALLY_OK it is logged, and all
/// that it gave is dropped. It runs on the thread that reads, so possibly on several at once.
pub type tally_provider_fn = Option<unsafe extern "C" fn(user: *mut c_void, query: *const tally_query) -> tally_status>;

/// Called only when there are modifiers. With a status other than TALLY_OK, the read fails.
pub type tally_combiner_fn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        query: *const tally_query,
        modifiers: *const tally_modifier,
        count: u32,
        out_value: *mut f64,
    ) -> tally_status,
>;

thread_local! {
    /// The innermost provider that is running on this thread, or null.
    static PROVIDING: Cell<*const Providing> = const { Cell::new(std::ptr::null()) };
}

struct Providing {
    query: tally_query,
    given: *mut Vec<Modifier>,
}

/// The effective value: the base and the modifiers on the entity's chain, combined and clamped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_attribute_get(
    world: tally_world,
    entity: *const tally_ref,
    attribute: *const tally_ref,
    out_value: *mut f64,
) -> tally_status {
    answer(out_value, || {
        entity_and_id(entity, attribute).and_then(|(entity, id)| attributes(world).effective(entity, id))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_attribute_explain(
    world: tally_world,
    entity: *const tally_ref,
    attribute: *const tally_ref,
    out_explanation: *mut tally_explanation,
) -> tally_status {
    answer(out_explanation, || {
        let (entity, id) = entity_and_id(entity, attribute)?;
        let own = attributes(world).explain(entity, id)?;
        let (buffer, modifiers, modifier_count) = lend_each(own.modifiers, |own| own.into())?;
        Ok(tally_explanation {
            buffer,
            base_value: own.base,
            modifiers,
            modifier_count,
            failed_providers: own.failed_providers,
            combined: own.combined,
            bounds: bound_bits(own.min, own.max),
            minimum: own.min.unwrap_or(0.0),
            maximum: own.max.unwrap_or(0.0),
            value: own.value,
        })
    })
}

/// Attaches a provider, which is asked at each effective read of the entity and of its descendants.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_attribute_attach(
    world: tally_world,
    entity: *const tally_ref,
    provide: tally_provider_fn,
    user: *mut c_void,
    release: tally_release_fn,
    out_provider: *mut tally_provider,
) -> tally_status {
    let user = UserData::new(user, release);
    perform(out_provider, || {
        let provide = provide.ok_or_else(|| null("the provider"))?;
        let label = user.get().expose_provenance();
        let provider = move |query: &Query, given: &mut Vec<Modifier>| {
            let providing = Providing { query: query.into(), given };
            let outer = PROVIDING.replace(&providing);
            let outcome = call_host(|| provide(user.get(), &providing.query));
            PROVIDING.set(outer);
            outcome
        };
        attributes(world)
            .attach_labelled(tally_ref::read(entity, "the entity")?, label, Box::new(provider))
            .map(|key| key.0)
    })
}

/// Never waits. The provider is released once no read is using it.
#[unsafe(no_mangle)]
pub extern "C" fn tally_attribute_detach(world: tally_world, provider: tally_provider) -> tally_status {
    guard(|| attributes(world).detach(Key(provider)))
}

/// For a running provider, with the query that it was given: copies in some modifiers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_attribute_contribute(
    query: *const tally_query,
    modifiers: *const tally_modifier,
    count: u32,
) -> tally_status {
    guard(|| {
        let Some(&Providing { given, .. }) = PROVIDING.get().as_ref().filter(|own| std::ptr::eq(&own.query, query))
        else {
            return Err(error!(InvalidArgument, "the query is not that of the provider running on this thread"));
        };
        // The provider's caller waits in `provide`, and does not use the list until that returns.
        let (given, before) = (&mut *given, (*given).len());
        let copied = array(modifiers, count, "the modifiers")?.iter().try_for_each(|own| {
            let tally_modifier { value, kind, order, tag, .. } = *own;
            given.push(Modifier { value, kind, order, source: SmolStr::new_static(""), tag });
            if let Some(added) = given.last_mut().filter(|_| !own.source.is_empty()) {
                added.source = own.source.owned("a modifier's source")?;
            }
            Ok(())
        });
        copied.inspect_err(|_| given.truncate(before))
    })
}

/// Sets the combiner of an entity and its descendants or, with a null entity, the one for all that have none.
/// A null `combine` clears it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_attribute_set_combiner(
    world: tally_world,
    entity: *const tally_ref,
    combine: tally_combiner_fn,
    user: *mut c_void,
    release: tally_release_fn,
) -> tally_status {
    let user = UserData::new(user, release);
    guard(|| {
        let entity = tally_ref::read_optional(entity, "the entity")?;
        let Some(combine) = combine else { return attributes(world).clear_combiner(entity) };
        let label = user.get().expose_provenance();
        let combiner = move |query: &Query, modifiers: &[Modifier]| {
            let mut views = SmallVec::<[tally_modifier; 16]>::new();
            modifiers.iter().for_each(|modifier| views.push(modifier.into()));
            // A combiner that forgets its result is then reported, not believed.
            let mut value = f64::NAN;
            call_host(|| combine(user.get(), &query.into(), views.as_ptr(), views.len() as u32, &mut value))?;
            Ok(value)
        };
        attributes(world).replace_combiner(entity, label, Some(Box::new(combiner)))
    })
}

/// Makes `child` also collect from the parent's chain, after its own providers. A null parent detaches it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tally_attribute_set_parent(
    world: tally_world,
    child: *const tally_ref,
    parent: *const tally_ref,
) -> tally_status {
    guard(|| {
        attributes(world)
            .set_parent(tally_ref::read(child, "the child")?, tally_ref::read_optional(parent, "the parent")?)
    })
}

impl From<&Query> for tally_query {
    fn from(query: &Query) -> Self {
        Self { entity: (&query.entity).into(), attribute: (&query.attribute).into(), base_value: query.base }
    }
}

impl From<&Modifier> for tally_modifier {
    fn from(own: &Modifier) -> Self {
        Self { value: own.value, kind: own.kind, order: own.order, source: own.source.as_str().into(), tag: own.tag }
    }
}
