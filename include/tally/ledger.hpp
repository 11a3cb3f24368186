// The ledger: an int64 for each entity and quantity.

#ifndef TALLY_LEDGER_HPP
#define TALLY_LEDGER_HPP

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "definitions.hpp"
#include "events.hpp"
#include "handle.hpp"

namespace tally {

// The braces let an initialiser leave fields out without a warning.
// NOLINTBEGIN(readability-redundant-member-init)
struct QuantityDefinition {
    std::string name{};
    /// What an untouched slot reads.
    std::int64_t initial = 0;
    std::optional<std::int64_t> minimum{};
    std::optional<std::int64_t> maximum{};
    std::string display_name{};
    std::string description{};
    std::string category{};
    std::string icon{};
    /// What older saves call it.
    std::vector<std::string> former_ids{};
    /// The game's own, such as a price.
    std::vector<Field> fields{};
};
// NOLINTEND(readability-redundant-member-init)

struct QuantityEntry {
    std::string entity;
    std::string quantity;
    std::int64_t value = 0;
};

/// A view of one world's ledger. Copy it freely; once the world is gone, its calls fail.
class Ledger : public Observable<Store::ledger, QuantityKey, QuantityChanges> {
public:
    using Observable::Observable;

    /// Registers a quantity, or replaces its definition.
    Result<QuantityKey> define(const QuantityDefinition &definition) const {
        const std::vector<tally_text> former_ids = detail::texts(definition.former_ids);
        tally_quantity_definition raw{};
        raw.bounds = (definition.minimum ? TALLY_HAS_MINIMUM : 0U) | (definition.maximum ? TALLY_HAS_MAXIMUM : 0U);
        raw.name = *Text(definition.name).raw();
        raw.initial = definition.initial;
        raw.minimum = definition.minimum.value_or(0);
        raw.maximum = definition.maximum.value_or(0);
        raw.display_name = *Text(definition.display_name).raw();
        raw.description = *Text(definition.description).raw();
        raw.category = *Text(definition.category).raw();
        raw.icon = *Text(definition.icon).raw();
        raw.former_ids = former_ids.data();
        raw.former_id_count = detail::length_of(former_ids.size());
        return detail::define<QuantityKey>(tally_ledger_define, world_, raw, definition.fields);
    }

    Result<QuantityDefinition> describe(QuantityRef quantity) const {
        return detail::describe(definition_of, tally_ledger_describe, world_, Store::ledger, quantity.raw());
    }

    Result<QuantityKey> key(Text name) const {
        return detail::ask<QuantityKey, tally_key>(tally_ledger_key, world_, name.raw());
    }

    Result<bool> is_registered(QuantityRef quantity) const {
        return detail::ask<bool, tally_key>(tally_ledger_find, world_, quantity.raw());
    }

    /// The ids, in registration order.
    Result<std::vector<std::string>> registered() const {
        return detail::ask_list(detail::item_name, tally_ledger_registered, world_, nullptr);
    }

    Result<std::vector<std::string>> registered(Text category) const {
        return detail::ask_list(detail::item_name, tally_ledger_registered, world_, category.raw());
    }

    Result<std::int64_t> get(EntityRef entity, QuantityRef quantity) const {
        return detail::ask<std::int64_t>(tally_ledger_get, world_, entity.raw(), quantity.raw());
    }

    /// Like get, but an unregistered id gives nothing instead of an error.
    Result<std::optional<std::int64_t>> try_get(EntityRef entity, QuantityRef quantity) const {
        std::int64_t value = 0;
        std::uint32_t found = 0;
        if (const tally_status status = tally_ledger_try_get(world_, entity.raw(), quantity.raw(), &value, &found)) {
            return detail::last_error(status);
        }
        return found ? std::optional(value) : std::nullopt;
    }

    /// Calls `handler(std::int64_t)` with the value now, and whenever it differs for any reason. An id that is not
    /// registered waits until it is.
    template <typename Handler>
    Result<Connection> observe(EntityRef entity, QuantityRef quantity, Handler handler) const {
        return detail::observe<detail::integer_of>(world_, Store::ledger, *entity.raw(), *quantity.raw(),
                                                   std::move(handler));
    }

    /// Gives the value after clamping.
    Result<std::int64_t> set(EntityRef entity, QuantityRef quantity, std::int64_t value) const {
        return detail::ask<std::int64_t>(tally_ledger_set, world_, entity.raw(), quantity.raw(), value);
    }

