//! What the core allocates, counted by this binary's own allocator.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

use tally::{
    AttributeDefinition, BatchVerb, Filter, Ids, LoadMode, QuantityDefinition, ResourceDefinition, Step, Store, World,
    limits,
};

thread_local! {
    // For each thread, so that tests can run side by side.
    static HELD: Cell<isize> = const { Cell::new(0) };
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[allow(unsafe_code, reason = "an allocator has no safe interface")]
// SAFETY: each call goes to the system's allocator unchanged, and the counters allocate nothing.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD.set(HELD.get() + layout.size().cast_signed());
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises pass on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size().cast_signed());
        // SAFETY: the caller's promises pass on.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// The bytes that `work` leaves allocated, unused capacity included.
fn growth(work: impl FnOnce()) -> isize {
    let before = HELD.get();
    work();
    HELD.get() - before
}

/// Checks that once `turn` has settled, `turns` more of them hold no more memory.
#[track_caller]
fn assert_flat(turns: usize, mut turn: impl FnMut(usize)) {
    (0..5000).for_each(&mut turn);
    let grown = growth(|| (5000..5000 + turns).for_each(turn));
    // A hash table that has seen many removals may double once. A leak of four bytes a turn is more than this.
    assert!(grown < 64_000, "{grown} bytes");
}

#[track_caller]
fn assert_allocates_nothing(what: &str, mut turn: impl FnMut(i64)) {
    (0..4).for_each(&mut turn);
    let before = ALLOCATIONS.get();
    (4..1000).for_each(turn);
    assert_eq!(ALLOCATIONS.get() - before, 0, "{what}");
}

fn world_with(quantities: usize) -> World {
    let world = World::new().unwrap();
    (0..quantities).for_each(|number| _ = world.ledger().define(QuantityDefinition::new(&id(number))).unwrap());
    world.attributes().define(AttributeDefinition::new("speed")).unwrap();
    world.consumption().define(ResourceDefinition::new("wood")).unwrap();
    world
}

fn id(number: usize) -> String {
    format!("quantity.{number}")
}

fn entity(number: usize) -> String {
    format!("npc.villager.{number}")
}

#[test]
fn a_full_table_takes_at_most_24_bytes_a_value_names_included() {
    const VALUES: usize = 100_000 * 16;
    let ids: Vec<_> = (0..16).map(id).collect();
    let (played, loaded) = (world_with(16), world_with(16));
    let by_playing = growth(|| {
        // 7919 is prime to the count, so this visits every slot once, out of order.
        for slot in (0..VALUES).map(|turn| turn * 7919 % VALUES) {
            played.ledger().set(&entity(slot / 16), &ids[slot % 16], 1).unwrap();
        }
    });
    let save = played.save(Store::World).unwrap();
    let by_loading = growth(|| {
        assert_eq!(loaded.load(Store::World, save.as_bytes(), LoadMode::Replace).unwrap().loaded as usize, VALUES)
    });
    for bytes in [by_playing, by_loading] {
        let each = bytes as f64 / VALUES as f64;
        println!("{each:.1} bytes a value");
        assert!((8.0..=24.0).contains(&each), "{each}");
    }
}

#[test]
fn memory_follows_the_values_touched_and_not_entities_times_quantities() {
    let world = world_with(10_000);
    let bytes = growth(|| {
        for value in 0..300_000 {
            world.ledger().set(&entity(value / 3), &id(value * 7919 % 10_000), 1).unwrap();
        }
    });
    println!("{} bytes a value", bytes / 300_000);
    // A full table would take 8 GB.
    assert!(bytes <= 300_000 * 100, "{bytes}");
}

#[test]
fn an_empty_world_is_small_and_a_destroyed_one_is_gone() {
    // The table of worlds never shrinks, and another test may have made it grow.
    const TABLE: isize = 1024;
    let empty = growth(|| _ = World::new().unwrap());
    assert!(empty < 6144 + TABLE, "{empty}");
    let left = growth(|| {
        let world = world_with(16);
        world.subscribe(&Filter::new(Store::Ledger), |_| {}).unwrap();
        (0..10_000).for_each(|number| _ = world.ledger().set(&entity(number), &id(number % 16), 1).unwrap());
        world.destroy().unwrap();
    });
    assert!(left <= TABLE, "{left}");
}

