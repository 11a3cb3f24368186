// A world: the stores, with one lock, one change queue and one save.

#ifndef TALLY_WORLD_HPP
#define TALLY_WORLD_HPP

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "attributes.hpp"
#include "consumption.hpp"
#include "definitions.hpp"
#include "effects.hpp"
#include "flags.hpp"
#include "host.hpp"
#include "inspector.hpp"
#include "kept_aside.hpp"
#include "ledger.hpp"
#include "parts.hpp"
#include "replication.hpp"
#include "saves.hpp"
#include "sections.hpp"
#include "task.hpp"
#include "transaction.hpp"

namespace tally {

/// The form in which quantity, resource, attribute and effect ids are compared and saved.
inline Result<std::string> fold_id(Text name) { return detail::ask_string(tally_id_fold, name.raw()); }

/// Owns a world. One that is default-constructed or moved from has none, and its calls fail.
class World {
public:
    World() = default;
    /// Takes ownership.
    explicit World(tally_world owned) noexcept : handle_(owned) {}

    /// Without a host, the world logs to standard error.
    static Result<World> create(const Host &host = {}) {
        if (const Result<> matched = detail::match_abi(); !matched) {
            return matched.error();
        }
        return detail::ask<World, tally_world>(tally_world_create, host.raw());
    }

    Ledger ledger() const noexcept { return Ledger(raw()); }
    Flags flags() const noexcept { return Flags(raw()); }
    Consumption consumption() const noexcept { return Consumption(raw()); }
    Attributes attributes() const noexcept { return Attributes(raw()); }
    Effects effects() const noexcept { return Effects(raw()); }
    Sections sections() const noexcept { return Sections(raw()); }
    KeptAside kept_aside() const noexcept { return KeptAside(raw()); }

    /// Registers the contents of a definitions file, whole or not at all.
    Result<> define(Text definitions) const { return detail::outcome(tally_world_define(raw(), definitions.raw())); }

    /// Takes JSON, CSV or TSV. A table with no `type` column gets its store from the name, as in `quantities.csv`.
    Result<> define_named(Text file_name, Text definitions) const {
        return detail::outcome(tally_world_define_named(raw(), file_name.raw(), definitions.raw()));
    }

    Result<> define_file(Text path) const { return detail::outcome(tally_world_define_file(raw(), path.raw())); }

    /// Registers nothing. With no mistakes, define_named would succeed.
    Result<std::vector<Mistake>> check_definitions(Text file_name, Text definitions) const {
        return detail::borrow<tally_mistakes>(detail::mistakes, tally_world_check_definitions, raw(), file_name.raw(),
                                              definitions.raw());
    }

    /// The game's own fields of a quantity, flag, resource, attribute or effect.
    Fields fields(Store store, Text name) const { return {raw(), store, name}; }

    /// The clock: moves effects by `elapsed`, and consumption by `elapsed / day_length` days unless that length is 0.
    Result<> advance(double elapsed, double day_length) const {
        return detail::outcome(tally_world_advance(raw(), elapsed, day_length, nullptr));
    }

    /// Clears one store or, for a new game, the world. Definitions, subscriptions, providers and keys stay.
    Result<> reset(Store store = Store::world) const {
        return detail::outcome(tally_world_reset(raw(), static_cast<tally_store>(store)));
    }

    /// A new game plus: resets all but the ids, flags and sections under these. `meta` also keeps `meta.deaths`.
    Result<> reset_keeping(const std::vector<std::string> &prefixes) const {
        const std::vector<tally_text> kept = detail::texts(prefixes);
        return detail::outcome(tally_world_reset_keeping(raw(), kept.data(), detail::length_of(kept.size())));
    }

    /// The key lasts until the entity is removed.
    Result<EntityKey> entity_key(Text name) const {
        return detail::ask<EntityKey, tally_key>(tally_entity_key, raw(), name.raw());
    }

    Result<std::string> entity_name(EntityKey entity) const {
        return detail::ask_string(tally_entity_name, raw(), static_cast<tally_key>(entity));
    }

    /// Makes all its quantities and attributes untouched, and ends its effects.
    Result<> reset_entity(EntityRef entity) const { return detail::outcome(tally_entity_reset(raw(), entity.raw())); }

    /// Also detaches its providers, combiner, parent and children, and ends its key.
    Result<> remove_entity(EntityRef entity) const { return detail::outcome(tally_entity_remove(raw(), entity.raw())); }

