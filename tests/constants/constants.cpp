// The generated constants compile among the engines' macros, equal their ids, and are what the wrapper takes.

#include <string_view>
#include <type_traits>

#include <tally/text.hpp>

#include "../cpp/headers/engine_macros.h"

#include <ids.hpp>

using namespace std::string_view_literals;
using namespace Game::Ids::Quantities;

static_assert(std::is_convertible_v<decltype((kGold)), tally::QuantityRef>);
static_assert(kGold == "gold"sv && Game::Ids::Attributes::kMaxHealth == "max health"sv);
static_assert(kNone == "none"sv && kPi == "pi"sv && kGetObject == "get object"sv && kCheck == "check"sv);
static_assert(kClass == "class"sv && k2hAxe == "2h axe"sv && Game::Ids::Effects::kStatus == "status"sv);
static_assert(kQuoteBackSlash == R"(quote"back\slash)"sv && kLineBreak == "line\nbreak"sv);
static_assert(kGröße == "Größe"sv && kЗолото == "золото"sv && k金 == "金"sv);

#ifdef TYPO
static_assert(sizeof(kGlod) > 0);
#endif
