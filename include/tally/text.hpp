// Text, keys, and the arguments that take either.

#ifndef TALLY_TEXT_HPP
#define TALLY_TEXT_HPP

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "../tally.h"
#include "span.hpp"

namespace tally {

/// Borrows UTF-8 or UTF-16 text for one call. A null pointer is refused by that call.
class Text {
public:
    template <typename Unit> Text(std::basic_string_view<Unit> text) noexcept {
        static_assert(sizeof(Unit) <= 2, "Tally takes UTF-8 or UTF-16, and this character type is wider.");
        // The library reads a null pointer as no text at all, so empty text points somewhere.
        static constexpr Unit nothing{};
        raw_ = {reinterpret_cast<const char *>(text.empty() ? &nothing : text.data()), detail::length_of(text.size()),
                sizeof(Unit) == 1 ? std::uint32_t{TALLY_UTF8} : std::uint32_t{TALLY_UTF16}};
    }

    template <typename Unit, typename Allocator>
    Text(const std::basic_string<Unit, std::char_traits<Unit>, Allocator> &text) noexcept
        : Text(std::basic_string_view<Unit>(text)) {}

    template <typename Unit, typename = std::enable_if_t<std::is_integral_v<Unit>>>
    Text(const Unit *terminated) noexcept
        // The library refuses null with a length. With no length it would take it for empty text.
        : raw_(terminated ? Text(std::basic_string_view<Unit>(terminated)).raw_ : tally_text{nullptr, 1, TALLY_UTF8}) {}

    const tally_text *raw() const noexcept { return &raw_; }

private:
    tally_text raw_{};
};

/// Views an array of bytes as the text that a load, a payload or a thumbnail takes.
template <typename Bytes> std::string_view as_chars(const Bytes &bytes) {
    static_assert(sizeof *std::data(bytes) == 1, "This takes an array of bytes.");
    return {reinterpret_cast<const char *>(std::data(bytes)), std::size(bytes)};
}

// Names resolved once. Each is valid in one world, and zero is no key.
enum class EntityKey : tally_key {};
enum class QuantityKey : tally_key {};
enum class FlagKey : tally_key {};
enum class ResourceKey : tally_key {};
enum class AttributeKey : tally_key {};
enum class EffectKey : tally_key {};

/// A key, or a name that is borrowed for one call.
template <typename Key> class Ref {
public:
    Ref(Key key) noexcept : raw_{static_cast<tally_key>(key), {}} {}

    template <typename Name, typename = std::enable_if_t<std::is_convertible_v<const Name &, Text>>>
    Ref(const Name &name) noexcept : raw_{0, *Text(name).raw()} {}

    const tally_ref *raw() const noexcept { return &raw_; }

private:
    tally_ref raw_;
};

using EntityRef = Ref<EntityKey>;
using QuantityRef = Ref<QuantityKey>;
using FlagRef = Ref<FlagKey>;
using ResourceRef = Ref<ResourceKey>;
using AttributeRef = Ref<AttributeKey>;
using EffectRef = Ref<EffectKey>;

/// A name as the world spells it, which lasts only for the callback that is given it.
template <typename Key> struct Named {
    std::string_view name;
    /// Zero for an entity or flag whose key was never asked for.
    Key key{};
};

namespace detail {

/// For text that the library gave, which is always UTF-8.
inline std::string_view view(const tally_text &text) noexcept { return {text.data, text.length}; }
inline std::string copy(const tally_text &text) { return std::string(view(text)); }

template <typename Key> Named<Key> named(const tally_named &raw) noexcept {
    return {view(raw.name), static_cast<Key>(raw.key)};
}

inline tally_text raw_text(const std::string &text) noexcept { return *Text(text).raw(); }

inline std::vector<tally_text> texts(const std::vector<std::string> &strings) { return convert_all(strings, raw_text); }

inline std::vector<std::string> strings(const tally_text *first, std::size_t count) {
    return convert_all(first, count, copy);
}

/// Copies of text, at addresses that hold when their owner is moved or copied.
class KeptText {
public:
    tally_text keep(tally_text text) {
        if (text.data) {
            const std::size_t bytes = std::size_t{text.length} * (text.encoding == TALLY_UTF16 ? 2 : 1);
            text.data = static_cast<const char *>(std::memcpy(room_for(bytes / 2 + 1), text.data, bytes));
        }
        return text;
    }

    template <typename Key> tally_ref keep(const Ref<Key> &target) {
        return {target.raw()->key, keep(target.raw()->name)};
    }

private:
    /// Aligned for either encoding.
    using Block = std::vector<char16_t>;

    /// Enough for the names of a few steps.
    static constexpr std::size_t block_units = 256;

    char16_t *room_for(std::size_t units) {
        // A copy of this object shares the blocks, so a shared one takes no more text.
        if (blocks_.empty() || blocks_.back().use_count() > 1 || used_ + units > blocks_.back()->size()) {
            blocks_.push_back(std::make_shared<Block>(std::max<std::size_t>(units, block_units)));
            used_ = 0;
        }
        return blocks_.back()->data() + std::exchange(used_, used_ + units);
    }

    std::vector<std::shared_ptr<Block>> blocks_;
    /// Of the last block.
    std::size_t used_ = 0;
};

/// One copy of a text, in its own encoding.
class OwnedText {
public:
    OwnedText() = default;
    explicit OwnedText(Text text) : is_null_(!text.raw()->data) {
        const tally_text &given = *text.raw();
        if (given.encoding == TALLY_UTF16) {
            wide_.resize(given.length);
            std::memcpy(wide_.data(), given.data, sizeof(char16_t) * given.length);
        } else if (!is_null_) {
            narrow_ = view(given);
        }
    }

    /// It lasts until this object is moved. A null pointer stays one, for the library to refuse.
    Text text() const noexcept {
        if (is_null_) {
            return static_cast<const char *>(nullptr);
        }
        return wide_.empty() ? Text(narrow_) : Text(wide_);
    }

private:
    std::string narrow_;
    std::u16string wide_;
    bool is_null_ = false;
};

} // namespace detail
} // namespace tally

#endif
