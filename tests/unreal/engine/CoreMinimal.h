// A stand-in for the little of Unreal that the plugin uses. Each declaration is in the header that has it in Unreal.
//
// Reflection macros expand to nothing, so nothing here checks what Unreal Header Tool would. What exists only for
// the tests is in the namespace StandIn, or has StandIn in its name.

#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <utility>
#include <vector>

using uint8 = std::uint8_t;
using int32 = int;
using uint32 = unsigned;
// Not std::int64_t on Linux, as in Unreal.
using int64 = long long;
using uint64 = unsigned long long;
using TCHAR = char16_t;

#define TEXT_PASTE(Literal) u##Literal
#define TEXT(Literal) TEXT_PASTE(Literal)
#define THIRD_PARTY_INCLUDES_START
#define THIRD_PARTY_INCLUDES_END
#define TALLY_API
#define UE_BUILD_SHIPPING 0
#define UCLASS(...)
#define USTRUCT(...)
#define UENUM(...)
#define UPROPERTY(...)
#define UFUNCTION(...)
#define UPARAM(...)
#define GENERATED_BODY()

inline constexpr int32 INDEX_NONE = -1;

template <typename T> T &&MoveTemp(T &Object) { return static_cast<T &&>(Object); }

#include "Containers/Array.h"
#include "Containers/Map.h"
#include "Containers/StringConv.h"
#include "Containers/UnrealString.h"
#include "Delegates/Delegate.h"
#include "Internationalization/Text.h"
#include "Math/Color.h"
#include "Misc/DateTime.h"
#include "Templates/Function.h"
#include "Templates/SharedPointer.h"
#include "UObject/NameTypes.h"

namespace StandIn {

inline std::thread::id GameThread;
inline std::mutex LogLock;
inline std::vector<std::string> ErrorLog;

/** Takes the one form of message that the plugin writes. */
inline void Log(const TCHAR *Format, const TCHAR *Argument) {
    std::string Line = Narrow(Format);
    const std::lock_guard<std::mutex> Held(LogLock);
    ErrorLog.push_back(Line.replace(Line.find("%s"), 2, Narrow(Argument)));
}

} // namespace StandIn

inline bool IsInGameThread() { return std::this_thread::get_id() == StandIn::GameThread; }

#define DECLARE_LOG_CATEGORY_EXTERN(Category, Default, Highest) extern bool Category
#define DEFINE_LOG_CATEGORY(Category) bool Category
#define UE_LOG(Category, Verbosity, ...) (static_cast<void>(Category), StandIn::Log(__VA_ARGS__))
