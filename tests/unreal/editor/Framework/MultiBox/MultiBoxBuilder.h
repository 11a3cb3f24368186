#pragma once

#include "Widgets/SWidget.h"

using FExecuteAction = TDelegate<void>;

struct FSlateIcon {};

struct FUIAction {
    explicit FUIAction(FExecuteAction Action) : ExecuteAction(std::move(Action)) {}

    FExecuteAction ExecuteAction;
};

class FMenuBuilder {
public:
    FMenuBuilder(bool, std::nullptr_t) {}

    void AddMenuEntry(const FText &Label, const FText &, const FSlateIcon &, const FUIAction &Action) {
        const TSharedRef<SWidget> Entry = MakeShared<SWidget>();
        Entry->StandInText = [Label] { return Label; };
        Entry->StandInClick = [Action] { Action.ExecuteAction.Execute(); };
        Menu->StandInChildren.push_back(Entry);
    }

    TSharedRef<SWidget> MakeWidget() const { return Menu; }

private:
    TSharedRef<SWidget> Menu = MakeShared<SWidget>();
};
