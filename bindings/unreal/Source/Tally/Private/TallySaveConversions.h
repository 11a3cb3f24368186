// Between tally.hpp's types and those of TallySaveTypes.h.

#pragma once

#include "TallyConversions.h"
#include "TallySaveTypes.h"

namespace tally::unreal {

// Both sides list their values in one order.
static_assert(static_cast<int>(ETallyPayloadKind::Encoded) == static_cast<int>(PayloadKind::encoded));
static_assert(static_cast<int>(ETallyKeptReason::Refused) == static_cast<int>(KeptReason::refused));
static_assert(static_cast<int>(ETallySlotCondition::Newer) == static_cast<int>(SlotCondition::newer));
static_assert(static_cast<int>(ETallyNoteKind::KeptAside) == static_cast<int>(NoteKind::kept_aside));

inline TArray<uint8> ToByteArray(const std::string &Bytes) {
    return TArray<uint8>(reinterpret_cast<const uint8 *>(Bytes.data()), static_cast<int32>(Bytes.size()));
}

inline FTallyLoadReport ToUnreal(const LoadReport &From) {
    const auto ToDetails = [](const LoadNote &Note) {
        return FTallyLoadNote{static_cast<ETallyNoteKind>(Note.kind), static_cast<ETallyStore>(Note.store),
                              ToString(Note.name), static_cast<int64>(Note.count)};
    };
    return {From.game_version,
            static_cast<int64>(From.loaded),
            static_cast<int64>(From.clamped),
            static_cast<int64>(From.renamed),
            static_cast<int64>(From.superseded),
            static_cast<int64>(From.kept_aside),
            ToArray(From.notes, [](const LoadNote &Note) { return ToString(Note.message); }),
            ToArray(From.notes, ToDetails)};
}

inline FTallyPayload ToUnreal(const std::optional<Payload> &From) {
    if (!From) {
        return {};
    }
    if (From->kind == PayloadKind::text) {
        return {ETallyPayloadKind::Text, ToString(From->data), {}};
    }
    return {static_cast<ETallyPayloadKind>(From->kind), {}, ToByteArray(From->data)};
}

inline std::optional<Payload> ToNative(const FTallyPayload &From) {
    if (From.Kind == ETallyPayloadKind::Absent) {
        return std::nullopt;
    }
    return Payload{static_cast<PayloadKind>(From.Kind),
                   From.Kind == ETallyPayloadKind::Text ? ToUtf8(From.Text) : std::string(ToBytes(From.Bytes))};
}

inline FTallySaveInfo ToUnreal(const SaveInfo &From) { return {From.format_version, From.game_version}; }

inline FTallyKeptEntry ToKeptEntry(const KeptEntry &From) {
    return {static_cast<ETallyStore>(From.store),
            static_cast<ETallyKeptReason>(From.reason),
            ToString(From.entity),
            ToString(From.name),
            ToUnreal(From.value),
            ToUnreal(From.payload)};
}

inline FTallySlot ToSlot(const Slot &From) {
    // An FDateTime ends with the year 9999, and a header may say anything.
    const int64 Seconds = std::clamp<int64>(From.header.saved_at / 1000, 0, 253402300799);
    return {ToString(From.name),
            static_cast<ETallySlotCondition>(From.condition),
            ToString(From.problem),
            From.backup_loads,
            From.game_version,
            static_cast<int64>(From.bytes),
            FDateTime::FromUnixTimestamp(Seconds),
            {ToString(From.header.title), ToArray(From.header.fields), ToByteArray(From.header.thumbnail)},
            ToString(From.path)};
}

inline SlotHeader ToNative(const FTallySlotHeader &From) {
    const int64 Milliseconds = From.DateOverride.GetTicks() == 0 ? 0 : From.DateOverride.ToUnixTimestamp() * 1000;
    return {ToUtf8(From.Title), ToNative(From.Fields), std::string(ToBytes(From.Thumbnail)), Milliseconds};
}

inline FTallyDiff ToUnreal(const Diff &From) {
    const auto ToDifference = [](const Difference &One) {
        return FTallyDifference{static_cast<ETallyStore>(One.store),
                                ToString(One.entity),
                                ToString(One.name),
                                ToString(One.field),
                                ToUnreal(One.old_value),
                                ToUnreal(One.new_value),
                                ToString(One.text)};
    };
    return {ToArray(From.differences, ToDifference), static_cast<int64>(From.total)};
}

inline LoadOptions ToNative(const FTallyLoadOptions &From) {
    return LoadOptions(From.bMerge ? LoadMode::merge : LoadMode::replace)
        .later_game(From.bLaterGame)
        .backup(From.bBackup);
}

} // namespace tally::unreal

// A using-declaration brings in only the overloads before it.
using tally::unreal::ToNative;
using tally::unreal::ToUnreal;
