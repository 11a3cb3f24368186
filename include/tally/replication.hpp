// Keeping clients' worlds equal to a server's. The game carries the bytes, over any transport.

#ifndef TALLY_REPLICATION_HPP
#define TALLY_REPLICATION_HPP

#include <cstdint>
#include <string>
#include <utility>

#include "events.hpp"
#include "handle.hpp"

namespace tally {
namespace detail {

/// Owns a feed or a replica, which also ends with its world.
template <tally_status (*destroy)(tally_world, std::uint64_t)> class HandleWithin {
public:
    explicit HandleWithin(tally_world owner = 0, std::uint64_t raw = 0) noexcept : world_(owner), raw_(raw) {}
    HandleWithin(HandleWithin &&other) noexcept : world_(other.world_), raw_(std::exchange(other.raw_, 0)) {}
    HandleWithin &operator=(HandleWithin &&other) noexcept {
        HandleWithin taken(std::move(other));
        std::swap(world_, taken.world_);
        std::swap(raw_, taken.raw_);
        return *this;
    }
    ~HandleWithin() {
        if (raw_) {
            destroy(world_, raw_);
        }
    }

    tally_world world() const noexcept { return world_; }
    std::uint64_t get() const noexcept { return raw_; }

private:
    tally_world world_;
    std::uint64_t raw_;
};

template <typename T> Result<T> create_within(tally_status (*create)(tally_world, std::uint64_t *), tally_world world) {
    std::uint64_t raw = 0;
    if (const tally_status status = create(world, &raw)) {
        return last_error(status);
    }
    return T(world, raw);
}

} // namespace detail

/// What a feed is told to show or hide. A value is sent only if its store, its entity and its id are all shown.
/// It borrows its name for one call.
class Scope {
public:
    /// Store::world stands for every store.
    static Scope store(Store which) noexcept { return {TALLY_SCOPE_STORE, which, {}}; }

    /// It overrides earlier calls for single entities.
    static Scope all_entities() noexcept { return {TALLY_SCOPE_ALL_ENTITIES, Store::world, {}}; }

    /// The entity need not exist yet.
    static Scope entity(EntityRef which) noexcept { return {TALLY_SCOPE_ENTITY, Store::world, *which.raw()}; }

    /// It overrides earlier calls for prefixes.
    static Scope all_ids() noexcept { return {TALLY_SCOPE_ALL_IDS, Store::world, {}}; }

    /// Of ids, flags and sections. `meta` covers itself and `meta.deaths`, but not `metal`. The longest one decides.
    static Scope prefix(Text start) noexcept { return {TALLY_SCOPE_PREFIX, Store::world, {0, *start.raw()}}; }

    const tally_scope *raw() const noexcept { return &raw_; }

private:
    Scope(std::uint32_t kind, Store which, tally_ref name) noexcept
        : raw_{kind, static_cast<tally_store>(which), name} {}

    tally_scope raw_;
};

/// The messages for one client, from World::create_feed(). Messages and answers are bytes, not text.
class Feed {
public:
    Feed() = default;
    /// Takes ownership.
    Feed(tally_world world, tally_feed owned) noexcept : handle_(world, owned) {}

    /// What brings the client up to date, whichever earlier messages it got. Empty if it has acknowledged everything.
    Result<std::string> next() const { return detail::ask_string(tally_feed_next, handle_.world(), raw()); }

    /// Takes what Replica::apply gave. A repeated or late answer is no error.
    Result<> acknowledge(Text answer) const {
        return detail::outcome(tally_feed_acknowledge(handle_.world(), raw(), answer.raw()));
    }

    /// Says that the last message went over a reliable, ordered channel, so that later ones need not repeat it.
    Result<> mark_delivered() const { return detail::outcome(tally_feed_mark_delivered(handle_.world(), raw())); }

    Result<> show(Scope scope) const { return set_visible(scope, true); }

    /// What is hidden is in no later message, and leaves the replica with the next one.
    Result<> hide(Scope scope) const { return set_visible(scope, false); }

    Result<> set_visible(Scope scope, bool is_visible) const {
        return detail::outcome(tally_feed_set_visible(handle_.world(), raw(), scope.raw(), is_visible ? 1 : 0));
    }

    tally_feed raw() const noexcept { return handle_.get(); }

private:
    detail::HandleWithin<tally_feed_destroy> handle_;
};

/// Makes a world follow one feed, from World::create_replica(). Once it is destroyed the world can be written again.
class Replica {
public:
    Replica() = default;
    /// Takes ownership.
    Replica(tally_world world, tally_replica owned) noexcept : handle_(world, owned) {}

    /// Takes a message whole or not at all, and gives the answer to send back. A repeated or late one is no error.
    Result<std::string> apply(Text message) const {
        tally_answer answer{};
        if (const tally_status status = tally_replica_apply(handle_.world(), raw(), message.raw(), &answer)) {
            return detail::last_error(status);
        }
        return std::string(as_chars(answer.bytes));
    }

    tally_replica raw() const noexcept { return handle_.get(); }

private:
    detail::HandleWithin<tally_replica_destroy> handle_;
};

} // namespace tally

#endif
