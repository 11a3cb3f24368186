// The words that the console, the view on screen and the editor share.

#pragma once

#include "CoreMinimal.h"
#include "TallyNative.h"

namespace tally::unreal {

/** In the order of ETallyStore. */
inline constexpr const char *StoreNames[] = {"world",      "ledger",   "flags",  "consumption",
                                             "attributes", "sections", "effects"};

static_assert(std::size(StoreNames) == static_cast<std::size_t>(Store::effects) + 1);

inline std::string NameOf(Store Wanted) { return StoreNames[static_cast<std::size_t>(Wanted)]; }

/** Ignores case. Any word that is no store's name stands for the world. */
inline Store StoreNamed(const FString &Word) {
    const auto *Found = std::find(std::begin(StoreNames), std::end(StoreNames), ToUtf8(Word.ToLower()));
    return Found == std::end(StoreNames) ? Store::world : static_cast<Store>(Found - std::begin(StoreNames));
}

inline std::string CountOfRows(const LiveView &View) {
    return std::to_string(View.rows.size()) + " of " + std::to_string(View.total) + " rows";
}

inline std::string LineOf(const RecentChange &Change) {
    return Change.label + (Change.name.empty() ? "" : ": " + Change.old_text + " -> " + Change.new_text) +
           (Change.cause.empty() ? "" : " (" + Change.cause + ")") +
           (Change.count > 1 ? " x" + std::to_string(Change.count) : "");
}

} // namespace tally::unreal
