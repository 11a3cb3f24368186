//! What the scenarios cannot show of effects: the game's own code, threads, limits, and saves in every form.

mod saves;
mod spans;

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use tally::{Application, EffectModifier, ErrorKind, Filter, Modifier, Step, Store, limits};

use crate::support::{Game, Log, mentions, sum};

const EFFECTS: &str = "{'effects': [
    {'id': 'haste', 'duration': 10, 'maxStacks': 3,
     'modifiers': [{'attribute': 'speed', 'value': 2, 'kind': 1, 'order': 7}]},
    {'id': 'fortify', 'duration': 5, 'modifiers': [{'attribute': 'vigour', 'value': 30}]},
    {'id': 'regen', 'every': 1, 'add': [{'attribute': 'health', 'amount': 1}]},
    {'id': 'mine', 'every': 2.5, 'add': [{'quantity': 'score', 'amount': 5}]}
]}";
const MONTH: f64 = 30.0 * 86_400.0;

fn game() -> Game {
    let game = Game::shop();
    game.define(EFFECTS);
    game.attributes().set_combiner(None, sum).unwrap();
    game
}

fn lasting(duration: f64) -> Application {
    Application { duration: Some(duration), ..Application::default() }
}

fn scaled(scale: f64) -> Application {
    Application { scale, ..Application::default() }
}

#[test]
fn a_modifier_reaches_the_combiner_as_it_was_defined() {
    let game = game();
    game.effects().apply_with("p", "HASTE ", &scaled(1.5)).unwrap();
    let modifier = &game.attributes().explain("p", "speed").unwrap().modifiers[0];
    assert_eq!((modifier.value, modifier.kind, modifier.order, &*modifier.source), (3.0, 1, 7, "haste"));
    let defined = EffectModifier { attribute: "speed".into(), value: 2.0, kind: 1, order: 7 };
    assert_eq!(game.effects().definition("haste").unwrap().modifiers, [defined]);
}

#[test]
fn a_month_of_a_hundred_incomes_raises_one_change_for_each_value() {
    let game = game();
    (0..100).for_each(|number| _ = game.effects().apply(&format!("e{number:02}"), "mine").unwrap());
    let log = game.watch_all();
    game.effects().advance(MONTH).unwrap();
    assert_eq!(log.take(), Vec::from_iter((0..100).map(|number| format!("e{number:02}/score 0>5184000 Tick"))));
}

#[test]
fn a_month_under_a_bound_reads_it_only_when_it_moves() {
    static READS: AtomicU32 = AtomicU32::new(0);
    let game = game();
    game.attributes().attach("p", |_, _| Ok(_ = READS.fetch_add(1, Relaxed))).unwrap();
    game.effects().apply_with("p", "fortify", &lasting(MONTH / 2.0)).unwrap();
    game.effects().apply("p", "regen").unwrap();
    game.effects().advance(MONTH).unwrap();
    assert_eq!(game.attributes().base("p", "health"), Ok(20.0));
    assert_eq!(
        READS.load(Relaxed),
        4,
        "for the ticks before the end, before and after the end, and for the ticks after it"
    );
}

#[test]
fn ends_are_heard_in_order_of_time_and_then_of_name() {
    let game = game();
    for (entity, duration) in [("c", 2.0), ("b", 2.0), ("d", 1.0), ("a", 3.0)] {
        game.effects().apply_with(entity, "haste", &lasting(duration)).unwrap();
    }
    let log = game.watch(Filter::new(Store::Effects));
    game.effects().advance(3.0).unwrap();
    assert_eq!(log.take(), ["d", "b", "c", "a"].map(|entity| format!("{entity}/haste 1>0 Expire")));
}

#[test]
fn a_weaker_stack_in_place_of_a_stronger_settles() {
    let game = game();
    game.effects().apply_with("p", "fortify", &scaled(2.0)).unwrap();
    game.attributes().set_base("p", "health", 80.0).unwrap();
    let log = game.watch_all();
    game.effects().apply("p", "fortify").unwrap();
    log.expect(&["p/health 80.0>50.0 Settle"]);
}

#[test]
fn removing_a_parent_settles_what_its_effects_held_up() {
    let game = game();
    game.attributes().set_parent("pet", Some("p".into())).unwrap();
    game.effects().apply("p", "fortify").unwrap();
    game.attributes().set_base("pet", "health", 50.0).unwrap();
    let log = game.watch_all();
    game.remove_entity("p").unwrap();
    log.expect(&["p/fortify 1>0 Remove", "pet/health 50.0>20.0 Settle"]);
}

#[test]
fn a_failing_combiner_fails_the_whole_advance_but_its_effect_can_still_go() {
    let game = game();
    ["mine", "regen", "fortify"].into_iter().for_each(|id| _ = game.effects().apply("p", id).unwrap());
    game.attributes().set_combiner(None, |_, _| Err("no".into())).unwrap();
    mentions(game.refuses(ErrorKind::CallbackFailed, || game.advance(3.0, 60.0)), &["vigour"]);
    assert_eq!(game.effects().remove("p", "fortify"), Ok(1));
    game.advance(3.0, 60.0).unwrap();
    assert_eq!(game.ledger().get("p", "score"), Ok(5));
}

