// tally.hpp, what a module needs before it calls that, and the conversions between its text and Unreal's.

#pragma once

#include "CoreMinimal.h"

THIRD_PARTY_INCLUDES_START
#include "tally.hpp"
THIRD_PARTY_INCLUDES_END

namespace tally::unreal {

/** Calling into a delay-loaded library that is missing would crash. */
TALLY_API bool HasLibrary();

/** Within the project's folder. */
inline constexpr const TCHAR *DefinitionsFile = TEXT("Config/TallyDefinitions.json");

/** Borrows the string's own UTF-16, for one call. */
inline Text ToText(const FString &String) {
    return std::basic_string_view<TCHAR>(*String, static_cast<std::size_t>(String.Len()));
}

inline FString ToString(std::string_view Utf8) {
    FString String;
    if (!Utf8.empty()) {
        const FUTF8ToTCHAR Converted(Utf8.data(), static_cast<int32>(Utf8.size()));
        String.AppendChars(Converted.Get(), Converted.Length());
    }
    return String;
}

inline std::string ToUtf8(const FString &String) {
    const FTCHARToUTF8 Converted(*String, String.Len());
    return {reinterpret_cast<const char *>(Converted.Get()), static_cast<std::size_t>(Converted.Length())};
}

} // namespace tally::unreal
