//! The state is the same however a span is cut into calls.

use proptest::prelude::*;
use proptest::sample::select;
use tally::{Application, EffectAdd, EffectDefinition, EffectModifier};

use crate::support::{Game, seeded, sum};

const STORES: &str = "{
    'quantities': [{'id': 'gold', 'min': 0, 'max': 400}, {'id': 'score'}],
    'attributes': [{'id': 'cap', 'default': 90, 'max': 300},
                   {'id': 'vigour', 'default': 60, 'max': {'attribute': 'cap'}},
                   {'id': 'health', 'default': 30, 'min': 0, 'max': {'attribute': 'vigour'}}, {'id': 'ore'}]
}";
const ATTRIBUTES: &[&str] = &["cap", "vigour", "health", "ore"];
const ENTITIES: &[&str] = &["p", "pet", "flea"];
const STARTS: &[f64] = &[0.0, 1.0, -1.0, 1024.0, 9_007_199_254_740_992.0, -4_503_599_627_370_496.0, 1e8];
const AMOUNTS: &[f64] = &[0.1, -0.3, 0.5, 1.0, -1.0, 1.5, 3.0, -2.5, 0.1_f32 as f64];
/// Every time is a multiple of it, so a call of this length has one instant at most.
const GRAIN: f64 = 0.1;

fn add() -> impl Strategy<Value = EffectAdd> {
    let whole = (select(&["gold", "score"][..]), -9..=9_i64);
    let float = (select(ATTRIBUTES), select(&[0.1, -0.1, 1.0 / 3.0, 2.0, -1.5, -0.7, 1e-9][..]));
    prop_oneof![
        1 => whole.prop_map(|(id, amount)| EffectAdd::Quantity { id: id.into(), amount }),
        2 => float.prop_map(|(id, amount)| EffectAdd::Attribute { id: id.into(), amount }),
    ]
}

fn effect() -> impl Strategy<Value = EffectDefinition> {
    let modifier = (select(ATTRIBUTES), select(&[25.0, 0.3, -20.0][..])).prop_map(|(id, value)| EffectModifier {
        attribute: id.into(),
        value,
        ..Default::default()
    });
    let lists = (prop::collection::vec(modifier, 0..3), prop::collection::vec(add(), 0..3));
    (prop::option::of(1..900_u32), 1..30_u32, 1..4_u32, lists).prop_map(
        |(duration, every, max_stacks, (modifiers, adds))| {
            let (duration, every) = (duration.map(|grains| f64::from(grains) * GRAIN), Some(f64::from(every) * GRAIN));
            EffectDefinition { duration, every, max_stacks, modifiers, adds, ..EffectDefinition::new("") }
        },
    )
}

/// An entity, the position of an effect, its scale, and the grains that then pass.
fn turn() -> impl Strategy<Value = (&'static str, usize, f64, u32)> {
    (select(ENTITIES), 0..5_usize, select(&[1.0, 1.0, 2.5][..]), prop_oneof![2 => 0..10_u32, 1 => 0..1500_u32])
}

fn world(effects: &[EffectDefinition]) -> Game {
    let game = Game::new(STORES);
    for (position, effect) in effects.iter().enumerate() {
        game.effects().define(EffectDefinition { id: position.to_string().into(), ..effect.clone() }).unwrap();
    }
    game.attributes().set_combiner(None, sum).unwrap();
    ENTITIES.windows(2).for_each(|pair| game.attributes().set_parent(pair[1], Some(pair[0].into())).unwrap());
    game.equip("pet", "vigour", 7.0);
    game
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn one_call_many_calls_and_calls_between_saves_agree(
        effects in prop::collection::vec(effect(), 5),
        turns in prop::collection::vec(turn(), 1..14),
        share in 0.0..1.0_f64,
    ) {
        let games @ [whole, stepped, interrupted] = &[(); 3].map(|()| world(&effects));
        for (entity, effect, scale, grains) in turns {
            let application = Application { scale, ..Application::default() };
            for game in games {
                game.effects().apply_with(entity, &effect.to_string(), &application).unwrap();
            }
            let span = f64::from(grains) * GRAIN;
            whole.effects().advance(span).unwrap();
            (0..grains).for_each(|_| stepped.effects().advance(GRAIN).unwrap());

            let (first, before) = ((span * share * 1e6).floor() / 1e6, interrupted.snapshot().unwrap());
            interrupted.effects().advance(span).unwrap();
            interrupted.rollback(&before).unwrap();
            interrupted.effects().advance(first).unwrap();
            interrupted.restore(interrupted.text()).unwrap();
            interrupted.effects().advance(span - first).unwrap();
            for other in [stepped, interrupted] {
                prop_assert_eq!((whole.text(), whole.state_hash()), (other.text(), other.state_hash()));
            }
        }
    }

    /// The starts and amounts lie around powers of two, where rounding changes and ties occur.
    #[test]
    fn a_long_span_gives_the_very_float_that_adding_one_by_one_does(
        start in (select(STARTS), -3000..3000),
        streams in prop::collection::vec((select(AMOUNTS), 1..8_u32), 1..4),
        limit in prop::option::of(0.0..5000.0_f64),
        span in 0..40_000_u32,
    ) {
        let start = start.0 + f64::from(start.1);
        let (min, max) = limit.map_or((f64::MIN, f64::MAX), |limit| (start - limit, start + limit));
        let ore = format!("{{'id':'ore','default':{start:e},'min':{min:e},'max':{max:e}}}");
        let game = Game::new(&format!("{{'attributes':[{ore}]}}"));
        for (position, &(amount, every)) in streams.iter().enumerate() {
            let (id, adds) = (position.to_string(), vec![EffectAdd::Attribute { id: "ore".into(), amount }]);
            let definition = EffectDefinition { every: Some(every.into()), adds, ..EffectDefinition::new(&id) };
            game.effects().define(definition).unwrap();
            game.effects().apply("p", &id).unwrap();
        }
        game.effects().advance(span.into()).unwrap();
        let ticks = (1..=span).flat_map(|time| streams.iter().filter(move |(_, every)| time % every == 0));
        let expected = ticks.fold(start, |ore, (amount, _)| (ore + amount).clamp(min, max));
        prop_assert_eq!(game.attributes().base("p", "ore"), Ok(expected));
    }
}
