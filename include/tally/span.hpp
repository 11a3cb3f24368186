// Views of arrays.

#ifndef TALLY_SPAN_HPP
#define TALLY_SPAN_HPP

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <type_traits>
#include <utility>
#include <vector>

namespace tally {

/// Borrows an array, a vector, a std::span or anything else with data() and size().
template <typename T> class Span {
public:
    Span() = default;
    Span(T *first, std::size_t count) noexcept : data_(first), size_(count) {}

    template <typename Items, typename = std::enable_if_t<std::is_convertible_v<
                                  std::remove_pointer_t<decltype(std::data(std::declval<Items &>()))> (*)[], T (*)[]>>>
    Span(Items &&items) noexcept : Span(std::data(items), std::size(items)) {} // NOLINT(*-reference-overload)

    T *data() const noexcept { return data_; }
    std::size_t size() const noexcept { return size_; }
    T *begin() const noexcept { return data_; }
    T *end() const noexcept { return data_ + size_; }

private:
    T *data_ = nullptr;
    std::size_t size_ = 0;
};

/// The items that a callback is given, each read as a T when it is reached. It lasts only for the call.
template <typename T, typename Raw, T (*read)(const Raw &)> class Sequence {
public:
    class iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using value_type = T;
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using reference = T;

        explicit iterator(const Raw *position = nullptr) noexcept : position_(position) {}

        T operator*() const { return read(*position_); }
        iterator &operator++() noexcept {
            ++position_;
            return *this;
        }
        iterator operator++(int) noexcept { return iterator(position_++); }
        bool operator==(iterator other) const noexcept { return position_ == other.position_; }
        bool operator!=(iterator other) const noexcept { return position_ != other.position_; }

    private:
        const Raw *position_;
    };

    Sequence(const Raw *first, std::size_t count) noexcept : items_(first, count) {}

    std::size_t size() const noexcept { return items_.size(); }
    T operator[](std::size_t index) const { return read(items_.data()[index]); }
    iterator begin() const noexcept { return iterator(items_.begin()); }
    iterator end() const noexcept { return iterator(items_.end()); }

private:
    Span<const Raw> items_;
};

namespace detail {

/// Saturates, so that the library refuses what is too long instead of taking a part of it.
inline std::uint32_t length_of(std::size_t size) noexcept {
    return static_cast<std::uint32_t>(std::min<std::size_t>(size, UINT32_MAX));
}

template <typename From, typename To>
std::vector<To> convert_all(const From *first, std::size_t count, To (*convert)(const From &)) {
    std::vector<To> converted(count);
    std::transform(first, first + count, converted.begin(), convert);
    return converted;
}

template <typename From, typename To>
std::vector<To> convert_all(const std::vector<From> &items, To (*convert)(const From &)) {
    return convert_all(items.data(), items.size(), convert);
}

} // namespace detail
} // namespace tally

#endif