#[test]
fn a_provider_may_use_the_world_while_a_write_reads_its_bounds() {
    let (game, log) = (game(), Log::default());
    let (world, seen) = (game.0, log.clone());
    game.effects().apply("p", "regen").unwrap();
    game.attributes().set_base("q", "health", 1.0).unwrap();
    game.attributes().set_base("p", "health", 1.0).unwrap();
    let provider = move |_: &_, _: &mut _| {
        seen.push(world.effects().apply("q", "regen").unwrap());
        Ok(())
    };
    game.attributes().attach("p", provider).unwrap();
    game.effects().advance(2.0).unwrap();
    // The second rehearsal is for the bound of `q`, which the first did not know of.
    log.expect(&["1", "1"]);
    assert_eq!(["p", "q"].map(|entity| game.attributes().base(entity, "health").unwrap()), [3.0, 3.0]);
}

#[test]
fn a_provider_that_keeps_changing_what_a_write_needs_gets_an_error() {
    let game = game();
    let (world, calls) = (game.0, AtomicU32::new(0));
    game.effects().apply("p", "regen").unwrap();
    let provider = move |_: &_, _: &mut _| {
        world.effects().apply(&format!("e{}", calls.fetch_add(1, Relaxed)), "regen").unwrap();
        Ok(())
    };
    game.attributes().attach("p", provider).unwrap();
    assert_eq!(game.effects().advance(1.0).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(game.effects().status("p", "regen").unwrap().until_tick, 1.0);
}

#[test]
fn threads_that_advance_at_once_lose_no_time() {
    let game = game();
    game.attributes().set_base("p", "vigour", 1e6).unwrap();
    ["mine", "regen"].into_iter().for_each(|id| _ = game.effects().apply("p", id).unwrap());
    std::thread::scope(|scope| {
        (0..4).for_each(|_| _ = scope.spawn(|| (0..250).for_each(|_| game.effects().advance(0.5).unwrap())));
    });
    assert_eq!((game.ledger().get("p", "score"), game.attributes().base("p", "health")), (Ok(1000), Ok(520.0)));
}

#[test]
fn the_clock_can_leave_its_ticks_to_the_game() {
    let (whole, split) = (game(), game());
    [&whole, &split].into_iter().for_each(|game| game.consumption().add("wood", 3).unwrap());
    assert_eq!(whole.advance(40.0, 600.0), Ok(2));
    assert_eq!(split.advance_leaving_ticks(40.0, 600.0), Ok(17_476));
    assert_eq!(split.consumption().advance(17_476), Ok(2));
    assert_eq!(whole.text(), split.text());
}

#[test]
fn the_clock_runs_for_ever() {
    let (game, longest) = (game(), limits::TIME as f64);
    game.define("{'effects':[{'id':'age','every':1e11,'add':[{'quantity':'score','amount':1}]}]}");
    game.effects().apply("p", "age").unwrap();
    let fresh = game.save(Store::Effects);
    (0..40).for_each(|_| game.effects().advance(longest).unwrap());
    assert_eq!((game.ledger().get("p", "score"), game.save(Store::Effects)), (Ok(400), fresh));
}

#[test]
fn ticks_saturate() {
    let game = game();
    game.define(
        "{'effects': [{'id': 'boom', 'every': 1,
                       'add': [{'quantity': 'score', 'amount': 9e18}, {'attribute': 'vigour', 'amount': 1e308}]}]}",
    );
    game.effects().apply_with("p", "boom", &scaled(1e10)).unwrap();
    game.effects().advance(MONTH).unwrap();
    assert_eq!((game.ledger().get("p", "score"), game.attributes().base("p", "vigour")), (Ok(i64::MAX), Ok(f64::MAX)));
}

#[test]
fn a_long_source_and_a_removal_of_nothing_in_particular_are_refused() {
    let game = game();
    let source = "s".repeat(limits::NAME_BYTES + 1).into();
    let application = Application { source, ..Application::default() };
    let step = Step::ApplyEffect { entity: "p".into(), id: "haste".into(), application };
    mentions(game.refuses(ErrorKind::Limit, || game.apply(&[step])), &["haste", "source"]);
    game.refuses(ErrorKind::InvalidArgument, || game.effects().remove_matching(None, None, None));
}

#[test]
fn two_entities_that_only_effects_name_form_no_cycle() {
    let game = Game::new(
        "{'attributes':[{'id':'speed'}],'effects':[{'id':'haste','modifiers':[{'attribute':'speed','value':2}]}]}",
    );
    let attributes = game.attributes();
    let from_template = move |_: &_, modifiers: &[Modifier]| {
        Ok(modifiers[0].value + attributes.effective("template", "speed").map_err(|error| error.to_string())?)
    };
    attributes.set_combiner(None, from_template).unwrap();
    game.effects().apply("a", "haste").unwrap();
    game.reset(Store::Ledger).unwrap();
    assert_eq!(attributes.effective("a", "speed"), Ok(2.0));
}
