#include "effects/recalculation.hpp"

#include <algorithm>
#include <numeric>

namespace tickwell::detail {
namespace {

bool is_built_in_key(std::string_view key) {
    return effect_keys.has(key) || armor_keys.has(key) || key.starts_with(key_prefix(GearSlot::Weapon)) ||
           key.starts_with(key_prefix(GearSlot::Utility));
}

}  // namespace

Recalculation::Recalculation(GearModule& gear, const EffectCatalogue& catalogue, const ActiveEffects& effects,
                             const Setup& setup)
    : stats_(gear.stats),
      catalogue_(catalogue),
      effects_(effects),
      gear_(gear),
      stacking_(setup.options.stacking),
      broken_armor_factor_(setup.config.broken_armor_factor) {}

void Recalculation::add_edit(StatId stat, std::string_view key, std::optional<Modifier> modifier) {
    if (edit_count_ == edits_.size()) edits_.emplace_back();
    ModifierTable::Edit& edit = edits_[edit_count_++];
    edit.stat = stat;
    edit.key = key;
    edit.modifier = std::move(modifier);
}

void Recalculation::add_amount(const StatModifier& modifier, float factor) {
    auto entry = std::ranges::find(amounts_, modifier.stat, &decltype(amounts_)::value_type::first);
    if (entry == amounts_.end()) {
        const Stacking stacking = stats_.catalogue[modifier.stat].is_attribute ? Stacking::Product : stacking_;
        entry = amounts_.insert(entry, {modifier.stat, AmountSum{stacking}});
    }
    entry->second.add(modifier.calculation, saturate(modifier.amount * factor));
}

void Recalculation::want_totals(TotalKeys keys) {
    for (const auto& [stat, sum] : amounts_) {
        if (const auto total = sum.total(Calculation::Additive)) add_edit(stat, keys.additive, Modifier{*total});
        if (const auto total = sum.total(Calculation::Multiplicative))
            add_edit(stat, keys.multiplicative, Modifier{*total, Calculation::Multiplicative});
    }
    amounts_.clear();
}

void Recalculation::want_each(const std::vector<StatModifier>& modifiers, std::string_view prefix) {
    for (std::size_t index = 0, number = 0; index < modifiers.size(); ++index) {
        const auto& [stat, amount, calculation, target] = modifiers[index];
        number = index > 0 && modifiers[index - 1].stat == stat ? number + 1 : 0;
        add_edit(stat, std::string{prefix} + std::to_string(number), Modifier{amount, calculation, target});
    }
}

// The entity's modifiers are sorted by stat and key, so once the wanted ones are too, one walk matches them up.
void Recalculation::compare_with_present(Slot slot) {
    const auto key_of = [this](std::size_t edit) { return std::tie(edits_[edit].stat, edits_[edit].key); };
    const std::size_t wanted_count = edit_count_;
    sorted_.resize(wanted_count);
    std::iota(sorted_.begin(), sorted_.end(), 0);
    std::ranges::sort(sorted_, {}, key_of);

    // The journal shows the order of the edits: one that is dropped gives its turn to the last.
    order_.resize(wanted_count);
    std::iota(order_.begin(), order_.end(), 0);
    turns_ = order_;
    auto wanted = sorted_.begin();
    for (const ModifierTable::Entry& entry : stats_.modifiers.of(slot)) {
        if (!is_built_in_key(entry.key) || !stats_.catalogue.defined(entry.stat)) continue;
        const auto present = std::tie(entry.stat, entry.key);
        while (wanted != sorted_.end() && key_of(*wanted) < present) ++wanted;
        if (wanted == sorted_.end() || key_of(*wanted) != present) {
            turns_.push_back(order_.size());
            order_.push_back(edit_count_);
            add_edit(entry.stat, entry.key, std::nullopt);
        } else if (edits_[*wanted].modifier == entry.modifier()) {
            turns_[order_.back()] = turns_[*wanted];
            order_[turns_[*wanted]] = order_.back();
            order_.pop_back();
        }
    }
}

void Recalculation::update_modifiers(Slot slot) {
    edit_count_ = 0;
    for (const auto& instance : effects_.of(slot))
        for (const StatModifier& modifier : catalogue_.effects[instance.effect].modifiers) {
            if (modifier.calculation == Calculation::Additive)
                add_amount(modifier, instance.strength());
            else
                for (std::size_t stack = 0; stack < instance.stacks; ++stack) add_amount(modifier, 1);
        }
    want_totals(effect_keys);
    for (const Equipment::Piece& piece : gear_.equipment.of(slot)) {
        if (!piece.item) continue;
        const std::vector<StatModifier>& modifiers = piece.item->in(piece.place).modifiers;
        if (is_hand(piece.place))
            want_each(modifiers, key_prefix(piece.place));
        else
            for (const StatModifier& modifier : modifiers)
                add_amount(modifier, piece.broken ? broken_armor_factor_ : 1);
    }
    want_totals(armor_keys);

    compare_with_present(slot);
    if (!order_.empty()) stats_.modifiers.edit(slot, edits_, order_);
}

void Recalculation::recalculate(Slot slot) {
    gear_.stale.reset(slot);
    for (const StatId stat : gear_.queued_clears.of(slot))
        if (stats_.catalogue.defined(stat)) stats_.table.write(slot, stat, Operation::Minimize);
    gear_.queued_clears.clear(slot);
    update_modifiers(slot);
}

void Recalculation::run() {
    const Bitset& live = stats_.core.entities.live();
    gear_.stale.for_each([&](Slot slot) {
        if (live.test(slot)) recalculate(slot);
    });
}

}  // namespace tickwell::detail