#[test]
fn spawning_and_removing_entities_leaves_memory_flat() {
    spawn_and_remove(100_000);
}

#[test]
#[ignore = "takes a minute: cargo xtask soak limits"]
fn ten_million_entities_leave_memory_flat() {
    spawn_and_remove(10_000_000);
}

fn spawn_and_remove(entities: usize) {
    let world = world_with(2);
    world.subscribe(&Filter::new(Store::Ledger), |_| {}).unwrap();
    world.define_all(br#"{"effects": [{"id": "haste", "duration": 150}]}"#).unwrap();
    assert_flat(entities, |turn| {
        let key = world.entity_key(&entity(turn + 200)).unwrap();
        world.ledger().set(key, &id(turn % 2), 1).unwrap();
        world.attributes().set_base(key, "speed", 1.0).unwrap();
        world.attributes().attach(key, |_, _| Ok(())).unwrap();
        world.attributes().set_parent(key, Some("army".into())).unwrap();
        world.effects().apply(key, "haste").unwrap();
        world.effects().advance(1.0).unwrap();
        world.remove_entity(&entity(turn)).unwrap();
    });
}

#[test]
fn passing_flags_and_subscriptions_leave_memory_flat() {
    let world = world_with(1);
    assert_flat(100_000, |turn| {
        let name = entity(turn);
        let filters = [
            Filter { ids: Ids::One(name.as_str().into()), ..Filter::new(Store::Flags) },
            Filter { entity: Some(name.as_str().into()), threshold: Some(turn as i64), ..Filter::new(Store::Ledger) },
        ];
        let subscriptions = filters.map(|filter| world.subscribe(&filter, |_| {}).unwrap());
        world.flags().set(&name, true).unwrap();
        world.flags().unset(&name).unwrap();
        subscriptions.into_iter().for_each(|key| world.unsubscribe(key).unwrap());
    });
}

#[test]
fn reads_and_refused_writes_of_unknown_names_store_nothing() {
    let world = world_with(1);
    assert_flat(100_000, |turn| {
        let (name, id) = (&entity(turn), "quantity.0");
        assert_eq!(world.ledger().get(name, id), Ok(0));
        assert_eq!(world.ledger().add(name, id, 0), Ok(0));
        assert_eq!(world.ledger().transfer("p", name, id, 1), Ok(false));
        assert_eq!(world.attributes().effective(name, "speed"), Ok(0.0));
        assert_eq!(world.flags().unset(name), Ok(false));
        let (entity, id) = (tally::OwnedRef::from(name.as_str()), tally::OwnedRef::from(id));
        let flag = Step::SetFlag { flag: entity.clone(), value: true.into() };
        let steps = [
            flag,
            Step::Add { entity: entity.clone(), id: id.clone(), delta: 1 },
            Step::Spend { entity, id, amount: 2 },
        ];
        world.apply(&steps).unwrap_err();
    });
}

#[test]
fn one_game_after_another_leaves_memory_flat() {
    let world = world_with(1);
    let (empty, start) = (world.save(Store::World).unwrap(), world.snapshot().unwrap());
    let endings: [&dyn Fn(); 3] =
        [&|| world.reset(Store::World).unwrap(), &|| world.rollback(&start).unwrap(), &|| {
            _ = world.load(Store::World, empty.as_bytes(), LoadMode::Replace).unwrap()
        }];
    for end in endings {
        assert_flat(100_000, |turn| {
            world.ledger().set(&entity(turn), "quantity.0", 1).unwrap();
            world.flags().set(&entity(turn), true).unwrap();
            if turn % 10 == 0 {
                end();
            }
        });
    }
}

#[test]
fn steady_play_allocates_nothing_with_or_without_subscribers() {
    let world = world_with(2);
    let (ledger, flags, attributes, consumption) =
        (world.ledger(), world.flags(), world.attributes(), world.consumption());
    // Longer than any name that is stored inline.
    let name = "an.entity.with.a.name.of.well.over.twenty.three.bytes";
    let (entities, ids) = ([world.entity_key(name).unwrap(); 64], [ledger.key("quantity.0").unwrap(); 64]);
    let amounts = vec![Cell::new(1); 64];
    for _ in ["without", "with"] {
        assert_allocates_nothing("by name", |turn| {
            ledger.set(name, "quantity.1", turn + 9).unwrap();
            ledger.add(name, "QUANTITY.1", 1).unwrap();
            black_box(ledger.get(name, "quantity.1").unwrap());
        });
        assert_allocates_nothing("by key", |_| _ = ledger.add(entities[0], ids[0], 5).unwrap());
        assert_allocates_nothing("spending", |_| {
            assert_eq!([1, i64::MAX].map(|amount| ledger.try_spend(name, ids[0], amount)), [Ok(true), Ok(false)]);
            assert_eq!(ledger.transfer(name, "shop", ids[0], 1), Ok(true));
        });
        assert_allocates_nothing("batches", |_| ledger.batch(BatchVerb::Add, &entities, &ids, &amounts, &[]).unwrap());
        assert_allocates_nothing("flags", |turn| {
            flags.set(name, turn).unwrap();
            black_box(flags.get(name).unwrap());
        });
        assert_allocates_nothing("attributes", |_| {
            attributes.add_base(name, "speed", 1.0).unwrap();
            black_box(attributes.effective(name, "speed").unwrap());
        });
        assert_allocates_nothing("consumption", |turn| {
            consumption.add("wood", turn).unwrap();
            consumption.advance(5000).unwrap();
        });
        for store in [Store::Ledger, Store::Flags, Store::Attributes] {
            world.subscribe(&Filter::new(store), |changes| _ = black_box(changes)).unwrap();
        }
    }
}

#[test]
fn the_memory_of_a_long_queue_returns_once_it_is_empty() {
    let endings: [fn(World); 2] = [|world| world.dispatch().unwrap(), |world| world.reset(Store::World).unwrap()];
    for end in endings {
        let world = world_with(1);
        world.subscribe(&Filter::new(Store::Ledger), |_| {}).unwrap();
        let step = [Step::Add { entity: "p".into(), id: id(0).as_str().into(), delta: 1 }];
        let bytes = growth(|| {
            (0..300_000).for_each(|_| _ = world.apply_queued(&step).unwrap());
            end(world);
        });
        assert!(bytes < 1_000_000, "{bytes} bytes");
    }
}

#[test]
fn spawning_entities_with_bases_and_never_saving_leaves_memory_flat() {
    let world = world_with(1);
    assert_flat(100_000, |turn| {
        world.attributes().set_base(&entity(turn), "speed", 1.0).unwrap();
        world.remove_entity(&entity(turn)).unwrap();
    });
}

#[test]
fn a_client_that_never_answers_and_one_that_does_leave_memory_flat() {
    let [server, client] = [world_with(1), world_with(1)];
    let [unanswered, answered] = [(); 2].map(|()| server.create_feed().unwrap());
    let replica = client.create_replica().unwrap();
    assert_flat(20_000, |turn| {
        server.ledger().set(&entity(turn + 10), &id(0), 1).unwrap();
        server.remove_entity(&entity(turn)).unwrap();
        server.flags().set(&entity(turn + 10), true).unwrap();
        server.flags().unset(&entity(turn)).unwrap();
        black_box(unanswered.next().unwrap());
        answered.acknowledge(&replica.apply(&answered.next().unwrap().unwrap()).unwrap()).unwrap();
    });
}

#[test]
fn a_feed_that_is_never_asked_holds_no_more_than_its_backlog() {
    let [server, client] = [world_with(1), world_with(1)];
    let [forgotten, busy] = [(); 2].map(|()| server.create_feed().unwrap());
    let replica = client.create_replica().unwrap();
    forgotten.acknowledge(&replica.apply(&forgotten.next().unwrap().unwrap()).unwrap()).unwrap();
    let entities = Vec::from_iter((0..1000).map(|number| server.entity_key(&entity(number)).unwrap()));
    let quantity = server.ledger().key(&id(0)).unwrap();
    // First nobody asks the world for its changes, and then only another feed does.
    for is_busy in [false, true] {
        let grown = growth(|| {
            for _ in 0..3 * limits::FEED_BACKLOG / entities.len() {
                entities.iter().for_each(|&entity| _ = server.ledger().add(entity, quantity, 1).unwrap());
                is_busy.then(|| busy.next().and_then(|_| busy.mark_delivered()).unwrap());
            }
        });
        assert!(grown < 9 * limits::FEED_BACKLOG.cast_signed(), "{grown} bytes");
    }
    replica.apply(&forgotten.next().unwrap().unwrap()).unwrap();
    assert_eq!(client.state_hash(), server.state_hash());
}
