// Transactions, observers, entities, lists and sections.

#pragma once

#include "timing.hpp"

namespace features {

inline void transaction_and_observer_rows(Report &report) {
    row(report, "purchase by name, built each time", Per::call, [](const Town &town) {
        return Work{[&town](std::size_t call) {
                        tally::Transaction purchase;
                        purchase.spend(town.name(call), "gold", 3).grant(town.name(call), town.good(call), 1);
                        return town.world.apply(purchase).ok();
                    },
                    [&town, plain = town.plain_ledger()](std::size_t call) mutable {
                        ByName<std::int64_t> &held = plain[town.name(call)];
                        std::int64_t &gold = held["gold"];
                        if (gold < 3) {
                            return false;
                        }
                        gold -= 3;
                        return ++held[town.good(call)] > 0;
                    }};
    });
    row(report, "purchase by key, built once", Per::call, [](const Town &town) {
        tally::Transaction purchase;
        purchase.spend(town.keys[0], town.gold, 1).grant(town.keys[0], town.ledger.key(town.good(0)).value(), 1);
        return Work{[&town, purchase](std::size_t) { return town.world.apply(purchase).ok(); }};
    });
    row(report, "a purchase that cannot apply", Per::call, [](const Town &town) {
        tally::Transaction purchase;
        purchase.spend(town.keys[0], town.gold, 2'000'000);
        return Work{[&town, purchase](std::size_t) { return !town.world.can_apply(purchase).value(); }};
    });
    row(report, "add by key, with every value observed", Per::call, [](const Town &town) {
        struct Observed {
            std::int64_t value;
            std::function<void(std::int64_t)> show;
        };
        const auto shown = std::make_shared<std::int64_t>();
        const auto show = [label = shown.get()](std::int64_t gold) { *label = gold; };
        for (const tally::EntityKey key : town.keys) {
            town.ledger.observe(key, town.gold, show).value().keep();
        }
        return Work{[&town, shown](std::size_t call) {
                        town.ledger.add(town.key(call), town.gold, 1).value();
                        return *shown;
                    },
                    [&town, shown, plain = town.plain_column(Observed{1'000'000, show})](std::size_t call) mutable {
                        Observed &gold = plain.at(town.at(call));
                        gold.show(++gold.value);
                        return *shown;
                    }};
    });
    row(report, "observe and cancel", Per::call, [](const Town &town) {
        return Work{[&town](std::size_t call) {
            std::int64_t shown = 0;
            town.ledger.observe(town.name(call), "gold", [&shown](std::int64_t gold) { shown = gold; })
                .value()
                .cancel();
            return shown;
        }};
    });
    row(report, "subscribe with a filter and cancel", Per::call, [](const Town &town) {
        return Work{[&town](std::size_t call) {
            return town.ledger
                .subscribe(tally::QuantityFilter().entity(town.name(call)).only("gold"), [](const auto &) {})
                .ok();
        }};
    });
}

inline void entity_and_list_rows(Report &report) {
    row(report, "spawn with 2 values", Per::call, [](const Town &town) {
        return Work{[&town](std::size_t call) {
                        const std::string name = "arrow " + std::to_string(call);
                        return town.ledger.set(name, "gold", 1).value() +
                               town.ledger.set(name, town.good(call), 2).value();
                    },
                    [&town, plain = town.plain_ledger()](std::size_t call) mutable {
                        const std::string name = "arrow " + std::to_string(call);
                        plain[name]["gold"] = 1;
                        return 1 + (plain[name][town.good(call)] = 2);
                    }};
    });
    row(report, "remove an entity, and spawn it again", Per::call, [](const Town &town) {
        return Work{[&town](std::size_t call) {
                        town.world.remove_entity(town.name(call)).value();
                        return town.ledger.add(town.name(call), "gold", 1).value();
                    },
                    [&town, plain = town.plain_ledger()](std::size_t call) mutable {
                        plain.erase(town.name(call));
                        return ++plain[town.name(call)]["gold"];
                    }};
    });
    row(report, "list one entity's values", Per::call, [](const Town &town) {
        return Work{[&town](std::size_t call) { return town.ledger.touched(town.name(call)).value().size(); },
                    [&town, plain = town.plain_ledger()](std::size_t call) {
                        const ByName<std::int64_t> &held = plain.at(town.name(call));
                        std::vector<std::pair<std::string, std::int64_t>> rows(held.begin(), held.end());
                        std::sort(rows.begin(), rows.end());
                        return rows.size();
                    }};
    });
    row(report, "list a column by name", Per::entity, [](const Town &town) {
        return Work{[&town](std::size_t) { return town.ledger.column("gold").value().size(); },
                    [plain = town.plain_ledger()](std::size_t) {
                        std::vector<std::pair<std::string, std::int64_t>> rows;
                        rows.reserve(plain.size());
                        for (const auto &[name, held] : plain) {
                            rows.emplace_back(name, held.at("gold"));
                        }
                        std::sort(rows.begin(), rows.end());
                        return rows.size();
                    }};
    });
    row(report, "list every value", Per::entity,
        [](const Town &town) { return Work{[&town](std::size_t) { return town.ledger.touched().value().size(); }}; });
}

inline void section_rows(Report &report) {
    row(report, "set and get a section of 300 bytes", Per::call, [](const Town &town) {
        return Work{[&town](std::size_t call) {
                        town.world.sections()
                            .set(town.name(call),
                                 tally::Payload::text(std::string(300, static_cast<char>(97 + call % 26))))
                            .value();
                        return town.world.sections().get(town.name(call)).value().has_value();
                    },
                    [&town, plain = ByName<std::string>()](std::size_t call) mutable {
                        plain[town.name(call)] = std::string(300, static_cast<char>(97 + call % 26));
                        return !std::string(plain.at(town.name(call))).empty();
                    }};
    });
    row(report, "snapshot, a tenth owning sections", Per::entity, [](const Town &town) {
        for (std::size_t at = 0; at < town.size(); at += 10) {
            const auto capture = [turn = 0]() mutable { return tally::Payload::text(std::to_string(++turn)); };
            town.world.sections().own(town.names[at], capture, [](const auto &) {}).value().keep();
        }
        return Work{[&town](std::size_t) { return town.world.snapshot().ok(); }};
    });
}

} // namespace features
