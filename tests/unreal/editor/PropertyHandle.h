#pragma once

#include "Widgets/Input/SEditableTextBox.h"

struct IPropertyHandle {
    bool HasMetaData(const FName &Key) const { return StandInMetaData.count(Key) > 0; }
    const FString &GetMetaData(const FName &Key) const { return StandInMetaData.at(Key); }
    void SetValue(const FString &Value) { StandInValue = Value; }

    TSharedRef<SWidget> CreatePropertyNameWidget() const { return MakeShared<SWidget>(); }

    TSharedRef<SWidget> CreatePropertyValueWidget() const {
        return SNew(SEditableTextBox).Text_Lambda([this] { return FText::FromString(StandInValue); });
    }

    std::map<FName, FString> StandInMetaData;
    FString StandInValue;
};
