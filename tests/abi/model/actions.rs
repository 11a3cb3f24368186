//! What a game can do, and how random bytes choose among it. Every action is valid after any other.

use std::ops::Range;

use tally::{
    Application, AttributeDefinition, BatchVerb, Bound, ConsumptionSettings, EffectAdd, EffectDefinition,
    EffectModifier, Filter, FlagDefinition, Ids, LoadMode, OwnedRef, QuantityDefinition, Smoothing, Step, Store, Value,
};

pub const ACTION_BYTES: usize = 48;
const CALL_BYTES: usize = 16;

pub const QUANTITIES: [&str; 4] = ["gold", "rep.guild", "rep.guilds", "rep"];
/// An attribute may be bounded by those before it.
pub const ATTRIBUTES: [&str; 3] = ["vigour", "health", "aura"];
pub const RESOURCES: [&str; 3] = ["wood", "iron", "fish"];
pub const EFFECTS: [&str; 3] = ["quest.haste", "poison", "aura"];
const SOURCES: [&str; 3] = ["", "ring", "potion"];
pub const FLAGS: [&str; 6] = ["met", "Met", "quest.a", "quest.b", "quest", "é \"\\\n"];
const STORES: [Store; 7] =
    [Store::World, Store::Ledger, Store::Flags, Store::Consumption, Store::Attributes, Store::Sections, Store::Effects];

/// The store that most actions are about.
#[derive(Clone, Copy, Debug)]
pub enum Focus {
    Ledger,
    Flags,
    Consumption,
    Attributes,
    Effects,
    Everything,
}

