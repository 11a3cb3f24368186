#pragma once

#include "Widgets/DeclarativeSyntaxSupport.h"

struct FReply {
    static FReply Handled() { return {}; }
};

using FOnClicked = TDelegate<FReply>;

class SButton : public SWidget {
public:
    SLATE_BEGIN_ARGS(SButton) {}
    SLATE_ATTRIBUTE(FText, Text)
    SLATE_EVENT(FOnClicked, OnClicked)
    SLATE_END_ARGS()

    void Construct(const FArguments &Arguments) {
        StandInText = Arguments.GivenText;
        StandInClick = [Clicked = Arguments.GivenOnClicked] { Clicked.Execute(); };
    }
};
