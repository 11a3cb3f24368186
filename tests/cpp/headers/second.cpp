// A template warns only once it is used.

#include "engine_macros.h"

#include "tally.hpp"

bool use_the_templates(const tally::World &world);

bool use_the_templates(const tally::World &world) {
    int calls = 0;
    const auto count = [&calls](const auto &) { ++calls; };
    const tally::Connection connections[] = {
        world.ledger().subscribe(tally::QuantityFilter().only("gold").entity("p").threshold(1), count).value(),
        world.flags().subscribe_batches(tally::FlagFilter().prefix(u8"door"), count).value(),
        world.attributes().subscribe(count).value(),
        world.effects().subscribe(tally::EffectFilter().prefix("buff"), count).value(),
        world.subscribe_reloads(count).value(),
        world.attributes().attach("p", [](const auto &, auto &sink) { sink.add({2}); }).value(),
    };
    world.attributes().set_combiner([](const auto &query, auto all) { return query.base + all[0].value; }).value();
    world.reset().value();
    const auto owner =
        world.sections().own("s", [] { return tally::Payload::bytes("s"); }, [](const auto &) {}).value();
    if (tally::LoadTask().wait_for(std::chrono::seconds(1)) || tally::SlotSaveTask().get() ||
        tally::FileSaveTask().get()) {
        return false;
    }
    tally::Transaction steps;
    steps.add("p", "gold", 3).set_base("p", "speed", 1).set_flag("door.a", true).set_flag("door.b", 2);
    steps.set_flag("door.c", 0.5F).set_flag("door.d", u"open").set_flag("door.e", tally::Value());
    return world.apply(steps).ok() && calls == 4 && world.attributes().get("p", "speed").value_or(0) == 3;
}
