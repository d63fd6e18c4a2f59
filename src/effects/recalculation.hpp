#pragma once

#include "effects/active_effects.hpp"
#include "gear/gear_module.hpp"
#include "stats/bound_arithmetic.hpp"

namespace tickwell::detail {

/// The keys under which the amounts from one kind of source are totalled.
struct TotalKeys {
    std::string_view additive, multiplicative;

    [[nodiscard]] bool has(std::string_view key) const { return key == additive || key == multiplicative; }
};

inline constexpr TotalKeys effect_keys{"Effect_ADDITIVE", "Effect_MULTIPLICATIVE"};
inline constexpr TotalKeys armor_keys{"Armor_ADDITIVE", "Armor_MULTIPLICATIVE"};
/// What is held has a numbered key for each modifier.
constexpr std::string_view key_prefix(GearSlot hand) { return hand == GearSlot::Weapon ? "*Weapon_" : "*Utility_"; }

/// Turns an entity's effects and gear into its modifiers under the built-in keys.
class Recalculation {
public:
    Recalculation(GearModule& gear, const EffectCatalogue& catalogue, const ActiveEffects& effects, const Setup& setup);
    void recalculate(Slot slot);
    /// Only the second half: brings the keys up to date.
    void update_modifiers(Slot slot);
    /// Recalculates every stale entity.
    void run();

private:
    /// Adds the totals of `amounts_` under two keys, and empties it.
    void want_totals(TotalKeys keys);
    void want_each(const std::vector<StatModifier>& modifiers, std::string_view prefix);
    /// Drops the edits that would change nothing, and adds those that remove the keys that nothing wants any more.
    void compare_with_present(Slot slot);
    void add_edit(StatId stat, std::string_view key, std::optional<Modifier> modifier);
    void add_amount(const StatModifier& modifier, float factor);

    StatsModule& stats_;
    const EffectCatalogue& catalogue_;
    const ActiveEffects& effects_;
    GearModule& gear_;
    Stacking stacking_;
    float broken_armor_factor_;
    std::vector<std::pair<StatId, AmountSum>> amounts_;
    // The first `edit_count_` are in use. The rest keep their keys' memory for the next time.
    std::vector<ModifierTable::Edit> edits_;
    std::size_t edit_count_ = 0;
    /// Positions in `edits_`: the wanted ones by stat and key, and those to be made in their order.
    std::vector<std::size_t> sorted_, order_;
    /// Where each edit stands in `order_`.
    std::vector<std::size_t> turns_;
};

}  // namespace tickwell::detail
