#include "interactions/outline.hpp"

#include <set>

#include "gear/definitions.hpp"

namespace tickwell {

namespace {

template <class T>
void keep_one_of_each(std::vector<T>& values) {
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

/// Adds one entry to `sums` for each key, which `name(key)` spells.
template <class Name>
void sum_by_key(const std::vector<detail::Adjustment>& adjustments, const Name& name,
                std::vector<ItemExplanation::Adjustment>& sums) {
    std::map<std::uint32_t, ItemExplanation::Adjustment> by_key;
    for (const detail::Adjustment& adjustment : adjustments) {
        ItemExplanation::Adjustment& sum = by_key[adjustment.key];
        sum.cause = name(adjustment.key);
        float& part = adjustment.is_share ? sum.share : sum.flat;
        part = detail::saturate(part + adjustment.amount);
    }
    for (auto& [key, sum] : by_key) sums.push_back(std::move(sum));
}

void explain_protection(const detail::DamageCatalogue& damage, detail::AssetIndex item, ItemExplanation& explanation) {
    const auto cause_name = [&](std::uint32_t key) { return damage.cause_ids[key]; };
    const auto class_name = [](std::uint32_t key) {
        return std::array{"Unknown", "Light", "Charged", "Signature"}.at(key);
    };
    sum_by_key(damage.armor[item].resistances, cause_name, explanation.resistances);
    sum_by_key(damage.armor[item].enhancements, cause_name, explanation.enhancements);
    sum_by_key(damage.armor[item].class_enhancements, class_name, explanation.enhancements);
}

std::optional<std::string_view> missing_parent(const detail::AssetData& data, detail::Assumed assumed) {
    for (const detail::AssumptionSite& site : data.assumptions[static_cast<std::size_t>(assumed)])
        if (site.noun == "Parent") return site.subject;
    return std::nullopt;
}

/// Damage takes no time, so it needs no Parent for that.
bool lacks_own_timing(const detail::Step& step) {
    return !step.source->find("RunTime") && !step.source->find("DamageCalculator");
}

std::optional<GearSlot> meant_slot(const detail::ItemDef& item, bool has_buttons) {
    if (item.armor_place) return item.armor_place;
    if (item.source->find("Weapon")) return GearSlot::Weapon;
    if (item.source->find("Utility") && !has_buttons) return GearSlot::Utility;
    return has_buttons ? std::optional{GearSlot::Weapon} : std::nullopt;
}

}  // namespace

RootOutline detail::outline_root(const AssetData& data, std::string_view name, const Step& root, const VarSet* vars) {
    RootOutline found{std::string{name}, std::string{root.id}, root.span().location()};
    Outline outline{data, data.catalogue<DamageCatalogue>(), vars, found, {&root}};
    std::set<const Step*> seen;
    for (std::size_t next = 0; next < outline.pending.size(); ++next) {
        const Step* step = outline.pending[next];
        if (!step || !seen.insert(step).second) continue;
        if (step->missing) found.missing.emplace_back(step->id);
        if (const auto parent = missing_parent(data, step->assumed); parent && lacks_own_timing(*step))
            found.missing.emplace_back(*parent);
        step->behaviour->outline(*step, outline);
    }
    keep_one_of_each(found.holds);
    keep_one_of_each(found.missing);
    keep_one_of_each(found.effects);
    return found;
}

std::vector<RootOutline> detail::outline_vars(const AssetData& data, const VarSet* vars) {
    std::vector<RootOutline> outlines;
    if (!vars) return outlines;
    for (const VarSet::Var& var : vars->vars) outlines.push_back(outline_root(data, var.name, *var.root, vars));
    std::ranges::sort(outlines, {}, &RootOutline::name);
    return outlines;
}

Result<ItemExplanation> explain_item(const Assets& assets, std::string_view item) {
    const auto& data = detail::AssetData::of(assets);
    const auto index = data.find(AssetKind::Item, item);
    if (!index) return tl::unexpected{index.error()};
    const detail::ItemDef& definition = data.catalogue<detail::ItemCatalogue>().items[*index];
    const detail::ItemUse& use = data.catalogue<detail::InteractionCatalogue>().items[*index];

    ItemExplanation explanation{definition.source->span.location()};
    explanation.missing_parent = missing_parent(data, definition.assumed).value_or("");
    for (std::size_t button = 0; button < button_names.size(); ++button)
        if (const detail::Step* root = use.roots.at(button))
            explanation.buttons.push_back(outline_root(data, button_names.at(button), *root, use.vars));
    explanation.vars = outline_vars(data, use.vars);
    explanation.slot = meant_slot(definition, !explanation.buttons.empty());
    explain_protection(data.catalogue<detail::DamageCatalogue>(), *index, explanation);
    if (const detail::Json* block = definition.source->find("BlockType"))
        if (const detail::Json* roots = block->find("Interactions"); roots && !roots->children.empty())
            explanation.block_interactions = roots->key_span().location();
    return explanation;
}

}  // namespace tickwell
