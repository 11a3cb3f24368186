#pragma once

#include "Containers/UnrealString.h"

class FText {
public:
    static FText FromString(const FString &String) {
        FText Text;
        Text.Source = String;
        return Text;
    }

    const FString &ToString() const { return Source; }

private:
    FString Source;
};

#define INVTEXT(Literal) FText::FromString(TEXT(Literal))
