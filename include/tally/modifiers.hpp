// What providers and combiners are given, and how the library calls them.

#ifndef TALLY_MODIFIERS_HPP
#define TALLY_MODIFIERS_HPP

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "callback.hpp"
#include "combiners.h"
#include "span.hpp"
#include "text.hpp"

namespace tally {

/// Tally gives none of these fields a meaning: the game's combiner does.
template <typename String> struct BasicModifier {
    double value = 0;
    std::int32_t kind = 0;
    std::int32_t order = 0;
    String source{};
    /// For the game to find its own record of the modifier.
    std::uint64_t tag = 0;
};

using Modifier = BasicModifier<std::string_view>;

/// For Attributes::set_combiner: adds every modifier to the base.
constexpr tally_combiner_fn additive = tally_combine_additive;

/// For Attributes::set_combiner: adds the flat modifiers to the base, then scales by the sum of the percentages.
constexpr tally_combiner_fn flat_then_percent = tally_combine_flat_then_percent;

/// The kinds for flat_then_percent. A percentage of 10 means +10%, and any other kind counts as flat.
inline constexpr std::int32_t flat_kind = TALLY_MODIFIER_FLAT, percent_kind = TALLY_MODIFIER_PERCENT;

struct Query {
    /// The entity being read, which may be a descendant of the one that a provider is attached to.
    Named<EntityKey> entity;
    Named<AttributeKey> attribute;
    /// As stored, before any bound.
    double base;
};

/// How an effective value came about.
struct Explanation {
    double base = 0;
    std::vector<BasicModifier<std::string>> modifiers;
    /// Their modifiers were dropped.
    std::uint32_t failed_providers = 0;
    double combined = 0;
    std::optional<double> minimum;
    std::optional<double> maximum;
    /// `combined`, clamped.
    double value = 0;
};

/// Takes a provider's modifiers. If one is refused, the provider has failed.
class ModifierSink {
public:
    explicit ModifierSink(const tally_query *query) noexcept : query_(query) {}
    ModifierSink(const ModifierSink &) = delete;
    ModifierSink &operator=(const ModifierSink &) = delete;

    /// Copies the modifier, with its source.
    void add(const Modifier &modifier) {
        const tally_modifier raw{modifier.value, modifier.kind, modifier.order, *Text(modifier.source).raw(),
                                 modifier.tag};
        if (outcome_) {
            outcome_ = detail::outcome(tally_attribute_contribute(query_, &raw, 1));
        }
    }

    const Result<> &outcome() const noexcept { return outcome_; }

private:
    const tally_query *query_;
    Result<> outcome_;
};

namespace detail {

template <typename String> BasicModifier<String> modifier(const tally_modifier &raw) {
    return {raw.value, raw.kind, raw.order, String(view(raw.source)), raw.tag};
}

inline Query query(const tally_query &raw) noexcept {
    return {named<EntityKey>(raw.entity), named<AttributeKey>(raw.attribute), raw.base_value};
}

inline Explanation explanation(const tally_explanation &raw) {
    const Sequence<BasicModifier<std::string>, tally_modifier, modifier<std::string>> all(raw.modifiers,
                                                                                          raw.modifier_count);
    return {raw.base_value,
            {all.begin(), all.end()},
            raw.failed_providers,
            raw.combined,
            raw.bounds & TALLY_HAS_MINIMUM ? std::optional(raw.minimum) : std::nullopt,
            raw.bounds & TALLY_HAS_MAXIMUM ? std::optional(raw.maximum) : std::nullopt,
            raw.value};
}

} // namespace detail

using Modifiers = Sequence<Modifier, tally_modifier, detail::modifier<std::string_view>>;

namespace detail {

template <typename Provider> tally_status provide(void *user, const tally_query *raw) noexcept {
    ModifierSink sink(raw);
    const tally_status status = shield([&] { return (*static_cast<Provider *>(user))(query(*raw), sink); });
    return status != TALLY_OK ? status : shield([&] { return sink.outcome(); });
}

template <typename Combiner>
tally_status combine(void *user, const tally_query *raw, const tally_modifier *first, std::uint32_t count,
                     double *out_value) noexcept {
    return shield([&] {
        Result<double> combined = (*static_cast<Combiner *>(user))(query(*raw), Modifiers(first, count));
        *out_value = combined.value_or(0);
        return combined;
    });
}

} // namespace detail
} // namespace tally

#endif
