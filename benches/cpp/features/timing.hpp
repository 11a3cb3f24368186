// Timing one call in a small town and in a large one, by the CPU time of the calling thread.

#pragma once

#include <ctime>

#include "../report.hpp"
#include "town.hpp"

namespace features {

/// Makes the calls from `first` up to `last`, and sums what they give.
using Calls = std::function<double(std::size_t first, std::size_t last)>;

/// Takes a lambda that is given the call's number and returns a number.
template <typename Call> Calls calls(Call call) {
    return [call = std::make_shared<Call>(std::move(call))](std::size_t first, std::size_t last) {
        double sum = 0;
        for (std::size_t at = first; at < last; ++at) {
            sum += static_cast<double>((*call)(at));
        }
        return sum;
    };
}

struct Work {
    Calls ours;
    /// Plain C++ that gives the same sums, where a game would write it.
    Calls plain;

    template <typename Ours> explicit Work(Ours call) : ours(calls(std::move(call))) {}

    template <typename Ours, typename Plain>
    Work(Ours call, Plain plain_call) : ours(calls(std::move(call))), plain(calls(std::move(plain_call))) {}
};

struct Timing {
    double ours = std::numeric_limits<double>::max(), plain = ours, worst = 0;
};

inline double nanoseconds_of(const Calls &some, std::size_t first, std::size_t last, double &sum) {
    timespec start{}, end{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
    sum += some(first, last);
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
    return static_cast<double>(end.tv_sec - start.tv_sec) * 1e9 + static_cast<double>(end.tv_nsec - start.tv_nsec);
}

/// First times single calls until a budget is spent, which gives the worst. Then times rounds of that many calls, and
/// gives each side's best mean.
inline Timing time(const std::string &title, const Work &work) {
    // Of the whole process, since some calls wait for another thread's work.
    const std::clock_t start = std::clock(), budget = CLOCKS_PER_SEC / 25 / static_cast<std::clock_t>(divisor);
    Timing timing;
    double our_sum = 0;
    std::size_t count = 0;
    for (; count == 0 || std::clock() - start < budget; ++count) {
        timing.worst = std::max(timing.worst, nanoseconds_of(work.ours, count, count + 1, our_sum));
    }
    double plain_sum = work.plain ? work.plain(0, count) : 0;
    const std::size_t rounds = count > 1 ? 3 : 1;
    for (std::size_t first = count; first <= rounds * count; first += count) {
        const auto each = [&](const Calls &some, double &sum) {
            return nanoseconds_of(some, first, first + count, sum) / static_cast<double>(count);
        };
        const double mean = each(work.ours, our_sum);
        timing.ours = std::min(timing.ours, mean);
        timing.worst = std::max(timing.worst, mean);
        timing.plain = work.plain ? std::min(timing.plain, each(work.plain, plain_sum)) : 0;
    }
    if (work.plain ? our_sum != plain_sum : our_sum == 0) {
        throw std::runtime_error(title + ": the calls gave the wrong results");
    }
    return timing;
}

/// A call that goes through the whole town is timed per entity, so that a ratio of 1 means it scales as it should.
enum class Per : std::uint8_t { call, entity };

inline void row(Report &report, const std::string &work, Per per, Work (*work_in)(const Town &)) {
    const std::string title = "feature: " + work + (per == Per::entity ? ", each" : "");
    if (!report.wants(title)) {
        return;
    }
    const auto time_among = [&](std::size_t entities) {
        const Town town(entities);
        Timing timing = time(title, work_in(town));
        const double share = per == Per::entity ? static_cast<double>(entities) : 1;
        return Timing{timing.ours / share, timing.plain / share, timing.worst};
    };
    const Timing small = time_among(scaled(200)), large = time_among(divisor == 1 ? 30'000 : 30);
    char more[64];
    std::snprintf(more, sizeof more, large.plain > 0 ? "%12.0f%10.2f%10.2f" : "%12.0f", large.worst / 1000,
                  small.plain / small.ours, large.plain / large.ours);
    report.row(title, {small.ours, large.ours}, large.ours / small.ours, no_target, more);
}

} // namespace features
