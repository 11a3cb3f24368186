// Between tally.hpp's types and those of TallyTypes.h.

#pragma once

#include "TallyDefinitionTypes.h"
#include "TallyErrorTypes.h"
#include "TallyNative.h"
#include "TallyTypes.h"

namespace tally::unreal {

// Both sides list their values in one order.
static_assert(static_cast<int>(ETallyStore::Effects) == static_cast<int>(Store::effects));
static_assert(static_cast<int>(ETallyCause::Replicate) == static_cast<int>(Cause::replicate));
static_assert(static_cast<int>(ETallyError::Mismatch) == static_cast<int>(ErrorKind::mismatch));

inline int64 ToUnreal(std::int64_t Integer) { return Integer; }
inline double ToUnreal(double Float) { return Float; }
inline FString ToUnreal(const std::string &Utf8) { return ToString(Utf8); }

inline ETallyError ToUnreal(ErrorKind From) {
    return From == ErrorKind::abi_mismatch ? ETallyError::Mismatch : static_cast<ETallyError>(From);
}

template <typename FText8> FTallyValue ToUnreal(const BasicValue<FText8> &From) {
    FTallyValue To;
    if (const bool *Boolean = std::get_if<bool>(&From)) {
        To.Kind = ETallyKind::Boolean;
        To.bBoolean = *Boolean;
    } else if (const std::int64_t *Integer = std::get_if<std::int64_t>(&From)) {
        To.Kind = ETallyKind::Integer;
        To.Integer = *Integer;
    } else if (const double *Float = std::get_if<double>(&From)) {
        To.Kind = ETallyKind::Float;
        To.Float = *Float;
    } else if (const FText8 *String = std::get_if<FText8>(&From)) {
        To.Kind = ETallyKind::String;
        To.String = ToString(*String);
    }
    return To;
}

inline FTallyField ToUnreal(const Field &From) { return {ToString(From.name), ToUnreal(From.value)}; }

inline FTallyMistake ToUnreal(const Mistake &From) {
    return {ToString(From.list),           From.entry ? static_cast<int32>(*From.entry) : INDEX_NONE,
            ToString(From.name),           ToString(From.field),
            static_cast<int32>(From.line), ToString(From.cause),
            ToString(From.message)};
}

inline FTallyQuantityEntry ToUnreal(const QuantityEntry &From) {
    return {ToString(From.entity), ToString(From.quantity), From.value};
}

inline FTallyAttributeEntry ToUnreal(const AttributeEntry &From) {
    return {ToString(From.entity), ToString(From.attribute), From.base};
}

inline FString ToUnreal(const FlagEntry &From) { return ToString(From.name); }

inline FTallyQuantityChange ToUnreal(const QuantityChange &From) {
    return {ToString(From.entity.name), ToString(From.quantity.name), From.old_value, From.new_value,
            static_cast<ETallyCause>(From.cause)};
}

inline FTallyFlagChange ToUnreal(const FlagChange &From) {
    return {ToString(From.flag.name), ToUnreal(From.old_value), ToUnreal(From.new_value),
            static_cast<ETallyCause>(From.cause)};
}

inline FTallyAttributeChange ToUnreal(const AttributeChange &From) {
    return {ToString(From.entity.name), ToString(From.attribute.name), From.old_value, From.new_value,
            static_cast<ETallyCause>(From.cause)};
}

inline FTallyEffectChange ToUnreal(const EffectChange &From) {
    return {ToString(From.entity.name), ToString(From.effect.name), static_cast<int32>(From.old_stacks),
            static_cast<int32>(From.new_stacks), static_cast<ETallyCause>(From.cause)};
}

inline FTallyQuery ToUnreal(const Query &From) {
    return {ToString(From.entity.name), ToString(From.attribute.name), From.base};
}

template <typename FText8> FTallyModifier ToUnreal(const BasicModifier<FText8> &From) {
    return {From.value, From.kind, From.order, ToString(From.source), static_cast<int64>(From.tag)};
}

template <typename FItems, typename FConvert> auto ToArray(const FItems &Items, FConvert Convert) {
    TArray<decltype(Convert(*Items.begin()))> Array;
    Array.Reserve(static_cast<int32>(Items.size()));
    for (const auto &Item : Items) {
        Array.Add(Convert(Item));
    }
    return Array;
}

template <typename FItems> auto ToArray(const FItems &Items) {
    return ToArray(Items, [](const auto &Item) { return ToUnreal(Item); });
}

/** The changes of one write. */
template <typename FItem, typename FRaw, FItem (*Read)(const FRaw &)>
auto ToUnreal(const Sequence<FItem, FRaw, Read> &From) {
    return ToArray(From);
}

inline Store ToNative(ETallyStore From) { return static_cast<Store>(From); }

inline Value ToNative(const FTallyValue &From) {
    switch (From.Kind) {
    case ETallyKind::Boolean:
        return Value(std::in_place_type<bool>, From.bBoolean);
    case ETallyKind::Integer:
        return Value(std::in_place_type<std::int64_t>, From.Integer);
    case ETallyKind::Float:
        return Value(std::in_place_type<double>, From.Float);
    case ETallyKind::String:
        return ToUtf8(From.String);
    case ETallyKind::Unset:
        break;
    }
    return {};
}

inline std::vector<std::string> ToNative(const TArray<FString> &From) {
    std::vector<std::string> To;
    for (const FString &String : From) {
        To.push_back(ToUtf8(String));
    }
    return To;
}

inline std::vector<Field> ToNative(const TArray<FTallyField> &From) {
    std::vector<Field> To;
    for (const FTallyField &Given : From) {
        To.push_back({ToUtf8(Given.Name), ToNative(Given.Value)});
    }
    return To;
}

inline std::optional<double> UnlessZero(double Time) { return Time == 0 ? std::nullopt : std::optional(Time); }

inline Application ToNative(const FTallyApplication &From) {
    return {ToUtf8(From.Source), From.Scale, UnlessZero(From.Duration)};
}

inline std::string_view ToBytes(const TArray<uint8> &Bytes) {
    return {reinterpret_cast<const char *>(Bytes.GetData()), static_cast<std::size_t>(Bytes.Num())};
}

/** Only the library reads through the result, so FItem need only have the layout of the array's own type. */
template <typename FItem, typename FArray> Span<FItem> ToSpan(FArray &Array) {
    static_assert(sizeof(FItem) == sizeof *Array.GetData());
    return {reinterpret_cast<FItem *>(Array.GetData()), static_cast<std::size_t>(Array.Num())};
}

} // namespace tally::unreal

// Only the module's own sources include this file.
using tally::unreal::ToArray;
using tally::unreal::ToNative;
using tally::unreal::ToSpan;
using tally::unreal::ToText;
using tally::unreal::ToUnreal;
