//! The journal's changes for a server's message.

use super::Journal;
use crate::state::Edit;

impl Journal {
    /// Marks the commit as the server's, which a replica does not refuse.
    pub fn begin_replicated(&mut self) {
        let (counters, unknown_sections) = (self.state.counters.clone(), self.state.unknown_sections.clone());
        self.log.others.push(Edit::Replicated { counters, unknown_sections });
    }
}
