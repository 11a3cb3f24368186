#pragma once

#include "Widgets/DeclarativeSyntaxSupport.h"

struct FSlateColor {
    static FSlateColor UseForeground() { return {false}; }
    static FSlateColor UseSubduedForeground() { return {true}; }

    bool bStandInSubdued;
};

class STextBlock : public SWidget {
public:
    SLATE_BEGIN_ARGS(STextBlock) {}
    SLATE_ATTRIBUTE(FText, Text)
    SLATE_ATTRIBUTE(FSlateColor, ColorAndOpacity)
    SLATE_ATTRIBUTE(bool, AutoWrapText)
    SLATE_END_ARGS()

    void Construct(const FArguments &Arguments) {
        StandInText = Arguments.GivenText;
        StandInColour = Arguments.GivenColorAndOpacity;
    }

    TAttribute<FSlateColor> StandInColour;
};
