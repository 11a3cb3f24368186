// Declarations, fields, mistakes and diffs. The scenarios cover observers and grants.

#include "game.hpp"

TEST(a_declaration_comes_back_whole_and_can_be_demanded) {
    const Game game;
    game.flags.define({"run.lives", std::int64_t{3}, "Tries left", {"tries"}}).value();
    game.flags.define({"met"}).value();
    const tally::FlagDefinition lives = game.flags.describe("run.lives").value();
    EXPECT(lives.default_value == tally::Value(std::int64_t{3}) && lives.description == "Tries left" &&
           lives.former_keys == Strings{"tries"});
    EXPECT(game.flags.declared().value().size() == 2 && game.flags.declared("run").value().size() == 1);
    EXPECT(game.flags.is_declared("met").value() && !game.flags.is_declared("mte").value());
    game.flags.set_declared_only(true).value();
    EXPECT(fails(game.flags.set("mte", true), ErrorKind::unknown_id, "mte"));
}

TEST(fields_are_read_by_kind) {
    const Game game;
    const tally::Fields gold = game.world.fields(tally::Store::ledger, std::string("gold"));
    gold.set({{"weight", std::int64_t{2}}, {"shiny", true}, {"unit", std::string("coin")}}).value();
    EXPECT(gold.get_number("Weight").value() == 2 && gold.get_int("weight").value() == 2);
    EXPECT(gold.get_bool("shiny").value() && gold.get_string("unit").value() == "coin");
    EXPECT(gold.get_string("icon", "none").value() == "none" && gold.list().value().at(2).name == "unit");
    game.world.define_named("quantities.csv", "id,price,weight\nale,15.00,0.5\n").value();
    const auto ale = game.world.fields(tally::Store::ledger, "ale");
    EXPECT(ale.get_int("price").value() == 15 && fails(ale.get_int("weight", 7), ErrorKind::invalid_argument, "0.5"));
    EXPECT(fails(ale.get_int("prise"), ErrorKind::invalid_argument, "price, weight"));
    EXPECT(fails(game.world.fields(tally::Store::ledger, "glod").get_int("weight"), ErrorKind::unknown_id, "glod"));
}

TEST(each_definition_carries_its_fields_there_and_back) {
    const Game game;
    const std::vector<tally::Field> priced{{"price", std::int64_t{7}}};
    const auto define_twice = [&priced](const auto &store, auto definition) {
        definition.fields = priced;
        EXPECT(store.define(definition).ok() && store.define(store.describe(definition.name).value()).ok());
    };
    define_twice(game.ledger, tally::QuantityDefinition{"axe"});
    define_twice(game.flags, tally::FlagDefinition{"axe"});
    define_twice(game.attributes, tally::AttributeDefinition{"axe"});
    define_twice(game.world.effects(), tally::EffectDefinition{"axe"});
    game.consumption.define("axe", {}, priced).value();
    using tally::Store;
    for (const Store store : {Store::ledger, Store::flags, Store::attributes, Store::effects, Store::consumption}) {
        EXPECT(game.world.fields(store, u"axe").get_int("price").value() == 7);
    }
    EXPECT(!game.consumption.define("bow", {}, {{"", true}}).ok() && !game.consumption.is_registered("bow").value());
    EXPECT(!game.world.fields(Store::ledger, static_cast<const char *>(nullptr)).list().ok());
}

TEST(a_check_places_each_mistake_and_registers_nothing) {
    const Game game;
    const auto mistakes = game.world.check_definitions("quantities.csv", "id,max\naxe,1\nbow,lots\n").value();
    const tally::Mistake &first = mistakes.at(0);
    EXPECT(first.list == "quantities" && first.entry == 1U && first.name == "bow" && first.field == "max");
    EXPECT(first.line == 3 && mentions(first.message, "lots") && !game.ledger.is_registered("axe").value());
}

TEST(snapshots_and_saves_are_compared) {
    const Game game;
    const tally::Snapshot earlier = game.world.snapshot().value();
    EXPECT(earlier.hash().value() == game.world.hash().value());
    game.world.apply(tally::Transaction().grant("p", "gold", 7).set_flag("met", true)).value();
    const tally::Diff diff = earlier.diff(game.world.snapshot().value(), 1).value();
    const tally::Difference &gold = diff.differences.at(0);
    EXPECT(diff.total == 2 && diff.differences.size() == 1 && gold.entity == "p" && gold.name == "gold");
    EXPECT(gold.old_value == tally::Value() && gold.new_value == tally::Value(std::int64_t{7}));
    EXPECT(
        tally::diff_saves(earlier.save().value(), game.world.save_compact().value()).value().differences.at(0).text ==
        gold.text);
}
