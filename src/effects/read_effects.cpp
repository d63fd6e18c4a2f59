#include "effects/read_effects.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/numbers.hpp"
#include "effects/read_interactions.hpp"
#include "stats/read_conditions.hpp"
#include "stats/read_stats.hpp"
#include "stats/stat_checks.hpp"

namespace tickwell::detail {
namespace {

constexpr std::string_view dropped = "this is dropped";

Test read_has_effect(Fields& fields) {
    const Json* id = fields.value(required("EffectId", "the effect that must be active"), Json::Type::Text);
    if (!id) return never();
    fields.loader().refer(AssetKind::Effect, id->text, id->span, "it is never active");
    return marked(fields.loader().catalogue<StatCatalogue>().marks.intern(MarkKind::Effect, id->text));
}

/// Factors on one max are summed, so it is their sum that must make sense.
void check_factors(Loader& loader, const std::vector<std::pair<float, Span>>& factors, bool of_effect) {
    float sum = 0;
    for (const auto& factor : factors) sum += factor.first;
    // A curse may well quarter a stat, which no item does on purpose.
    if (sum == 0 || sum >= (of_effect ? 0.25F : 0.5F)) return;
    const std::string meant = sum > -1 ? fmt::format("{:g}", 1 + factors[0].first) : "";
    loader.warn(
        factors[0].second, "suspect-multiplier",
        fmt::format(
            "a Multiplicative amount is the factor itself, so on its own this makes the max {:g} times as large{}", sum,
            meant.empty() ? "" : fmt::format("; for {:+g}% write {}", sum * 100, meant)),
        meant);
}

std::optional<float> read_damage(Fields& effect) {
    std::optional<float> total;
    effect.object({"DamageCalculator", "Damage on each pulse."}, Keys::Open, [&](Fields& calculator) {
        calculator.entries({"BaseDamage", "Amounts by cause. They are summed."},
                           [&](Fields& causes, const Key& cause, const Span&) {
                               total = saturate(total.value_or(0) + causes.number(cause));
                           });
    });
    return total ? std::optional{std::max(*total, 0.0F)} : std::nullopt;
}

void read_held(Fields& item, const char* key, ItemDef::Use& use) {
    item.object(key, Keys::Open, [&](Fields& fields) {
        use.modifiers = read_modifiers(fields, {"StatModifiers", "Modifiers while it is held, by stat."});
        for (const Json* name : fields.texts({"EntityStatsToClear", "Stats that go to their min when it is equipped."}))
            if (const auto stat = refer_to_stat(fields.loader(), name->text, name->span, dropped))
                use.clears.push_back(*stat);
    });
}

void read_armor(Fields& fields, ItemDef& item, std::string_view id) {
    const GearSlot slot =
        fields.choice({"ArmorSlot", "Where it is worn."}, GearSlot::Head, {"Head", "Chest", "Hands", "Legs"});
    if (fields.has("ArmorSlot")) item.armor_slot = slot;
    item.armor.modifiers = read_modifiers(fields, {"StatModifiers", "Modifiers on Max while it is worn, by stat."});
    auto& stats = fields.loader().catalogue<StatCatalogue>();
    RuleSet set{std::string{id}};
    fields.entries({"Regenerating", "Rules that run while it is worn, by stat."},
                   [&](Fields& by_stat, const Key& name, const Span& where) {
                       std::vector<Rule> rules = read_rules(by_stat, name);
                       const auto stat = refer_to_stat(fields.loader(), name.name, where, dropped);
                       if (!stat || !stats.defined(*stat) || rules.empty()) return;
                       auto same = std::ranges::find(set.rules, *stat, &decltype(set.rules)::value_type::first);
                       if (same == set.rules.end()) same = set.rules.insert(same, {*stat, {}});
                       same->second.insert(same->second.end(), rules.begin(), rules.end());
                   });
    if (set.rules.empty()) return;
    item.rule_set = stats.rule_sets.size();
    set.mark = stats.marks.intern(MarkKind::Wearing, id);
    set.rank = static_cast<int>(slot);
    stats.rule_sets.push_back(std::move(set));
}

}  // namespace

std::vector<StatAmount> read_amounts(Fields& owner, const Key& key, bool* any_missing) {
    std::vector<StatAmount> amounts;
    owner.entries(key, [&](Fields& by_stat, const Key& name, const Span& where) {
        const float amount = by_stat.number(name);
        if (const auto stat =
                refer_to_stat(owner.loader(), name.name, where, any_missing ? "this always fails" : dropped))
            amounts.push_back({*stat, amount});
        else if (any_missing)
            *any_missing = true;
    });
    std::ranges::stable_sort(amounts, {}, &StatAmount::stat);
    return amounts;
}

std::vector<StatModifier> read_modifiers(Fields& owner, const Key& key, bool of_effect) {
    std::vector<StatModifier> modifiers;
    owner.entries(key, [&](Fields& by_stat, const Key& name, const Span& where) {
        const auto stat = refer_to_stat(owner.loader(), name.name, where, dropped);
        std::vector<std::pair<float, Span>> factors;
        by_stat.objects(name, Keys::Closed, [&](Fields& fields) {
            const StatModifier modifier{
                stat.value_or(StatId{}),
                fields.number({"Amount", "For Multiplicative the factor itself: 1.1 is +10%."}),
                fields.choice(required("CalculationType", "Additive or Multiplicative"), Calculation::Additive,
                              {"Additive", "Multiplicative"}),
                fields.choice({"Target", "The bound that it moves. Max by default."}, Bound::Max, {"Min", "Max"}),
            };
            if (stat) modifiers.push_back(modifier);
            if (!fields.describing() && !fields.has("Amount"))
                owner.loader().warn(fields.json().span, "suspect-value",
                                    "this modifier has no `Amount`, which counts as 0");
            if (modifier.calculation == Calculation::Multiplicative && modifier.target == Bound::Max)
                factors.emplace_back(modifier.amount, fields.at("Amount"));
        });
        check_factors(owner.loader(), factors, of_effect);
    });
    std::ranges::stable_sort(modifiers, {}, &StatModifier::stat);
    return modifiers;
}

bool read_is_percent(Fields& fields) {
    return fields.choice({"ValueType", "Percent is 0 to 100, of the stat's range."}, false, {"Absolute", "Percent"});
}

void read_effect(Fields& fields, EffectDef& effect) {
    effect.source = &fields.json();
    effect.modifiers =
        read_modifiers(fields, {"RawStatModifiers", "Modifiers on Max while it is active, by stat."}, true);
    effect.changes = read_amounts(fields, {"StatModifiers", "Added to the value on each pulse, by stat."});
    effect.percent = read_is_percent(fields);
    effect.damage = read_damage(fields);
    effect.cooldown = fields.seconds({"DamageCalculatorCooldown", "Seconds between pulses. With 0 there is only one."});
    // Real packs write -1 beside Infinite.
    const Json* duration = fields.value({"Duration", "Seconds that it lasts."}, Json::Type::Number);
    effect.duration = from_seconds(duration ? std::clamp(duration->number, 0.0, to_seconds(max_duration)) : 0);
    effect.infinite = fields.boolean({"Infinite", "It lasts until it is removed."});
    effect.invulnerable = fields.boolean({"Invulnerable", "Its bearer is invulnerable."});
    effect.overlap = fields.choice({"OverlapBehavior", "What applying it again does."}, EffectDef::Overlap::Ignore,
                                   {"Ignore", "Extend", "Overwrite"});
    effect.removal = fields.choice({"RemovalBehavior", "What removing it does."}, EffectDef::Removal::Complete,
                                   {"Complete", "Duration", "Infinite"});
    effect.conditions =
        read_conditions(fields, {"ApplyConditions", "It is refused, or ends, unless all of these hold."});
    check_conditions(fields.loader(), effect.conditions);
    if (!effect.infinite && effect.overlap == EffectDef::Overlap::Ignore && effect.cooldown > effect.duration &&
        duration && (effect.damage || !effect.changes.empty()))
        fields.loader().warn(fields.at("DamageCalculatorCooldown"), "suspect-value",
                             fmt::format("this effect ends after {:g} s, before its first pulse at {:g} s",
                                         to_seconds(effect.duration), to_seconds(effect.cooldown)));
}

void read_item(Fields& fields, ItemDef& item, std::string_view id) {
    item.source = &fields.json();
    fields.object("Armor", Keys::Open, [&](Fields& armor) { read_armor(armor, item, id); });
    read_held(fields, "Weapon", item.weapon);
    read_held(fields, "Utility", item.utility);
}

void prepare_effects(Loader& loader) {
    loader.scratch<ConditionTypes>().try_emplace("HasEffect", read_has_effect);
    auto& catalogue = loader.catalogue<EffectCatalogue>();
    catalogue.effect_ids = loader.shelf(AssetKind::Effect).ids;
    for (const AssetFile& file : loader.shelf(AssetKind::Effect).files) catalogue.effects.push_back({file.id});
    prepare_interactions(loader);
}

void load_effects(Loader& loader) {
    auto& catalogue = loader.catalogue<EffectCatalogue>();
    loader.read_each(AssetKind::Effect, Keys::Open, [&](AssetIndex index, Fields& fields) {
        read_effect(fields, catalogue.effects[index]);
        catalogue.effects[index].defined = loader.data().usable(AssetKind::Effect, index);
    });
    catalogue.items.resize(loader.shelf(AssetKind::Item).files.size());
    loader.read_each(AssetKind::Item, Keys::Open, [&](AssetIndex index, Fields& fields) {
        read_item(fields, catalogue.items[index], loader.current_file().id);
    });
    load_interactions(loader);

    // Only now is it known which stats were left out, and which effects conditions ask about.
    const auto& stats = loader.catalogue<StatCatalogue>();
    const auto left_out = [&](const auto& entry) { return !stats.defined(entry.stat); };
    std::set<StatId> modified;
    for (EffectDef& effect : catalogue.effects) {
        for (const StatModifier& modifier : effect.modifiers) modified.insert(modifier.stat);
        effect.mark = stats.marks.find(MarkKind::Effect, effect.id);
        std::erase_if(effect.modifiers, left_out);
        std::erase_if(effect.changes, left_out);
    }
    for (ItemDef& item : catalogue.items)
        for (ItemDef::Use* use : {&item.armor, &item.weapon, &item.utility}) {
            for (const StatModifier& modifier : use->modifiers) modified.insert(modifier.stat);
            std::erase_if(use->modifiers, left_out);
            std::erase_if(use->clears, [&](StatId stat) { return !stats.defined(stat); });
        }
    check_stats(loader, modified);
    for (InteractionDef& interaction : catalogue.interactions) {
        if (auto* change = std::get_if<step::ChangeStat>(&interaction.step)) std::erase_if(change->changes, left_out);
        if (auto* condition = std::get_if<step::StatsCondition>(&interaction.step))
            condition->names_missing_stat |= std::erase_if(condition->costs, left_out) > 0;
    }
}

}  // namespace tickwell::detail
