// Saves and loads in the background.

#ifndef TALLY_TASK_HPP
#define TALLY_TASK_HPP

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>

#include "saves.hpp"

namespace tally {

/// Waits for every background save and load in the process. Destroying a Host does too.
inline void wait_for_tasks() noexcept { tally_task_wait_all(); }

/// Like a std::future. T is a LoadReport for a load, the name for a slot's save, and void otherwise.
///
/// Destroying a save's task waits for the file, so that quitting cannot cut it short, and logs a failure.
/// Destroying a load's task drops the load. On the Web nothing waits for the browser's storage: ask ready().
template <typename T> class [[nodiscard]] Task {
public:
    Task() = default;
    /// Takes ownership.
    explicit Task(tally_task owned) noexcept : raw_(owned) {}
    Task(Task &&other) noexcept : raw_(std::exchange(other.raw_, 0)) {}
    Task &operator=(Task &&other) noexcept {
        Task taken(std::move(other));
        std::swap(raw_, taken.raw_);
        return *this;
    }
    ~Task() {
        if constexpr (!is_load) {
            wait();
        }
        detach();
    }

    /// False once it is moved from, or after get() or detach().
    bool valid() const noexcept { return raw_ != 0; }

    /// Whether get() has an outcome to give at once.
    bool ready() const noexcept { return wait_milliseconds(0); }

    void wait() const noexcept { wait_milliseconds(UINT32_MAX); }

    /// Says whether it is ready.
    bool wait_for(std::chrono::duration<double, std::milli> limit) const noexcept {
        return wait_milliseconds(
            limit.count() > 0 ? static_cast<std::uint32_t>(std::min<double>(limit.count(), UINT32_MAX)) : 0);
    }

    /// Waits, and gives the outcome, once. A load changes the world now, on this thread.
    Result<T> get() {
        const tally_task task = std::exchange(raw_, 0);
        if constexpr (is_load) {
            const auto finish = [task](tally_report *report) { return tally_task_finish(task, report, nullptr); };
            return detail::borrow<tally_report>(detail::load_report, finish);
        } else if constexpr (std::is_void_v<T>) {
            return detail::outcome(tally_task_finish(task, nullptr, nullptr));
        } else {
            return detail::ask_string(tally_task_finish, task, nullptr);
        }
    }

    /// Lets a save go on without this object. Before quitting, call wait_for_tasks() or destroy a Host.
    void detach() noexcept {
        if (raw_) {
            tally_task_destroy(std::exchange(raw_, 0));
        }
    }

    tally_task raw() const noexcept { return raw_; }

private:
    static constexpr bool is_load = std::is_same_v<T, LoadReport>;

    bool wait_milliseconds(std::uint32_t limit) const noexcept {
        std::uint32_t is_ready = 0;
        return raw_ && tally_task_wait(raw_, limit, &is_ready) == TALLY_OK && is_ready;
    }

    tally_task raw_ = 0;
};

using FileSaveTask = Task<void>;
using FlushTask = Task<void>;
using SlotSaveTask = Task<std::string>;
using LoadTask = Task<LoadReport>;

} // namespace tally

#endif
