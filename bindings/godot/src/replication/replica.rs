//! `TallyReplica`.

use tally::{Replica, limits};

use crate::prelude::*;

/// Keeps a world equal to a server's, from the messages of one feed.
///
/// Make one with `TallyWorld.create_replica`. The world refuses writes until the replica is closed or freed.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct TallyReplica {
    open: Arc<OpenReplica>,
}
holder!(TallyReplica.open: OpenReplica);

pub struct OpenReplica {
    /// `None` once it is closed.
    replica: Mutex<Option<Replica>>,
    session: Arc<Session>,
}

impl OpenReplica {
    fn close(&self) -> Result<()> {
        let replica = self.replica.lock().take();
        replica.map_or(Ok(()), Replica::destroy)
    }
}

impl Drop for OpenReplica {
    fn drop(&mut self) {
        // It fails only if the world is gone, which the session prevents.
        let _ = self.close();
    }
}

#[godot_api]
impl TallyReplica {
    /// A longer message is refused, so a transport that joins parts can stop there.
    #[constant]
    const MAX_MESSAGE_BYTES: i64 = limits::MESSAGE_BYTES as i64;
}

impl TallyReplica {
    pub fn open(session: Arc<Session>) -> Result<Gd<Self>> {
        let replica = Mutex::new(Some(session.world.create_replica()?));
        Ok(Gd::from_object(Self { open: Arc::new(OpenReplica { replica, session }) }))
    }
}

methods!(
    impl TallyReplica {
        /// Applies a message whole, with signals whose cause is `CAUSE_REPLICATE`, and gives the answer to send
        /// back. A late or repeated message is no error. A failure changes nothing, and gives no bytes. Its code
        /// is `ERR_INVALID_DATA` for a message that is damaged or another feed's, and `ERR_INVALID_DECLARATION` if the
        /// definitions disagree.
        #[quiet(try_apply)]
        fn apply(this: Arc<OpenReplica>, message: PackedByteArray) -> Result<PackedByteArray> {
            let replica = (*this.replica.lock()).ok_or_else(|| invalid("the replica is closed"))?;
            this.session.writing_all()?;
            Ok(replica.apply(message.as_slice())?.as_slice().into())
        }

        /// Stops following. The world keeps its state, and can be written again.
        fn close(this: Arc<OpenReplica>) -> Result<()> {
            this.close()
        }
    }
);
