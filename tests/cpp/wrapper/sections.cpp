// Owners of sections. The scenarios cover the sections themselves.

#include "game.hpp"

namespace {

struct Chests {
    std::string opened;
    tally::SectionOwner owner;

    explicit Chests(const tally::World &world) {
        const auto capture = [this] { return tally::Payload::text(opened); };
        const auto restore = [this](const std::optional<tally::Payload> &saved) { opened = saved ? saved->data : ""; };
        owner = world.sections().own(std::u16string(u"chests"), capture, restore).value();
    }
};

} // namespace

TEST(an_owner_leaves_its_payload_for_the_next) {
    Game game;
    Chests(game.world).opened = "seven, which is more than a short string holds";
    EXPECT(!game.world.sections().is_owned("chests").value());
    Chests again(game.world);
    EXPECT(mentions(again.opened, "seven"));

    tally::SectionOwner moved = std::move(again.owner);
    again.owner = {};
    EXPECT(game.world.sections().is_owned("chests").value());
    moved.keep();
    moved.leave();
    game.world.reset().value();
    EXPECT(again.opened.empty());
}

TEST(an_owner_outlives_its_world) {
    Game game;
    const Chests chests(game.world);
    const tally::Sections sections = game.world.sections();
    game.world = {};
    EXPECT(fails(sections.get("chests"), ErrorKind::invalid_handle) && game.log.empty());
}

TEST(a_capture_may_fail_or_leave_the_section_alone) {
    Game game;
    const tally::Sections sections = game.world.sections();
    sections.set("map", tally::Payload::bytes(std::vector<std::byte>{std::byte{0}, std::byte{255}})).value();
    tally::Result<> answer = tally::failure("the map is busy");
    const auto owner = sections.own("map", [&] { return answer; }, [](const auto &) {}).value();
    EXPECT(fails(game.world.save(), ErrorKind::callback_failed, "the map is busy"));
    answer = {};
    EXPECT(game.world.save().ok() && sections.list().value().at(0).payload.data == std::string_view("\0\xff", 2));
}

TEST(an_owner_refuses_a_load_before_anything_changes) {
    Game game;
    const tally::Sections sections = game.world.sections();
    sections.set("map", tally::Payload::text("old")).value();
    const std::string saved = game.world.save().value();
    sections.remove("map").value();
    int restores = 0;
    const auto accept = [](const tally::Payload &offered) { throw std::runtime_error("too " + offered.data); };
    const auto owner =
        sections.own(
                    "map", [] { return tally::Result(tally::Payload()); }, [&](const auto &) { ++restores; }, accept)
            .value();
    EXPECT(fails(game.world.load(saved), ErrorKind::callback_failed, "too old") && restores == 0);
}

TEST(a_save_in_parts_has_the_chosen_stores_and_every_section) {
    const Game game;
    game.ledger.set("p", "gold", 5).value();
    game.world.sections().set("map", tally::Payload::bytes("ab")).value();
    std::vector<tally::SavePart> parts = game.world.save_parts({tally::Store::ledger}).value();
    EXPECT(parts.size() == 2 && parts[0].store == tally::Store::ledger && parts[1].name == "map");
    const std::int64_t hash = game.world.hash().value();

    game.world.reset().value();
    game.flags.set("met", true).value();
    parts.push_back({tally::Store::flags, "", std::nullopt});
    EXPECT(game.world.load_parts(parts).ok() && game.world.hash().value() == hash);
    EXPECT(fails(game.world.save_parts({static_cast<tally::Store>(200)}), ErrorKind::invalid_argument)); // NOLINT
}
