//! `TallyFeed`.

use tally::{Feed, Scope};

use crate::convert::values::read_scope;
use crate::prelude::*;

/// Makes the messages that bring one client's `TallyReplica` up to date, for a transport of your own.
///
/// Make one for each client with `TallyWorld.create_feed`, or let a `TallyReplicator` node do so. It shows everything
/// at first. A value is sent if its store, its entity and its id are all shown. The feed ends when it is freed.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct TallyFeed {
    open: Arc<OpenFeed>,
}
holder!(TallyFeed.open: OpenFeed);

pub struct OpenFeed {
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
        fn next(this: Arc<OpenFeed>) -> Result<PackedByteArray> {
            Ok(this.feed.next()?.unwrap_or_default().as_slice().into())
        }

        /// Takes what the client's `TallyReplica.apply` gave. Answers may be lost, repeated or reordered. One
        /// that is damaged, or for another feed, is `ERR_INVALID_DATA`.
        #[quiet(try_acknowledge)]
        fn acknowledge(this: Arc<OpenFeed>, answer: PackedByteArray) -> Result<()> {
            this.feed.acknowledge(answer.as_slice())
        }

        /// Says that the last message went over a reliable, ordered channel, so that it is not sent again.
        fn mark_delivered(this: Arc<OpenFeed>) -> Result<()> {
            this.feed.mark_delivered()
        }

        /// Shows or hides a store, such as `"flags"`, or with an empty name every store.
        fn set_store_visible(this: Arc<OpenFeed>, store: Name, is_visible: bool) -> Result<()> {
            set_visible(&this, Scope::Store(read_scope(&store)?), is_visible)
        }

        /// Shows or hides an entity, which need not exist yet.
        fn set_entity_visible(this: Arc<OpenFeed>, entity: Name, is_visible: bool) -> Result<()> {
            set_visible(&this, Scope::Entity((&*entity).into()), is_visible)
        }

        /// Shows or hides every entity, and forgets what `set_entity_visible` said.
        fn set_all_entities_visible(this: Arc<OpenFeed>, is_visible: bool) -> Result<()> {
            set_visible(&this, Scope::AllEntities, is_visible)
        }

        /// Shows or hides the ids, flags and sections under a dotted prefix. The longest that matches counts.
        fn set_prefix_visible(this: Arc<OpenFeed>, prefix: Name, is_visible: bool) -> Result<()> {
            set_visible(&this, Scope::Prefix(&prefix), is_visible)
        }

        /// Shows or hides every id, flag and section, and forgets what `set_prefix_visible` said.
        fn set_all_ids_visible(this: Arc<OpenFeed>, is_visible: bool) -> Result<()> {
            set_visible(&this, Scope::AllIds, is_visible)
        }
    }
);

fn set_visible(this: &OpenFeed, scope: Scope, is_visible: bool) -> Result<()> {
    if is_visible { this.feed.show(scope) } else { this.feed.hide(scope) }
}
