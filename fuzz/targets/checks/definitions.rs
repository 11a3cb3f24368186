//! A definitions file either registers nothing, or registers ids that can be written, saved and loaded.

use tally::{ErrorKind, Language, LoadMode, Store, World};

pub fn check(name: &str, file: &[u8]) {
    let world = World::new().unwrap();
    let mistakes = world.check_definitions(name, file).unwrap();
    let outcome = world.define_named(name, file);
    assert_eq!(outcome.is_ok(), mistakes.is_empty());
    let (ledger, attributes, consumption) = (world.ledger(), world.attributes(), world.consumption());
    let [quantities, bases, resources, effects] =
        [ledger.registered(None), attributes.registered(), consumption.registered(), world.effects().registered()]
            .map(Result::unwrap);
    if outcome.is_err() {
        assert!(quantities.is_empty() && bases.is_empty() && resources.is_empty() && effects.is_empty());
        assert_eq!((world.game_version(), consumption.settings()), (Ok(0), Ok(Default::default())));
    } else {
        quantities.iter().for_each(|id| _ = ledger.add("new entity", id.name.as_str(), 7).unwrap());
        resources.iter().for_each(|id| consumption.add(id.name.as_str(), 7).unwrap());
        effects.iter().for_each(|id| _ = world.effects().apply("new entity", id.name.as_str()).unwrap());
        for id in &bases {
            // A chain of bounds may be longer than a read can follow.
            let read = attributes.effective("new entity", id.name.as_str());
            assert!(read.map_or_else(|error| error.kind() != ErrorKind::Panic, f64::is_finite));
        }
        consumption.advance(consumption.ticks_until_update().unwrap()).unwrap();
        // It may be refused, for more ticks than one call can play.
        let _ = world.effects().advance(2.5);
        let report = world.load(Store::World, world.save(Store::World).unwrap().as_bytes(), LoadMode::Replace).unwrap();
        assert_eq!((report.clamped, report.kept_aside), (0, 0));
        world.constants(Language::CSharp, "Ids").unwrap();
        world.define_named(name, file).unwrap();
    }
    world.destroy().unwrap();
}
