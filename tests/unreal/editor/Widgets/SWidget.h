#pragma once

#include "CoreMinimal.h"

// A stand-in for the little of Slate and of the editor that the plugin uses. It lays nothing out and draws nothing.

enum class EVisibility : uint8 { Visible, Collapsed };
enum class EActiveTimerReturnType : uint8 { Continue };

namespace ETextCommit {
enum Type : uint8 { OnEnter, OnUserMovedFocus };
}

using FWidgetActiveTimerDelegate = TDelegate<EActiveTimerReturnType, double, float>;

/** A value, or a function that is asked for it at each use. */
template <typename T> using TAttribute = std::function<T()>;

class SWidget : public TSharedFromThis<SWidget> {
public:
    virtual ~SWidget() = default;

    void RegisterActiveTimer(float, const FWidgetActiveTimerDelegate &Timer) {
        StandInFrame = [Timer] { Timer.Execute(0, 0); };
    }

    std::vector<TSharedRef<SWidget>> StandInChildren;
    TAttribute<EVisibility> StandInVisibility;
    TAttribute<bool> StandInIsEnabled;
    TAttribute<FText> StandInText, StandInHint, StandInToolTip;
    /** What it does in a frame, at a click, and when text is typed into it. */
    std::function<void()> StandInFrame, StandInClick;
    std::function<void(const FText &, ETextCommit::Type)> StandInType;
};
