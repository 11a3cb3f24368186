// What loads take and report, what saves say of themselves, and snapshots.

#ifndef TALLY_SAVES_HPP
#define TALLY_SAVES_HPP

#include <cstdint>
#include <string>
#include <vector>

#include "diff.hpp"
#include "events.hpp"
#include "handle.hpp"

namespace tally {

enum class LoadMode : std::uint8_t {
    /// What the save does not mention returns to its default.
    replace = TALLY_LOAD_REPLACE,
    /// What the save does not mention stays.
    merge = TALLY_LOAD_MERGE,
};

/// A LoadMode alone will do, or `LoadOptions().backup().later_game()`.
class LoadOptions {
public:
    LoadOptions(LoadMode mode = LoadMode::replace) noexcept : bits_(static_cast<std::uint32_t>(mode)) {}

    /// Takes a save of a later game version, which a world that has a version otherwise refuses as `newer_save`.
    LoadOptions &later_game(bool wanted = true) noexcept { return set(TALLY_LOAD_LATER_GAME, wanted); }

    /// Loads the backup of a file or a slot.
    LoadOptions &backup(bool wanted = true) noexcept { return set(TALLY_LOAD_BACKUP, wanted); }

    std::uint32_t raw() const noexcept { return bits_; }

private:
    LoadOptions &set(std::uint32_t bit, bool wanted) noexcept {
        bits_ = wanted ? bits_ | bit : bits_ & ~bit;
        return *this;
    }

    std::uint32_t bits_;
};

enum class NoteKind : std::uint8_t {
    clamped = TALLY_NOTE_CLAMPED,
    renamed = TALLY_NOTE_RENAMED,
    superseded = TALLY_NOTE_SUPERSEDED,
    kept_aside = TALLY_NOTE_KEPT_ASIDE,
};

struct LoadNote {
    NoteKind kind;
    Store store;
    /// The id, flag key, entity or section, as the save has it.
    std::string name;
    std::uint64_t count;
    std::string message;
};

/// The counts are of entries; `loaded` includes those that were clamped or renamed.
struct LoadReport {
    std::int64_t game_version = 0;
    std::uint64_t loaded = 0;
    std::uint64_t clamped = 0;
    std::uint64_t renamed = 0;
    std::uint64_t superseded = 0;
    std::uint64_t kept_aside = 0;
    std::vector<LoadNote> notes;
};

using SaveInfo = tally_save_info;

/// Reads a save's versions without loading it, even where it is too new to load.
inline Result<SaveInfo> inspect_save(Text save) { return detail::ask<SaveInfo>(tally_save_inspect, save.raw()); }

inline Result<SaveInfo> inspect_save_file(Text path) {
    return detail::ask<SaveInfo>(tally_save_inspect_file, path.raw());
}

/// A copy of a world's state, from World::snapshot(). It may outlive the world, and be saved on another thread.
class Snapshot {
public:
    /// Takes ownership.
    explicit Snapshot(tally_snapshot owned = 0) noexcept : handle_(owned) {}

    Result<std::string> save() const { return detail::ask_string(tally_snapshot_save, raw()); }

    Result<std::string> save_compact() const { return detail::ask_string(tally_snapshot_save_compact, raw()); }

    /// Refuses to replace a later save that this process wrote there.
    Result<> save_file(Text path) const { return detail::outcome(tally_snapshot_save_file(raw(), path.raw())); }

    /// What World::hash() gave at the capture.
    Result<std::int64_t> hash() const { return detail::ask<std::int64_t>(tally_snapshot_hash, raw()); }

    /// The other snapshot may be of any world. A limit of 0 gives every difference.
    Result<Diff> diff(const Snapshot &later, std::uint32_t limit = 0) const {
        return detail::borrow<tally_diff>(detail::diff, tally_snapshot_diff, raw(), later.raw(), limit);
    }

    tally_snapshot raw() const noexcept { return handle_.get(); }

private:
    detail::Handle<tally_snapshot_destroy> handle_;
};

namespace detail {

inline LoadReport load_report(const tally_report &raw) {
    LoadReport report{raw.game_version, raw.loaded, raw.clamped, raw.renamed, raw.superseded, raw.kept_aside, {}};
    for (const tally_note &note : Span<const tally_note>(raw.notes, raw.note_count)) {
        report.notes.push_back({static_cast<NoteKind>(note.kind), static_cast<Store>(note.store), copy(note.name),
                                note.count, copy(note.message)});
    }
    return report;
}

} // namespace detail
} // namespace tally

#endif
