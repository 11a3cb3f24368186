#pragma once

#include "TallyNative.h"

namespace tally::unreal {

/** As the console takes them and the live view shows them, in the order of ETallyStore. */
inline constexpr const char *StoreNames[] = {"world",      "ledger",   "flags",  "consumption",
                                             "attributes", "sections", "effects"};

static_assert(std::size(StoreNames) == static_cast<std::size_t>(Store::effects) + 1);

} // namespace tally::unreal
