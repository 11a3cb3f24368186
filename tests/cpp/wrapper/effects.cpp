// What the scenarios leave out of effects: definitions, keys, the rarer removals and the ready-made combiners.

#include "game.hpp"

TEST(an_effects_definition_reads_back) {
    Game game;
    const tally::Effects effects = game.world.effects();
    const tally::EffectKey key =
        effects
            .define(
                {"Feast", 6, 3, {{"speed", 2, 1, 4}}, 1.5, {{"gold", 5}}, {{"speed", -0.5}}, "Name", "About", {"meal"}})
            .value();
    EXPECT(effects.key("feast").value() == key && effects.is_registered(key).value() &&
           !effects.is_registered("x").value());
    const tally::EffectDefinition read = effects.describe(key).value();
    const tally::EffectModifier &modifier = read.modifiers.at(0);
    EXPECT(read.duration == 6 && read.max_stacks == 3 && read.every == 1.5 && read.former_ids == Strings{"meal"});
    EXPECT(modifier.value == 2 && modifier.kind == 1 && modifier.order == 4);
    EXPECT(read.quantity_adds.at(0).amount == 5 && read.attribute_adds.at(0).amount == -0.5);
    EXPECT(Strings{read.name, modifier.attribute, read.quantity_adds.at(0).name, read.display_name, read.description} ==
           Strings{"Feast", "speed", "gold", "Name", "About"});

    EXPECT(effects.define({"ring", 1, 0}).error().kind == tally::ErrorKind::invalid_definition);
    effects.define({"ring"}).value();
    EXPECT(!effects.describe("ring").value().duration && effects.registered().value() == Strings{"Feast", "ring"});
    EXPECT(fails(effects.define({"curse", {}, 1, {{"sped", 1}}}), ErrorKind::invalid_definition, "curse"));
    EXPECT(fails(effects.stacks("p", "curse"), ErrorKind::unknown_id, "curse"));
}

TEST(a_removal_takes_only_what_it_names) {
    Game game;
    const tally::Effects effects = game.world.effects();
    const tally::EffectKey ring = effects.define({"ring", {}, 9}).value();
    for (const char *entity : {"p", "q"}) {
        effects.apply(entity, ring).value();
        effects.apply(entity, ring, {"left", 2, 7}).value();
    }
    const tally::ActiveEffect last = effects.active().value().at(1);
    EXPECT(last.entity == "q" && last.source == "left" && last.scale == 2 && last.status.remaining == 7);
    EXPECT(fails(effects.remove(tally::EntityKey{}, ring), ErrorKind::invalid_key));
    EXPECT(effects.remove("p", ring, "left").value() == 1 && effects.remove_all("q").value() == 2);
    EXPECT(effects.active().value().size() == 1 && effects.stacks("p", ring).value() == 1);
}

TEST(a_copied_transaction_keeps_its_applications) {
    Game game;
    game.world.effects().define({"ring"}).value();
    auto original = std::make_unique<tally::Transaction>();
    original->apply_effect("p", "ring", {"a source too long for a short string"}).apply_effect("q", "ring");
    const tally::Transaction copy = *original;
    original = nullptr;
    EXPECT(game.world.apply(copy).value().at(1) == tally::Value(std::int64_t{1}));
    EXPECT(game.world.effects().remove_source("a source too long for a short string").value() == 1);
}

TEST(the_ready_made_combiners) {
    Game game;
    const tally::Effects effects = game.world.effects();
    effects
        .define({"gear",
                 {},
                 1,
                 {{"speed", -20, tally::percent_kind},
                  {"speed", 3, tally::flat_kind},
                  {"speed", 2, 7},
                  {"speed", 10, tally::percent_kind}}})
        .value();
    effects.apply("p", "gear").value();
    game.attributes.set_combiner(tally::additive).value();
    EXPECT(game.attributes.get("p", "speed").value() == 5 - 20 + 3 + 2 + 10);
    game.attributes.set_combiner("p", tally::flat_then_percent).value();
    EXPECT(game.attributes.get("p", "speed").value() == 9);
}

TEST(an_effect_is_removed_from_every_entity) {
    const Game game;
    const tally::Effects effects = game.world.effects();
    game.world.define(R"({"effects": [{"id": "wet"}, {"id": "cold"}]})").value();
    game.world.apply(tally::Transaction().apply_effect("p", "wet").apply_effect("q", "wet").apply_effect("q", "cold"))
        .value();
    effects.apply("r", "wet", {"rain"}).value();
    EXPECT(effects.remove_everywhere("wet", "rain").value() == 1);
    EXPECT(effects.remove_everywhere("wet").value() == 2 && effects.active().value().at(0).effect == "cold");
}
