// Named saves in one folder, with what a load menu shows of each.

#ifndef TALLY_SLOTS_HPP
#define TALLY_SLOTS_HPP

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "task.hpp"
#include "world.hpp"

namespace tally {

// The braces let an initialiser leave fields out without a warning.
// NOLINTBEGIN(readability-redundant-member-init)
struct SlotHeader {
    std::string title{};
    /// They come back sorted by name.
    std::vector<Field> fields{};
    /// The bytes of an image, in whatever encoding the game chooses.
    std::string thumbnail{};
    /// Milliseconds since 1970 began, in UTC. A save takes 0 for the present time.
    std::int64_t saved_at = 0;
};
// NOLINTEND(readability-redundant-member-init)

enum class SlotCondition : std::uint8_t {
    sound = TALLY_SLOT_SOUND,
    /// It cannot be read, it fails a check, or only its backup is left.
    damaged = TALLY_SLOT_DAMAGED,
    /// It needs a newer release of the game.
    newer = TALLY_SLOT_NEWER,
};

struct Slot {
    std::string name;
    std::string path;
    SlotCondition condition = SlotCondition::sound;
    /// Why it is not sound.
    std::string problem;
    bool backup_loads = false;
    std::int64_t game_version = 0;
    /// The size of its file.
    std::uint64_t bytes = 0;
    /// The backup's, where the slot's own cannot be read.
    SlotHeader header;
};

/// A folder of slots. Any text is a name, and none leaves the folder. Copy it freely.
class SaveSlots {
public:
    explicit SaveSlots(Text folder) : folder_(folder) {}

    /// Atomic and durable. The save before it becomes the slot's backup.
    Result<> save(const World &world, Text name, const SlotHeader &header = {}) const {
        return detail::outcome(
            tally_slot_save(world.raw(), folder_.text().raw(), name.raw(), RawHeader(header, 0).get(), nullptr));
    }

    /// Saves to one of NAME-1 to NAME-count, a free one or else the oldest, and says which.
    Result<std::string> autosave(const World &world, Text name, std::uint32_t count,
                                 const SlotHeader &header = {}) const {
        if (count == 0) {
            return no_rotation();
        }
        return detail::ask_string(tally_slot_save, world.raw(), folder_.text().raw(), name.raw(),
                                  RawHeader(header, count).get());
    }

    Result<LoadReport> load(const World &world, Text name, LoadOptions options = {}) const {
        return detail::borrow<tally_report>(detail::load_report, tally_slot_load, world.raw(), folder_.text().raw(),
                                            name.raw(), options.raw());
    }

    /// For a Continue button: loads the newest slot that is neither damaged nor from a later release, and gives its
    /// name. It logs those that it passes over. If none is left it fails as the newest did, or as `file_not_found`.
    Result<std::pair<std::string, LoadReport>> load_latest(const World &world) const {
        tally_string name{};
        const auto read = [&name](const tally_report &report) {
            const detail::Buffer lent(name.buffer);
            return std::pair(detail::copy(name.text), detail::load_report(report));
        };
        return detail::borrow<tally_report>(read, tally_slot_load_latest, world.raw(), folder_.text().raw(), &name);
    }

    // These capture the world now, and write on another thread. One folder's tasks run in the order they began.

    Result<SlotSaveTask> begin_save(const World &world, Text name, const SlotHeader &header = {}) const {
        return begin(world, name, RawHeader(header, 0));
    }

    Result<SlotSaveTask> begin_autosave(const World &world, Text name, std::uint32_t count,
                                        const SlotHeader &header = {}) const {
        return count == 0 ? no_rotation() : begin(world, name, RawHeader(header, count));
    }

    /// Reads on another thread. The world changes only in the task's get().
    Result<LoadTask> begin_load(const World &world, Text name, LoadOptions options = {}) const {
        return detail::ask<LoadTask, tally_task>(tally_task_load, world.raw(), folder_.text().raw(), name.raw(),
                                                 options.raw());
    }

    /// Ready once all that was saved, copied or deleted here so far will last. On the Web it tries again what the
    /// browser's storage has refused, and fails if that does.
    Result<FlushTask> begin_flush() const {
        return detail::ask<FlushTask, tally_task>(tally_task_flush, folder_.text().raw());
    }

    /// Newest first. It reads only the headers.
    Result<std::vector<Slot>> list() const {
        const auto read = [](const tally_slots &raw) { return detail::convert_all(raw.slots, raw.count, slot); };
        return detail::borrow<tally_slots>(read, tally_slot_list, folder_.text().raw(), nullptr);
    }

    /// One slot, checked whole, or nothing if there is none.
    Result<std::optional<Slot>> inspect(Text name) const {
        const auto read = [](const tally_slots &raw) {
            return raw.count ? std::optional(slot(*raw.slots)) : std::nullopt;
        };
        return detail::borrow<tally_slots>(read, tally_slot_list, folder_.text().raw(), name.raw());
    }

    /// A slot that is in the way becomes its own backup, as in a save.
    Result<> copy(Text from, Text to) const {
        return detail::outcome(tally_slot_copy(folder_.text().raw(), from.raw(), to.raw()));
    }

    /// Deletes a slot and its backup, and says whether there was one.
    Result<bool> remove(Text name) const {
        return detail::ask<bool, std::uint32_t>(tally_slot_delete, folder_.text().raw(), name.raw());
    }

private:
    /// Borrows a header for one call.
    class RawHeader {
    public:
        RawHeader(const SlotHeader &header, std::uint32_t rotation)
            : fields_(detail::convert_all(header.fields, detail::raw_field)), raw_{sizeof raw_,
                                                                                   rotation,
                                                                                   *Text(header.title).raw(),
                                                                                   header.saved_at,
                                                                                   fields_.data(),
                                                                                   detail::length_of(fields_.size()),
                                                                                   *Text(header.thumbnail).raw()} {}
        RawHeader(const RawHeader &) = delete;
        RawHeader &operator=(const RawHeader &) = delete;

        const tally_slot_header *get() const noexcept { return &raw_; }

    private:
        std::vector<tally_field> fields_;
        tally_slot_header raw_;
    };

    static Error no_rotation() {
        return {ErrorKind::invalid_argument, "an autosave rotates through at least one slot"};
    }

    static Field field(const tally_field &raw) {
        return {detail::copy(raw.name), detail::value_of<std::string>(raw.value)};
    }

    static Slot slot(const tally_slot &raw) {
        const tally_slot_header &header = raw.header;
        return {detail::copy(raw.name),
                detail::copy(raw.path),
                static_cast<SlotCondition>(raw.condition),
                detail::copy(raw.problem),
                raw.backup_loads != 0,
                raw.game_version,
                raw.bytes,
                {detail::copy(header.title), detail::convert_all(header.fields, header.field_count, field),
                 detail::copy(header.thumbnail), header.saved_at}};
    }

    Result<SlotSaveTask> begin(const World &world, Text name, const RawHeader &header) const {
        return detail::ask<SlotSaveTask, tally_task>(tally_task_save, world.raw(), folder_.text().raw(), name.raw(),
                                                     header.get());
    }

    detail::OwnedText folder_;
};

} // namespace tally

#endif
