//! One entity's stacks of one effect, each with its source and scale.

use smallvec::SmallVec;
use smol_str::SmolStr;
use triomphe::Arc;

use crate::base::value::finite;
use crate::base::{Kind, Result, error, limits, names};

/// Neighbouring stacks that are alike.
#[derive(Clone, PartialEq)]
pub(crate) struct Run {
    pub source: SmolStr,
    pub scale: f64,
    pub count: u32,
}

impl Run {
    pub fn new(source: &SmolStr, scale: f64, count: u32) -> Result<Self> {
        if !source.is_empty() {
            names::check_new(Kind::Effect, source).map_err(|error| error.within("the source"))?;
        }
        Ok(Self { source: source.clone(), scale: finite(scale).map_err(|error| error.within("the scale"))?, count })
    }

    /// A value as one of these stacks gives it.
    pub fn scaled(&self, value: f64) -> f64 {
        (value * self.scale).clamp(f64::MIN, f64::MAX) + 0.0
    }
}

/// Most effects have a few stacks with no source and no scale. They share these runs, and allocate nothing.
static PLAIN: [Run; 16] = {
    let mut runs = [const { Run { source: SmolStr::new_static(""), scale: 1.0, count: 0 } }; 16];
    let mut at = 0;
    while at < runs.len() {
        runs[at].count = at as u32 + 1;
        at += 1;
    }
    runs
};

/// Oldest first. No run is empty or like the one before it, so equal stacks have equal runs.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Stacks {
    count: u32,
    /// `None` where one of [`PLAIN`] will do.
    runs: Option<Arc<Runs>>,
}

type Runs = SmallVec<[Run; 1]>;

impl Stacks {
    pub fn runs(&self) -> &[Run] {
        let count = self.count as usize;
        match &self.runs {
            Some(runs) => runs,
            None => &PLAIN[count.saturating_sub(1)..count],
        }
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    /// Checks the runs that a save gives.
    pub fn checked(given: impl IntoIterator<Item = Result<Run>>) -> Result<Self> {
        let (mut runs, mut count) = (Runs::new(), 0);
        for run in given {
            let run = run?;
            count += u64::from(run.count);
            if count > limits::EFFECT_STACKS.into() {
                return Err(error!(Limit, "it has more stacks than the limit of {}", limits::EFFECT_STACKS));
            }
            runs.push(run);
        }
        if count == 0 { Err(error!(DamagedSave, "it has no stacks")) } else { Ok(Self::of(runs)) }
    }

    /// With one more stack. At the maximum it replaces the oldest of its source, or else the oldest.
    pub fn with(&self, source: &SmolStr, scale: f64, max: u32) -> Result<Self> {
        let count = max.min(self.count + 1);
        if self.runs.is_none() && source.is_empty() && scale == 1.0 && count as usize <= PLAIN.len() {
            return Ok(Self { count, runs: None });
        }
        let mut runs = Runs::from(self.runs());
        if self.count >= max {
            let replaced = runs.iter().position(|run| run.source == *source).unwrap_or(0);
            runs[replaced].count -= 1;
            drop_oldest(&mut runs, self.count - max);
        }
        runs.push(Run::new(source, scale, 1)?);
        Ok(Self::of(runs))
    }

    /// The newest `max` stacks, or all if there are fewer.
    pub fn newest(&self, max: u32) -> Self {
        if self.count <= max {
            return self.clone();
        }
        let mut runs = Runs::from(self.runs());
        drop_oldest(&mut runs, self.count - max);
        Self::of(runs)
    }

    pub fn without_source(&self, source: &str) -> Self {
        if self.runs().iter().all(|run| run.source != source) {
            return self.clone();
        }
        Self::of(self.runs().iter().filter(|run| run.source != source).cloned().collect())
    }

    /// What all the stacks add to a base at one tick.
    pub fn total(&self, amount: f64) -> f64 {
        let add = |sum: f64, run: &Run| (sum + run.scaled(amount) * f64::from(run.count)).clamp(f64::MIN, f64::MAX);
        self.runs().iter().fold(0.0, add)
    }

    /// What all the stacks add to a quantity at one tick. Each stack's share is rounded, and with no scale it is exact.
    pub fn whole_total(&self, amount: i64) -> i64 {
        let share =
            |run: &Run| if run.scale == 1.0 { amount } else { run.scaled(amount as f64).round_ties_even() as i64 };
        let total: i128 = self.runs().iter().map(|run| i128::from(share(run)) * i128::from(run.count)).sum();
        total.clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }

    /// Drops the runs that are empty, and joins neighbours that are alike.
    fn of(mut runs: Runs) -> Self {
        runs.retain(|run| run.count > 0);
        runs.dedup_by(|later, earlier| {
            let is_alike = later.source == earlier.source && later.scale == earlier.scale;
            earlier.count += if is_alike { later.count } else { 0 };
            is_alike
        });
        let plain = Self { count: runs.iter().map(|run| run.count).sum(), runs: None };
        let is_plain = plain.count as usize <= PLAIN.len() && *plain.runs() == *runs;
        Self { runs: (!is_plain).then(|| Arc::new(runs)), ..plain }
    }
}

fn drop_oldest(runs: &mut [Run], mut excess: u32) {
    for run in runs {
        let dropped = excess.min(run.count);
        (run.count, excess) = (run.count - dropped, excess - dropped);
    }
}
