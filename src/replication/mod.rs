//! Keeping the worlds of clients equal to a server's.

use crate::base::{Result, error};
use crate::state::{Edit, Journal};

pub(crate) struct Replication;

impl Replication {
    /// Sees every commit of a world that has a feed or is a replica, while its edits are logged and can be undone.
    pub fn admit(&mut self, journal: &Journal) -> Result<()> {
        if journal.is_replica && !journal.log().others.iter().any(|edit| matches!(edit, Edit::Replicated { .. })) {
            return Err(error!(ReadOnly, "this world is a replica, so only its server can change it"));
        }
        Ok(())
    }
}
