#include "Nodes/TallyFlagNodes.h"
#include "TallyConversions.h"

bool UTallyFlagNodes::DefineFlag(const FTallyFlagDefinition &Definition) {
    using tally::unreal::ToUtf8;
    return Succeeded(NativeWorld.flags().define({ToUtf8(Definition.Key), ToNative(Definition.Default),
                                                 ToUtf8(Definition.Description), ToNative(Definition.FormerKeys),
                                                 ToNative(Definition.Fields)}));
}

FTallyFlagDefinition UTallyFlagNodes::DescribeFlag(const FString &Flag) const {
    const tally::Result<tally::FlagDefinition> Described = NativeWorld.flags().describe(ToText(Flag));
    if (!Succeeded(Described)) {
        return {};
    }
    const tally::FlagDefinition &Found = Described.value();
    return {ToUnreal(Found.name), ToUnreal(Found.default_value), ToUnreal(Found.description),
            ToArray(Found.former_keys), ToArray(Found.fields)};
}

bool UTallyFlagNodes::SetDeclaredFlagsOnly(bool bOn) { return Succeeded(NativeWorld.flags().set_declared_only(bOn)); }

FTallyValue UTallyFlagNodes::GetFlag(const FString &Flag) const {
    return ToUnreal(Take(NativeWorld.flags().get(ToText(Flag))));
}

bool UTallyFlagNodes::HasFlag(const FString &Flag) const { return Take(NativeWorld.flags().has(ToText(Flag))); }

bool UTallyFlagNodes::GetBoolFlag(const FString &Flag, bool bFallback) const {
    return Take(NativeWorld.flags().get_bool(ToText(Flag), bFallback));
}

int64 UTallyFlagNodes::GetIntFlag(const FString &Flag, int64 Fallback) const {
    return Take(NativeWorld.flags().get_int(ToText(Flag), Fallback));
}

double UTallyFlagNodes::GetFloatFlag(const FString &Flag, double Fallback) const {
    return Take(NativeWorld.flags().get_float(ToText(Flag), Fallback));
}

double UTallyFlagNodes::GetNumberFlag(const FString &Flag, double Fallback) const {
    return Take(NativeWorld.flags().get_number(ToText(Flag), Fallback));
}

FString UTallyFlagNodes::GetStringFlag(const FString &Flag, const FString &Fallback) const {
    return ToUnreal(Take(NativeWorld.flags().get_string(ToText(Flag), tally::unreal::ToUtf8(Fallback))));
}

bool UTallyFlagNodes::SetBoolFlag(const FString &Flag, bool bValue) {
    return Take(Writing(ETallyStore::Flags).flags().set(ToText(Flag), bValue));
}

bool UTallyFlagNodes::SetIntFlag(const FString &Flag, int64 Value) {
    return Take(Writing(ETallyStore::Flags).flags().set(ToText(Flag), Value));
}

bool UTallyFlagNodes::SetFloatFlag(const FString &Flag, double Value) {
    return Take(Writing(ETallyStore::Flags).flags().set(ToText(Flag), Value));
}

bool UTallyFlagNodes::SetStringFlag(const FString &Flag, const FString &Value) {
    return Take(Writing(ETallyStore::Flags).flags().set(ToText(Flag), ToText(Value)));
}

bool UTallyFlagNodes::SetFlag(const FString &Flag, const FTallyValue &Value) {
    return Take(Writing(ETallyStore::Flags).flags().set(ToText(Flag), ToNative(Value)));
}

bool UTallyFlagNodes::UnsetFlag(const FString &Flag) {
    return Take(Writing(ETallyStore::Flags).flags().unset(ToText(Flag)));
}

TArray<FString> UTallyFlagNodes::ListFlags() const { return ToArray(Take(NativeWorld.flags().list())); }

TArray<FString> UTallyFlagNodes::ListFlagsUnder(const FString &Prefix) const {
    return Prefix.IsEmpty() ? ListFlags() : ToArray(Take(NativeWorld.flags().list(ToText(Prefix))));
}

TArray<FString> UTallyFlagNodes::ListDeclaredFlags(const FString &Prefix) const {
    const tally::Flags Store = NativeWorld.flags();
    return ToArray(Take(Prefix.IsEmpty() ? Store.declared() : Store.declared(ToText(Prefix))));
}

int64 UTallyFlagNodes::FlagKey(const FString &Flag) {
    return static_cast<int64>(Take(NativeWorld.flags().key(ToText(Flag))));
}

FTallyValue UTallyFlagNodes::GetFlagByKey(int64 Flag) const {
    return ToUnreal(Take(NativeWorld.flags().get(tally::FlagKey(Flag))));
}

bool UTallyFlagNodes::HasFlagByKey(int64 Flag) const { return Take(NativeWorld.flags().has(tally::FlagKey(Flag))); }

bool UTallyFlagNodes::GetBoolFlagByKey(int64 Flag, bool bFallback) const {
    return Take(NativeWorld.flags().get_bool(tally::FlagKey(Flag), bFallback));
}

int64 UTallyFlagNodes::GetIntFlagByKey(int64 Flag, int64 Fallback) const {
    return Take(NativeWorld.flags().get_int(tally::FlagKey(Flag), Fallback));
}

double UTallyFlagNodes::GetFloatFlagByKey(int64 Flag, double Fallback) const {
    return Take(NativeWorld.flags().get_float(tally::FlagKey(Flag), Fallback));
}

double UTallyFlagNodes::GetNumberFlagByKey(int64 Flag, double Fallback) const {
    return Take(NativeWorld.flags().get_number(tally::FlagKey(Flag), Fallback));
}

FString UTallyFlagNodes::GetStringFlagByKey(int64 Flag, const FString &Fallback) const {
    return ToUnreal(Take(NativeWorld.flags().get_string(tally::FlagKey(Flag), tally::unreal::ToUtf8(Fallback))));
}

bool UTallyFlagNodes::SetBoolFlagByKey(int64 Flag, bool bValue) {
    return Take(Writing(ETallyStore::Flags).flags().set(tally::FlagKey(Flag), bValue));
}

bool UTallyFlagNodes::SetIntFlagByKey(int64 Flag, int64 Value) {
    return Take(Writing(ETallyStore::Flags).flags().set(tally::FlagKey(Flag), Value));
}

bool UTallyFlagNodes::SetFloatFlagByKey(int64 Flag, double Value) {
    return Take(Writing(ETallyStore::Flags).flags().set(tally::FlagKey(Flag), Value));
}

bool UTallyFlagNodes::SetStringFlagByKey(int64 Flag, const FString &Value) {
    return Take(Writing(ETallyStore::Flags).flags().set(tally::FlagKey(Flag), ToText(Value)));
}

bool UTallyFlagNodes::SetFlagByKey(int64 Flag, const FTallyValue &Value) {
    return Take(Writing(ETallyStore::Flags).flags().set(tally::FlagKey(Flag), ToNative(Value)));
}

bool UTallyFlagNodes::UnsetFlagByKey(int64 Flag) {
    return Take(Writing(ETallyStore::Flags).flags().unset(tally::FlagKey(Flag)));
}
