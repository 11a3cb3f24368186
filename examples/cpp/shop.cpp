// A shop whose goods come from a table, with a purse that follows the ledger.

#include <iostream>

#include "tally.hpp"

namespace {

void play() {
    const tally::World world = tally::World::create().value();
    const tally::Ledger ledger = world.ledger();
    world.define(R"({"quantities": [{"id": "gold", "initial": 20, "min": 0}]})").value();
    world.define_named("quantities.csv", "id,max,weight\naxe,1,2.5\n").value();
    const double weight = world.fields(tally::Store::ledger, "axe").get_number("weight").value();
    std::cout << "an axe weighs " << weight << '\n';

    world.flags().define({"run.lives", std::int64_t{3}}).value();
    world.flags().set_declared_only(true).value(); // a mistyped key now fails

    const auto show = [](std::int64_t gold) { std::cout << gold << " gold\n"; };
    const tally::Connection purse = ledger.observe("smith", "gold", show).value();

    const tally::Snapshot earlier = world.snapshot().value();
    tally::Transaction purchase;
    purchase.spend("smith", "gold", 8).grant("smith", "axe", 1);
    world.apply(purchase).value();
    std::cout << (world.can_apply(purchase).value() ? "room for another\n" : "no room for another\n");

    const tally::Diff changed = earlier.diff(world.snapshot().value()).value();
    for (const tally::Difference &difference : changed.differences) {
        std::cout << difference.text << '\n';
    }

    const tally::Inspector inspector = world.create_inspector().value();
    world.edit_value(tally::Store::ledger, "smith", "gold", /* typed */ "99").value();
    const tally::LiveView view = inspector.look({tally::Store::world, /* search */ "smith"}).value();
    for (const tally::ViewRow &row : view.rows) {
        std::cout << row.label << " = " << row.text << '\n';
    }
}

} // namespace

int main() try { play(); } catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
