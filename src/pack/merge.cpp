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

const Json& merge_member(Arena& arena, const Json& inherited, const Json& own, Merging merging) {
    if (merging == Merging::Whole || !inherited.is(Json::Type::Object) || !own.is(Json::Type::Object)) return own;
    if (merging == Merging::AsItem && own.key == "Armor") return merge_armor(arena, inherited, own);
    if (merging == Merging::AsItem && (own.key == "Weapon" || own.key == "Utility")) return own;
    return merge(arena, inherited, own, Merging::Deep);
}

}  // namespace

const Json& merge(Arena& arena, const Json& parent, const Json& child, Merging merging) {
    std::vector<const Json*> members{parent.children.begin(), parent.children.end()};
    members.insert(members.end(), child.children.begin(), child.children.end());
    combine_equal_keys(
        members, [&](const Json& inherited, const Json& own) { return &merge_member(arena, inherited, own, merging); });
    Json merged = child;
    merged.children = arena.keep(members);
    return *arena.keep(merged);
}

}  // namespace tickwell::detail
