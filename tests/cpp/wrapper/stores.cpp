// Each store's types, keys and arrays.

#include <array>

#include "game.hpp"

using namespace std::literals;

TEST(text_is_taken_in_either_encoding_and_never_cut) {
    Game game;
    game.ledger.set(u"Zoë 😀", u"GOLD"s, 3).value();
    EXPECT(game.ledger.get("Zoë 😀 and more"sv.substr(0, 9), "gold"s).value() == 3);
    EXPECT(game.ledger.get("Zoë 😀\0"sv, "gold").value() == 0);
    EXPECT(fails(game.ledger.get("\xff", "gold"), ErrorKind::invalid_text));
    EXPECT(fails(game.ledger.set(std::string_view(), "gold", 1), ErrorKind::invalid_argument, "empty"));
    EXPECT(tally::fold_id(" Straße ").value() == "strasse");
}

TEST(a_null_pointer_or_a_zero_key_is_an_error_and_not_a_wildcard) {
    Game game;
    const char *nothing = nullptr;
    const auto ignore = [](const auto &) {};
    EXPECT(!game.ledger.get(nothing, "gold"));
    EXPECT(!game.flags.set("motto", nothing).ok());
    EXPECT(!game.world.apply(tally::Transaction().set_flag("motto", nothing)));
    EXPECT(!game.ledger.subscribe(tally::QuantityFilter().entity(tally::EntityKey{}), ignore));
    EXPECT(!game.ledger.subscribe(tally::QuantityFilter().only(tally::QuantityKey{}), ignore));
    EXPECT(!game.ledger.subscribe(tally::QuantityFilter().prefix(nothing), ignore));
}

TEST(a_quantity_definition_comes_back_as_it_went_in) {
    Game game;
    const auto key = game.ledger.define({"Karma", 1, -5, std::nullopt, "Name", "About", "social", "k.png", {"a", "b"}});
    const tally::QuantityDefinition back = game.ledger.describe(key.value()).value();
    EXPECT(back.name == "Karma" && back.initial == 1 && back.minimum == -5 && !back.maximum);
    EXPECT(Strings{back.display_name, back.description, back.category, back.icon} ==
           Strings{"Name", "About", "social", "k.png"});
    EXPECT(back.former_ids == Strings{"a", "b"} && game.ledger.describe("gold").value().maximum == 1000);
    EXPECT(game.ledger.key("karma").value() == key.value());
    EXPECT(game.ledger.is_registered("KARMA").value() && !game.ledger.is_registered("luck").value());
    EXPECT(game.ledger.try_get("p", "karma").value() == 1 && !game.ledger.try_get("p", "luck").value());
    EXPECT(fails(game.ledger.define({"luck", 0, 2, 1}), ErrorKind::invalid_definition, "luck"));
}

TEST(keys_stand_for_names_until_the_entity_is_removed) {
    Game game;
    const tally::EntityKey hero = game.world.entity_key("Hero").value();
    const tally::QuantityKey gold = game.ledger.key("gold").value();
    bool keyed = false;
    const auto hear = [&](const auto &change) { keyed = change.entity.key == hero && change.quantity.key == gold; };
    const auto watch = game.ledger.subscribe(tally::QuantityFilter().only(gold).entity(hero), hear).value();
    game.ledger.add(hero, gold, 4).value();
    const auto all = game.ledger.touched().value();
    EXPECT(keyed && all.size() == 1 && all[0].entity == "Hero" && all[0].quantity == "gold" && all[0].value == 4);
    EXPECT(game.world.entity_name(hero).value() == "Hero");
    game.world.remove_entity(hero).value();
    EXPECT(fails(game.ledger.get(hero, gold), ErrorKind::invalid_key));
}

