// The steps that need nothing but a world.

#pragma once

#include <cmath>

#include "values.hpp"

/// Of a kind that no script can expect.
inline tally::Error unknown_step(const Json &step) {
    return {tally::ErrorKind::panic, "unknown step " + step["do"].text};
}

inline Outcome ledger_step(tally::Ledger ledger, std::string_view verb, const Json &step) {
    const std::string &entity = step["entity"].text, &id = step["id"].text;
    const std::int64_t value = integer(step["value"]);
    if (verb == "get") {
        return outcome(ledger.get(entity, id));
    }
    if (verb == "set") {
        return outcome(ledger.set(entity, id, value));
    }
    if (verb == "add") {
        return outcome(ledger.add(entity, id, value));
    }
    if (verb == "spend") {
        return outcome(ledger.try_spend(entity, id, value));
    }
    if (verb == "transfer") {
        return outcome(ledger.transfer(entity, step["to"].text, id, value));
    }
    if (verb == "reset") {
        return outcome(ledger.reset(entity, id));
    }
    if (verb == "registered") {
        return names(step.has("category") ? ledger.registered(step["category"].text) : ledger.registered());
    }
    if (verb == "touched") {
        return rows(ledger.touched(entity), [](const auto &row) { return row.quantity; });
    }
    if (verb == "entities") {
        return names(ledger.entities());
    }
    if (verb == "column") {
        return rows(ledger.column(id), [](const auto &row) { return Json::array({row.entity, to_json(row.value)}); });
    }
    return unknown_step(step);
}

inline Outcome flag_step(const tally::World &world, std::string_view verb, const Json &step) {
    const tally::Flags flags = world.flags();
    const std::string &id = step["id"].text;
    if (verb == "get") {
        return outcome(flags.get(id));
    }
    if (verb == "set") {
        return outcome(flags.set(id, flag(step["value"])));
    }
    if (verb == "unset") {
        return outcome(flags.unset(id));
    }
    if (verb == "has") {
        return outcome(flags.has(id));
    }
    if (verb == "number") {
        const auto read = flags.get_number(id, std::nan(""));
        return std::isnan(read.value_or(0)) ? Json() : outcome(read);
    }
    if (verb == "keys") {
        return rows(step.has("prefix") ? flags.list(step["prefix"].text) : flags.list(),
                    [](const auto &row) { return row.name; });
    }
    return verb == "clear" ? outcome(world.reset(tally::Store::flags)) : unknown_step(step);
}

inline std::vector<std::int32_t> integers(const Json &list) {
    std::vector<std::int32_t> values;
    values.reserve(list.items.size());
    for (const Json &item : list.items) {
        values.push_back(static_cast<std::int32_t>(item.number));
    }
    return values;
}

inline Outcome consumption_step(const tally::World &world, std::string_view verb, const Json &step) {
    const tally::Consumption consumption = world.consumption();
    if (verb == "add") {
        return outcome(consumption.add(step["id"].text, integer(step["value"])));
    }
    if (verb == "get") {
        return outcome(consumption.get(step["id"].text));
    }
    if (verb == "update") {
        return outcome(consumption.update());
    }
    if (verb == "advance") {
        return outcome(consumption.advance(static_cast<std::uint64_t>(integer(step["value"]))));
    }
    if (verb == "restore") {
        return outcome(consumption.load_arrays(integers(step["accumulators"]), integers(step["consumptions"])));
    }
    return verb == "reset" ? outcome(world.reset(tally::Store::consumption)) : unknown_step(step);
}

inline Outcome attribute_step(tally::Attributes attributes, std::string_view verb, const Json &step) {
    const std::string &entity = step["entity"].text, &id = step["id"].text, &rule = step["rule"].text;
    if (verb == "base") {
        return outcome(attributes.get_base(entity, id));
    }
    if (verb == "get") {
        return outcome(attributes.get(entity, id));
    }
    if (verb == "set") {
        return outcome(attributes.set_base(entity, id, number(step["value"])));
    }
    if (verb == "add") {
        return outcome(attributes.add_base(entity, id, number(step["value"])));
    }
    if (verb == "explain") {
        return outcome(attributes.explain(entity, id));
    }
    if (verb == "sources") {
        const auto explained = attributes.explain(entity, id);
        return explained ? rows(tally::Result(explained.value().modifiers), [](const auto &row) { return row.source; })
                         : explained.error();
    }
    if (verb == "settle") {
        return outcome(attributes.settle(entity));
    }
    if (verb == "parent") {
        const bool has_parent = step["to"].kind == Json::Kind::string;
        return outcome(has_parent ? attributes.set_parent(entity, step["to"].text) : attributes.clear_parent(entity));
    }
    if (verb == "combiner" && (rule == "sum" || rule == "product")) {
        const auto combine = [sum = rule == "sum"](const tally::Query &query, tally::Modifiers modifiers) {
            double value = query.base;
            for (const tally::Modifier modifier : modifiers) {
                value = sum ? value + modifier.value : value * modifier.value;
            }
            return value;
        };
        return outcome(step.has("entity") ? attributes.set_combiner(entity, combine)
                                          : attributes.set_combiner(combine));
    }
    return unknown_step(step);
}

