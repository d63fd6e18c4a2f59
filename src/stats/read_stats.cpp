#include "stats/read_stats.hpp"

#include <fmt/format.h>

#include "stats/read_conditions.hpp"
#include "stats/read_derived.hpp"
#include "stats/stat_checks.hpp"

namespace tickwell {
namespace detail {
namespace {

constexpr std::array built_in_order{"Health",          "Oxygen",   "Stamina",           "Mana",
                                    "SignatureEnergy", "Ammo",     "StaminaRegenDelay", "SignatureCharges",
                                    "MagicCharges",    "Immunity", "GlidingActive",     "DeployablePreview"};

std::optional<float> read_up_to(Fields& fields, const Rule& rule) {
    const float share = fields.number({"UpTo", "A gain stops at this share of the range: 0.5 is half way."}, 1);
    if (share < 0 || share > 1)
        fields.loader().error(fields.at("UpTo"), "bad-value",
                              fmt::format("UpTo is a share of the range, from 0 to 1, and not {}", share));
    else if (share < 1 && !rule.gains())
        fields.loader().warn(fields.at("UpTo"), "ignored-value", "UpTo is ignored, since the Amount is not above 0");
    else if (share < 1)
        return share;
    return std::nullopt;
}

Rule read_rule(Fields& fields) {
    Rule rule{.source = &fields.json()};
    rule.interval = fields.seconds({"Interval", "Seconds between pulses. 0 pulses every tick."});
    rule.amount = fields.number({"Amount", "Added on each pulse. For Percentage, 1.0 is the whole range."});
    rule.percentage = fields.choice(required("RegenType", "Additive or Percentage"), false, {"Additive", "Percentage"});
    rule.clamp_at_zero = fields.boolean({"ClampAtZero", "A drain stops at 0 although Min is lower."});
    rule.conditions = read_conditions(fields, {"Conditions", "A pulse counts only if all of these hold."});
    fields.objects({"Modifiers", "Factors on the pulse."}, Keys::Closed, [&](Fields& rate) {
        rule.rates.push_back({read_conditions(rate, {"Conditions", "The factor applies if all of these hold."}),
                              rate.number({"Amount", "The factor: 0.5 halves the pulse."})});
    });
    fields.own_keys([&] { rule.up_to = read_up_to(fields, rule); });
    if (!fields.describing()) check_rule(fields.loader(), rule);
    return rule;
}

std::optional<Trigger> read_trigger(Fields& owner, const Key& key) {
    std::optional<Trigger> trigger;
    owner.object(key, Keys::Closed, [&](Fields& fields) {
        trigger = Trigger{
            .at_zero = fields.boolean({"TriggerAtZero", "Fires on crossing 0 instead, if the bound lies beyond it."}),
            .sound = fields.text({"SoundEventId", "The sound to play."}),
            .particles = fields.raw({"Particles", "The particles to spawn."}),
            .chain = fields.loader().scratch<ChainReader>().read(
                fields, {"Interactions", "The chain to run, in the next tick."}),
        };
    });
    return trigger;
}

void check_id(Fields& fields, const StatDef& stat) {
    const Json* id = fields.value({"Id", "Not needed: the id is the file's name."}, Json::Type::Text);
    // An Id that came with a Parent is the Parent's.
    if (id && id->span.source == fields.loader().current_file().source && !same_id(id->text, stat.id))
        fields.loader().error(
            id->span, "bad-value",
            fmt::format("the Id {} differs from the file's name, {}", quote(id->text), quote(stat.id)),
            json_string(stat.id));
}

void register_key_homes(KeyHomes& homes) {
    for (const char* key : {"Interval", "RegenType", "ClampAtZero", "Modifiers", "Conditions", "Amount", "UpTo"})
        homes[key] = "in a rule of `Regenerating`";
    for (const char* key :
         {"InitialValue", "Min", "Max", "Shared", "ResetType", "Regenerating", "IgnoreInvulnerability",
          "MinValueEffects", "MaxValueEffects", "Attribute", "Derived", "StartsFull"})
        homes[key] = "at the top of a stat's file";
    for (const char* key : {"TriggerAtZero", "SoundEventId", "Particles", "Interactions"})
        homes[key] = "in `MinValueEffects` or `MaxValueEffects`";
    homes["Inverse"] = "in a condition";
}

}  // namespace

std::vector<Rule> read_rules(Fields& owner, const Key& key) {
    std::vector<Rule> rules;
    owner.objects(key, Keys::Closed, [&](Fields& fields) { rules.push_back(read_rule(fields)); });
    return rules;
}

void read_stat(Fields& fields, StatDef& stat) {
    stat.source = &fields.json();
    check_id(fields, stat);
    stat.initial = fields.number({"InitialValue", "The value of a new entity."});
    stat.min = fields.number({"Min", "The lowest value, before modifiers."});
    stat.max = fields.number({"Max", "The highest value, before modifiers."});
    stat.shared = fields.boolean({"Shared", "Whether other players' clients get it."});
    stat.ignore_invulnerability = fields.boolean({"IgnoreInvulnerability", "It drains on invulnerable entities too."});
    stat.hide_from_tooltip = fields.boolean({"HideFromTooltip", "Items' tooltips leave it out."});
    stat.reset = fields.choice({"ResetType", "What a respawn sets it to."}, ResetType::InitialValue,
                               {"InitialValue", "MaxValue"});
    stat.rules = read_rules(fields, {"Regenerating", "Rules that change the value over time."});
    stat.on_min = read_trigger(fields, {"MinValueEffects", "What happens when the value reaches Min."});
    stat.on_max = read_trigger(fields, {"MaxValueEffects", "What happens when the value reaches Max."});
    fields.ignore({"Tags"});
    fields.own_keys([&] {
        stat.is_attribute = fields.boolean({"Attribute", "Modifiers move its value and give it back, as for a speed."});
        stat.derived = read_derived(fields);
        stat.starts_full = fields.boolean({"StartsFull", "It starts and respawns at its max, with what is derived."});
    });
    if (stat.is_attribute && stat.is_life)
        fields.loader().error(fields.at("Attribute"), "bad-value", "the stat that means life cannot be an attribute");
    if (stat.min > stat.max)
        fields.loader().error(fields.at(fields.has("Min") ? "Min" : "Max"), "bad-value",
                              fmt::format("Min ({}) is above Max ({})", stat.min, stat.max));
}

Names built_in_stats(const LoadOptions& options) {
    Names ids;
    if (options.built_in)
        for (const char* id : built_in_order) ids.intern(id);
    return ids;
}

void number_stats(Loader& loader, std::span<const std::string> kept_order) {
    auto& catalogue = loader.catalogue<StatCatalogue>();
    const LoadOptions& options = loader.data().library->options();
    catalogue.ids = built_in_stats(options);
    const std::size_t built_in_count = catalogue.ids.size();
    for (const std::string& id : kept_order) catalogue.ids.intern(id);
    for (const std::string& id : options.stat_order) catalogue.ids.intern(id);
    for (const AssetFile& file : loader.shelf(AssetKind::Stat).files) catalogue.ids.intern(file.id);
    catalogue.stats.resize(catalogue.ids.size());
    for (std::uint32_t index = 0; index < catalogue.ids.size(); ++index) {
        catalogue.stats[index].index = StatId{index};
        catalogue.stats[index].id = catalogue.ids[index];
        catalogue.stats[index].is_life = same_id(catalogue.ids[index], options.life);
        catalogue.stats[index].is_built_in = index < built_in_count;
    }
    register_key_homes(loader.scratch<KeyHomes>());
}

void load_stats(Loader& loader) {
    auto& catalogue = loader.catalogue<StatCatalogue>();
    loader.read_each(AssetKind::Stat, Keys::Closed, [&](AssetIndex index, Fields& fields) {
        StatDef& stat = catalogue.stats[catalogue.ids.intern(loader.current_file().id)];
        read_stat(fields, stat);
        stat.defined = loader.data().usable(AssetKind::Stat, index);
    });
    link_derived(loader);
    for (StatDef& stat : catalogue.stats) {
        if (!stat.defined) continue;
        catalogue.defined_stats.push_back(stat.index);
        if (stat.is_life) catalogue.life = stat.index;
        if (same_id(stat.id, "Stamina")) catalogue.stamina = stat.index;
        if (stat.is_built_in && stat.id == "StaminaRegenDelay") catalogue.stamina_regen_delay = stat.index;
        stat.assumed = loader.data().assumed[AssetKind::Stat][*loader.shelf(AssetKind::Stat).ids.find(stat.id)];
    }
}

}  // namespace detail

Result<StatId> Assets::find_stat(std::string_view id) const {
    const auto& catalogue = data_->catalogue<detail::StatCatalogue>();
    if (const auto index = catalogue.ids.find(id); index && catalogue.defined(StatId{*index})) return StatId{*index};
    return tl::unexpected{data_->find(AssetKind::Stat, id).error()};
}

const StatType& Assets::stat(StatId stat) const {
    const auto& catalogue = data_->catalogue<detail::StatCatalogue>();
    if (!catalogue.defined(stat)) throw UsageError("these assets have no stat with that index");
    return catalogue[stat];
}

std::optional<StatId> Assets::life() const { return data_->catalogue<detail::StatCatalogue>().life; }

bool Assets::is_attribute(StatId stat) const {
    return data_->catalogue<detail::StatCatalogue>()[this->stat(stat).index].is_attribute;
}

std::span<const StatId> Assets::stats() const { return data_->catalogue<detail::StatCatalogue>().defined_stats; }

}  // namespace tickwell
