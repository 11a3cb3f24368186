// Choosing, printing and judging rows.

#pragma once

#include <cstdio>
#include <string>
#include <utility>

constexpr double no_target = 0;

class Report {
public:
    explicit Report(std::string filter) : filter_(std::move(filter)) {}

    bool wants(const std::string &work) const { return work.find(filter_) != std::string::npos; }

    /// Printed above the next row, if one is chosen.
    void heading(const char *first, const char *second, const char *ratio, const char *more = "  target") {
        first_ = first;
        second_ = second;
        ratio_ = ratio;
        more_ = more;
    }

    /// The ratio must be at least the target.
    void row(const std::string &work, std::pair<double, double> times, double ratio, double target,
             const char *more = "") {
        if (const char *first = std::exchange(first_, nullptr)) {
            std::printf("\n%-60s%14s%14s%10s%s\n", "C++", first, second_, ratio_, more_);
        }
        std::printf("%-60s%14.1f%14.1f%10.2f", work.c_str(), times.first, times.second, ratio);
        if (target != no_target) {
            std::printf("%8.2f%s", target, ratio < target ? "  missed" : "");
        }
        std::printf("%s\n", more);
        std::fflush(stdout);
        ++printed_;
        missed_ += ratio < target ? 1 : 0;
    }

    /// Whether there were rows, and all met their targets.
    bool summarize() const {
        if (printed_ == 0) {
            std::printf("No row's name contains '%s'.\n", filter_.c_str());
            return false;
        }
        std::printf("Rows that missed their target: %d of %d.\n", missed_, printed_);
        return missed_ == 0;
    }

private:
    std::string filter_;
    const char *first_ = nullptr, *second_ = nullptr, *ratio_ = nullptr, *more_ = nullptr;
    int printed_ = 0, missed_ = 0;
};
