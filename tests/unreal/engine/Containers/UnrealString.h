#pragma once

/** It has no operator==, since Unreal's ignores case and the plugin must not use it. */
class FString {
public:
    FString() = default;
    FString(const TCHAR *Terminated) : Units(Terminated) {}

    const TCHAR *operator*() const { return Units.c_str(); }
    int32 Len() const { return static_cast<int32>(Units.size()); }
    bool IsEmpty() const { return Units.empty(); }
    bool Equals(const FString &Other) const { return Units == Other.Units; }
    bool StartsWith(const TCHAR *Prefix) const { return Units.rfind(Prefix, 0) == 0; }
    void AppendChars(const TCHAR *First, int32 Count) { Units.append(First, First + Count); }

    FString TrimStart() const { return Units.c_str() + std::min(Units.find_first_not_of(u' '), Units.size()); }

    FString ToLower() const {
        FString Lower = *this;
        for (TCHAR &Unit : Lower.Units) {
            Unit = Unit >= u'A' && Unit <= u'Z' ? static_cast<TCHAR>(Unit - u'A' + u'a') : Unit;
        }
        return Lower;
    }

    static FString Join(const TArray<FString> &Parts, const TCHAR *Separator) {
        FString Joined;
        for (int32 Index = 0; Index < Parts.Num(); ++Index) {
            Joined.Units.append(Index ? Separator : u"").append(*Parts[Index]);
        }
        return Joined;
    }

private:
    std::u16string Units;
};