TEST(batches_apply_whole_and_are_heard_in_one_call) {
    using Pair = std::array<std::int64_t, 2>;
    Game game;
    const std::vector owners{game.world.entity_key("a").value(), game.world.entity_key("b").value()};
    const std::vector gold(2, game.ledger.key("gold").value());
    Strings heard;
    const auto hear = [&](tally::QuantityChanges changes) {
        heard.emplace_back();
        for (const tally::QuantityChange change : changes) {
            heard.back() += change.entity.name;
        }
    };
    const auto watch = game.ledger.subscribe_batches({}, hear).value();
    Pair results{};
    game.ledger.set_batch(owners, gold, Pair{5, 6}).value();
    game.ledger.add_batch(owners, gold, Pair{2000, 1}, results).value();
    EXPECT(results == Pair{1000, 7} && heard == Strings{"ab", "ab"});
    const auto refused = game.ledger.spend_batch(owners, gold, Pair{1, 8});
    EXPECT(fails(refused, ErrorKind::declined) && refused.error().step == 1U);
    game.ledger.spend_batch(owners, gold, Pair{1, 7}).value();
    game.ledger.get_batch(owners, gold, results).value();
    EXPECT(results == Pair{999, 0});

    std::int64_t one[1] = {1};
    EXPECT(fails(game.ledger.add_batch(owners, gold, one), ErrorKind::invalid_argument, "length"));
    EXPECT(fails(game.ledger.add_batch(owners, {}, results), ErrorKind::invalid_argument, "length"));
    EXPECT(fails(game.ledger.add_batch(owners, gold, results, one), ErrorKind::invalid_argument, "length"));
    EXPECT(fails(game.ledger.get_batch(owners, gold, {}), ErrorKind::invalid_argument, "length"));
    EXPECT(game.ledger.add_batch({}, {}, {}));
}

TEST(a_flag_takes_its_kind_from_the_argument_and_is_never_converted) {
    Game game;
    const tally::Flags flags = game.flags;
    const auto stored = [&](tally::ValueRef value) {
        flags.set("f", value).value();
        return flags.get(flags.key("f").value()).value();
    };
    EXPECT(stored(true) == tally::Value(true) && flags.get_bool("f").value() && flags.get_int("f", 9).value() == 9);
    EXPECT(stored(3U) == tally::Value(std::int64_t{3}) && flags.get_int("f").value() == 3);
    EXPECT(flags.get_float("f", 0.25).value() == 0.25 && flags.get_string("f", "none").value() == "none");
    EXPECT(stored(0.5F) == tally::Value(0.5) && flags.get_float("f").value() == 0.5 && !flags.get_bool("f").value());
    EXPECT(stored("yes") == tally::Value("yes"s) && stored(u"é") == tally::Value("é"s));
    EXPECT(stored("") == tally::Value(""s) && flags.has("f").value() && !flags.has("F").value());
    EXPECT(stored("a\0b"sv) == tally::Value("a\0b"s) && flags.list().value().at(0).value == tally::Value("a\0b"s));
}

TEST(consumption_takes_settings_counters_and_arrays) {
    using Three = std::array<std::int32_t, 3>;
    Game game;
    const tally::Consumption consumption = game.consumption;
    const tally::ResourceKey fish = consumption.define("Fish", {"cod"}).value();
    EXPECT(consumption.key("fish").value() == fish && consumption.is_registered(fish).value());
    EXPECT(!consumption.is_registered("cod").value());
    EXPECT(consumption.registered().value() == Strings{"wood", "ore", "Fish"});
    consumption.configure({tally::Smoothing::accurate, 100, 10}).value();
    const tally::ConsumptionSettings settings = consumption.settings().value();
    EXPECT(settings.ticks_per_day == 100 && settings.updates_per_day == 10 && settings.blend == 0.3);

    consumption.add_all(Three{1, 2, 3}).value();
    EXPECT(consumption.advance(13).value() == 1 && consumption.ticks_until_update().value() == 7);
    consumption.set_counter(fish, {4, 2.5, true}).value();
    const tally::Counter counter = consumption.counter("fish").value();
    EXPECT(counter.accumulator == 4 && counter.smoothed == 2.5 && counter.started);
    Three accumulators{}, rates{};
    EXPECT(consumption.read_all({}, {}).value() == 3);
    EXPECT(consumption.read_all({}, rates).value() == 3 && rates == Three{8, 15, 2});
    EXPECT(consumption.read_all(accumulators, {}).value() == 3 && accumulators == Three{0, 0, 4});
    EXPECT(fails(consumption.read_all({accumulators.data(), 2}, rates), ErrorKind::invalid_argument, "length"));
    EXPECT(fails(consumption.load_arrays(accumulators, {}), ErrorKind::invalid_argument, "length"));
}

