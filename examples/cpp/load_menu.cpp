// Saves as a game has them: its own data in a section, slots with headers, autosaves in the background, a migration
// and a new game plus.

#include <iostream>
#include <string>

#include "tally.hpp"

namespace {

/// State of the game's own, which lives outside Tally.
class Journal {
public:
    explicit Journal(const tally::World &world) {
        const auto capture = [this] { return tally::Payload::text(text_); };
        const auto restore = [this](const std::optional<tally::Payload> &saved) { text_ = saved ? saved->data : ""; };
        owner_ = world.sections().own("journal", capture, restore).value();
    }
    Journal(const Journal &) = delete;
    Journal &operator=(const Journal &) = delete;

    void write(const std::string &line) { text_ += line; }
    const std::string &text() const { return text_; }

private:
    std::string text_;
    // Last, so that its final capture still has the text to read.
    tally::SectionOwner owner_;
};

void first_release(const tally::SaveSlots &slots) {
    const tally::World world = tally::World::create().value();
    world.define(R"({"gameVersion": 1, "quantities": [{"id": "gold"}, {"id": "gems"}, {"id": "meta.deaths"}]})")
        .value();
    Journal journal(world);
    journal.write("Met the miller.");
    world.ledger().set("player", "gems", 4).value();
    world.ledger().set("player", "meta.deaths", 2).value();

    const std::uint8_t screenshot[] = {0x89, 'P', 'N', 'G'};
    tally::SlotHeader header{"The mill", {{"chapter", std::int64_t{2}}}};
    header.thumbnail = tally::as_chars(screenshot);
    slots.save(world, "Slot 1", header).value();

    for (int day = 1; day <= 3; ++day) {
        tally::SlotSaveTask saving = slots.begin_autosave(world, "auto", 2, {"Day " + std::to_string(day)}).value();
        while (!saving.ready()) {
            world.ledger().add("player", "gold", 1).value(); // play goes on
        }
        std::cout << "autosaved to " << saving.get().value() << '\n';
    }
}

void second_release(const tally::SaveSlots &slots) {
    const tally::World world = tally::World::create().value();
    world.define(R"({"gameVersion": 2, "quantities": [{"id": "gold"}, {"id": "meta.deaths"}]})").value();
    const tally::Ledger ledger = world.ledger();
    const Journal journal(world);

    std::vector<tally::Slot> menu = slots.list().value();
    std::sort(menu.begin(), menu.end(), [](const auto &one, const auto &other) { return one.name < other.name; });
    for (const tally::Slot &slot : menu) {
        std::cout << slot.name << ": " << slot.header.title << ", " << slot.header.thumbnail.size()
                  << " bytes of image\n";
    }

    tally::LoadTask loading = slots.begin_load(world, "Slot 1").value();
    if (loading.get().value().game_version < 2) {
        for (const tally::KeptEntry &gems : world.kept_aside().take(tally::Store::ledger, "gems").value()) {
            ledger.add(gems.entity, "gold", 10 * std::get<std::int64_t>(gems.value)).value();
        }
    }
    std::cout << journal.text() << " The gems became " << ledger.get("player", "gold").value() << " gold.\n";

    world.reset_keeping({"meta"}).value();
    std::cout << "new game plus: " << ledger.get("player", "gold").value() << " gold, "
              << ledger.get("player", "meta.deaths").value() << " deaths\n";

    for (const tally::Slot &slot : menu) {
        slots.remove(slot.name).value();
    }
}

} // namespace

int main() try {
    const tally::SaveSlots slots("saves/load_menu");
    first_release(slots);
    second_release(slots);
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
