// Definitions, fields and inspection.

#pragma once

#include "timing.hpp"

namespace features {

/// A quantity for each entity.
inline std::string table_of(const Town &town) {
    std::string table = "id,max,displayName,price,weight\n";
    for (const std::string &name : town.names) {
        table.append(name).append(",99,A ").append(name).append(",15,0.5\n");
    }
    return table;
}

inline void definition_rows(Report &report) {
    row(report, "define from a table", Per::entity, [](const Town &town) {
        return Work{[table = table_of(town)](std::size_t) {
            return tally::World::create().value().define_named("quantities.csv", table).ok();
        }};
    });
    row(report, "check a table", Per::entity, [](const Town &town) {
        return Work{[&town, table = table_of(town)](std::size_t) {
            return town.world.check_definitions("quantities.csv", table).value().empty();
        }};
    });
    row(report, "describe a quantity, and define it again", Per::call, [](const Town &town) {
        town.world.define_named("quantities.csv", table_of(town)).value();
        return Work{[&town](std::size_t call) {
            return town.ledger.define(town.ledger.describe(town.name(call)).value()).ok();
        }};
    });
    row(report, "read a field", Per::call, [](const Town &town) {
        town.world.define_named("quantities.csv", table_of(town)).value();
        ByName<ByName<double>> plain;
        for (const std::string &name : town.names) {
            plain[name] = {{"price", 15}, {"weight", 0.5}};
        }
        return Work{[&town](std::size_t call) {
                        return town.world.fields(tally::Store::ledger, town.name(call)).get_int("price").value();
                    },
                    [&town, plain](std::size_t call) { return plain.at(town.name(call)).at("price"); }};
    });
    row(report, "ask whether a flag is declared", Per::call, [](const Town &town) {
        for (const std::string &name : town.names) {
            town.world.flags().define({name}).value();
        }
        return Work{[&town](std::size_t call) { return !town.world.flags().is_declared(town.good(call)).value(); }};
    });
    row(report, "search the ids", Per::entity, [](const Town &town) {
        town.world.define_named("quantities.csv", table_of(town)).value();
        return Work{[&town](std::size_t) { return town.world.id_choices(tally::Store::world, "gold").value().size(); }};
    });
    row(report, "generate constants", Per::entity, [](const Town &town) {
        town.world.define_named("quantities.csv", table_of(town)).value();
        return Work{[&town](std::size_t) { return town.world.id_constants(tally::Language::cpp).value().size(); }};
    });
}

inline void inspection_rows(Report &report) {
    row(report, "write, and look at the first rows", Per::call, [](const Town &town) {
        return Work{[&town, inspector = town.world.create_inspector().value()](std::size_t call) {
            town.ledger.add(town.key(call), town.gold, 1).value();
            return inspector.look().value().total;
        }};
    });
    row(report, "look with a search", Per::entity, [](const Town &town) {
        return Work{[&town, inspector = town.world.create_inspector().value()](std::size_t call) {
            return inspector.look({tally::Store::world, town.name(call)}).value().total;
        }};
    });
    row(report, "add by key, with an inspector", Per::call, [](const Town &town) {
        return Work{[&town, inspector = town.world.create_inspector().value()](std::size_t call) {
            return town.ledger.add(town.key(call), town.gold, 1).value();
        }};
    });
    row(report, "edit and explain a value", Per::call, [](const Town &town) {
        return Work{[&town](std::size_t call) {
            town.world.edit_value(tally::Store::ledger, town.name(call), "gold", std::to_string(call)).value();
            return town.world.explain_value(tally::Store::ledger, town.name(call), "gold").value().size();
        }};
    });
}

} // namespace features
