#pragma once

#include "Widgets/DeclarativeSyntaxSupport.h"

using FOnGetContent = TDelegate<TSharedRef<SWidget>>;

/** While its menu is open, that is its last child. */
class SComboButton : public SWidget {
public:
    SLATE_BEGIN_ARGS(SComboButton) {}
    SLATE_EVENT(FOnGetContent, OnGetMenuContent)
    FArguments &ButtonContent() { return *this; }
    SLATE_DEFAULT_SLOT()
    SLATE_END_ARGS()

    void Construct(const FArguments &Arguments) {
        Closed = StandInChildren;
        MakeMenu = Arguments.GivenOnGetMenuContent;
        StandInClick = [this] { SetIsOpen(true); };
    }

    void SetIsOpen(bool bOpen) {
        StandInChildren = Closed;
        if (bOpen) {
            StandInChildren.push_back(MakeMenu.Execute());
        }
    }

    void SetMenuContentWidgetToFocus(const TSharedPtr<SWidget> &) {}

private:
    std::vector<TSharedRef<SWidget>> Closed;
    FOnGetContent MakeMenu;
};
