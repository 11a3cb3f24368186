#include "Misc/FileHelper.h"
#include "Misc/Paths.h"
#include "Nodes/TallyDefinitionNodes.h"
#include "TallyConversions.h"
#include "TallyPaths.h"

bool UTallyDefinitionNodes::ReadDefinitions(const FString &Found, TArray<uint8> &Bytes) const {
    // Through the engine, which can also read from a packaged game's archives.
    return FFileHelper::LoadFileToArray(Bytes, *Found) ||
           Refuse(("cannot read " + tally::unreal::ToUtf8(Found)).c_str(), tally::ErrorKind::file_not_found);
}

bool UTallyDefinitionNodes::DefineFromFile(const FString &Path) {
    const FString Found = tally::unreal::StartingAt(FPaths::ProjectDir(), Path);
    TArray<uint8> Bytes;
    return ReadDefinitions(Found, Bytes) &&
           Succeeded(NativeWorld.define_named(ToText(Found), tally::unreal::ToBytes(Bytes)));
}

bool UTallyDefinitionNodes::DefineFromText(const FString &Definitions, const FString &FileName) {
    return Succeeded(NativeWorld.define_named(ToText(FileName), ToText(Definitions)));
}

bool UTallyDefinitionNodes::CheckDefinitions(tally::Text FileName, tally::Text Definitions,
                                             TArray<FTallyMistake> &Mistakes) const {
    const auto Checked = NativeWorld.check_definitions(FileName, Definitions);
    Mistakes = ToArray(Checked.value_or({}));
    return Succeeded(Checked) && Mistakes.Num() == 0;
}

bool UTallyDefinitionNodes::CheckDefinitionsFile(const FString &Path, TArray<FTallyMistake> &Mistakes) const {
    Mistakes.Empty();
    const FString Found = tally::unreal::StartingAt(FPaths::ProjectDir(), Path);
    TArray<uint8> Bytes;
    return ReadDefinitions(Found, Bytes) && CheckDefinitions(ToText(Found), tally::unreal::ToBytes(Bytes), Mistakes);
}

bool UTallyDefinitionNodes::CheckDefinitionsText(const FString &Definitions, const FString &FileName,
                                                 TArray<FTallyMistake> &Mistakes) const {
    return CheckDefinitions(ToText(FileName), ToText(Definitions), Mistakes);
}

bool UTallyDefinitionNodes::IsRegistered(ETallyStore Store, const FString &Id) const {
    switch (Store) {
    case ETallyStore::Ledger:
        return Take(NativeWorld.ledger().is_registered(ToText(Id)));
    case ETallyStore::Flags:
        return Take(NativeWorld.flags().is_declared(ToText(Id)));
    case ETallyStore::Consumption:
        return Take(NativeWorld.consumption().is_registered(ToText(Id)));
    case ETallyStore::Attributes:
        return Take(NativeWorld.attributes().is_registered(ToText(Id)));
    case ETallyStore::Effects:
        return Take(NativeWorld.effects().is_registered(ToText(Id)));
    default:
        return Refuse("only the ledger, flags, consumption, attributes and effects have definitions");
    }
}

FString UTallyDefinitionNodes::FoldId(const FString &Id) const { return ToUnreal(Take(tally::fold_id(ToText(Id)))); }

tally::Fields UTallyDefinitionNodes::FieldsOf(ETallyStore Store, const FString &Id) const {
    return NativeWorld.fields(ToNative(Store), ToText(Id));
}

bool UTallyDefinitionNodes::SetFields(ETallyStore Store, const FString &Id, const TArray<FTallyField> &Fields) {
    return Succeeded(FieldsOf(Store, Id).set(ToNative(Fields)));
}

TArray<FTallyField> UTallyDefinitionNodes::ListFields(ETallyStore Store, const FString &Id) const {
    return ToArray(Take(FieldsOf(Store, Id).list()));
}

FTallyValue UTallyDefinitionNodes::GetField(ETallyStore Store, const FString &Id, const FString &Field) const {
    return ToUnreal(Take(FieldsOf(Store, Id).get(ToText(Field))));
}

bool UTallyDefinitionNodes::GetBoolField(ETallyStore Store, const FString &Id, const FString &Field,
                                         bool bFallback) const {
    return Take(FieldsOf(Store, Id).get_bool(ToText(Field), bFallback));
}

int64 UTallyDefinitionNodes::GetIntField(ETallyStore Store, const FString &Id, const FString &Field,
                                         int64 Fallback) const {
    return Take(FieldsOf(Store, Id).get_int(ToText(Field), Fallback));
}

double UTallyDefinitionNodes::GetNumberField(ETallyStore Store, const FString &Id, const FString &Field,
                                             double Fallback) const {
    return Take(FieldsOf(Store, Id).get_number(ToText(Field), Fallback));
}

FString UTallyDefinitionNodes::GetStringField(ETallyStore Store, const FString &Id, const FString &Field,
                                              const FString &Fallback) const {
    return ToUnreal(Take(FieldsOf(Store, Id).get_string(ToText(Field), tally::unreal::ToUtf8(Fallback))));
}
