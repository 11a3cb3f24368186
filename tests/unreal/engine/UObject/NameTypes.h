#pragma once

#include "Containers/UnrealString.h"

/** As in Unreal, it ignores case. */
class FName {
public:
    FName(const TCHAR *Name = TEXT("")) : Lower(*FString(Name).ToLower()) {}

    bool operator!=(const FName &Other) const { return Lower != Other.Lower; }
    bool operator<(const FName &Other) const { return Lower < Other.Lower; }

private:
    std::u16string Lower;
};

inline constexpr const TCHAR *NAME_StrProperty = TEXT("StrProperty");