    /// Gives the value after saturating and clamping.
    Result<std::int64_t> add(EntityRef entity, QuantityRef quantity, std::int64_t delta) const {
        return detail::ask<std::int64_t>(tally_ledger_add, world_, entity.raw(), quantity.raw(), delta);
    }

    /// Takes the whole amount or nothing, and says which.
    Result<bool> try_spend(EntityRef entity, QuantityRef quantity, std::int64_t amount) const {
        return detail::ask<bool, std::uint32_t>(tally_ledger_try_spend, world_, entity.raw(), quantity.raw(), amount);
    }

    /// Moves the whole amount or nothing, and says which.
    Result<bool> transfer(EntityRef payer, EntityRef payee, QuantityRef quantity, std::int64_t amount) const {
        return detail::ask<bool, std::uint32_t>(tally_ledger_transfer, world_, payer.raw(), payee.raw(), quantity.raw(),
                                                amount);
    }

    /// Makes a slot untouched, and gives the initial value that it now reads.
    Result<std::int64_t> reset(EntityRef entity, QuantityRef quantity) const {
        return detail::ask<std::int64_t>(tally_ledger_reset, world_, entity.raw(), quantity.raw());
    }

    /// The touched values, by entity name and then in registration order.
    Result<std::vector<QuantityEntry>> touched() const {
        return detail::ask_list(entry, tally_ledger_touched, world_, nullptr);
    }

    Result<std::vector<QuantityEntry>> touched(EntityRef entity) const {
        return detail::ask_list(entry, tally_ledger_touched, world_, entity.raw());
    }

    /// The entities that have any touched values, by name.
    Result<std::vector<std::string>> entities() const {
        return detail::ask_list(detail::entity_name, tally_ledger_entities, world_);
    }

    /// One quantity, touched or not, for each of entities().
    Result<std::vector<QuantityEntry>> column(QuantityRef quantity) const {
        return detail::ask_list(entry, tally_ledger_column, world_, quantity.raw());
    }

    // Batches apply under one lock, whole or not at all. The arrays are parallel; a write may leave `results` out.

    Result<> get_batch(Span<const EntityKey> owners, Span<const QuantityKey> quantities,
                       Span<std::int64_t> results) const {
        return batch(TALLY_BATCH_GET, owners, quantities, results, results);
    }

    Result<> set_batch(Span<const EntityKey> owners, Span<const QuantityKey> quantities,
                       Span<const std::int64_t> values, Span<std::int64_t> results = {}) const {
        return batch(TALLY_BATCH_SET, owners, quantities, values, results);
    }

    Result<> add_batch(Span<const EntityKey> owners, Span<const QuantityKey> quantities,
                       Span<const std::int64_t> deltas, Span<std::int64_t> results = {}) const {
        return batch(TALLY_BATCH_ADD, owners, quantities, deltas, results);
    }

    /// Fails as `declined`, naming the step, unless every amount can be paid.
    Result<> spend_batch(Span<const EntityKey> owners, Span<const QuantityKey> quantities,
                         Span<const std::int64_t> amounts, Span<std::int64_t> results = {}) const {
        return batch(TALLY_BATCH_SPEND, owners, quantities, amounts, results);
    }

private:
    static QuantityDefinition definition_of(const tally_quantity_definition &raw) {
        return {detail::copy(raw.name),
                raw.initial,
                raw.bounds & TALLY_HAS_MINIMUM ? std::optional(raw.minimum) : std::nullopt,
                raw.bounds & TALLY_HAS_MAXIMUM ? std::optional(raw.maximum) : std::nullopt,
                detail::copy(raw.display_name),
                detail::copy(raw.description),
                detail::copy(raw.category),
                detail::copy(raw.icon),
                detail::strings(raw.former_ids, raw.former_id_count)};
    }

    static QuantityEntry entry(const tally_entry &raw) {
        return {detail::entity_name(raw), detail::item_name(raw), raw.value.integer};
    }

    Result<> batch(std::uint32_t verb, Span<const EntityKey> owners, Span<const QuantityKey> quantities,
                   Span<const std::int64_t> amounts, Span<std::int64_t> results) const {
        const std::size_t count = owners.size();
        if (quantities.size() != count || amounts.size() != count || (results.size() != count && results.size() != 0)) {
            return Error{ErrorKind::invalid_argument, "the arrays of a batch differ in length"};
        }
        return detail::outcome(tally_ledger_batch(world_, verb, reinterpret_cast<const tally_key *>(owners.data()),
                                                  reinterpret_cast<const tally_key *>(quantities.data()),
                                                  amounts.data(), results.size() ? results.data() : nullptr,
                                                  detail::length_of(count)));
    }
};

} // namespace tally

#endif
