#include "pack/merge.hpp"

namespace tickwell::detail {
namespace {

/// A child's Armor starts afresh but for two fields. The game keeps the first. Tickwell keeps the slot too, since
/// scenarios have relied on it, and `check` warns of that.
const Json& merge_armor(Arena& arena, const Json& parent, const Json& child) {
    std::vector<const Json*> kept;
    for (const char* key : {"DamageClassEnhancement", "ArmorSlot"})
        if (const Json* member = parent.find(key)) kept.push_back(member);
    return merge(arena, {.type = Json::Type::Object, .children = kept}, child, Merging::Whole);
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

const Json& merge_member(Arena& arena, const Json& inherited, const Json& own, Merging merging) {
    if (merging == Merging::Whole || !inherited.is(Json::Type::Object) || !own.is(Json::Type::Object)) return own;
    if (merging == Merging::AsInteraction) {
        const bool is_record = is_among(own.key, {"DamageCalculator", "DamageEffects", "Effects", "Rules", "Cooldown",
                                                  "AngledWielding", "Selector"});
        return is_record ? merge(arena, inherited, own, Merging::Whole) : own;
    }
    if (merging == Merging::AsItem) {
        if (own.key == "Armor") return merge_armor(arena, inherited, own);
        if (is_among(own.key, {"Weapon", "Utility"})) return own;
        if (is_among(own.key, {"Interactions", "InteractionVars"})) return merge(arena, inherited, own, Merging::Whole);
    }
    return merge(arena, inherited, own, Merging::Deep);
}

/// Types of one family have the same fields.
std::string_view family_of(const Json& interaction) {
    constexpr std::string_view suffix = "WithModifier";
    const Json* type = interaction.find("Type");
    std::string_view name = type ? type->text : "";
    if (name.ends_with(suffix)) name.remove_suffix(suffix.size());
    return name;
}

bool has_plain_branches(std::string_view family) {
    return !is_among(
        family, {"Serial", "Parallel", "Replace", "FirstClick", "Charging", "Chaining", "Wielding", "DamageEntity"});
}

/// The members of an interaction that a child can have from it. The game passes on field by field: those of every
/// interaction always, a type's own only to that type, and a few of those never.
std::vector<const Json*> inheritable_members(const Json& parent, const Json& child) {
    const std::string_view theirs = family_of(parent);
    const std::string_view own = child.find("Type") ? family_of(child) : theirs;
    // A parent with no Type has it from a file that is missing, and may well be of the child's.
    const bool related = own == theirs || theirs.empty();
    const auto passes_on = [&](std::string_view key) {
        if (is_among(key, {"RunTime", "Effects", "CancelOnItemChange", "Rules", "Settings"})) return true;
        if (is_among(key, {"Next", "Failed"}))
            return related || (has_plain_branches(own) && has_plain_branches(theirs));
        if (!related || key == "InteractionModifierId") return false;
        if (own == "ChangeStat") return !is_among(key, {"StatModifiers", "ValueType", "Behaviour"});
        if (own == "EffectCondition") return !is_among(key, {"EntityEffectIds", "Match"});
        return own != "Selector" || key != "FailOn";
    };
    std::vector<const Json*> members;
    for (const Json* member : parent.children)
        if (passes_on(member->key)) members.push_back(member);
    return members;
}

}  // namespace

const Json& merge(Arena& arena, const Json& parent, const Json& child, Merging merging) {
    std::vector<const Json*> members = merging == Merging::AsInteraction
                                           ? inheritable_members(parent, child)
                                           : std::vector<const Json*>{parent.children.begin(), parent.children.end()};
    members.insert(members.end(), child.children.begin(), child.children.end());
    combine_equal_keys(
        members, [&](const Json& inherited, const Json& own) { return &merge_member(arena, inherited, own, merging); });
    Json merged = child;
    merged.children = arena.keep(members);
    return *arena.keep(merged);
}

}  // namespace tickwell::detail
