//! Bounds, providers, combiners and parents.

use std::any::Any;
use std::cell::Cell;
use std::panic::catch_unwind;
use std::sync::{Arc, OnceLock};
use std::thread;

use tally::ErrorKind::{
    CallbackFailed, Cycle, InvalidArgument, InvalidDefinition, InvalidHandle, NoCombiner, UnknownId,
};
use tally::{AttributeDefinition, Bound, Explanation, Modifier, Query};

use crate::support::{Game, Log, OnDrop, fails, mentions, modifier, names, sum};

/// Attaches a provider that adds the effective `source` to `id`. If that read fails, it adds nothing.
fn derive(game: &Game, id: &'static str, source: &'static str) -> tally::Key {
    let attributes = game.attributes();
    attributes.set_combiner(None, sum).unwrap();
    let provider = move |query: &Query, modifiers: &mut Vec<Modifier>| {
        if query.attribute.name == id {
            modifiers.extend(attributes.effective("p", source).map(modifier));
        }
        Ok(())
    };
    attributes.attach("p", provider).unwrap()
}

#[test]
fn only_bases_raise_events_and_only_bases_are_saved() {
    let game = Game::shop();
    let log = game.watch_all();
    game.equip("p", "speed", 4.0);
    assert_eq!(game.attributes().effective("p", "speed"), Ok(5.0));
    assert_eq!(game.text(), Game::shop().text());
    assert_eq!(game.attributes().add_base("p", "speed", 99.0), Ok(10.0));
    assert_eq!(game.attributes().set_base("p", "speed", 11.0), Ok(10.0));
    assert_eq!(game.attributes().reset_base("p", "speed"), Ok(1.0));
    log.expect(&["p/speed 1.0>10.0 Add", "p/speed 10.0>1.0 Reset"]);
}

#[test]
fn a_moving_bound_never_rewrites_a_base_but_adding_starts_from_it() {
    let game = Game::shop();
    let attributes = game.attributes();
    let gear = game.equip("p", "vigour", 6.0);
    assert_eq!(attributes.set_base("p", "health", 99.0), Ok(26.0));
    attributes.detach(gear).unwrap();
    assert_eq!((attributes.base("p", "health"), attributes.effective("p", "health")), (Ok(26.0), Ok(20.0)));
    assert_eq!(attributes.add_base("p", "health", -5.0), Ok(15.0));
}

#[test]
fn where_bounds_cross_the_minimum_wins() {
    let game = Game::shop();
    game.attributes().set_base("p", "vigour", -5.0).unwrap();
    assert_eq!(game.attributes().effective("p", "health"), Ok(0.0));
    assert_eq!(game.attributes().set_base("p", "health", -9.0), Ok(0.0));
}

#[test]
fn a_sum_that_overflows_is_refused() {
    let game = Game::shop();
    game.attributes().set_base("p", "vigour", f64::MAX).unwrap();
    mentions(game.refuses(InvalidArgument, || game.attributes().add_base("p", "vigour", f64::MAX)), &["vigour"]);
}

#[test]
fn faulty_definitions_are_refused() {
    let game = Game::shop();
    let vigour = || AttributeDefinition::new("vigour");
    for definition in [
        AttributeDefinition { default: f64::NAN, ..vigour() },
        AttributeDefinition { max: Bound::Fixed(f64::INFINITY), ..vigour() },
        AttributeDefinition { min: Bound::Fixed(1.0), ..vigour() },
        AttributeDefinition { min: Bound::Fixed(0.0), max: Bound::Fixed(-1.0), ..vigour() },
        AttributeDefinition { max: Bound::Attribute("VIGOUR".into()), ..vigour() },
    ] {
        mentions(fails(InvalidDefinition, game.attributes().define(definition)), &["vigour"]);
    }
    let circular = AttributeDefinition { min: Bound::Attribute("health".into()), ..vigour() };
    mentions(fails(InvalidDefinition, game.attributes().define(circular)), &["vigour -> health -> vigour"]);
    assert_eq!(game.attributes().effective("p", "vigour"), Ok(20.0));
}

