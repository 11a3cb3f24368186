//! What older saves call an entity or a flag.

use foldhash::HashMap;
use smol_str::SmolStr;

use crate::base::{Kind, Result, error, names};
use crate::storage::Graph;

/// Renames may form chains, but never a cycle.
#[derive(Clone)]
pub(crate) struct Renames {
    kind: Kind,
    links: Graph,
}

impl Renames {
    pub fn new(kind: Kind) -> Self {
        Self { kind, links: Graph::new(kind) }
    }

    pub fn add(&mut self, from: &str, to: &str) -> Result<()> {
        let kind = self.kind;
        [from, to].into_iter().try_for_each(|name| names::check_new(kind, name))?;
        match self.next(from) {
            Some(known) if known == to => Ok(()),
            Some(known) => Err(error!(InvalidDefinition, "the {kind} '{from}' is already renamed to '{known}'")),
            None if self.links.cycle(from, to).is_some() => {
                Err(error!(InvalidDefinition, "renaming the {kind} '{from}' to '{to}' would form a cycle"))
            }
            None => self.links.link(&from.into(), &to.into()),
        }
    }

    /// The renames of those of `names` that are in use again. A save lists them, so that a load leaves them alone.
    pub fn reused<'a>(&self, names: impl Iterator<Item = &'a SmolStr>) -> Vec<(SmolStr, SmolStr)> {
        names.filter_map(|name| Some((name.clone(), self.next(name)?.clone()))).collect()
    }

    /// Gives a saved name's current one, and how many renames ago it had the saved one.
    pub fn resolver<'a>(&'a self, reused: &'a [(SmolStr, SmolStr)]) -> impl FnMut(&'a SmolStr) -> (&'a SmolStr, u32) {
        let reused: HashMap<_, _> = reused.iter().map(|(from, to)| (from, to)).collect();
        // Remembered, so that a save with every name of a long chain walks it once.
        let mut known = HashMap::<&SmolStr, (&SmolStr, u32)>::default();
        move |saved| {
            if self.links.is_empty() || self.next(saved) == reused.get(saved).copied() {
                return (saved, 0);
            }
            let mut walked = Vec::new();
            for name in std::iter::once(saved).chain(self.links.chain(saved)) {
                walked.push(name);
                if known.contains_key(name) {
                    break;
                }
            }
            let end = walked[walked.len() - 1];
            let (current, age) = known.get(end).copied().unwrap_or((end, 0));
            known.extend(walked.into_iter().rev().zip((age..).map(|age| (current, age))));
            known[saved]
        }
    }

    fn next(&self, name: &str) -> Option<&SmolStr> {
        self.links.targets(name).next()
    }
}
