// Run by `cargo xtask bench cpp`: the rows whose names contain TALLY_BENCH, failing if one misses its target.
// With --small, it only checks every row's results, on a hundredth of the work, and its times mean nothing.

#include "comparison.hpp"
#include "features/features.hpp"
#include "growth.hpp"

int main(int count, char **arguments) try {
    const bool small = count > 1 && std::string_view(arguments[1]) == "--small";
    const char *filter = small ? nullptr : std::getenv("TALLY_BENCH");
    divisor = small ? 100 : 1;
    Report report(filter == nullptr ? "" : filter);
    comparison_rows(report);
    growth_rows(report);
    features::rows(report);
    return small || report.summarize() ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return EXIT_FAILURE;
}