#[test]
fn a_bound_that_is_not_registered_yet_is_an_error_until_it_is() {
    let game = Game::new("{}");
    let attributes = game.attributes();
    attributes
        .define(AttributeDefinition { max: Bound::Attribute("cap".into()), ..AttributeDefinition::new("mana") })
        .unwrap();
    mentions(game.refuses(UnknownId, || attributes.set_base("p", "mana", 5.0)), &["mana", "cap"]);
    attributes.define(AttributeDefinition { default: 3.0, ..AttributeDefinition::new("cap") }).unwrap();
    assert_eq!(attributes.set_base("p", "mana", 5.0), Ok(3.0));
}

#[test]
fn explain_lists_modifiers_up_the_chain_untouched_and_unsorted() {
    let game = Game::played();
    let attributes = game.attributes();
    attributes.set_combiner(None, sum).unwrap();
    attributes.set_parent("p", Some("party".into())).unwrap();
    let given = |value, order, source: &str| Modifier { value, kind: 7, order, source: source.into(), tag: 9 };
    let [banner, boots, cape] = [given(8.0, 1, "banner"), given(1.0, 3, "boots"), given(0.5, 2, "cape")];
    for (entity, one) in [("party", banner.clone()), ("p", boots.clone()), ("p", cape.clone())] {
        let provider = move |query: &Query, modifiers: &mut Vec<Modifier>| {
            assert_eq!((query.entity.name.as_str(), query.base), ("p", 2.5));
            modifiers.push(one.clone());
            Ok(())
        };
        attributes.attach(entity, provider).unwrap();
    }
    let expected = Explanation {
        base: 2.5,
        modifiers: vec![boots, cape, banner],
        failed_providers: 0,
        combined: 12.0,
        min: Some(0.0),
        max: Some(10.0),
        value: 10.0,
    };
    assert_eq!(attributes.explain("p", "speed"), Ok(expected));
}

#[test]
fn the_nearest_combiner_applies_and_none_is_an_error_only_with_modifiers() {
    let game = Game::shop();
    let attributes = game.attributes();
    game.equip("p", "speed", 2.0);
    attributes.set_parent("p", Some("party".into())).unwrap();
    attributes.set_combiner(Some("party".into()), |_, _| Ok(7.0)).unwrap();
    attributes.set_combiner(Some("p".into()), |_, _| Ok(8.0)).unwrap();
    for (owner, value) in [(Some("p".into()), 8.0), (Some("party".into()), 7.0), (None, 3.0)] {
        assert_eq!((attributes.effective("p", "speed"), attributes.effective("p", "vigour")), (Ok(value), Ok(20.0)));
        attributes.clear_combiner(owner).unwrap();
    }
    mentions(fails(NoCombiner, attributes.effective("p", "speed")), &["speed", "combiner"]);
    assert_eq!(attributes.effective("p", "vigour"), Ok(20.0));
}

#[test]
fn a_provider_that_fails_is_logged_and_loses_all_that_it_gave() {
    type Ending = fn(&mut Vec<Modifier>) -> Result<(), String>;
    let endings: [(&str, Ending); 3] = [
        ("out of arrows", |_| Err("out of arrows".into())),
        ("out of bolts", |_| panic!("out of bolts")),
        ("NaN", |modifiers| {
            modifiers.push(modifier(f64::NAN));
            Ok(())
        }),
    ];
    for (cause, ending) in endings {
        let (game, log) = Game::logged();
        game.equip("p", "speed", 1.0);
        let faulty = move |_: &Query, modifiers: &mut Vec<Modifier>| {
            *modifiers = vec![modifier(4.0)];
            ending(modifiers)
        };
        game.attributes().attach("p", faulty).unwrap();
        game.equip("p", "speed", 2.0);
        let explained = game.attributes().explain("p", "speed").unwrap();
        assert_eq!((explained.value, explained.failed_providers), (4.0, 1));
        let [line] = &log.take()[..] else { panic!("one line was expected") };
        mentions(line, &["speed", cause]);
    }
}

