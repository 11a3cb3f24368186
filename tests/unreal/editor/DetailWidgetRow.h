#pragma once

#include "Widgets/SWidget.h"

struct FDetailWidgetDecl {
    FDetailWidgetDecl &MinDesiredWidth(float) { return *this; }
    void operator[](const TSharedRef<SWidget> &Content) { Widget = Content; }

    TSharedPtr<SWidget> Widget;
};

struct FDetailWidgetRow {
    FDetailWidgetDecl &NameContent() { return NameWidget; }
    FDetailWidgetDecl &ValueContent() { return ValueWidget; }

    FDetailWidgetDecl NameWidget, ValueWidget;
};
