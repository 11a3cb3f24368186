// Files, reports and snapshots.

#include <fstream>
#include <thread>

#include "game.hpp"

TEST(a_save_file_loads_with_a_report_and_a_reloaded_notice) {
    Game before, after;
    before.world.set_game_version(4).value();
    before.ledger.set("old hero", "gold", 500).value();
    before.flags.set("old door", true).value();
    before.world.save_file(u"säves/one.json").value();
    const tally::SaveInfo info = tally::inspect_save_file("säves/one.json").value();
    EXPECT(info.game_version == 4 && info.format_version == 2 && before.world.game_version().value() == 4);
    EXPECT(tally::inspect_save(before.world.save().value()).value().game_version == 4);

    std::vector<tally::Cause> causes;
    const auto hear = [&](const tally::Reload &reload) {
        EXPECT(reload.store == tally::Store::world);
        causes.push_back(reload.cause);
    };
    const auto watch = after.world.subscribe_reloads(hear).value();
    after.ledger.define({"gold", 0, 0, 100}).value();
    after.world.rename_entity("old hero", "hero").value();
    after.world.rename_flag("old door", "door").value();
    const tally::LoadReport report = after.world.load_file("säves/one.json").value();
    EXPECT(after.ledger.get("hero", "gold").value() == 100 && after.flags.get_bool("door").value());
    EXPECT(causes == std::vector{tally::Cause::load} && report.game_version == 4 && report.renamed == 2);
    EXPECT(std::any_of(report.notes.begin(), report.notes.end(), [](const tally::LoadNote &note) {
        return note.kind == tally::NoteKind::clamped && note.store == tally::Store::ledger && note.name == "gold" &&
               note.count == 1 && mentions(note.message, "gold");
    }));

    after.ledger.set("other", "gold", 1).value();
    after.world.load_file("säves/one.json", tally::LoadMode::merge).value();
    EXPECT(after.ledger.get("other", "gold").value() == 1);
    EXPECT(fails(after.world.load_file("none.json"), ErrorKind::file_not_found, "none.json"));
}

TEST(definitions_come_from_a_file) {
    Game game;
    std::ofstream("definitions.json") << R"({"quantities": [{"id": "luck", "initial": 7}]})";
    game.world.define_file("definitions.json").value();
    EXPECT(game.ledger.get("p", "luck").value() == 7);
}

TEST(a_snapshot_outlives_its_world_and_saves_on_another_thread) {
    Game game, later;
    game.ledger.set("p", "gold", 3).value();
    tally::Snapshot snapshot = game.world.snapshot().value();
    const tally_snapshot handle = snapshot.raw();
    EXPECT(!later.world.rollback(snapshot));
    game.world = {};
    std::thread([moved = std::move(snapshot)] { moved.save_file("auto.json").value(); }).join();
    later.world.load_file("auto.json").value();
    EXPECT(later.ledger.get("p", "gold").value() == 3);
    EXPECT(tally_snapshot_destroy(handle) == TALLY_ERROR_INVALID_HANDLE);
}

TEST(a_compact_save_loads_from_any_array_of_bytes) {
    Game game, later;
    game.ledger.set("p", "gold", 3).value();
    const std::string compact = game.world.save_compact().value();
    EXPECT(compact == game.world.snapshot().value().save_compact().value() && compact != game.world.save().value());
    later.world.load(tally::as_chars(std::vector<std::uint8_t>(compact.begin(), compact.end()))).value();
    EXPECT(later.world.hash().value() == game.world.hash().value());
}

TEST(load_options_combine) {
    Game game, earlier;
    game.world.set_game_version(5).value();
    for (const int gold : {1, 2}) {
        game.ledger.set("p", "gold", gold).value();
        game.world.save_file("options.tally").value();
    }
    earlier.world.set_game_version(4).value();
    earlier.flags.set("stays", true).value();
    tally::LoadOptions options = tally::LoadOptions(tally::LoadMode::merge).backup().later_game();
    earlier.world.load_file("options.tally", options).value();
    EXPECT(earlier.ledger.get("p", "gold").value() == 1 && earlier.flags.has("stays").value());
    EXPECT(fails(earlier.world.load_file("options.tally", options.later_game(false)), ErrorKind::newer_save));
}
