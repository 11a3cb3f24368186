//! What needs a hand inside a commit or a load: panics, and writes at the worst moment.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::channel;

use proptest::prelude::*;

use triomphe::Arc;

use super::World;
use crate::base::{Cause, Key, Result, Store};
use crate::events::Filter;
use crate::format::save;
use crate::state::{Journal, Load, LoadMode};
use crate::stores::QuantityWrite;

/// What to do, to which entity, and with what amount.
type Action = (u8, u8, i64);

fn actions() -> impl Strategy<Value = Vec<Action>> {
    prop::collection::vec((0..9_u8, 0..20_u8, 0..4_i64), 0..40)
}

fn played(actions: &[Action]) -> (World, Vec<(String, Key)>) {
    let world = World::new().unwrap();
    world.define_all(br#"{"quantities": [{"id": "gold"}, {"id": "xp"}], "attributes": [{"id": "speed"}]}"#).unwrap();
    let keys = play(world, actions);
    (world, keys)
}

/// Returns the entities' keys that it asked for.
fn play(world: World, actions: &[Action]) -> Vec<(String, Key)> {
    let mut keys = Vec::new();
    for &(verb, entity, amount) in actions {
        let name = &format!("e{entity}");
        match verb {
            0 | 1 => _ = world.ledger().set(name, ["gold", "xp"][usize::from(verb)], amount).unwrap(),
            2 => _ = world.attributes().set_base(name, "speed", amount as f64).unwrap(),
            3 => _ = world.ledger().reset(name, "gold").unwrap(),
            4 => world.remove_entity(name).unwrap(),
            5 => keys.push((name.clone(), world.entity_key(name).unwrap())),
            6 => _ = world.flags().set(name, amount).unwrap(),
            7 => _ = world.flags().key(name).unwrap(),
            _ => _ = world.flags().unset(name).unwrap(),
        }
    }
    keys
}

#[test]
fn a_panic_in_a_batch_a_load_or_a_rollback_is_undone_and_unheard() {
    let (world, _) = played(&[(0, 1, 5), (2, 2, 5)]);
    let (earlier, document) =
        (world.contents().unwrap(), save::read(Store::World, world.save(Store::World).unwrap().as_bytes()).unwrap());
    let document = Arc::new(document);
    let keys = play(world, &[(0, 1, 6), (1, 3, 7), (6, 3, 1), (5, 1, 0)]);
    let (before, (heard, changes)) = (world.contents().unwrap(), channel());
    for store in [Store::World, Store::Ledger] {
        let heard = heard.clone();
        world.subscribe(&Filter::new(store), move |_| heard.send(()).unwrap()).unwrap();
    }
    type Edit<'a> = &'a dyn Fn(&mut Journal) -> Result<()>;
    let edits: [Edit; 3] = [
        &|journal| {
            ["e1", "new"].into_iter().try_for_each(|name| {
                journal.write_quantity(name.into(), "gold".into(), QuantityWrite::Add(9)).map(drop)
            })
        },
        &|journal| {
            Load::prepare(before.clone(), document.clone(), Store::World.into(), LoadMode::Replace)?
                .install(journal, Cause::Load)
                .map(drop)
        },
        &|journal| journal.roll_back(&earlier.state),
    ];
    for edit in edits {
        let panicking = |journal: &mut Journal| -> Result<()> {
            edit(journal)?;
            panic!("with the hash {}", journal.hash())
        };
        let panic = catch_unwind(AssertUnwindSafe(|| world.write(panicking))).unwrap_err();
        assert_ne!(panic.downcast_ref::<String>().unwrap(), &format!("with the hash {}", before.hash()));
        world.dispatch().unwrap();
        assert_eq!((world.state_hash(), world.ledger().get(keys[0].1, "gold")), (Ok(before.hash()), Ok(6)));
        assert_eq!(
            (world.attributes().is_dirty(), world.entity_tag("new"), changes.try_recv().ok()),
            (Ok(false), Ok(None), None)
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 256, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn writes_made_while_a_load_is_prepared_count_as_made_before_it(
        (saved, before, meanwhile) in (actions(), actions(), actions()),
        scope in prop::sample::select(&Store::ALL[..]),
        mode in prop::sample::select(&[LoadMode::Replace, LoadMode::Merge][..]),
    ) {
        let ((source, _), (racing, mut keys), (in_turn, _)) = (played(&saved), played(&before), played(&before));
        let save = source.save(scope).unwrap();
        play(in_turn, &meanwhile);
        let expected = in_turn.load(scope, save.as_bytes(), mode);

        let (base, document) = (racing.contents().unwrap(), save::read(scope, save.as_bytes()).unwrap());
        let mut load = Load::prepare(base, Arc::new(document), scope.into(), mode).unwrap();
        keys.extend(play(racing, &meanwhile));
        let names = || Vec::from_iter(keys.iter().map(|&(_, key)| racing.entity_name(key).ok()));
        let live_keys = names();
        prop_assert_eq!(racing.write(|journal| load.install(journal, Cause::Load)), expected);

        prop_assert_eq!(racing.save(Store::World), in_turn.save(Store::World));
        prop_assert_eq!(racing.state_hash(), in_turn.state_hash());
        prop_assert_eq!(names(), live_keys);
        [source, racing, in_turn].into_iter().for_each(|world| world.destroy().unwrap());
    }
}
