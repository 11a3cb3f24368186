// A list of steps, which World::apply applies whole or not at all.

#ifndef TALLY_TRANSACTION_HPP
#define TALLY_TRANSACTION_HPP

#include <cstdint>
#include <memory>
#include <variant>
#include <vector>

#include "effect_definition.hpp"
#include "span.hpp"
#include "text.hpp"
#include "value.hpp"

namespace tally {

/// Each step sees the earlier ones. The list copies its names, and can be applied any number of times.
class Transaction {
public:
    Transaction &get(EntityRef entity, QuantityRef quantity) { return push(TALLY_STEP_GET, entity, quantity); }

    Transaction &set(EntityRef entity, QuantityRef quantity, std::int64_t value) {
        return push(TALLY_STEP_SET, entity, quantity, value);
    }

    Transaction &add(EntityRef entity, QuantityRef quantity, std::int64_t delta) {
        return push(TALLY_STEP_ADD, entity, quantity, delta);
    }

    /// Declines the list unless the whole amount fits, where add would clamp. Use it for what is bought.
    Transaction &grant(EntityRef entity, QuantityRef quantity, std::int64_t amount) {
        return push(TALLY_STEP_GRANT, entity, quantity, amount);
    }

    /// Declines the list if the value is below the amount.
    Transaction &require_at_least(EntityRef entity, QuantityRef quantity, std::int64_t amount) {
        return push(TALLY_STEP_REQUIRE_AT_LEAST, entity, quantity, amount);
    }

    /// Declines the list if the value is above the amount.
    Transaction &require_at_most(EntityRef entity, QuantityRef quantity, std::int64_t amount) {
        return push(TALLY_STEP_REQUIRE_AT_MOST, entity, quantity, amount);
    }

    /// Declines the list unless the whole amount can be paid.
    Transaction &spend(EntityRef entity, QuantityRef quantity, std::int64_t amount) {
        return push(TALLY_STEP_SPEND, entity, quantity, amount);
    }

    /// Declines the list unless the whole amount can move. It results in the payer's balance.
    Transaction &transfer(EntityRef payer, EntityRef payee, QuantityRef quantity, std::int64_t amount) {
        return push(TALLY_STEP_TRANSFER, payer, quantity, amount, payee);
    }

    Transaction &reset(EntityRef entity, QuantityRef quantity) { return push(TALLY_STEP_RESET, entity, quantity); }

    Transaction &get_flag(FlagRef flag) { return push(TALLY_STEP_GET_FLAG, EntityKey{}, flag); }

    Transaction &set_flag(FlagRef flag, ValueRef value) { return push(TALLY_STEP_SET_FLAG, EntityKey{}, flag, value); }

    Transaction &unset_flag(FlagRef flag) { return set_flag(flag, std::monostate{}); }

    /// Declines the list unless the flag reads this kind and value. One that is neither set nor declared passes for
    /// false, 0, 0.0 and "".
    Transaction &require_flag(FlagRef flag, ValueRef value) {
        return push(TALLY_STEP_REQUIRE_FLAG, EntityKey{}, flag, value);
    }

    /// Declines the list if the flag is set.
    Transaction &require_unset(FlagRef flag) { return require_flag(flag, std::monostate{}); }

    Transaction &get_base(EntityRef entity, AttributeRef attribute) {
        return push(TALLY_STEP_GET_BASE, entity, attribute);
    }

    Transaction &set_base(EntityRef entity, AttributeRef attribute, double value) {
        return push(TALLY_STEP_SET_BASE, entity, attribute, value);
    }

    Transaction &add_base(EntityRef entity, AttributeRef attribute, double delta) {
        return push(TALLY_STEP_ADD_BASE, entity, attribute, delta);
    }

    Transaction &add_base_single(EntityRef entity, AttributeRef attribute, float delta) {
        return push(TALLY_STEP_ADD_BASE_SINGLE, entity, attribute, static_cast<double>(delta));
    }

    Transaction &reset_base(EntityRef entity, AttributeRef attribute) {
        return push(TALLY_STEP_RESET_BASE, entity, attribute);
    }

    // Each of the effects' steps results in the stacks.

    Transaction &apply_effect(EntityRef entity, EffectRef effect) {
        return push(TALLY_STEP_APPLY_EFFECT, entity, effect);
    }

    Transaction &apply_effect(EntityRef entity, EffectRef effect, const Application &application) {
        tally_application kept = detail::raw_application(application);
        kept.source = texts_.keep(kept.source);
        applications_.push_back(std::make_shared<tally_application>(kept));
        apply_effect(entity, effect).steps_.back().application = applications_.back().get();
        return *this;
    }

    Transaction &remove_effect(EntityRef entity, EffectRef effect) {
        return push(TALLY_STEP_REMOVE_EFFECT, entity, effect);
    }

    /// Declines the list unless the entity has at least so many stacks or, with 0, none.
    Transaction &require_effect(EntityRef entity, EffectRef effect, std::int64_t stacks = 1) {
        return push(TALLY_STEP_REQUIRE_EFFECT, entity, effect, stacks);
    }

    Span<const tally_step> raw() const noexcept { return steps_; }

private:
    template <typename Key>
    Transaction &push(std::uint32_t verb, EntityRef entity, Ref<Key> item, ValueRef value = std::monostate{},
                      EntityRef payee = EntityKey{}) {
        tally_step step{verb, texts_.keep(entity), texts_.keep(item), texts_.keep(payee), *value.raw(), nullptr};
        step.value.text = texts_.keep(step.value.text);
        // Most lists are short, and then need one allocation.
        steps_.reserve(4);
        steps_.push_back(step);
        return *this;
    }

    std::vector<tally_step> steps_;
    detail::KeptText texts_;
    /// Shared, so that the steps of a copy point at them too.
    std::vector<std::shared_ptr<const tally_application>> applications_;
};

/// When a transaction's handlers run.
enum class Delivery : std::uint8_t {
    immediate = 0,
    /// At a later write or dispatch, for code that must not run them, such as a job.
    queued = TALLY_APPLY_QUEUE_ONLY,
};

} // namespace tally

#endif
