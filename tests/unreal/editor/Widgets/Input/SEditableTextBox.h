#pragma once

#include "Widgets/DeclarativeSyntaxSupport.h"

using FOnTextChanged = TDelegate<void, const FText &>;
using FOnTextCommitted = TDelegate<void, const FText &, ETextCommit::Type>;

class SEditableTextBox : public SWidget {
public:
    SLATE_BEGIN_ARGS(SEditableTextBox) {}
    SLATE_ATTRIBUTE(FText, Text)
    SLATE_ATTRIBUTE(FText, HintText)
    SLATE_ATTRIBUTE(bool, IsReadOnly)
    SLATE_EVENT(FOnTextChanged, OnTextChanged)
    SLATE_EVENT(FOnTextCommitted, OnTextCommitted)
    SLATE_END_ARGS()

    void Construct(const FArguments &Arguments) {
        StandInText = Arguments.GivenText;
        StandInHint = Arguments.GivenHintText;
        StandInType = [this, Arguments](const FText &Text, ETextCommit::Type How) {
            // As in Unreal, a read-only box still commits what it shows.
            Typed = Arguments.GivenIsReadOnly && Arguments.GivenIsReadOnly() ? StandInText() : Text;
            Arguments.GivenOnTextChanged.ExecuteIfBound(Typed);
            Arguments.GivenOnTextCommitted.ExecuteIfBound(Typed, How);
        };
    }

    FText GetText() const { return Typed; }

private:
    FText Typed;
};