#[test]
fn a_combiner_that_fails_fails_the_read_and_the_writes_that_it_bounds() {
    let game = Game::shop();
    game.equip("p", "vigour", 1.0);
    let faults: [fn() -> Result<f64, String>; 3] = [|| Err("no".into()), || Ok(f64::INFINITY), || panic!("no")];
    for fault in faults {
        game.attributes().set_combiner(None, move |_, _| fault()).unwrap();
        mentions(fails(CallbackFailed, game.attributes().effective("p", "vigour")), &["vigour"]);
        game.refuses(CallbackFailed, || game.attributes().set_base("p", "health", 1.0));
    }
}

#[test]
fn a_cycle_names_its_path_even_if_a_provider_swallows_the_error() {
    let game = Game::shop();
    derive(&game, "speed", "health");
    assert_eq!(game.attributes().explain("p", "speed").unwrap().combined, 21.0);
    // Health is bounded by vigour, which closes the cycle.
    let closing = derive(&game, "vigour", "speed");
    mentions(fails(Cycle, game.attributes().effective("p", "speed")), &["p/speed -> p/health -> p/vigour -> p/speed"]);
    game.refuses(Cycle, || game.attributes().set_base("p", "health", 1.0));
    game.attributes().detach(closing).unwrap();
    assert_eq!(game.attributes().effective("p", "speed"), Ok(10.0));
}

#[test]
fn a_cycle_spares_a_read_around_it_and_leaves_nothing_for_the_next() {
    let (game, _log) = Game::logged();
    let attributes = game.attributes();
    game.equip("clean", "speed", 2.0);
    for entity in ["p", "outer"] {
        let provider = move |_: &Query, modifiers: &mut Vec<Modifier>| {
            modifiers.push(modifier(4.0));
            modifiers.extend(attributes.effective("p", "speed").map(modifier));
            Ok(())
        };
        attributes.attach(entity, provider).unwrap();
    }
    assert_eq!(attributes.effective("outer", "speed"), Ok(5.0));
    fails(Cycle, attributes.effective("p", "speed"));
    assert_eq!(attributes.effective("clean", "speed"), Ok(3.0));
}

#[test]
fn an_entity_that_its_provider_makes_again_is_another_entity_and_no_cycle() {
    let game = Game::shop();
    let (world, attributes) = (game.0, game.attributes());
    attributes.set_combiner(Some("p".into()), sum).unwrap();
    let provider = move |_: &Query, modifiers: &mut Vec<Modifier>| {
        world.remove_entity("p").unwrap();
        attributes.set_base("p", "speed", 3.0).unwrap();
        modifiers.extend(attributes.effective("p", "speed").map(modifier));
        Ok(())
    };
    attributes.attach("p", provider).unwrap();
    assert_eq!(attributes.effective("p", "speed"), Ok(4.0));
}

#[test]
fn reading_one_attribute_twice_or_in_another_entity_or_world_is_no_cycle() {
    let (game, other) = (Game::shop(), Game::shop());
    derive(&game, "vigour", "speed");
    derive(&game, "vigour", "speed");
    for (attributes, entity) in [(game.attributes(), "q"), (other.attributes(), "p")] {
        let provider = move |query: &Query, modifiers: &mut Vec<Modifier>| {
            modifiers.push(modifier(attributes.effective(entity, &*query.attribute.name).unwrap()));
            Ok(())
        };
        game.attributes().attach("p", provider).unwrap();
    }
    // Speed is 1 + 1 + 1, so vigour is 20 + 3 + 3 + 20 + 20.
    assert_eq!(game.attributes().effective("p", "vigour"), Ok(66.0));
}

#[test]
fn parents_cannot_form_a_cycle() {
    let game = Game::shop();
    let attributes = game.attributes();
    attributes.set_parent("a", Some("b".into())).unwrap();
    attributes.set_parent("b", Some("c".into())).unwrap();
    mentions(fails(Cycle, attributes.set_parent("c", Some("a".into()))), &["c -> a -> b -> c"]);
    fails(Cycle, attributes.set_parent("d", Some("d".into())));
    attributes.set_parent("b", None).unwrap();
    attributes.set_parent("c", Some("a".into())).unwrap();
}

