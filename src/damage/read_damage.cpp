#include "damage/read_damage.hpp"

#include <fmt/format.h>

#include "effects/definitions.hpp"

namespace tickwell::detail {
namespace {

constexpr std::array<std::string_view, 4> class_names{"Unknown", "Light", "Charged", "Signature"};

CauseId refer_to_cause(Loader& loader, std::string_view name, const Span& where) {
    loader.refer(AssetKind::DamageCause, name, where, "it is a cause with no parent");
    auto& catalogue = loader.catalogue<DamageCatalogue>();
    const CauseId cause = catalogue.cause_ids.intern(name);
    catalogue.causes.resize(catalogue.cause_ids.size());
    return cause;
}

/// Armour that lists a cause which no pack has rests on nothing until that cause is dealt.
CauseId listed_cause(Loader& loader, std::string_view name, const Span& where) {
    CauseId cause = 0;
    loader.assuming([&] { cause = refer_to_cause(loader, name, where); });
    return cause;
}

void read_adjustments(Fields& owner, const Key& list, std::uint32_t key, std::vector<Adjustment>& adjustments) {
    owner.objects(list, Keys::Open, [&](Fields& fields) {
        const int type =
            fields.choice({"CalculationType", "Flat and Additive are points. The others are shares: 0.18 is 18%."}, 0,
                          {"Additive", "Flat", "Multiplicative", "Percent"});
        adjustments.push_back({key, type >= 2, fields.number({"Amount", "Points, or a share."})});
    });
}

void read_resistances(Fields& owner, float base, Protection& protection) {
    Loader& loader = owner.loader();
    owner.entries({"DamageResistance", "What is taken off damage, by cause."},
                  [&](Fields& by_cause, const Key& name, const Span& where) {
                      const CauseId cause = listed_cause(loader, name.name, where);
                      read_adjustments(by_cause, name, cause, protection.resistances);
                      if (base != 0) protection.resistances.push_back({cause, false, base});
                  });
    if (protection.resistances.empty() || owner.describing()) return;
    loader.catalogue<DamageCatalogue>().has_resistances = true;
    protection.unresisted = loader.assuming([&] {
        loader.assume(needs_edition_2(*owner.json().find("DamageResistance"), "the damage was dealt in full"));
    });
}

void read_enhancements(Fields& armor, Protection& protection) {
    armor.entries({"DamageEnhancement", "What is added to its wearer's hits, by cause."},
                  [&](Fields& by_cause, const Key& name, const Span& where) {
                      const CauseId cause = listed_cause(armor.loader(), name.name, where);
                      read_adjustments(by_cause, name, cause, protection.enhancements);
                  });
    armor.object({"DamageClassEnhancement", "The same, by a hit's Class."}, Keys::Closed, [&](Fields& by_class) {
        for (std::uint32_t index = 0; index < class_names.size(); ++index)
            read_adjustments(by_class, {class_names.at(index), ""}, index, protection.class_enhancements);
    });
}

/// Cuts the link that closes each circle of Inherits, so that a walk upwards ends.
void cut_circles(Loader& loader, std::vector<CauseDef>& causes) {
    constexpr CauseId unvisited = unlisted_cause;
    std::vector<CauseId> reached_from(causes.size(), unvisited);
    for (CauseId start = 0; start < causes.size(); ++start) {
        for (CauseId at = start; reached_from[at] == unvisited;) {
            reached_from[at] = start;
            const std::optional<CauseId> parent = causes[at].inherits;
            if (!parent) break;
            if (reached_from[*parent] == start) {
                const AssetFile& file = loader.shelf(AssetKind::DamageCause).files[at];
                loader.warn(file.root->find("Inherits")->span, "cycle",
                            fmt::format("this leads back to {}, so it is ignored", quote(file.id)));
                causes[at].inherits.reset();
            }
            at = *parent;
        }
    }
}

void assume_what_edition_1_skips(Loader& loader, const Json& effect, const Calculator& pulse) {
    const Json* calculator = effect.find("DamageCalculator");
    if (pulse.per_second) loader.assume(needs_edition_2(*calculator->find("Type"), "`Dps` counted as `Absolute`"));
    if (pulse.spread != 0)
        loader.assume(needs_edition_2(*calculator->find("RandomPercentageModifier"), "nothing was rolled"));
}

}  // namespace

std::vector<CauseAmount> read_by_cause(Fields& owner, const Key& key) {
    std::vector<CauseAmount> amounts;
    owner.entries(key, [&](Fields& by_cause, const Key& name, const Span& where) {
        amounts.push_back({refer_to_cause(owner.loader(), name.name, where), by_cause.number(name)});
    });
    return amounts;
}

Arc read_arc(Fields& fields) {
    return {fields.number({"Angle", "Degrees: 0 is in front, 180 behind."}),
            fields.number({"AngleDistance", "It applies strictly within this many degrees of Angle."})};
}

std::optional<float> read_stamina_drain(Fields& owner, const char* key) {
    std::optional<float> drain;
    owner.object(key, Keys::Open, [&](Fields& effects) {
        drain = effects.number({"StaminaDrainMultiplier", "A factor on what a block costs the guard."}, 1);
    });
    return drain;
}

std::optional<Calculator> read_calculator(Fields& owner) {
    std::optional<Calculator> result;
    owner.object({"DamageCalculator", "How much damage, and of what."}, Keys::Open, [&](Fields& fields) {
        Calculator& calculator = result.emplace();
        if (fields.loader().data().library->options().life.empty())
            fields.loader().warn(fields.json().span, "ignored-value", "this deals no damage, since no stat means life");
        calculator.assumed = fields.loader().assuming([&] {
            calculator.amounts = read_by_cause(fields, {"BaseDamage", "Amounts, by cause."});
            calculator.per_second = fields.choice({"Type", "Dps multiplies by the RunTime, or an effect's Duration."},
                                                  false, {"Absolute", "Dps"});
            calculator.damage_class =
                fields.choice({"Class", "For DamageClassEnhancement."}, DamageClass::Unknown, class_names);
            calculator.spread = fields.number({"RandomPercentageModifier", "0.1 is up to 10% more or less."});
            calculator.sequence_step =
                fields.number({"SequentialModifierStep", "The share lost for each earlier hit of one sweep."});
            calculator.sequence_minimum = fields.number({"SequentialModifierMinimum", "The least share that is left."});
        });
    });
    return result;
}

void read_cause(Fields& fields, CauseDef& cause) {
    if (const Json* parent =
            fields.value({"Inherits", "Resistances to that cause apply to this one too."}, Json::Type::Text))
        cause.inherits = refer_to_cause(fields.loader(), parent->text, parent->span);
    cause.bypasses_resistances = fields.boolean({"BypassResistances", "Neither armour nor effects reduce it."});
}

void read_item_protection(Fields& item, Protection& protection) {
    item.object("Armor", Keys::Open, [&](Fields& armor) {
        const float base = armor.number({"BaseDamageResistance", "Points off each cause that DamageResistance lists."});
        read_resistances(armor, base, protection);
        read_enhancements(armor, protection);
    });
}

void read_effect_damage(Fields& effect, Protection& protection, Calculator& pulse) {
    read_resistances(effect, 0, protection);
    pulse = read_calculator(effect).value_or(Calculator{});
    if (pulse.sequence_step != 0)
        effect.loader().assume(unfollowed(*effect.json().find("DamageCalculator")->find("SequentialModifierStep"),
                                          "later pulses were as strong as the first"));
    if (const Json* outgoing = effect.json().find("OutgoingDamage"))
        effect.loader().assume(unfollowed(*outgoing, "its bearer deals the usual damage"));
}

void prepare_damage(Loader& loader) {
    auto& catalogue = loader.catalogue<DamageCatalogue>();
    catalogue.cause_ids = loader.shelf(AssetKind::DamageCause).ids;
    catalogue.physical = catalogue.cause_ids.intern("Physical");
    catalogue.projectile = catalogue.cause_ids.intern("Projectile");
    catalogue.causes.resize(catalogue.cause_ids.size());
}

void load_causes(Loader& loader) {
    std::vector<CauseDef>& causes = loader.catalogue<DamageCatalogue>().causes;
    loader.leniently([&] {
        loader.read_each(AssetKind::DamageCause, Keys::Open, [&](AssetIndex index, Fields& fields) {
            // Not in place, since naming a cause may move the others.
            CauseDef cause;
            read_cause(fields, cause);
            causes[index] = cause;
        });
    });
    for (AssetIndex index = 0; index < loader.shelf(AssetKind::DamageCause).files.size(); ++index)
        causes[index].assumed = loader.assumed_by(AssetKind::DamageCause, index);
    cut_circles(loader, causes);
}

void load_armor(Loader& loader) {
    std::vector<Protection>& armor = loader.catalogue<DamageCatalogue>().armor;
    armor.resize(loader.shelf(AssetKind::Item).files.size());
    loader.read_each_again(AssetKind::Item,
                           [&](AssetIndex index, Fields& item) { read_item_protection(item, armor[index]); });
}

void load_effect_damage(Loader& loader) {
    auto& catalogue = loader.catalogue<DamageCatalogue>();
    std::deque<EffectDef>& effects = loader.catalogue<EffectCatalogue>().effects;
    catalogue.effects.resize(effects.size());
    catalogue.pulses.resize(effects.size());
    for (EffectIndex id = 0; id < effects.size(); ++id) {
        EffectDef& effect = effects[id];
        if (!effect.defined || !effect.source) continue;
        const auto read = [&] {
            Fields fields{loader, *effect.source, Keys::Open};
            loader.leniently([&] { read_effect_damage(fields, catalogue.effects[id], catalogue.pulses[id]); });
            fields.check_keys();
            assume_what_edition_1_skips(loader, *effect.source, catalogue.pulses[id]);
        };
        effect.assumed = loader.assuming(read, effect.assumed);
    }
}

}  // namespace tickwell::detail