inline Outcome effect_step(tally::Effects effects, std::string_view verb, const Json &step) {
    const std::string &entity = step["entity"].text, &id = step["id"].text, &source = step["source"].text;
    if (verb == "apply") {
        return outcome(effects.apply(entity, id, application(step)));
    }
    if (verb == "remove") {
        const auto removed = step.has("id")       ? effects.remove(entity, id)
                             : step.has("entity") ? effects.remove_source(entity, source)
                                                  : effects.remove_source(source);
        return removed ? Outcome(Json(removed.value() > 0)) : removed.error();
    }
    if (verb == "stacks") {
        return outcome(effects.stacks(entity, id));
    }
    if (verb == "remaining") {
        const auto remaining = effects.remaining(entity, id);
        return std::isinf(remaining.value_or(0)) ? Json() : outcome(remaining);
    }
    if (verb == "list") {
        return rows(effects.active(entity),
                    [](const auto &row) { return Json::array({row.effect, to_json(row.status.stacks)}); });
    }
    return verb == "advance" ? outcome(effects.advance(number(step["value"]))) : unknown_step(step);
}

inline tally::Result<tally::Connection> attach(tally::Attributes attributes, const Json &step) {
    const auto provide = [attributes, &step](const tally::Query &query, tally::ModifierSink &sink) -> tally::Result<> {
        if (query.attribute.name != step["id"].text) {
            return {};
        }
        const tally::Result<double> value =
            step.has("reads") ? attributes.get(step["entity"].text, step["reads"].text) : number(step["value"]);
        if (!value) {
            return value.error();
        }
        sink.add({value.value()});
        return step["fails"] == Json(true) ? tally::failure("the script says so") : tally::Result<>();
    };
    return attributes.attach(step["entity"].text, provide);
}

inline Outcome transact(const tally::World &world, const Json &list, bool only_try) {
    tally::Transaction transaction;
    for (const Json &step : list.items) {
        const std::string &verb = step["do"].text, &entity = step["entity"].text, &id = step["id"].text;
        const Json &value = step["value"];
        if (verb == "ledger.set") {
            transaction.set(entity, id, integer(value));
        } else if (verb == "ledger.add") {
            transaction.add(entity, id, integer(value));
        } else if (verb == "ledger.grant") {
            transaction.grant(entity, id, integer(value));
        } else if (verb == "ledger.atLeast") {
            transaction.require_at_least(entity, id, integer(value));
        } else if (verb == "ledger.atMost") {
            transaction.require_at_most(entity, id, integer(value));
        } else if (verb == "ledger.spend") {
            transaction.spend(entity, id, integer(value));
        } else if (verb == "ledger.transfer") {
            transaction.transfer(entity, step["to"].text, id, integer(value));
        } else if (verb == "flag.set") {
            transaction.set_flag(id, flag(value));
        } else if (verb == "flag.unset") {
            transaction.unset_flag(id);
        } else if (verb == "flag.require") {
            transaction.require_flag(id, flag(value));
        } else if (verb == "attribute.set") {
            transaction.set_base(entity, id, number(value));
        } else if (verb == "attribute.add") {
            transaction.add_base(entity, id, number(value));
        } else if (verb == "effect.apply") {
            transaction.apply_effect(entity, id, application(step));
        } else if (verb == "effect.remove") {
            transaction.remove_effect(entity, id);
        } else if (verb == "effect.require") {
            transaction.require_effect(entity, id, integer(value));
        } else {
            return unknown_step(step);
        }
    }
    if (only_try) {
        return outcome(world.can_apply(transaction));
    }
    const auto applied = world.apply(transaction);
    if (applied) {
        return Json("applied");
    }
    const tally::Error &error = applied.error();
    if (error.kind == tally::ErrorKind::declined && error.step) {
        return Json(static_cast<double>(*error.step));
    }
    return error;
}
