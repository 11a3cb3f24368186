#pragma once

#include "Widgets/SWidget.h"

class SCompoundWidget : public SWidget {
protected:
    struct FSlot {
        void operator[](const TSharedRef<SWidget> &Child) const { Owner->StandInChildren = {Child}; }

        SWidget *Owner;
    };

    FSlot ChildSlot{this};
};
