//! `TallyFeed`.

use std::sync::Arc;

use godot::global::Error as Code;
use godot::prelude::*;
use tally::{Feed, Result, Scope};

use crate::ffi::methods;
use crate::names::Name;
use crate::outcome::code_only;
use crate::session::Session;
use crate::values::read_scope;

/// Makes the messages that bring one client's `TallyReplica` up to date, for a transport of your own.
///
/// Make one for each client with `TallyWorld.create_feed`, or let a `TallyReplicator` node do so. It shows everything
/// at first. A value is sent if its store, its entity and its id are all shown. The feed ends when it is freed.
#[derive(GodotClass, Clone)]
#[class(no_init, tool, base = RefCounted)]
pub struct TallyFeed {
    open: Arc<OpenFeed>,
}

struct OpenFeed {
    feed: Feed,
    _session: Arc<Session>,
}

impl Drop for OpenFeed {
    fn drop(&mut self) {
        // It fails only if the world is gone, which the session prevents.
        let _ = self.feed.destroy();
    }
}

impl TallyFeed {
    pub fn open(session: Arc<Session>) -> Result<Gd<Self>> {
        Ok(Gd::from_object(Self { open: Arc::new(OpenFeed { feed: session.world.create_feed()?, _session: session }) }))
    }
}

methods!(
    impl TallyFeed {
        /// All that the client has not acknowledged, or no bytes if that is nothing. Call it at your send rate.
        fn next(this: TallyFeed) -> Result<PackedByteArray> {
            Ok(this.open.feed.next()?.unwrap_or_default().as_slice().into())
        }

        /// Takes what the client's `TallyReplica.apply` gave. Answers may be lost, repeated or reordered.
        fn acknowledge(this: TallyFeed, answer: PackedByteArray) -> Result<()> {
            this.open.feed.acknowledge(answer.as_slice())
        }

        /// Like `acknowledge`, but logs nothing. A damaged answer, or another feed's, gives `ERR_INVALID_DATA`.
        fn try_acknowledge(this: TallyFeed, answer: PackedByteArray) -> Result<Code> {
            code_only(acknowledge(this, answer))
        }

        /// Says that the last message went over a reliable, ordered channel, so that it is not sent again.
        fn mark_delivered(this: TallyFeed) -> Result<()> {
            this.open.feed.mark_delivered()
        }

        /// Shows or hides a store, such as `"flags"`, or with an empty name every store.
        fn set_store_visible(this: TallyFeed, store: Name, is_visible: bool) -> Result<()> {
            set_visible(&this, Scope::Store(read_scope(&store)?), is_visible)
        }

        /// Shows or hides an entity, which need not exist yet.
        fn set_entity_visible(this: TallyFeed, entity: Name, is_visible: bool) -> Result<()> {
            set_visible(&this, Scope::Entity(entity.text()?.into()), is_visible)
        }

        /// Shows or hides every entity, and forgets what `set_entity_visible` said.
        fn set_all_entities_visible(this: TallyFeed, is_visible: bool) -> Result<()> {
            set_visible(&this, Scope::AllEntities, is_visible)
        }

        /// Shows or hides the ids, flags and sections under a dotted prefix. The longest that matches counts.
        fn set_prefix_visible(this: TallyFeed, prefix: Name, is_visible: bool) -> Result<()> {
            set_visible(&this, Scope::Prefix(prefix.text()?), is_visible)
        }

        /// Shows or hides every id, flag and section, and forgets what `set_prefix_visible` said.
        fn set_all_ids_visible(this: TallyFeed, is_visible: bool) -> Result<()> {
            set_visible(&this, Scope::AllIds, is_visible)
        }
    }
);

fn set_visible(this: &TallyFeed, scope: Scope, is_visible: bool) -> Result<()> {
    if is_visible { this.open.feed.show(scope) } else { this.open.feed.hide(scope) }
}