    /// Gives the value that each step left in its slot. A spend, grant, transfer or requirement that stops the list
    /// fails it as `declined`, and the error names the step.
    Result<std::vector<Value>> apply(const Transaction &transaction, Delivery delivery = Delivery::immediate) const {
        return run(transaction, static_cast<std::uint32_t>(delivery));
    }

    /// Gives what apply would, and changes nothing.
    Result<std::vector<Value>> rehearse(const Transaction &transaction) const {
        return run(transaction, TALLY_APPLY_TRY_ONLY);
    }

    /// False if apply would decline. It changes nothing, and any other failure is still one.
    Result<bool> can_apply(const Transaction &transaction) const {
        const Span<const tally_step> steps = transaction.raw();
        const tally_status status = tally_world_apply(raw(), steps.data(), detail::length_of(steps.size()),
                                                      TALLY_APPLY_TRY_ONLY, nullptr, nullptr);
        if (status != TALLY_OK && status != TALLY_ERROR_DECLINED) {
            return detail::last_error(status);
        }
        return status == TALLY_OK;
    }

    /// Calls `handler(const Reload &)` after each load, rollback or reset, when displays should read again.
    template <typename Handler> Result<Connection> subscribe_reloads(Handler handler) const {
        using Reloads = Sequence<Reload, tally_change, detail::reload>;
        return detail::subscribe<Reloads, false>(raw(), Store::world, {}, std::move(handler));
    }

    /// From now on only the calling thread runs handlers. Other threads' changes wait until it writes or dispatches.
    Result<> bind_thread() const { return detail::outcome(tally_world_bind_thread(raw())); }
    Result<> unbind_thread() const { return detail::outcome(tally_world_unbind_thread(raw())); }
    Result<> dispatch() const { return detail::outcome(tally_world_dispatch(raw())); }

    /// The whole save, or one store's section alone.
    Result<std::string> save(Store scope = Store::world) const {
        return detail::ask_string(tally_world_save, raw(), static_cast<tally_store>(scope));
    }

    /// The whole save in the compact form, which is bytes and not text.
    Result<std::string> save_compact() const { return detail::ask_string(tally_world_save_compact, raw()); }

    /// Takes either form.
    Result<LoadReport> load(Text saved, LoadOptions options = {}) const { return load(Store::world, saved, options); }

    Result<LoadReport> load(Store scope, Text saved, LoadOptions options = {}) const {
        return detail::borrow<tally_report>(detail::load_report, tally_world_load, raw(),
                                            static_cast<tally_store>(scope), saved.raw(), options.raw());
    }

    /// The JSON of each of these stores, and then the game's sections, all from one moment.
    Result<std::vector<SavePart>> save_parts(const std::vector<Store> &stores) const {
        std::uint32_t bits = 0;
        for (const Store store : stores) {
            // No store has the last bit, so the library refuses what is out of range.
            bits |= 1U << std::min<unsigned>(static_cast<unsigned>(store), 31);
        }
        return detail::borrow<tally_parts>(detail::save_parts, tally_world_save_parts, raw(), bits);
    }

    /// Loads all the parts or none. A store with no part is left alone. A section with none goes, unless it merges.
    Result<LoadReport> load_parts(const std::vector<SavePart> &parts, LoadOptions options = {}) const {
        const std::vector<tally_part> given = detail::convert_all(parts, detail::raw_part);
        return detail::borrow<tally_report>(detail::load_report, tally_world_load_parts, raw(), given.data(),
                                            detail::length_of(given.size()), options.raw());
    }

    /// Atomic and durable, and compact if the path ends in `.tally`. The save before it becomes PATH.bak.
    Result<> save_file(Text path) const { return detail::outcome(tally_world_save_file(raw(), path.raw())); }

    Result<LoadReport> load_file(Text path, LoadOptions options = {}) const {
        return detail::borrow<tally_report>(detail::load_report, tally_world_load_file, raw(), path.raw(),
                                            options.raw());
    }

    /// Captures the world now, and writes the file on another thread.
    Result<FileSaveTask> begin_save_file(Text path) const {
        return detail::ask<FileSaveTask, tally_task>(tally_task_save, raw(), path.raw(), nullptr, nullptr);
    }

    /// Reads the file on another thread. The world changes only in the task's get().
    Result<LoadTask> begin_load_file(Text path, LoadOptions options = {}) const {
        return detail::ask<LoadTask, tally_task>(tally_task_load, raw(), path.raw(), nullptr, options.raw());
    }

