// The owner of a log, and of the worlds that write to it.

#ifndef TALLY_HOST_HPP
#define TALLY_HOST_HPP

#include <cstdint>
#include <string>
#include <utility>

#include "callback.hpp"
#include "handle.hpp"

namespace tally {
namespace detail {

inline Result<> match_abi() {
    std::uint32_t version = 0;
    tally_abi_version(&version);
    if (version == TALLY_ABI_VERSION) {
        return {};
    }
    return Error{ErrorKind::abi_mismatch, "the Tally library has ABI version " + std::to_string(version) +
                                              ", but the headers have " + std::to_string(TALLY_ABI_VERSION) +
                                              ": take both from one release, and rebuild"};
}

} // namespace detail

/// Destroying a host destroys its worlds and waits for their running callbacks and for background saves;
/// afterwards their code can be unloaded. Within a callback it cannot wait, and the host is left as it is.
class Host {
public:
    Host() = default;

    /// `log(std::string_view)` receives, on any thread, what no caller can be told, such as a failed handler.
    template <typename Log> static Result<Host> create(Log log) {
        if (const Result<> matched = detail::match_abi(); !matched) {
            return matched.error();
        }
        const tally_log_fn trampoline = [](void *user, const tally_text *message) {
            detail::shield([&] { (*static_cast<Log *>(user))(detail::view(*message)); });
        };
        tally_host created = 0;
        if (const tally_status status =
                tally_host_create(trampoline, detail::hand_over(std::move(log)), detail::release<Log>, &created)) {
            return detail::last_error(status);
        }
        return Host(created);
    }

    tally_host raw() const noexcept { return handle_.get(); }

private:
    explicit Host(tally_host owned) noexcept : handle_(owned) {}

    detail::Handle<tally_host_shutdown> handle_;
};

} // namespace tally

#endif
