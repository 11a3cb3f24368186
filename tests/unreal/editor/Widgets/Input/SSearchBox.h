#pragma once

#include "Widgets/Input/SEditableTextBox.h"

class SSearchBox : public SEditableTextBox {};