#[derive(Clone, Debug)]
pub enum Action {
    /// One step, through the call that does the same.
    Call(Step, Route),
    /// Single calls, as most of a game is. Remembered values are checked only after the last.
    Burst(Vec<(Step, Route)>),
    Transact {
        steps: Vec<Step>,
        by_key: bool,
    },
    Batch {
        verb: BatchVerb,
        crowd: Range<u32>,
        id: &'static str,
        amount: i64,
    },
    SetBases {
        crowd: Range<u32>,
        id: &'static str,
        value: f64,
    },
    ResetEntities(Range<u32>),
    RemoveEntities(Range<u32>),
    DefineQuantity(QuantityDefinition),
    DefineAttribute(AttributeDefinition),
    DefineFlag(FlagDefinition),
    DeclaredOnly(bool),
    /// Tries the steps, and changes nothing.
    Rehearse(Vec<Step>),
    Observe(Filter),
    DefineResource(&'static str),
    Configure(ConsumptionSettings),
    Consume(&'static str, i64),
    Update,
    Advance(u64),
    DefineEffect(EffectDefinition),
    RemoveSource(Option<String>, &'static str),
    Settle(String),
    /// The clock, with the length of a day.
    Elapse(f64, f64),
    Attach {
        entity: String,
        id: &'static str,
        value: f64,
    },
    Detach(usize),
    SetParent {
        child: String,
        parent: Option<String>,
    },
    Subscribe(Filter, Option<Reaction>),
    Unsubscribe(usize),
    RenameEntity(String, String),
    RenameFlag(&'static str, &'static str),
    /// Applies the steps without delivering their changes, and then saves, directly or through a snapshot.
    QueueAndSave {
        steps: Vec<Step>,
        by_snapshot: bool,
    },
    Save(usize),
    Load(usize, Store, LoadMode),
    /// Loads the world's own save, in the compact form.
    Reload(LoadMode),
    Capture(usize),
    Rollback(usize),
    Reset(Store),
    ResetKeeping(&'static str),
    /// Sets or removes one of the game's sections.
    SetSection(&'static str, Option<&'static str>),
    Purge,
    /// From now on, some values are also read from shared memory.
    Remember,
    /// Sends a message to a replica. The first one connects it.
    Send(Fate),
    /// Goes on in a new world that registers only this many ids of each store, so that loads keep entries aside.
    Restart(usize),
}

#[derive(Clone, Copy, Debug)]
pub enum Route {
    ByName,
    ByKey,
    /// Through the write that leaves the handlers' calls to the host.
    Pulled {
        takes_briefs: bool,
    },
}

/// What becomes of a message on its way.
#[derive(Clone, Copy, Debug)]
pub enum Fate {
    Lost,
    Unanswered,
    /// It arrives when the next is delayed.
    Delayed,
    Reliable,
    Answered,
}

/// What a handler does when it is called.
#[derive(Clone, Debug)]
pub enum Reaction {
    /// Through the single call that does the same.
    Write(Step),
    Transact(Vec<Step>),
    ResetEntity(String),
    Save,
    /// Ends the subscription made at this position, which may be its own.
    Unsubscribe(usize),
    Load(Store, LoadMode),
    Destroy,
}

pub fn entity(number: u32) -> String {
    format!("e{number}")
}

impl Action {
    pub fn defines(&self) -> bool {
        use Action::{Configure, DefineAttribute, DefineEffect, DefineFlag, DefineQuantity, DefineResource};
        matches!(
            self,
            DefineQuantity(_) | DefineAttribute(_) | DefineFlag(_) | DefineResource(_) | DefineEffect(_) | Configure(_)
        )
    }

    pub fn from_bytes(bytes: &[u8], focus: Focus) -> Self {
        let dice = &mut Dice(bytes.iter());
        let by_key = dice.flip();
        match (dice.below(10), dice.focus(focus)) {
            (0..=1, _) => dice.world_action(),
            (2, _) if dice.below(5) == 0 => Self::Rehearse(dice.steps()),
            (3, Focus::Flags) if dice.flip() => dice.flag_action(),
            (2, _) => Self::Transact { steps: dice.steps(), by_key },
            (3..=5, Focus::Ledger) => dice.ledger_action(),
            (3..=5, Focus::Attributes) => dice.attribute_action(),
            (3..=6, Focus::Effects) => dice.effect_action(),
            (_, Focus::Consumption) => dice.consumption_action(),
            (_, focus) => Self::Call(dice.step(focus), dice.route()),
        }
    }

    /// A call for each [`CALL_BYTES`].
    pub fn burst(bytes: &[u8]) -> Self {
        let dice = bytes.chunks(CALL_BYTES).map(|bytes| Dice(bytes.iter()));
        Self::Burst(dice.map(|mut dice| (dice.step(Focus::Everything), dice.route())).collect())
    }
}

struct Dice<'a>(std::slice::Iter<'a, u8>);

impl Dice<'_> {
    fn below(&mut self, count: usize) -> usize {
        usize::from(self.0.next().copied().unwrap_or(0)) % count
    }

    fn flip(&mut self) -> bool {
        self.below(2) == 1
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    fn focus(&mut self, focus: Focus) -> Focus {
        match focus {
            Focus::Everything => {
                self.pick(&[Focus::Ledger, Focus::Flags, Focus::Consumption, Focus::Attributes, Focus::Effects])
            }
            one => one,
        }
    }

    /// Mostly one of a few, so that actions meet.
    fn entity_number(&mut self) -> u32 {
        (if self.below(4) == 0 { self.below(256) } else { self.below(4) }) as u32
    }

    fn entity(&mut self) -> String {
        entity(self.entity_number())
    }

    /// Often large enough to fill or empty whole pages of storage.
    fn crowd(&mut self) -> Range<u32> {
        let start = self.entity_number();
        start..start + self.pick(&[1, 1, 3, 40, 70, 130, 300])
    }

    fn integer(&mut self) -> i64 {
        match self.below(8) {
            0 => self.pick(&[i64::MIN, i64::MAX, 1 << 53, (1 << 53) + 1, -(1 << 53) - 1]),
            1 => 0,
            _ => self.below(40) as i64 - 10,
        }
    }

    fn float(&mut self) -> f64 {
        match self.below(8) {
            0 => self.pick(&[f64::NAN, f64::INFINITY, -0.0, 0.1, 1e300, 5e-324, 1.0 / 3.0]),
            _ => self.below(80) as f64 / 2.0 - 10.0,
        }
    }

    fn value(&mut self) -> Value {
        match self.below(5) {
            0 => Value::None,
            1 => self.flip().into(),
            2 => self.integer().into(),
            3 => self.float().into(),
            _ => self.pick(&["", "1", "true", "\0\t\"😀"]).into(),
        }
    }

    fn step(&mut self, focus: Focus) -> Step {
        let entity = OwnedRef::from(self.entity().as_str());
        match self.focus(focus) {
            Focus::Flags => match (self.pick(&FLAGS).into(), self.below(6)) {
                (flag, 0) => Step::GetFlag { flag },
                (flag, 1) => Step::RequireFlag { flag, value: self.value() },
                (flag, _) => Step::SetFlag { flag, value: self.value() },
            },
            Focus::Effects => match (self.pick(&EFFECTS).into(), self.below(8)) {
                (id, 0) => Step::RemoveEffect { entity, id },
                (id, 1) => Step::RequireEffect { entity, id, stacks: self.below(3) as u32 },
                (id, _) => Step::ApplyEffect { entity, id, application: self.application() },
            },
            Focus::Attributes => match (self.pick(&ATTRIBUTES).into(), self.below(7)) {
                (id, 0) => Step::GetBase { entity, id },
                (id, 1) => Step::ResetBase { entity, id },
                (id, 2..=3) => Step::SetBase { entity, id, value: self.float() },
                (id, 4) => Step::AddBaseSingle { entity, id, delta: self.float() as f32 },
                (id, _) => Step::AddBase { entity, id, delta: self.float() },
            },
            _ => match (self.pick(&QUANTITIES).into(), self.below(11)) {
                (id, 8) => Step::Grant { entity, id, amount: self.integer() },
                (id, 9) if self.flip() => Step::RequireAtLeast { entity, id, amount: self.integer() },
                (id, 9) => Step::RequireAtMost { entity, id, amount: self.integer() },
                (id, 0) => Step::Get { entity, id },
                (id, 1) => Step::Reset { entity, id },
                (id, 2) => Step::Spend { entity, id, amount: self.integer() },
                (id, 3) => {
                    Step::Transfer { from: entity, to: self.entity().as_str().into(), id, amount: self.integer() }
                }
                (id, 4..=5) => Step::Set { entity, id, value: self.integer() },
                (id, _) => Step::Add { entity, id, delta: self.integer() },
            },
        }
    }

    fn route(&mut self) -> Route {
        match self.below(4) {
            0 => Route::ByName,
            1 => Route::ByKey,
            _ => Route::Pulled { takes_briefs: self.below(4) > 0 },
        }
    }

    /// Often all on one slot, so that they add up or cancel.
    fn steps(&mut self) -> Vec<Step> {
        if self.below(3) > 0 {
            return (0..self.below(6)).map(|_| self.step(Focus::Everything)).collect();
        }
        let (entity, id) = (OwnedRef::from(self.entity().as_str()), self.pick(&QUANTITIES));
        let mut step = || match (entity.clone(), id.into(), self.integer()) {
            (entity, id, amount) if self.below(4) == 0 => Step::Spend { entity, id, amount },
            (entity, id, delta) => Step::Add { entity, id, delta },
        };
        vec![step(), step(), step()]
    }

    fn ledger_action(&mut self) -> Action {
        let id = self.pick(&QUANTITIES);
        if self.below(3) == 0 {
            let (min, max) = (self.pick(&[None, Some(-5), Some(0), Some(2)]), self.pick(&[None, Some(5), Some(20)]));
            let initial = self.pick(&[2, 5]);
            return Action::DefineQuantity(QuantityDefinition { initial, min, max, ..QuantityDefinition::new(id) });
        }
        let verb = self.pick(&[BatchVerb::Get, BatchVerb::Set, BatchVerb::Set, BatchVerb::Add, BatchVerb::Spend]);
        Action::Batch { verb, crowd: self.crowd(), id, amount: self.integer() }
    }

    fn flag_action(&mut self) -> Action {
        let default = self.pick(&[true.into(), 3.into(), 0.into(), 0.5.into(), Value::from("1")]);
        match self.below(4) {
            0 => Action::DeclaredOnly(self.below(3) == 0),
            1 => Action::DefineFlag(FlagDefinition::new("met", default)),
            _ => {
                let former_keys = ["quest.b", "quest"][..self.below(3)].iter().map(|&key| key.into()).collect();
                Action::DefineFlag(FlagDefinition { former_keys, ..FlagDefinition::new("quest.a", default) })
            }
        }
    }

    fn observed(&mut self) -> Filter {
        let (store, ids) =
            self.pick(&[(Store::Ledger, &QUANTITIES[..]), (Store::Attributes, &ATTRIBUTES), (Store::Flags, &FLAGS)]);
        let entity = (store != Store::Flags).then(|| self.entity().as_str().into());
        Filter { ids: Ids::One(self.pick(ids).into()), entity, ..Filter::new(store) }
    }

    fn attribute_action(&mut self) -> Action {
        let position = self.below(ATTRIBUTES.len());
        let id = ATTRIBUTES[position];
        match self.below(8) {
            0..=1 => {
                let (min, max) = (self.bound(position, 0.0), self.bound(position, 12.5));
                Action::DefineAttribute(AttributeDefinition { default: 4.0, min, max, ..AttributeDefinition::new(id) })
            }
            2..=3 => Action::Attach { entity: self.entity(), id, value: self.below(9) as f64 - 3.0 },
            4 => Action::Detach(self.below(8)),
            5 => Action::SetParent { child: self.entity(), parent: (self.below(4) > 0).then(|| self.entity()) },
            _ => Action::SetBases { crowd: self.crowd(), id, value: self.float() },
        }
    }

    fn bound(&mut self, position: usize, fixed: f64) -> Bound {
        match self.below(2 + position) {
            0 => Bound::None,
            1 => Bound::Fixed(fixed),
            other => Bound::Attribute(ATTRIBUTES[other - 2].into()),
        }
    }

    fn application(&mut self) -> Application {
        Application {
            source: self.pick(&SOURCES).into(),
            scale: self.pick(&[1.0, 1.0, 1.0, 1.0, 2.0, 0.5, -1.0, 0.3, f64::NAN]),
            duration: self.pick(&[None, None, None, None, Some(1.0), Some(7.5), Some(0.0)]),
        }
    }

    fn effect_action(&mut self) -> Action {
        match self.below(12) {
            0..=1 => Action::DefineEffect(self.effect()),
            2 => Action::RemoveSource(self.flip().then(|| self.entity()), self.pick(&SOURCES)),
            3 => Action::Settle(self.entity()),
            4 => self.ledger_action(),
            5..=6 => self.attribute_action(),
            7 => Action::SetParent { child: entity(self.below(4) as u32), parent: Some(entity(self.below(2) as u32)) },
            _ => Action::Elapse(self.pick(&[0.0, 0.1, 0.5, 1.0, 2.5, 6.0, 40.0]), self.pick(&[0.0, 0.0, 600.0, 70.0])),
        }
    }

    fn effect(&mut self) -> EffectDefinition {
        let modifier = |dice: &mut Self| EffectModifier {
            attribute: dice.pick(&ATTRIBUTES).into(),
            value: dice.pick(&[10.0, 2.5, -3.0]),
            ..EffectModifier::default()
        };
        let add = |dice: &mut Self| match dice.below(3) {
            0 => EffectAdd::Quantity { id: dice.pick(&QUANTITIES[..2]).into(), amount: dice.pick(&[5, 1, -3]) },
            _ => EffectAdd::Attribute { id: dice.pick(&ATTRIBUTES).into(), amount: dice.pick(&[3.0, 0.1, -0.7]) },
        };
        let every = self.pick(&[None, Some(0.5), Some(1.0), Some(0.3)]);
        EffectDefinition {
            duration: self.pick(&[None, Some(1.0), Some(3.0), Some(20.0)]),
            every,
            max_stacks: self.pick(&[1, 2, 4]),
            modifiers: (0..self.below(3)).map(|_| modifier(self)).collect(),
            adds: (0..every.map_or(0, |_| self.below(4))).map(|_| add(self)).collect(),
            ..EffectDefinition::new(self.pick(&EFFECTS))
        }
    }

    fn consumption_action(&mut self) -> Action {
        match self.below(12) {
            0 => Action::DefineResource(self.pick(&RESOURCES)),
            1 => Action::Configure(ConsumptionSettings {
                rule: self.pick(&[Smoothing::Accurate, Smoothing::Classic]),
                blend: self.pick(&[0.3, 0.5, 1.0]),
                ..ConsumptionSettings::default()
            }),
            2..=4 => Action::Update,
            5..=6 => Action::Advance(self.pick(&[0, 1, 5000, 8191, 8192, 30_000, 500_000])),
            _ => Action::Consume(self.pick(&RESOURCES), self.integer()),
        }
    }

    fn world_action(&mut self) -> Action {
        let slot = self.below(2);
        match self.below(41) {
            0..=2 => Action::Save(slot),
            3..=5 => Action::Load(slot, self.pick(&STORES), self.pick(&[LoadMode::Replace, LoadMode::Merge])),
            6..=7 => Action::Capture(slot),
            8..=9 => Action::Rollback(slot),
            10 => Action::Reset(self.pick(&STORES)),
            11 => self.pick(&[Action::Purge, Action::Restart(1), Action::Restart(2)]),
            12..=13 => Action::ResetEntities(self.crowd()),
            14..=15 => Action::RemoveEntities(self.crowd()),
            16 => Action::Unsubscribe(self.below(12)),
            17 if self.flip() => Action::RenameEntity(self.entity(), self.entity()),
            17 => Action::RenameFlag(self.pick(&FLAGS), self.pick(&FLAGS)),
            18 => Action::QueueAndSave { steps: self.steps(), by_snapshot: self.flip() },
            19..=20 => Action::Load(slot, Store::Ledger, LoadMode::Replace),
            21 => Action::ResetKeeping(self.pick(&["rep", "quest", "aura"])),
            22..=23 => Action::SetSection(self.pick(&FLAGS), self.pick(&[None, Some(""), Some("\0\"😀")])),
            24..=27 => Action::Observe(self.observed()),
            28 => Action::Reload(self.pick(&[LoadMode::Replace, LoadMode::Merge])),
            29..=30 => Action::Remember,
            31..=35 => {
                Action::Send(self.pick(&[Fate::Lost, Fate::Unanswered, Fate::Delayed, Fate::Reliable, Fate::Answered]))
            }
            _ => Action::Subscribe(self.filter(), self.flip().then(|| self.reaction())),
        }
    }

    fn reaction(&mut self) -> Reaction {
        match self.below(20) {
            0 => Reaction::Destroy,
            1..=2 => Reaction::Unsubscribe(self.below(12)),
            3..=4 => Reaction::Load(self.pick(&STORES), self.pick(&[LoadMode::Replace, LoadMode::Merge])),
            5..=8 => Reaction::Save,
            9..=12 => Reaction::Transact(self.steps()),
            13 => Reaction::ResetEntity(self.entity()),
            _ => Reaction::Write(self.step(Focus::Everything)),
        }
    }

    fn filter(&mut self) -> Filter {
        let store =
            self.pick(&[Store::Ledger, Store::Ledger, Store::Flags, Store::Attributes, Store::Effects, Store::World]);
        let id = match store {
            Store::World => return Filter::new(store),
            Store::Ledger => self.pick(&QUANTITIES),
            Store::Flags => self.pick(&FLAGS),
            Store::Effects => self.pick(&EFFECTS),
            _ => self.pick(&ATTRIBUTES),
        };
        Filter {
            store,
            ids: self.pick(&[Ids::All, Ids::One(id.into()), Ids::Prefix(id.into())]),
            entity: (store != Store::Flags && self.flip()).then(|| self.entity().as_str().into()),
            threshold: (store == Store::Ledger && self.flip()).then(|| self.integer()),
            whole_batch: self.flip(),
        }
    }
}