    /// The running game's own number, which each save records.
    Result<std::int64_t> game_version() const { return detail::ask<std::int64_t>(tally_world_get_game_version, raw()); }

    Result<> set_game_version(std::int64_t version) const {
        return detail::outcome(tally_world_set_game_version(raw(), version));
    }

    /// From now on, loads give the saved values of `former` to `current`.
    Result<> rename_entity(Text former, Text current) const {
        return detail::outcome(tally_world_rename_entity(raw(), former.raw(), current.raw()));
    }

    Result<> rename_flag(Text former, Text current) const {
        return detail::outcome(tally_world_rename_flag(raw(), former.raw(), current.raw()));
    }

    /// Drops what loads have kept aside, and counts it.
    Result<std::uint64_t> purge() const { return detail::ask<std::uint64_t>(tally_world_purge, raw()); }

    /// Equal for equal states, on every host.
    Result<std::int64_t> hash() const { return detail::ask<std::int64_t>(tally_world_hash, raw()); }

    Result<Snapshot> snapshot() const { return detail::ask<Snapshot, tally_snapshot>(tally_snapshot_create, raw()); }

    /// Overwrites a snapshot of this world with the present state, reusing its memory.
    Result<> capture(Snapshot &into) const { return detail::outcome(tally_snapshot_capture(raw(), into.raw())); }

    Result<> rollback(const Snapshot &to) const { return detail::outcome(tally_snapshot_rollback(raw(), to.raw())); }

    /// On a server: the messages for one client. It shows everything until it is told otherwise.
    Result<Feed> create_feed() const { return detail::create_within<Feed>(tally_feed_create, raw()); }

    /// On a client. While the replica lasts, a call that would change the world's state fails as `read_only`.
    Result<Replica> create_replica() const { return detail::create_within<Replica>(tally_replica_create, raw()); }

    Result<bool> is_replica() const { return detail::ask<bool, std::uint32_t>(tally_world_is_replica, raw()); }

    Result<Inspector> create_inspector() const {
        return detail::ask<Inspector, tally_inspector>(tally_inspector_create, raw());
    }

    // These three take a row's store, entity and name. A store that has no entities ignores `entity`.

    /// Sets a value from what someone typed, as an ordinary write. A flag keeps its kind.
    Result<> edit_value(Store store, Text entity, Text name, Text typed) const {
        return detail::outcome(
            tally_value_edit(raw(), static_cast<tally_store>(store), entity.raw(), name.raw(), typed.raw()));
    }

    /// Makes a value untouched, unsets a flag, zeroes a counter, or removes an effect or a section.
    Result<> reset_value(Store store, Text entity, Text name) const {
        return detail::outcome(tally_value_reset(raw(), static_cast<tally_store>(store), entity.raw(), name.raw()));
    }

    /// A few lines on why a value is what it is. For an attribute it runs the providers.
    Result<std::string> explain_value(Store store, Text entity, Text name) const {
        return detail::ask_string(tally_value_explain, raw(), static_cast<tally_store>(store), entity.raw(),
                                  name.raw());
    }

    /// The registered ids, and the flags and sections that exist. Each word must be in the id or its display name.
    Result<std::vector<IdChoice>> id_choices(Store scope = Store::world, Text search = "") const {
        return detail::borrow<tally_choices>(detail::id_choices, tally_id_choices, raw(),
                                             static_cast<tally_store>(scope), search.raw());
    }

    /// A source file with a constant for each registered id. `name` holds them, as in `Game.Ids`.
    Result<std::string> id_constants(Language language, Text name = "Ids") const {
        return detail::ask_string(tally_id_constants, raw(), static_cast<std::uint32_t>(language), name.raw());
    }

    /// For calls to tally.h.
    tally_world raw() const noexcept { return handle_.get(); }

private:
    Result<std::vector<Value>> run(const Transaction &transaction, std::uint32_t options) const {
        const Span<const tally_step> steps = transaction.raw();
        std::vector<tally_value> results(steps.size());
        tally_buffer strings = 0;
        if (const tally_status status = tally_world_apply(raw(), steps.data(), detail::length_of(steps.size()), options,
                                                          results.data(), &strings)) {
            return detail::last_error(status);
        }
        const detail::Buffer lent(strings);
        return detail::convert_all(results, detail::value_of<std::string>);
    }

    detail::Handle<tally_world_destroy> handle_;
};

} // namespace tally

#endif
