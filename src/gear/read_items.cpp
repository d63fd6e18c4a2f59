#include "gear/read_items.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "stats/read_conditions.hpp"
#include "stats/read_stats.hpp"

namespace tickwell::detail {

namespace {

constexpr std::string_view dropped = "this is dropped";

void read_held(Fields& item, const char* key, ItemDef::Use& use) {
    item.object(key, Keys::Open, [&](Fields& fields) {
        use.modifiers = read_modifiers(fields, {"StatModifiers", "Modifiers while it is held, by stat."});
        for (const Json* name : fields.texts({"EntityStatsToClear", "Stats that go to their min when it is equipped."}))
            if (const auto stat = refer_to_stat(fields.loader(), name->text, name->span, dropped))
                use.clears.push_back(*stat);
    });
}

void read_armor(Fields& fields, ItemDef& item, std::string_view id) {
    const GearSlot place = fields.choice({"ArmorSlot", "Where it is worn."}, GearSlot::Head, armor_place_names);
    if (fields.has("ArmorSlot")) item.armor_place = place;
    if (place != GearSlot::Head && fields.at("ArmorSlot").source != fields.json().span.source)
        fields.loader().warn(
            fields.json().key_span(), "game-spelling",
            fmt::format(
                R"(this `Armor` replaces its Parent's whole, so the game makes its slot Head: add "ArmorSlot": "{}")",
                name_of(place)));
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
    set.rank = static_cast<int>(place);
    stats.rule_sets.push_back(std::move(set));
}

}  // namespace

void read_item(Fields& fields, ItemDef& item, std::string_view id) {
    item.source = &fields.json();
    fields.object("Armor", Keys::Open, [&](Fields& armor) { read_armor(armor, item, id); });
    read_held(fields, "Weapon", item.weapon);
    read_held(fields, "Utility", item.utility);
}

void finish_items(Loader& loader) {
    for (ItemDef& item : loader.catalogue<ItemCatalogue>().items)
        item.assumed = loader.assumed_by(AssetKind::Item, item.index);
}

void load_items(Loader& loader, std::set<StatId>& modified) {
    std::vector<ItemDef>& items = loader.catalogue<ItemCatalogue>().items;
    items.resize(loader.shelf(AssetKind::Item).files.size());
    loader.read_each(AssetKind::Item, Keys::Open, [&](AssetIndex index, Fields& fields) {
        read_item(fields, items[index], loader.current_file().id);
    });
    for (AssetIndex index = 0; index < items.size(); ++index) items[index].index = index;
    const auto& stats = loader.catalogue<StatCatalogue>();
    for (ItemDef& item : items)
        for (ItemDef::Use* use : {&item.armor, &item.weapon, &item.utility}) {
            for (const StatModifier& modifier : use->modifiers) modified.insert(modifier.stat);
            drop_broken_stats(use->modifiers, stats);
            std::erase_if(use->clears, [&](StatId stat) { return !stats.defined(stat); });
        }
}

}  // namespace tickwell::detail
