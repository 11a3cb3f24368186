#pragma once

#include "EdGraph/EdGraphNode.h"

enum EEdGraphPinDirection : uint8 { EGPD_Input, EGPD_Output };

struct FEdGraphPinType {
    bool IsContainer() const { return bStandInArray; }

    FName PinCategory;
    bool bStandInArray = false;
};

struct UEdGraphPin {
    UEdGraphNode *GetOwningNode() const { return StandInNode; }

    UEdGraphNode *StandInNode = nullptr;
    FName PinName;
    FEdGraphPinType PinType;
    EEdGraphPinDirection Direction = EGPD_Input;
    FString DefaultValue;
    bool bDefaultValueIsReadOnly = false;
    TArray<UEdGraphPin *> LinkedTo;
};
