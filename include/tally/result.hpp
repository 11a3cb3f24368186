// Errors, and the result that every call returns.

#ifndef TALLY_RESULT_HPP
#define TALLY_RESULT_HPP

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

#include "../tally.h"

namespace tally {

enum class ErrorKind : std::int8_t {
    invalid_argument = TALLY_ERROR_INVALID_ARGUMENT,
    invalid_handle = TALLY_ERROR_INVALID_HANDLE,
    invalid_key = TALLY_ERROR_INVALID_KEY,
    invalid_text = TALLY_ERROR_INVALID_TEXT,
    unknown_id = TALLY_ERROR_UNKNOWN_ID,
    invalid_definition = TALLY_ERROR_INVALID_DEFINITION,
    declined = TALLY_ERROR_DECLINED,
    limit = TALLY_ERROR_LIMIT,
    cycle = TALLY_ERROR_CYCLE,
    no_combiner = TALLY_ERROR_NO_COMBINER,
    callback_failed = TALLY_ERROR_CALLBACK_FAILED,
    damaged_save = TALLY_ERROR_DAMAGED_SAVE,
    newer_save = TALLY_ERROR_NEWER_SAVE,
    file_not_found = TALLY_ERROR_FILE_NOT_FOUND,
    io = TALLY_ERROR_IO,
    superseded = TALLY_ERROR_SUPERSEDED,
    short_buffer = TALLY_ERROR_SHORT_BUFFER,
    panic = TALLY_ERROR_PANIC,
    /// A write to a world that is a replica.
    read_only = TALLY_ERROR_READ_ONLY,
    /// A message or an answer that is cut, damaged or for another feed.
    bad_message = TALLY_ERROR_BAD_MESSAGE,
    /// A server and its replica define an id differently.
    mismatch = TALLY_ERROR_MISMATCH,
    /// The headers and the library are of different releases.
    abi_mismatch = -1,
};

struct Error {
    ErrorKind kind = ErrorKind::callback_failed;
    std::string message;
    /// The position, from 0, of the step that stopped a batch or a transaction.
    std::optional<std::uint32_t> step = std::nullopt;
};

/// For a handler, provider or combiner to return, where it would otherwise throw.
inline Error failure(std::string message) { return {ErrorKind::callback_failed, std::move(message)}; }

/// Thrown by Result::value() alone.
class Exception : public std::runtime_error {
public:
    explicit Exception(const Error &cause) : std::runtime_error(cause.message), kind_(cause.kind) {}

    ErrorKind kind() const noexcept { return kind_; }

private:
    ErrorKind kind_;
};

namespace detail {

[[noreturn]] inline void give_up(const Error &error) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    throw Exception(error);
#else
    std::fprintf(stderr, "Tally: value() of a failed result: %s\n", error.message.c_str());
    std::abort();
#endif
}

} // namespace detail

template <typename T = void> class Result;

/// Success, or the error that says why not.
template <> class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error cause) : error_(std::move(cause)) {}

    bool ok() const noexcept { return !error_; }
    explicit operator bool() const noexcept { return ok(); }

    /// After a failure this throws Exception or, in a build without exceptions, prints the message and aborts.
    void value() const {
        if (error_) {
            detail::give_up(*error_);
        }
    }

    const Error &error() const {
        if (!error_) {
            detail::give_up({ErrorKind::invalid_argument, "error() of a result that succeeded"});
        }
        return *error_;
    }

private:
    std::optional<Error> error_;
};

/// A value, or the error that says why there is none.
template <typename T> class [[nodiscard]] Result {
public:
    Result(T result) : value_(std::move(result)) {}
    Result(Error cause) : outcome_(std::move(cause)) {}

    bool ok() const noexcept { return outcome_.ok(); }
    explicit operator bool() const noexcept {
        static_assert(!std::is_same_v<T, bool>, "Say ok() for whether the call worked, or value() for its answer.");
        return ok();
    }

    /// After a failure this throws Exception or, in a build without exceptions, prints the message and aborts.
    T &value() & {
        outcome_.value();
        return value_;
    }
    const T &value() const & {
        outcome_.value();
        return value_;
    }
    T value() && { return std::move(value()); }

    T value_or(const T &fallback) const & { return ok() ? value_ : fallback; }
    T value_or(T fallback) && { return ok() ? std::move(value_) : std::move(fallback); }

    const Error &error() const { return outcome_.error(); }

private:
    T value_{};
    Result<> outcome_;
};

namespace detail {

/// Copies the calling thread's last failure, which its next one would overwrite.
inline Error last_error(tally_status status) {
    tally_error raw{};
    tally_error_get(&raw);
    Error error{static_cast<ErrorKind>(status), std::string(raw.message.data, raw.message.length)};
    if (raw.step >= 0) {
        error.step = static_cast<std::uint32_t>(raw.step);
    }
    return error;
}

inline Result<> outcome(tally_status status) { return status == TALLY_OK ? Result<>() : last_error(status); }

/// Calls an export whose last parameter takes a Raw, and makes a T of that.
template <typename T, typename Raw = T, typename Export, typename... Arguments>
Result<T> ask(Export function, Arguments... arguments) {
    Raw raw{};
    if (const tally_status status = function(arguments..., &raw)) {
        return last_error(status);
    }
    return static_cast<T>(raw);
}

} // namespace detail
} // namespace tally

#endif
