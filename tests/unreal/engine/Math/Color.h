#pragma once

enum class FColor : uint8 { White };
