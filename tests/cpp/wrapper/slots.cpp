// Slots' headers, and work in the background. The scenarios cover the rest.

#include <filesystem>
#include <fstream>

#include "game.hpp"

TEST(a_header_comes_back_with_its_fields_and_thumbnail) {
    Game game;
    const tally::SaveSlots slots(std::u16string(u"héaders"));
    const std::string image("\x89PNG\0\xff", 6);
    slots
        .save(game.world, "one", {"The mill", {{"place", std::string("Zoë's")}, {"day", std::int64_t{3}}}, image, 1234})
        .value();
    const tally::Slot slot = slots.list().value().at(0);
    EXPECT(slot.name == "one" && slot.condition == tally::SlotCondition::sound && slot.bytes > image.size());
    EXPECT(slot.header.title == "The mill" && slot.header.thumbnail == image && slot.header.saved_at == 1234);
    EXPECT(slot.header.fields.at(0).name == "day" &&
           slot.header.fields.at(1).value == tally::Value(std::string("Zoë's")));
    EXPECT(!slots.inspect("two").value() && slots.load_latest(game.world).value().first == "one");
    EXPECT(fails(slots.autosave(game.world, "auto", 0), ErrorKind::invalid_argument, "at least one"));
    EXPECT(fails(slots.begin_autosave(game.world, "auto", 0), ErrorKind::invalid_argument, "at least one"));

    slots.save(game.world, "one").value();
    std::ofstream(std::filesystem::u8path(slot.path)) << "damage";
    const tally::Slot damaged = slots.inspect("one").value().value_or(tally::Slot());
    EXPECT(damaged.condition == tally::SlotCondition::damaged && damaged.backup_loads && !damaged.problem.empty());
}

TEST(a_task_saves_the_moment_it_began_and_loads_only_in_get) {
    Game game;
    const tally::SaveSlots slots("tasks");
    game.ledger.set("p", "gold", 1).value();
    tally::SlotSaveTask saving = slots.begin_autosave(game.world, "auto", 2).value();
    game.ledger.set("p", "gold", 2).value();
    EXPECT(saving.valid() && saving.get().value() == "auto-1" && !saving.valid() && !saving.ready());
    EXPECT(fails(saving.get(), ErrorKind::invalid_handle));

    slots.begin_load(game.world, "auto-1").value().wait();
    tally::LoadTask loading = slots.begin_load(game.world, "auto-1").value();
    EXPECT(loading.wait_for(std::chrono::hours::max()) && loading.ready() &&
           loading.wait_for(std::chrono::seconds(-1)));
    EXPECT(game.ledger.get("p", "gold").value() == 2);
    EXPECT(loading.get().value().loaded == 1 && game.ledger.get("p", "gold").value() == 1);
    EXPECT(slots.begin_save(game.world, "named").value().get().value() == "named");
    slots.begin_save(game.world, "detached").value().detach();
    EXPECT(slots.begin_flush().value().get().ok() && std::ifstream("tasks/detached.tally").good());
    EXPECT(fails(game.world.begin_load_file("tasks/none.json").value().get(), ErrorKind::file_not_found));
}

TEST(quitting_waits_for_a_save_and_logs_its_failure) {
    Game game;
    EXPECT(game.world.begin_save_file("quit/scope.json").ok());
    EXPECT(std::ifstream("quit/scope.json").good());
    game.world.begin_save_file("quit/detached.json").value().detach();
    tally::wait_for_tasks();
    EXPECT(std::ifstream("quit/detached.json").good() && game.log.empty());

    EXPECT(game.world.begin_save_file("quit/scope.json/below.json").ok());
    EXPECT(game.log.size() == 1 && mentions(game.log.at(0), "scope.json"));
}
