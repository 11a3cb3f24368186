// Text, keys, and the arguments that take either.

#ifndef TALLY_TEXT_HPP
#define TALLY_TEXT_HPP

#include <cstddef>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "../tally.h"
#include "span.hpp"

namespace tally {

/// Borrows UTF-8 or UTF-16 text for one call. A null pointer is refused by that call.
class Text {
public:
    template <typename Unit> Text(std::basic_string_view<Unit> text) noexcept {
        static_assert(sizeof(Unit) <= 2, "Tally takes UTF-8 or UTF-16, and this character type is wider.");
        // Null would mean that no text is given, which an empty view does not.
        static constexpr Unit nothing{};
        raw_ = {reinterpret_cast<const char *>(text.empty() ? &nothing : text.data()), detail::length_of(text.size()),
                sizeof(Unit) == 1 ? std::uint32_t{TALLY_UTF8} : std::uint32_t{TALLY_UTF16}};
    }

    template <typename Unit, typename Allocator>
    Text(const std::basic_string<Unit, std::char_traits<Unit>, Allocator> &text) noexcept
        : Text(std::basic_string_view<Unit>(text)) {}

    template <typename Unit, typename = std::enable_if_t<std::is_integral_v<Unit>>>
    Text(const Unit *terminated) noexcept
        // A length with no data, since the library reads null with none as empty.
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

inline std::vector<tally_text> texts(const std::vector<std::string> &strings) {
    std::vector<tally_text> raw;
    raw.reserve(strings.size());
    for (const std::string &text : strings) {
        raw.push_back(*Text(text).raw());
    }
    return raw;
}

inline std::vector<std::string> strings(const tally_text *first, std::size_t count) {
    return convert_all(first, count, copy);
}

/// Copies of text, at addresses that hold when their owner is moved or copied.
class KeptText {
public:
    tally_text keep(tally_text text) {
        if (text.data) {
            const std::size_t bytes = std::size_t{text.length} * (text.encoding == TALLY_UTF16 ? 2 : 1);
            char16_t *room = blocks_.emplace_back(std::make_shared<Block>(bytes / 2 + 1))->data();
            text.data = static_cast<const char *>(std::memcpy(room, text.data, bytes));
        }
        return text;
    }

    template <typename Key> tally_ref keep(const Ref<Key> &target) {
        return {target.raw()->key, keep(target.raw()->name)};
    }

private:
    /// Aligned for either encoding.
    using Block = std::vector<char16_t>;

    std::vector<std::shared_ptr<Block>> blocks_;
};

/// One copy of a text, in its own encoding. Once moved from, it is empty.
class OwnedText {
public:
    OwnedText() = default;
    explicit OwnedText(Text text) {
        const auto copied = std::make_shared<Copy>();
        copied->raw = copied->kept.keep(*text.raw());
        copy_ = copied;
    }

    const tally_text *raw() const noexcept {
        static constexpr tally_text empty{"", 0, TALLY_UTF8};
        return copy_ ? &copy_->raw : &empty;
    }

private:
    struct Copy {
        KeptText kept;
        tally_text raw{};
    };

    std::shared_ptr<const Copy> copy_;
};

} // namespace detail
} // namespace tally

#endif
