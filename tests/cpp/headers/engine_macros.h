// Names that Unreal, Windows, X11 and Objective-C take for themselves. Each expands to something that cannot compile.

#pragma once

// Engines have the standard headers cope, by including them first or otherwise.
#ifdef __cplusplus
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <iterator>
#include <limits>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>
#endif
#include <stdint.h>
#include <string.h>

#define check(...) @
#define checkf(...) @
#define verify(...) @
#define verifyf(...) @
#define checkCode(...) @
#define ensure(...) @
#define ensureMsgf(...) @
#define checkSlow(...) @
#define unimplemented(...) @
#define TEXT(...) @
#define LIKELY(...) @
#define UNLIKELY(...) @
#define min(...) @
#define max(...) @

#define PI @
#define HALF_PI @
#define INDEX_NONE @
#define SMALL_NUMBER @
#define KINDA_SMALL_NUMBER @
#define BIG_NUMBER @
#define DELTA @
#define MAX_int32 @
#define FORCEINLINE @
#define IN @
#define OUT @
#define CONSTEXPR @
#define int32 @
#define int64 @
#define uint8 @
#define ERROR @
#define TRUE @
#define FALSE @
#define DELETE @
#define GetObject @
#define GetMessage @
#define near @
#define far @
#define small @
#define interface @
#define None @
#define Bool @
#define Status @
#define Success @
#define id @
#define nil @
#define YES @
#define NO @
