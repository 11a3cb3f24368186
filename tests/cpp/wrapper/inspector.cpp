// What a debug screen needs.

#include "game.hpp"

TEST(a_row_can_be_edited_explained_and_reset) {
    const Game game;
    const tally::Inspector inspector = game.world.create_inspector().value();
    game.ledger.set("p", "gold", 5).value();
    game.ledger.set("q", "gold", 6).value();
    const tally::LiveView view = inspector.look({tally::Store::ledger, "GOLD", 1, false, 2.5}).value();
    const tally::ViewRow &row = view.rows.at(0);
    EXPECT(view.total == 2 && view.rows.size() == 1 && row.label == "p / gold" && row.text == "5");
    EXPECT(row.kind == tally::ValueKind::integer && row.is_stored && row.is_editable);
    const tally::RecentChange &latest = view.recent.at(0);
    EXPECT(latest.entity == "q" && latest.old_text == "0" && latest.new_text == "6" && latest.time == 2.5);

    game.world.edit_value(row.store, row.entity, row.name, "5000").value();
    EXPECT(fails(game.world.edit_value(row.store, row.entity, row.name, "lots"), ErrorKind::invalid_argument, "lots"));
    EXPECT(game.ledger.get("p", "gold").value() == 1000);
    EXPECT(mentions(game.world.explain_value(row.store, row.entity, row.name).value(), "1000"));
    game.world.reset_value(row.store, row.entity, row.name).value();
    inspector.clear_recent().value();
    EXPECT(game.ledger.touched("p").value().empty() && inspector.look().value().recent.empty());
}

TEST(ids_are_offered_as_choices_and_constants) {
    const Game game;
    const tally::IdChoice wood = game.world.id_choices(tally::Store::world, "WOO").value().at(0);
    EXPECT(wood.store == tally::Store::consumption && wood.name == "wood");
    EXPECT(game.world.id_choices().value().size() == 4);
    EXPECT(mentions(game.world.id_constants(tally::Language::cpp).value(), "kGold"));
}
