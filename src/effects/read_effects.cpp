#include "effects/read_effects.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/numbers.hpp"
#include "stats/read_conditions.hpp"
#include "stats/read_stats.hpp"
#include "stats/stat_checks.hpp"

namespace tickwell::detail {
namespace {

/// Each entry of an `ImmuneTo`, and its effect.
using Immunities = std::vector<std::pair<EffectDef*, const Json*>>;

Test read_has_effect(Fields& fields) {
    const Json* id = fields.value(required("EffectId", "the effect that must be active"), Json::Type::Text);
    if (!id) return never();
    fields.loader().refer(AssetKind::Effect, id->text, id->span, "it is never active");
    return marked(fields.loader().catalogue<StatCatalogue>().marks.intern(MarkKind::Effect, id->text));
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

void read_own_keys(Fields& fields, EffectDef& effect) {
    constexpr int most_stacks = 10'000;
    effect.max_stacks = static_cast<std::uint16_t>(
        fields.integer({"MaxStacks", "Each application adds a stack, up to this many."}, 1, 1, most_stacks));
    effect.per_source = fields.boolean({"PerSource", "Each source has an instance of its own."});
    effect.shared = fields.boolean({"Shared", "Other players' clients are told of it."});

    Names& kinds = fields.loader().catalogue<EffectCatalogue>().kinds;
    for (const Json* kind : fields.texts({"Kinds", "Words such as Poison, for ImmuneTo and for dispelling."}))
        effect.kinds.push_back(kinds.intern(kind->text));
    for (const Json* kind : fields.texts({"ImmuneTo", "While it is active, effects of these kinds are refused."}))
        fields.loader().scratch<Immunities>().emplace_back(&effect, kind);
}

/// Once the kinds of all effects are known.
void link_immunities(Loader& loader) {
    const Names& kinds = loader.catalogue<EffectCatalogue>().kinds;
    for (const auto& [effect, name] : loader.scratch<Immunities>()) {
        if (const auto kind = kinds.find(name->text))
            effect->immune_to.push_back(*kind);
        else
            loader.warn(name->span, "unknown-name",
                        fmt::format("no effect has {} among its `Kinds`, so this keeps nothing off{}",
                                    quote(name->text), did_you_mean(nearest_name(name->text, kinds.all()))));
    }
}

void assume_no_button_is_disabled(Fields& effect) {
    const Json* looks = effect.json().find("ApplicationEffects");
    const Json* abilities = looks ? looks->find("AbilityEffects") : nullptr;
    const Json* disabled = abilities ? abilities->find("Disabled") : nullptr;
    if (disabled && !disabled->children.empty())
        effect.loader().assume(unfollowed(*abilities, "its bearer could still use every button", 2));
}

void check_removal(Fields& fields, const EffectDef& effect) {
    const bool ends_anyway = effect.infinite ? effect.removal != EffectDef::Removal::Complete
                                             : effect.removal == EffectDef::Removal::Duration &&
                                                   effect.overlap == EffectDef::Overlap::Ignore;
    if (ends_anyway)
        fields.loader().note(
            fields.at("RemovalBehavior"), "suspect-value",
            "once it is removed this effect lingers, and applying it again meanwhile does not keep it on, "
            "as in the game; with `Complete` it would");
}

}  // namespace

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
    effect.has_own_keys = fields.own_keys([&] { read_own_keys(fields, effect); });

    check_conditions(fields.loader(), effect.conditions);
    check_removal(fields, effect);
    assume_no_button_is_disabled(fields);
    if (!effect.infinite && effect.overlap == EffectDef::Overlap::Ignore && effect.cooldown > effect.duration &&
        duration && (effect.damage || !effect.changes.empty()))
        fields.loader().warn(fields.at("DamageCalculatorCooldown"), "suspect-value",
                             fmt::format("this effect ends after {:g} s, before its first pulse at {:g} s",
                                         to_seconds(effect.duration), to_seconds(effect.cooldown)));
}

void prepare_effects(Loader& loader) {
    loader.scratch<ConditionTypes>().try_emplace("HasEffect", read_has_effect);
    auto& catalogue = loader.catalogue<EffectCatalogue>();
    catalogue.effect_ids = loader.shelf(AssetKind::Effect).ids;
    for (const AssetFile& file : loader.shelf(AssetKind::Effect).files) catalogue.effects.push_back({file.id});
}

void load_effects(Loader& loader) {
    auto& catalogue = loader.catalogue<EffectCatalogue>();
    loader.read_each(AssetKind::Effect, Keys::Open, [&](AssetIndex index, Fields& fields) {
        read_effect(fields, catalogue.effects[index]);
        catalogue.effects[index].defined = loader.data().usable(AssetKind::Effect, index);
    });
    for (AssetIndex index = 0; index < loader.shelf(AssetKind::Effect).files.size(); ++index)
        catalogue.effects[index].assumed = loader.assumed_by(AssetKind::Effect, index);
}

void finish_effects(Loader& loader, std::set<StatId>& modified) {
    const auto& stats = loader.catalogue<StatCatalogue>();
    auto& catalogue = loader.catalogue<EffectCatalogue>();
    link_immunities(loader);
    for (EffectIndex index = 0; index < catalogue.effects.size(); ++index) {
        EffectDef& effect = catalogue.effects[index];
        effect.handle = EffectId{handle_of(effect.id)};
        catalogue.by_handle.emplace(effect.handle, index);
        for (const StatModifier& modifier : effect.modifiers) modified.insert(modifier.stat);
        effect.mark = stats.marks.find(MarkKind::Effect, effect.id);
        drop_broken_stats(effect.modifiers, stats);
        drop_broken_stats(effect.changes, stats);
    }
}

}  // namespace tickwell::detail
