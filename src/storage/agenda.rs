//! A time for each index, in a tree that finds the indexes that are due without looking at the others.

use triomphe::Arc;

/// Later than any time.
pub(crate) const NEVER: u64 = u64::MAX;
const BITS: u32 = 4;
const WIDTH: usize = 1 << BITS;

#[derive(Clone)]
pub(crate) struct Agenda {
    root: Branch,
    /// The levels below the root. It only grows.
    height: u32,
}

#[derive(Clone)]
struct Branch {
    earliest: u64,
    /// `None` at the bottom, and where nothing is ever due.
    below: Option<Arc<[Branch; WIDTH]>>,
}

impl Default for Agenda {
    fn default() -> Self {
        Self { root: Branch::EMPTY, height: 1 }
    }
}

impl Agenda {
    pub fn earliest(&self) -> u64 {
        self.root.earliest
    }

    pub fn set(&mut self, index: u32, time: u64) {
        while u64::from(index) >> (self.height * BITS) != 0 {
            let mut level = Branch::new_level();
            Arc::make_mut(&mut level)[0] = self.root.clone();
            self.root.below = Some(level);
            self.height += 1;
        }
        self.root.set(self.height - 1, index, time);
    }

    /// The indexes whose time is `until` or earlier, in ascending order.
    pub fn due(&self, until: u64) -> Vec<u32> {
        let mut due = Vec::new();
        if self.earliest() <= until {
            self.root.collect(0, until, &mut due);
        }
        due
    }
}

impl Branch {
    const EMPTY: Self = Self { earliest: NEVER, below: None };

    #[cold]
    fn new_level() -> Arc<[Self; WIDTH]> {
        Arc::new([Self::EMPTY; WIDTH])
    }

    /// `height` is that of the branches just below this one, where 0 is the bottom.
    fn set(&mut self, height: u32, index: u32, time: u64) {
        let level = Arc::make_mut(self.below.get_or_insert_with(Self::new_level));
        let branch = &mut level[(index >> (height * BITS)) as usize % WIDTH];
        let old = branch.earliest;
        if height == 0 {
            branch.earliest = time
        } else {
            branch.set(height - 1, index, time)
        }
        if branch.earliest <= self.earliest {
            self.earliest = branch.earliest;
        } else if old == self.earliest {
            self.earliest = NEVER;
            for branch in level.iter() {
                self.earliest = self.earliest.min(branch.earliest);
                // None can be earlier, and a crowd often falls due together.
                if self.earliest == old {
                    break;
                }
            }
        }
        if self.earliest == NEVER {
            self.below = None;
        }
    }

    fn collect(&self, index: u32, until: u64, due: &mut Vec<u32>) {
        let Some(level) = &self.below else { return due.push(index) };
        for (at, branch) in level.iter().enumerate() {
            if branch.earliest <= until {
                branch.collect(index << BITS | at as u32, until, due);
            }
        }
    }
}
