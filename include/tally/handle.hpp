// Owning what the library lends.

#ifndef TALLY_HANDLE_HPP
#define TALLY_HANDLE_HPP

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "result.hpp"
#include "text.hpp"

namespace tally::detail {

template <tally_status (*destroy)(std::uint64_t)> class Handle {
public:
    explicit Handle(std::uint64_t raw = 0) noexcept : raw_(raw) {}
    Handle(Handle &&other) noexcept : raw_(std::exchange(other.raw_, 0)) {}
    Handle &operator=(Handle &&other) noexcept {
        Handle taken(std::move(other));
        std::swap(raw_, taken.raw_);
        return *this;
    }
    ~Handle() {
        if (raw_) {
            destroy(raw_);
        }
    }

    std::uint64_t get() const noexcept { return raw_; }

private:
    std::uint64_t raw_;
};

using Buffer = Handle<tally_buffer_free>;

/// Calls an export whose last parameter takes a Raw with a buffer, and copies from that with `read`.
template <typename Raw, typename Read, typename Export, typename... Arguments>
auto borrow(Read read, Export function, Arguments... arguments) -> Result<decltype(read(Raw{}))> {
    Raw raw{};
    if (const tally_status status = function(arguments..., &raw)) {
        return last_error(status);
    }
    const Buffer lent(raw.buffer);
    return read(raw);
}

template <typename Export, typename... Arguments>
Result<std::string> ask_string(Export function, Arguments... arguments) {
    return borrow<tally_string>([](const tally_string &raw) { return copy(raw.text); }, function, arguments...);
}

template <typename Row, typename Export, typename... Arguments>
Result<std::vector<Row>> ask_list(Row (*read_row)(const tally_entry &), Export function, Arguments... arguments) {
    const auto read = [read_row](const tally_list &list) { return convert_all(list.entries, list.count, read_row); };
    return borrow<tally_list>(read, function, arguments...);
}

inline std::string entity_name(const tally_entry &entry) { return copy(entry.entity.name); }
inline std::string item_name(const tally_entry &entry) { return copy(entry.item.name); }

} // namespace tally::detail

#endif
