// What a debug screen or an editor draws. All of it is plain text.

#ifndef TALLY_INSPECTOR_HPP
#define TALLY_INSPECTOR_HPP

#include <cstdint>
#include <string>
#include <vector>

#include "events.hpp"
#include "handle.hpp"

namespace tally {

/// In the order of Value's alternatives.
enum class ValueKind : std::uint8_t {
    unset = TALLY_VALUE_NONE,
    boolean = TALLY_VALUE_BOOL,
    integer = TALLY_VALUE_INT,
    floating = TALLY_VALUE_FLOAT,
    string = TALLY_VALUE_STRING,
};

enum class Language : std::uint8_t {
    csharp = TALLY_LANGUAGE_CSHARP,
    gdscript = TALLY_LANGUAGE_GDSCRIPT,
    cpp = TALLY_LANGUAGE_CPP,
};

/// What to show.
struct Look {
    Store store = Store::world;
    /// Each word must be in the entity or in the id, in any case.
    std::string search{}; // NOLINT(readability-redundant-member-init): an initialiser may leave it out.
    /// The most rows of each store, and the most recent changes. 0 stands for 200.
    std::uint32_t limit = 0;
    /// Makes an attribute's detail its effective value, which runs the providers.
    bool effective = false;
    /// On any clock. The changes since the last look are dated with it.
    double time = 0;
};

struct ViewRow {
    Store store = Store::world;
    ValueKind kind = ValueKind::unset;
    /// False for a value that only reads its default.
    bool is_stored = false;
    /// False where `text` is not all of the value.
    bool is_editable = false;
    std::string entity;
    /// The id, the flag's key or the section's name.
    std::string name;
    /// The entity and the name, for display.
    std::string label;
    /// The value, as World::edit_value takes it back.
    std::string text;
    std::string detail;
};

/// The latest change of one value for one cause. A load, rollback or reset has no name.
struct RecentChange {
    Store store = Store::world;
    std::string entity;
    std::string name;
    std::string label;
    std::string old_text;
    std::string new_text;
    /// Empty in a store that has no events.
    std::string cause;
    /// How many such changes it stands for.
    std::uint64_t count = 0;
    double time = 0;
};

struct LiveView {
    /// By store, entity and name.
    std::vector<ViewRow> rows;
    /// Newest first.
    std::vector<RecentChange> recent;
    /// Also counts the rows beyond the limit.
    std::uint64_t total = 0;
};

/// An id that a picker can offer.
struct IdChoice {
    Store store = Store::world;
    std::string name;
    std::string display_name;
    std::string description;
};

namespace detail {

inline ViewRow view_row(const tally_row &raw) {
    return {static_cast<Store>(raw.store),
            static_cast<ValueKind>(raw.kind),
            raw.is_stored != 0,
            raw.is_editable != 0,
            copy(raw.entity),
            copy(raw.item),
            copy(raw.label),
            copy(raw.text),
            copy(raw.detail)};
}

inline RecentChange recent_change(const tally_recent &raw) {
    return {static_cast<Store>(raw.store),
            copy(raw.entity),
            copy(raw.item),
            copy(raw.label),
            copy(raw.old_text),
            copy(raw.new_text),
            copy(raw.cause),
            raw.count,
            raw.time};
}

inline LiveView live_view(const tally_view &raw) {
    return {convert_all(raw.rows, raw.row_count, view_row), convert_all(raw.recent, raw.recent_count, recent_change),
            raw.total};
}

inline IdChoice id_choice(const tally_choice &raw) {
    return {static_cast<Store>(raw.store), copy(raw.name), copy(raw.display_name), copy(raw.description)};
}

inline std::vector<IdChoice> id_choices(const tally_choices &raw) {
    return convert_all(raw.choices, raw.count, id_choice);
}

} // namespace detail

/// Records a world's changes for as long as it lasts, from World::create_inspector(). It may outlive the world.
class Inspector {
public:
    /// Takes ownership.
    explicit Inspector(tally_inspector owned = 0) noexcept : handle_(owned) {}

    Result<LiveView> look(const Look &wanted = {}) const {
        const tally_look asked{
            sizeof asked, static_cast<tally_store>(wanted.store),       detail::raw_text(wanted.search),
            wanted.limit, wanted.effective ? TALLY_LOOK_EFFECTIVE : 0U, wanted.time};
        return detail::borrow<tally_view>(detail::live_view, tally_inspector_look, raw(), &asked);
    }

    Result<> clear_recent() const { return detail::outcome(tally_inspector_clear(raw())); }

    tally_inspector raw() const noexcept { return handle_.get(); }

private:
    detail::Handle<tally_inspector_destroy> handle_;
};

} // namespace tally

#endif
