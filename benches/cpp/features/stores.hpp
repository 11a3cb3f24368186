// Attributes, effects, consumption and flags.

#pragma once

#include <atomic>
#include <numeric>

#include "timing.hpp"

namespace features {

inline void attribute_rows(Report &report) {
    row(report, "base by key", Per::call, [](const Town &town) {
        return Work{[&town](std::size_t call) { return town.attributes.get_base(town.key(call), town.speed).value(); },
                    [&town, plain = town.plain_column(6.0)](std::size_t call) { return plain.at(town.at(call)); }};
    });
    row(report, "add to a base by name", Per::call, [](const Town &town) {
        return Work{[&town](std::size_t call) { return town.attributes.add_base(town.name(call), "speed", 1).value(); },
                    [&town, plain = town.plain_bases()](std::size_t call) mutable {
                        double &base = plain[town.name(call)]["speed"];
                        return base = std::max(base + 1, 0.0);
                    }};
    });
    row(report, "add to health under its maximum, by name", Per::call, [](const Town &town) {
        return Work{[&town](std::size_t call) {
                        return town.attributes.add_base(town.name(call), "health", call % 2 ? -1 : 1).value();
                    },
                    [&town, plain = town.plain_bases()](std::size_t call) mutable {
                        ByName<double> &bases = plain[town.name(call)];
                        const auto most = bases.find("maxHealth");
                        double &base = bases["health"];
                        return base = std::min(base + (call % 2 ? -1 : 1), most == bases.end() ? 100 : most->second);
                    }};
    });
    row(report, "effective read by key, 3 providers", Per::call, [](const Town &town) {
        using Found = std::vector<double>;
        struct Stats {
            double base;
            std::vector<std::function<void(Found &)>> providers;
        };
        for (std::size_t at = 0; at < 3 * town.size(); ++at) {
            town.attributes.attach(town.keys[at / 3], [](const auto &, auto &sink) { sink.add({1, 0, 0, "boots"}); })
                .value()
                .keep();
        }
        const Stats geared{6, {3, [](Found &found) { found.push_back(1); }}};
        return Work{[&town](std::size_t call) { return town.attributes.get(town.key(call), town.speed).value(); },
                    [&town, plain = town.plain_column(geared), found = Found()](std::size_t call) mutable {
                        const Stats &stats = plain.at(town.at(call));
                        found.clear();
                        for (const auto &provide : stats.providers) {
                            provide(found);
                        }
                        return std::max(std::accumulate(found.begin(), found.end(), stats.base), 0.0);
                    }};
    });
    row(report, "effective read, own and a parent's effect", Per::call, [](const Town &town) {
        town.give_all("haste");
        town.effects.apply("guild", "haste").value();
        for (const tally::EntityKey key : town.keys) {
            town.attributes.set_parent(key, "guild").value();
        }
        return Work{[&town](std::size_t call) { return town.attributes.get(town.key(call), town.speed).value(); }};
    });
    row(report, "explain", Per::call, [](const Town &town) {
        town.give_all("haste");
        return Work{
            [&town](std::size_t call) { return town.attributes.explain(town.key(call), town.speed).value().value; }};
    });
}

struct PlainEffect {
    int effect;
    double remaining;
};

inline void effect_rows(Report &report) {
    row(report, "apply and remove an effect", Per::call, [](const Town &town) {
        town.give_all("wage");
        return Work{[&town](std::size_t call) {
                        return town.effects.apply(town.key(call), town.haste).value() +
                               town.effects.remove(town.key(call), town.haste).value();
                    },
                    [&town, plain = town.plain_column(std::vector<PlainEffect>{{0, 1}})](std::size_t call) mutable {
                        std::vector<PlainEffect> &active = plain.at(town.at(call));
                        active.push_back({1, 1e9});
                        const auto ended = std::remove_if(active.begin(), active.end(),
                                                          [](PlainEffect one) { return one.effect == 1; });
                        const auto stacks = active.end() - ended;
                        active.erase(ended, active.end());
                        return 2 * stacks;
                    }};
    });
    row(report, "time left of an effect", Per::call, [](const Town &town) {
        town.give_all("haste");
        return Work{[&town](std::size_t call) { return town.effects.remaining(town.key(call), town.haste).value(); },
                    [&town, plain = town.plain_column(std::vector<PlainEffect>{{1, 1e9}})](std::size_t call) {
                        return plain.at(town.at(call)).front().remaining;
                    }};
    });
    row(report, "a frame in which no effect is due", Per::call, [](const Town &town) {
        town.give_all("haste");
        return Work{[&town](std::size_t) { return town.effects.advance(1.0 / 64).ok(); },
                    [plain = std::vector<PlainEffect>(town.size(), {1, 1e9})](std::size_t) mutable {
                        bool all_last = true;
                        for (PlainEffect &active : plain) {
                            all_last &= (active.remaining -= 1.0 / 64) > 0;
                        }
                        return all_last;
                    }};
    });
    row(report, "a frame in which all tick", Per::entity, [](const Town &town) {
        town.give_all("wage");
        return Work{[&town](std::size_t call) {
                        town.effects.advance(1).value();
                        return town.ledger.get(town.key(call), town.gold).value();
                    },
                    [&town, plain = town.plain_column(std::int64_t{1'000'000}),
                     until_tick = std::vector<double>(town.size(), 1)](std::size_t call) mutable {
                        for (std::size_t at = 0; at < until_tick.size(); ++at) {
                            until_tick[at] -= 1;
                            if (until_tick[at] <= 0) {
                                until_tick[at] += 1;
                                ++plain.at(at);
                            }
                        }
                        return plain.at(town.at(call));
                    }};
    });
    row(report, "remove by source from all, and apply", Per::call, [](const Town &town) {
        town.give_all("haste");
        return Work{[&town](std::size_t call) {
            const std::uint64_t removed = town.effects.remove_source(town.name(call)).value();
            town.effects.apply(town.key(call), town.haste, {town.name(call)}).value();
            return removed;
        }};
    });
    row(report, "list one entity's effects", Per::call, [](const Town &town) {
        town.give_all("haste");
        return Work{[&town](std::size_t call) { return town.effects.active(town.key(call)).value().size(); }};
    });
}

/// One for every ten entities.
inline std::vector<tally::ResourceKey> resources_of(const Town &town) {
    std::vector<tally::ResourceKey> keys;
    for (std::size_t at = 0; at < town.size(); at += 10) {
        keys.push_back(town.world.consumption().define(town.names[at]).value());
    }
    return keys;
}

/// A string flag for each entity.
inline std::map<std::string, std::string> flags_of(const Town &town) {
    std::map<std::string, std::string> plain;
    for (const std::string &name : town.names) {
        town.world.flags().set(name, plain[name] = "last seen near " + name).value();
    }
    return plain;
}

inline void consumption_and_flag_rows(Report &report) {
    row(report, "consumption add by key", Per::call, [](const Town &town) {
        return Work{[&town, keys = resources_of(town)](std::size_t call) {
                        return town.world.consumption().add(keys[scatter(call, keys.size())], 3).ok();
                    },
                    [plain = std::vector<std::atomic<std::int64_t>>(town.size() / 10 + 1)](std::size_t call) mutable {
                        return (plain[scatter(call, plain.size())] += 3) > 0;
                    }};
    });
    row(report, "add, update and read resources, a tenth", Per::entity, [](const Town &town) {
        const std::vector<std::int32_t> used(resources_of(town).size(), 3);
        return Work{[&town, used, rates = used](std::size_t) mutable {
            const tally::Consumption consumption = town.world.consumption();
            consumption.add_all(used).value();
            consumption.update().value();
            consumption.read_all({}, rates).value();
            return rates.back();
        }};
    });
    row(report, "string flag get", Per::call, [](const Town &town) {
        const auto sorted = flags_of(town);
        return Work{[&town](std::size_t call) { return town.world.flags().get_string(town.name(call)).value().size(); },
                    [&town, plain = ByName<std::string>(sorted.begin(), sorted.end())](std::size_t call) {
                        return std::string(plain.at(town.name(call))).size();
                    }};
    });
    row(report, "string flag set", Per::call, [](const Town &town) {
        const auto sorted = flags_of(town);
        return Work{
            [&town](std::size_t call) { return town.world.flags().set(town.name(call), town.good(call)).value(); },
            [&town, plain = ByName<std::string>(sorted.begin(), sorted.end())](std::size_t call) mutable {
                std::string &held = plain[town.name(call)];
                const bool differs = held != town.good(call);
                held = town.good(call);
                return differs;
            }};
    });
    row(report, "flags under a prefix", Per::call, [](const Town &town) {
        return Work{[&town](std::size_t call) { return town.world.flags().list(town.name(call)).value().size(); },
                    [&town, plain = flags_of(town)](std::size_t call) {
                        return std::vector<std::pair<std::string, std::string>>(
                                   plain.lower_bound(town.name(call)), plain.lower_bound(town.name(call) + "/"))
                            .size();
                    }};
    });
}

} // namespace features
