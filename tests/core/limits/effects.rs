//! The limits on effects and on time.

use std::sync::Once;

use tally::ErrorKind::Limit;
use tally::limits::*;
use tally::{Application, EffectDefinition, EffectModifier};

use crate::support::process::capped;
use crate::support::{Game, fails, mentions};

/// Both effects add to a base whose bound must be read. `growth` also moves that bound.
const DEFINITIONS: &str = "{
    'quantities': [{'id': 'gold'}],
    'attributes': [{'id': 'vigour', 'default': 10}, {'id': 'health', 'max': {'attribute': 'vigour'}}],
    'effects': [{'id': 'wage', 'every': 1, 'add': [{'quantity': 'gold', 'amount': 1}]},
                {'id': 'healing', 'every': 1, 'add': [{'attribute': 'health', 'amount': 1}]},
                {'id': 'growth', 'every': 1,
                 'add': [{'attribute': 'vigour', 'amount': 1}, {'attribute': 'health', 'amount': 2}]}]
}";

#[test]
fn time() {
    capped(64, 20, || {
        let (game, longest) = (Game::new(DEFINITIONS), TIME as f64);
        let define = |duration, every| {
            game.effects().define(EffectDefinition { duration, every, ..EffectDefinition::new("hex") })
        };
        let uses: [&dyn Fn(f64) -> tally::Result<()>; 5] = [
            &|time| define(Some(time), None).map(drop),
            &|time| define(None, Some(time)).map(drop),
            &|time| {
                game.effects()
                    .apply_with("p", "hex", &Application { duration: Some(time), ..Default::default() })
                    .map(drop)
            },
            &|time| game.advance(0.0, time).map(drop),
            &|time| game.effects().advance(time),
        ];
        game.effects().apply("p", "wage").unwrap();
        for attempt in uses {
            mentions(game.refuses(Limit, || attempt(longest + 1.0)), &[&TIME.to_string()]);
            attempt(longest).unwrap();
        }
        assert_eq!(game.gold("p"), TIME as i64);
    });
}

#[test]
fn effect_stacks() {
    capped(64, 20, || {
        let game = Game::new(DEFINITIONS);
        let define =
            |max_stacks| game.effects().define(EffectDefinition { max_stacks, ..EffectDefinition::new("hex") });
        mentions(game.refuses(Limit, || define(EFFECT_STACKS + 1)), &["hex"]);
        define(EFFECT_STACKS).unwrap();
        (0..=EFFECT_STACKS).for_each(|_| _ = game.effects().apply("p", "hex").unwrap());
        game.refuses(Limit, || {
            game.restore(game.text().replace(&EFFECT_STACKS.to_string(), &(EFFECT_STACKS + 1).to_string()))
        });
        game.restore(game.text()).unwrap();
        assert_eq!(game.effects().status("p", "hex").unwrap().stacks, EFFECT_STACKS);
    });
}

#[test]
fn effect_items() {
    capped(64, 20, || {
        let game = Game::new(DEFINITIONS);
        let define = |count| {
            let modifiers =
                vec![EffectModifier { attribute: "vigour".into(), value: 1.0, ..Default::default() }; count];
            game.effects().define(EffectDefinition { modifiers, ..EffectDefinition::new("hex") })
        };
        mentions(game.refuses(Limit, || define(EFFECT_ITEMS + 1)), &["hex"]);
        define(EFFECT_ITEMS).unwrap();
        game.attributes().set_combiner(None, crate::support::sum).unwrap();
        game.effects().apply("p", "hex").unwrap();
        assert_eq!(game.attributes().effective("p", "vigour"), Ok(10.0 + EFFECT_ITEMS as f64));
    });
}

#[test]
fn rehearsals() {
    // Reading each entity's bound starts the next one healing, so each rehearsal leaves one more bound to read.
    let advance_chain = |length: usize| {
        let game = Game::new(DEFINITIONS);
        let effects = game.effects();
        for number in 1..length {
            let once = Once::new();
            let provider = move |_: &_, _: &mut Vec<_>| {
                once.call_once(|| _ = effects.apply(&number.to_string(), "healing").unwrap());
                Ok(())
            };
            game.attributes().attach(&(number - 1).to_string(), provider).unwrap();
        }
        effects.apply("0", "healing").unwrap();
        (effects.advance(1.0), game.attributes().effective("0", "health"))
    };
    capped(64, 20, || {
        assert_eq!(advance_chain(REHEARSALS), (Ok(()), Ok(1.0)));
        let (outcome, health) = advance_chain(REHEARSALS + 1);
        mentions(fails(Limit, outcome), &[&REHEARSALS.to_string()]);
        assert_eq!(health, Ok(0.0));
    });
}

#[test]
#[ignore = "takes a minute"]
fn advance_steps() {
    capped(1024, 180, || {
        let (game, within) = (Game::new(DEFINITIONS), (ADVANCE_STEPS / 64) as f64);
        game.effects().apply("p", "growth").unwrap();
        mentions(game.refuses(Limit, || game.effects().advance(TIME as f64)), &[&ADVANCE_STEPS.to_string()]);
        game.effects().advance(within).unwrap();
        assert_eq!(game.attributes().effective("p", "health"), Ok(10.0 + within));
    });
}
