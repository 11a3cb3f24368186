// Sections: the game's own named text and bytes, and their owners.

#ifndef TALLY_SECTIONS_HPP
#define TALLY_SECTIONS_HPP

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "callback.hpp"
#include "handle.hpp"

namespace tally {

enum class PayloadKind : std::uint8_t {
    text = TALLY_PAYLOAD_TEXT,
    bytes = TALLY_PAYLOAD_BYTES,
    /// Bytes in another engine's own encoding of a value, such as a Godot Variant.
    encoded = TALLY_PAYLOAD_ENCODED,
};

struct Payload {
    PayloadKind kind = PayloadKind::text;
    /// UTF-8 for text; otherwise any bytes.
    std::string data;

    static Payload text(std::string utf8) { return {PayloadKind::text, std::move(utf8)}; }

    /// Copies an array, a vector or a string of bytes.
    template <typename Bytes> static Payload bytes(const Bytes &array) {
        return {PayloadKind::bytes, std::string(as_chars(array))};
    }
};

struct Section {
    std::string name;
    Payload payload;
};

/// Owns a section for as long as it lasts. It may outlive its world.
///
/// Ending it calls the capture lambda one last time, so declare it after the members that the lambda reads.
class [[nodiscard]] SectionOwner {
public:
    SectionOwner() = default;
    SectionOwner(tally_world world, Text name) : world_(world), name_(name) {}
    SectionOwner(SectionOwner &&other) noexcept
        : world_(std::exchange(other.world_, 0)), name_(std::move(other.name_)) {}
    SectionOwner &operator=(SectionOwner &&other) noexcept {
        SectionOwner taken(std::move(other));
        std::swap(world_, taken.world_);
        std::swap(name_, taken.name_);
        return *this;
    }
    ~SectionOwner() { leave(); }

    /// The section stays, for the next save and the next owner.
    void leave() noexcept {
        // The lambdas may own this object, so nothing reads it once they are released.
        const detail::OwnedText name = std::move(name_);
        if (const tally_world world = std::exchange(world_, 0)) {
            tally_section_disown(world, name.text().raw(), nullptr);
        }
    }

    /// Lets the lambdas go on without this object, for as long as their world does.
    void keep() noexcept { world_ = 0; }

private:
    tally_world world_ = 0;
    detail::OwnedText name_;
};

namespace detail {

inline std::optional<Payload> payload(const tally_payload &raw) {
    if (raw.kind == TALLY_PAYLOAD_NONE) {
        return std::nullopt;
    }
    return Payload{static_cast<PayloadKind>(raw.kind), copy(raw.data)};
}

inline tally_payload raw_payload(const Payload &given) noexcept {
    return {static_cast<std::uint32_t>(given.kind), raw_text(given.data)};
}

inline Result<> set_section(tally_world world, const tally_text *name, const Payload &given) {
    const tally_payload raw = raw_payload(given);
    return outcome(tally_section_set(world, name, &raw));
}

template <typename Capture, typename Restore, typename Accept> struct OwnerLambdas {
    tally_world world;
    OwnedText name;
    Capture capture;
    Restore restore;
    Accept accept;

    static tally_status answer(void *user, std::uint32_t request, const tally_payload *raw) noexcept {
        OwnerLambdas &own = *static_cast<OwnerLambdas *>(user);
        switch (request) {
        case TALLY_SECTION_CAPTURE:
            return shield([&] { return own.store(own.capture()); });
        case TALLY_SECTION_CHECK:
            return shield([&] { return own.accept(payload(*raw).value_or(Payload())); });
        default:
            return shield([&] { return own.restore(payload(*raw)); });
        }
    }

    Result<> store(const Payload &given) const { return set_section(world, name.text().raw(), given); }
    Result<> store(const Result<Payload> &given) const { return given ? store(given.value()) : given.error(); }
    Result<> store(const Result<> &settled) const { return settled; }
};

} // namespace detail

/// A view of one world's sections. Copy it freely; once the world is gone, its calls fail.
class Sections {
public:
    explicit Sections(tally_world world = 0) noexcept : world_(world) {}

    /// As it was last set or captured: this asks no owner.
    Result<std::optional<Payload>> get(Text name) const {
        const auto read = [](const tally_parts &raw) {
            return raw.count ? detail::payload(raw.parts->payload) : std::nullopt;
        };
        return detail::borrow<tally_parts>(read, tally_section_list, world_, name.raw());
    }

    /// The section's owner is handed the payload, and may refuse it.
    Result<> set(Text name, const Payload &payload) const { return detail::set_section(world_, name.raw(), payload); }

    /// The section's owner returns to its defaults.
    Result<> remove(Text name) const {
        const tally_payload none{};
        return detail::outcome(tally_section_set(world_, name.raw(), &none));
    }

    /// Every section, by name.
    Result<std::vector<Section>> list() const {
        const auto read = [](const tally_parts &raw) { return detail::convert_all(raw.parts, raw.count, section); };
        return detail::borrow<tally_parts>(read, tally_section_list, world_, nullptr);
    }

    /// Gives a section its one owner. The lambdas run on the thread that saves, loads, rolls back or resets.
    ///
    /// `capture()` runs before a save, a snapshot or a load, and on leaving. It returns a Payload or a
    /// Result<Payload>. Or it sets, removes or leaves the section itself, and returns a Result<>.
    ///
    /// `restore(const std::optional<Payload> &)` takes the payload, at once if there is one, or with none returns to
    /// its defaults. It refuses by failing, having changed nothing.
    template <typename Capture, typename Restore>
    Result<SectionOwner> own(Text name, Capture capture, Restore restore) const {
        return own(name, std::move(capture), std::move(restore), [](const Payload &) {});
    }

    /// `accept(const Payload &)` runs before a load changes anything, and refuses by failing.
    ///
    /// Unless it is 0, `holder` stands for the object that holds the data, and never for another. If that object was
    /// away during a reset, it returns to its defaults now.
    template <typename Capture, typename Restore, typename Accept>
    Result<SectionOwner> own(Text name, Capture capture, Restore restore, Accept accept,
                             std::uint64_t holder = 0) const {
        using Lambdas = detail::OwnerLambdas<Capture, Restore, Accept>;
        void *user = detail::hand_over(
            Lambdas{world_, detail::OwnedText(name), std::move(capture), std::move(restore), std::move(accept)});
        if (const tally_status status =
                tally_section_own(world_, name.raw(), holder, Lambdas::answer, user, detail::release<Lambdas>)) {
            return detail::last_error(status);
        }
        return SectionOwner(world_, name);
    }

    Result<bool> is_owned(Text name) const {
        return detail::ask<bool, std::uint32_t>(tally_section_is_owned, world_, name.raw());
    }

private:
    static Section section(const tally_part &raw) {
        return {detail::copy(raw.name), detail::payload(raw.payload).value_or(Payload())};
    }

    tally_world world_;
};

} // namespace tally

#endif
