#pragma once

#include "CoreMinimal.h"
#include "TallyViewText.h"

namespace tally::unreal {

/** Slate draws it as it is, with no markup and no translation. */
inline FText ToShown(std::string_view Utf8) { return FText::FromString(ToString(Utf8)); }

} // namespace tally::unreal

// Only the module's own sources include this file.
using tally::unreal::ToShown;
