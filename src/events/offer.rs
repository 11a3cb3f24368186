//! A turn whose calls the host makes itself, and the token with which it may end that turn without calling the core.

use super::{Events, ThreadId};

impl Events {
    /// Marks the turn that this thread has just taken as one whose calls the host makes.
    pub fn begin_pulling(&mut self) {
        self.turns.current.iter_mut().for_each(|turn| turn.is_pulled = true);
    }

    /// The thread that is to pull further calls, if there is one.
    pub fn puller(&mut self) -> Option<ThreadId> {
        self.turn().filter(|turn| turn.is_pulled).map(|turn| turn.thread)
    }

    /// Whether nothing is due after the call under way, and ending the turn takes nothing but forgetting it.
    pub fn has_told_all(&self) -> bool {
        let is_plain = self.turns.current.as_ref().is_some_and(|turn| turn.lineage.restored.is_empty());
        is_plain && self.queue.changes.is_empty() && self.queue.calls.is_empty() && self.turns.is_simple()
    }

    /// Lets a host that knows of every call that is due end the turn by itself. It puts a token in the turn word and
    /// returns it, or 0 if the world has no version words. The host swaps the word to go on, and the core swaps it to
    /// take the offer back when it needs the turn. Whichever swaps first wins.
    #[inline(always)]
    pub fn offer_end(&mut self) -> u64 {
        let Some(turn) = &mut self.turns.current else { return 0 };
        (turn.is_pulled, turn.is_offered) = (true, self.versions.is_some());
        self.versions.as_mut().map_or(0, |versions| versions.offer())
    }

    pub(super) fn withdraw_offer(&mut self) {
        let (Some(turn), Some(versions)) = (&mut self.turns.current, &self.versions) else { return };
        turn.is_offered = false;
        match versions.withdraw() {
            Some(begun) => (0..begun).for_each(|_| _ = self.begin_promised_call()),
            None => {
                self.turns.current = None;
                self.promises.close();
            }
        }
    }
}