#[test]
fn a_provider_detached_during_a_read_is_not_asked_and_is_released_once() {
    let game = Game::shop();
    let (attributes, log, victim) = (game.attributes(), Log::default(), Arc::new(OnceLock::new()));
    let (key, marker, asked) = (victim.clone(), log.release_marker(), log.clone());
    attributes.attach("p", move |_, _| attributes.detach(*key.wait()).map_err(|error| error.to_string())).unwrap();
    let provider = move |_: &Query, _: &mut Vec<Modifier>| {
        let _owned = &marker;
        asked.push("asked");
        Ok(())
    };
    victim.set(attributes.attach("p", provider).unwrap()).unwrap();
    assert_eq!(attributes.effective("p", "speed"), Ok(1.0));
    log.expect(&["released"]);
    fails(InvalidHandle, attributes.detach(*victim.wait()));
}

#[test]
fn a_provider_may_remove_its_entity_or_destroy_the_world() {
    let game = Game::shop();
    let (world, key) = (game.0, game.entity_key("p").unwrap());
    game.attributes().attach(key, move |_, _| world.remove_entity(key).map_err(|error| error.to_string())).unwrap();
    game.refuses(tally::ErrorKind::InvalidKey, || game.attributes().set_base(key, "health", 1.0));
    game.attributes().attach("q", move |_, _| world.destroy().map_err(|error| error.to_string())).unwrap();
    fails(InvalidHandle, game.attributes().set_base("q", "health", 1.0));
}

/// The destructor of a C++ global may read, and it runs after the main thread's thread-locals are destroyed.
#[test]
fn a_thread_can_still_read_while_it_ends() {
    thread_local!(static LAST_WORDS: Cell<Option<Box<dyn Any>>> = const { Cell::new(None) });
    let (game, log) = (Game::shop(), Log::default());
    let (attributes, writer) = (game.attributes(), log.clone());
    game.equip("p", "speed", 2.0);
    let read = move || writer.push(format!("{:?}", catch_unwind(|| attributes.effective("p", "speed")).ok()));
    let thread = thread::spawn(move || {
        // Made first, so destroyed last.
        LAST_WORDS.set(Some(Box::new(OnDrop(read.clone()))));
        read();
    });
    thread.join().unwrap();
    log.expect(&["Some(Ok(3.0))"; 2]);
}

#[test]
fn a_single_precision_add_computes_as_a_plain_float_does() {
    let game = Game::new("{'attributes':[{'id':'health','default':100,'min':0,'max':100},{'id':'free'}]}");
    let attributes = game.attributes();
    let left = game.add_base_single("p", "health", -0.3).unwrap();
    assert_eq!(left, f64::from(100.0_f32 - 0.3));
    assert_eq!(game.add_base_single("p", "health", -left as f32), Ok(0.0));

    attributes.set_base("p", "health", 0.1).unwrap();
    assert_eq!(game.add_base_single("p", "health", -0.1), Ok(0.0));
    assert_eq!(game.add_base_single("p", "health", f32::MAX), Ok(100.0));

    // The float nearest to 0.7 is below it, so rounding alone would turn this gain into a loss.
    attributes.set_base("p", "free", 0.7).unwrap();
    assert_eq!(game.add_base_single("p", "free", 1e-12), Ok(0.7));
    attributes.set_base("p", "free", 3e38).unwrap();
    assert_eq!(game.add_base_single("p", "free", f32::MAX), Ok(f32::MAX.into()));
    for delta in [f32::NAN, f32::NEG_INFINITY] {
        game.refuses(tally::ErrorKind::InvalidArgument, || game.add_base_single("p", "free", delta));
    }
}

#[test]
fn each_attribute_is_listed_after_its_bounds() {
    let game = Game::new("{'attributes':[{'id':'hp','max':{'attribute':'maxHp'}}, {'id':'maxHp'}, {'id':'cap'}]}");
    let order = || names(game.attributes().bounds_first());
    assert_eq!(order(), ["maxHp", "cap", "hp"]);
    game.define("{'attributes':[{'id':'maxHp','max':{'attribute':'cap'}}]}");
    assert_eq!(order(), ["cap", "maxHp", "hp"]);
}
