#include <fmt/format.h>

#include <algorithm>
#include <tickwell/pack_builder.hpp>

#include "core/numbers.hpp"
#include "core/text.hpp"
#include "gear/definitions.hpp"
#include "pack/asset_kinds.hpp"
#include "pack/shape.hpp"

namespace tickwell {
namespace {

using detail::Shape;
using Members = std::vector<Shape::Member>;

Shape json_number(float value) { return double{detail::require_finite(value)}; }
Shape json_seconds(Duration time) { return to_seconds(time); }

template <class Items, class Write>
Shape json_list(const Items& items, const Write& write) {
    std::vector<Shape> shapes;
    std::ranges::transform(items, std::back_inserter(shapes), write);
    return Shape::list(shapes);
}

Shape json_texts(const std::vector<std::string>& texts) {
    return json_list(texts, [](std::string_view text) { return Shape{text}; });
}

Shape json_amounts(const std::vector<NamedAmount>& amounts, float sign = 1) {
    Members members;
    for (const auto& [id, amount] : amounts) members.emplace_back(id, json_number(sign * amount));
    return Shape::object(members);
}

Shape json_damage(const std::vector<NamedAmount>& damage) {
    return Shape::object({{"BaseDamage", json_amounts(damage)}});
}

Shape json_bonuses(const std::vector<StatBonus>& bonuses) {
    std::map<std::string_view, std::vector<Shape>> by_stat;
    for (const auto& [stat, amount, calculation] : bonuses) {
        const char* type = calculation == Calculation::Additive ? "Additive" : "Multiplicative";
        by_stat[stat].push_back(Shape::object({{"Amount", json_number(amount)}, {"CalculationType", type}}));
    }
    Members members;
    for (const auto& [stat, modifiers] : by_stat) members.emplace_back(stat, Shape::list(modifiers));
    return Shape::object(members);
}

Shape json_rule(const StatSpec::Regeneration& rule) {
    std::vector conditions{Shape::object({{"Id", "Alive"}})};
    if (rule.after_damage != Duration{})
        conditions.push_back(Shape::object({{"Id", "NoDamageTaken"}, {"Delay", json_seconds(rule.after_damage)}}));
    return Shape::object({{"Interval", json_seconds(rule.every)},
                          {"Amount", json_number(rule.amount)},
                          {"RegenType", "Additive"},
                          {"UpTo", json_number(rule.up_to)},
                          {"Conditions", Shape::list(conditions)}});
}

void add_applications(std::vector<Shape>& steps, const std::vector<std::string>& effects, const char* entity) {
    for (const std::string_view effect : effects)
        steps.push_back(Shape::object({{"Type", "ApplyEffect"}, {"EffectId", effect}, {"Entity", entity}}));
}

/// What an ability does once it is paid for and cast.
Shape json_results(const AbilitySpec& spec) {
    std::vector<Shape> on_each_target;
    if (!spec.damage.empty())
        on_each_target.push_back(
            Shape::object({{"Type", "DamageEntity"}, {"DamageCalculator", json_damage(spec.damage)}}));
    add_applications(on_each_target, spec.effects_on_targets, "Target");

    std::vector steps{Shape::object({{"Type", "ChangeStat"}, {"StatModifiers", json_amounts(spec.gains)}})};
    add_applications(steps, spec.effects_on_user, "User");
    if (!on_each_target.empty())
        steps.push_back(Shape::object({{"Type", "Selector"},
                                       {"Selector", Shape::object({})},
                                       {"HitEntity", Shape::object({{"Interactions", Shape::list(on_each_target)}})}}));
    return Shape::object({{"Type", "Serial"}, {"Interactions", Shape::list(steps)}});
}

/// Such as a meal or a potion. If it stayed, applying it again would do nothing.
bool is_one_pulse(const EffectSpec& spec) {
    const bool pulses = !spec.damage.empty() || !spec.changes.empty();
    const bool lasts = !spec.bonuses.empty() || !spec.immune_to.empty() || spec.invulnerable;
    return pulses && !lasts && spec.every == Duration{};
}

std::string file_for(AssetKind kind, std::string_view id) {
    if (id.empty() || id.starts_with('.') || id.find_first_of("/\\") != std::string_view::npos)
        throw UsageError(fmt::format("{} cannot be an id, which is also the name of a file", detail::quote(id)));
    return fmt::format("Server/{}/{}.json", detail::info(kind).folder, id);
}

}  // namespace

PackBuilder& PackBuilder::stat(std::string_view id, const StatSpec& spec) {
    const auto json_derivation = [](const NamedAmount& entry) {
        return Shape::object({{"Stat", std::string_view{entry.id}}, {"Amount", json_number(entry.amount)}});
    };
    Members members{{"Attribute", spec.attribute},
                    {"Min", json_number(spec.min)},
                    {"Max", json_number(spec.max)},
                    {"Derived", json_list(spec.derived, json_derivation)},
                    {"Regenerating", json_list(spec.regeneration, json_rule)},
                    {"Shared", spec.shared}};
    if (spec.initial || spec.attribute)
        members.emplace_back("InitialValue", json_number(spec.initial.value_or(spec.min)));
    else
        members.emplace_back("StartsFull", true);
    return json(AssetKind::Stat, id, Shape::object(members).text());
}

PackBuilder& PackBuilder::effect(std::string_view id, const EffectSpec& spec) {
    constexpr std::array overlaps{"Ignore", "Extend", "Overwrite"};
    if (spec.duration < Duration{} && spec.duration) throw UsageError("an effect's duration must be 0 or more");
    const std::optional<Duration> duration = is_one_pulse(spec) ? spec.duration.value_or(Duration{}) : spec.duration;
    Members members{duration ? Shape::Member{"Duration", json_seconds(*duration)} : Shape::Member{"Infinite", true},
                    {"OverlapBehavior", overlaps.at(static_cast<std::size_t>(spec.overlap))},
                    {"MaxStacks", spec.max_stacks},
                    {"PerSource", spec.per_source},
                    {"RawStatModifiers", json_bonuses(spec.bonuses)},
                    {"DamageCalculatorCooldown", json_seconds(spec.every)},
                    {"StatModifiers", json_amounts(spec.changes)},
                    {"Kinds", json_texts(spec.kinds)},
                    {"ImmuneTo", json_texts(spec.immune_to)},
                    {"Invulnerable", spec.invulnerable},
                    {"Shared", spec.shared}};
    if (!spec.damage.empty()) members.emplace_back("DamageCalculator", json_damage(spec.damage));
    return json(AssetKind::Effect, id, Shape::object(members).text());
}

// The root only checks its cooldown. A step starts it, once the costs are paid.
PackBuilder& PackBuilder::ability(std::string_view id, const AbilitySpec& spec) {
    if (spec.cooldown < Duration{}) throw UsageError("an ability's cooldown must be 0 or more");
    const Shape cast = Shape::object({{"Type", spec.cooldown > Duration{} ? "TriggerCooldown" : "Simple"},
                                      {"RunTime", json_seconds(spec.cast_time)},
                                      {"Next", json_results(spec)}});
    const Shape pay =
        Shape::object({{"Type", "ChangeStat"}, {"StatModifiers", json_amounts(spec.costs, -1)}, {"Next", cast}});
    const Shape afford =
        Shape::object({{"Type", "StatsCondition"}, {"Costs", json_amounts(spec.costs)}, {"Next", pay}});
    const Shape cooldown = Shape::object({{"Cooldown", json_seconds(spec.cooldown)}, {"SkipCooldownReset", true}});
    return json(AssetKind::RootInteraction, id,
                Shape::object({{"Cooldown", cooldown}, {"Interactions", Shape::list({afford})}}).text());
}

PackBuilder& PackBuilder::item(std::string_view id, const ItemSpec& spec) {
    const bool is_held = detail::is_hand(spec.slot);
    if (!is_held && !spec.buttons.empty()) throw UsageError("only a weapon or a utility item has buttons");
    Members use{{"StatModifiers", json_bonuses(spec.bonuses)}}, roots;
    if (!is_held) use.emplace_back("ArmorSlot", detail::name_of(spec.slot));
    for (const auto& [button, ability] : spec.buttons)
        roots.emplace_back(button_names.at(static_cast<std::size_t>(button)), std::string_view{ability});
    const Shape file = Shape::object(
        {{is_held ? detail::name_of(spec.slot) : "Armor", Shape::object(use)}, {"Interactions", Shape::object(roots)}});
    return json(AssetKind::Item, id, file.text());
}

PackBuilder& PackBuilder::json(AssetKind kind, std::string_view id, std::string text) {
    const std::string file = file_for(kind, id);
    if (!folded_files_.insert(detail::fold(file)).second)
        throw UsageError(fmt::format("the {} {} is defined already", detail::info(kind).noun, detail::quote(id)));
    files_.emplace(file, std::move(text));
    return *this;
}

PackBuilder& PackBuilder::cause(std::string_view id) { return json(AssetKind::DamageCause, id, "{}"); }

Pack PackBuilder::pack() const {
    std::map<std::string, std::string> files = files_;
    files["manifest.json"] = "{}";
    return Pack::from_memory(name_, std::move(files));
}

}  // namespace tickwell
