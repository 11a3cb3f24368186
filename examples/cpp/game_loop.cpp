// Four days at a forge: a fixed-step loop with a purchase, an effect, an autosave and an undo.

#include <iostream>

#include "tally.hpp"

namespace {

constexpr int frames_per_day = 24;

constexpr const char *definitions = R"({
    "quantities": [{"id": "gold", "initial": 20, "min": 0}, {"id": "hammer", "max": 1}],
    "resources": [{"id": "coal"}],
    "consumption": {"ticksPerDay": 24, "updatesPerDay": 4, "blend": 0.5},
    "attributes": [{"id": "skill", "default": 1, "max": 5}],
    "effects": [{"id": "inspired", "duration": 12, "modifiers": [{"attribute": "skill", "value": 100, "kind": 1}]}]
})";

/// Asked at each read, so the bonus follows the ledger through loads and rollbacks.
tally::Connection equip(const tally::World &world) {
    const auto hammer = [ledger = world.ledger()](const tally::Query &query, tally::ModifierSink &sink) {
        if (query.attribute.name == "skill" && ledger.get("smith", "hammer").value() > 0) {
            sink.add({2, tally::flat_kind, /* order */ 0, "hammer"});
        }
    };
    return world.attributes().attach("smith", hammer).value();
}

void buy_hammer(const tally::World &world) {
    tally::Transaction purchase;
    purchase.grant("smith", "hammer", 1).transfer("smith", "shop", "gold", 60);
    purchase.apply_effect("smith", "inspired");
    if (const auto bought = world.apply(purchase)) {
        std::cout << "  bought a hammer\n";
    } else if (bought.error().kind == tally::ErrorKind::declined) {
        std::cout << (bought.error().step == 0U ? "  has a hammer\n" : "  cannot afford a hammer\n");
    } else {
        std::cerr << bought.error().message << '\n';
    }
}

void play() {
    const tally::World world = tally::World::create().value();
    world.define(definitions).value();
    world.attributes().set_combiner(tally::flat_then_percent).value();
    const tally::Ledger ledger = world.ledger();
    const tally::Connection gear = equip(world);

    const auto rich = tally::QuantityFilter().only("gold").entity("smith").threshold(100);
    const auto announce = [](const tally::QuantityChange &change) {
        std::cout << "  " << change.entity.name << (change.direction == tally::Direction::up ? " is" : " was")
                  << " rich\n";
    };
    const tally::Connection watching = ledger.subscribe(rich, announce).value();

    const auto mood = [](const tally::EffectChange &change) {
        std::cout << "  " << change.effect.name << (change.new_stacks > 0 ? " began\n" : " ended\n");
    };
    const tally::Connection moods = world.effects().subscribe(mood).value();

    // What every frame uses is resolved once.
    const tally::EntityKey smith = world.entity_key("smith").value();
    const tally::QuantityKey gold = ledger.key("gold").value();
    const tally::ResourceKey coal = world.consumption().key("coal").value();
    const tally::AttributeKey skill = world.attributes().key("skill").value();

    for (int day = 1; day <= 4; ++day) {
        std::cout << "day " << day << '\n';
        tally::FileSaveTask autosave = world.begin_save_file("saves/auto.json").value();
        for (int frame = 0; frame < frames_per_day; ++frame) {
            const auto blades = static_cast<std::int64_t>(world.attributes().get(smith, skill).value());
            ledger.add(smith, gold, blades).value();
            world.consumption().add(coal, 2 * blades).value();
            world.advance(/* elapsed */ 1, /* day_length */ frames_per_day).value();
        }
        buy_hammer(world);
        std::cout << "  " << ledger.get(smith, gold).value() << " gold, " << world.consumption().get(coal).value()
                  << " coal a day\n";
        autosave.get().value();
    }

    const tally::Snapshot before_the_bet = world.snapshot().value();
    ledger.set(smith, gold, 0).value();
    world.rollback(before_the_bet).value();
    std::cout << "after undoing the bet: " << ledger.get(smith, gold).value() << " gold\n";

    world.load_file("saves/auto.json").value();
    std::cout << "at the last dawn: " << ledger.get(smith, gold).value() << " gold\n";
}

} // namespace

int main() try { play(); } catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