TEST(an_attribute_definition_comes_back_as_it_went_in) {
    Game game;
    const tally::Attributes attributes = game.attributes;
    const auto key = attributes.define({"Sprint", 3, 1.0, "speed", "Name", "About", {"dash"}}).value();
    const tally::AttributeDefinition back = attributes.describe(key).value();
    EXPECT(back.name == "Sprint" && back.default_base == 3 && back.minimum == tally::Bound(1.0));
    EXPECT(back.maximum == tally::Bound("speed") && attributes.describe("speed").value().minimum == tally::Bound());
    EXPECT(back.display_name == "Name" && back.description == "About" && back.former_ids == Strings{"dash"});
    EXPECT(attributes.key("sprint").value() == key && attributes.registered().value() == Strings{"speed", "Sprint"});
    EXPECT(attributes.is_registered(key).value() && !attributes.is_registered("dash").value());

    EXPECT(!attributes.is_dirty().value() && attributes.set_base("p", key, 9).value() == 5);
    const auto own = attributes.touched("p").value();
    EXPECT(own.size() == 1 && own[0].entity == "p" && own[0].attribute == "Sprint" && own[0].base == 5);
    EXPECT(attributes.is_dirty().value() && attributes.entities().value() == Strings{"p"});
    EXPECT(attributes.is_dirty("p").value() && !attributes.is_dirty("q").value());
    EXPECT(attributes.add_base_single("p", key, -0.3F).value() == static_cast<double>(5.0F - 0.3F));
    EXPECT(attributes.reset_base("p", key).value() == 3 && attributes.touched().value().empty());
}

TEST(a_modifier_reaches_the_combiner_and_the_explanation_whole) {
    Game game;
    const auto boots = [](const tally::Query &query, tally::ModifierSink &sink) {
        sink.add({10, 2, 3, "boots of " + std::string(query.entity.name), 4});
    };
    const auto gear = game.attributes.attach("mount", boots).value();
    const auto combine = [](const tally::Query &query, tally::Modifiers modifiers) {
        EXPECT(modifiers.size() == 1 && modifiers[0].source == "boots of rider" && modifiers[0].tag == 4);
        return sum(query, modifiers);
    };
    game.attributes.set_combiner(combine).value();
    game.attributes.set_parent("rider", "mount").value();
    const tally::Explanation explained = game.attributes.explain("rider", "speed").value();
    EXPECT(explained.combined == 15 && !explained.minimum && explained.maximum == 12.0 && explained.value == 12);
    const auto &modifier = explained.modifiers.at(0);
    EXPECT(modifier.kind == 2 && modifier.order == 3 && modifier.source == "boots of rider" && modifier.tag == 4);
    game.attributes.clear_parent("rider").value();
    EXPECT(game.attributes.get("rider", "speed").value() == 5);
}

TEST(transactions_and_filters_outlive_the_text_and_the_objects_that_they_were_made_from) {
    Game game;
    const std::string name(40, 'n');
    const auto filter = tally::FlagFilter().prefix(name + ".quest");
    auto steps = tally::Transaction().require_unset(name + ".quest.a").set_flag(name + ".quest.a", u"dö"s + u"ne");
    steps.get_flag(name + ".quest.a").set(name + "!", "gold", 7).get(name + "!", "gold").reset(name + "!", "gold");
    steps.set_base("p", "speed", 8).get_base("p", "speed").reset_base("p", "speed");
    int heard = 0;
    const auto watch = game.flags.subscribe(filter, [&](const auto &) { ++heard; }).value();
    const tally::Value done = "döne"s, seven = std::int64_t{7}, zero = std::int64_t{0};
    EXPECT(game.world.apply(steps).value() ==
           std::vector<tally::Value>{{}, done, done, seven, seven, zero, 8., 8., 5.});
    const auto again = game.world.apply(steps);
    EXPECT(heard == 1 && fails(again, ErrorKind::declined) && again.error().step == 0U);
    EXPECT(game.world.apply({}).value().empty());
    EXPECT(game.world.apply(tally::Transaction().add_base_single("p", "speed", -0.3F)).value() ==
           std::vector<tally::Value>{static_cast<double>(5.0F - 0.3F)});
}
