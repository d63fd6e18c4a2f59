#include "check/unreached_roles.hpp"

namespace tickwell::detail {
namespace {

template <class Visit>
void for_each_text(const Json& value, const Visit& visit) {
    if (value.is(Json::Type::Text)) visit(value);
    for (const Json* child : value.children) for_each_text(*child, visit);
}

/// For each role file, those that have a Reference to it.
std::vector<std::vector<AssetIndex>> referrers_of(const Shelf& roles) {
    std::vector<std::vector<AssetIndex>> referrers(roles.files.size());
    for (AssetIndex index = 0; index < roles.files.size(); ++index) {
        if (!roles.files[index].root) continue;
        for_each_text(*roles.files[index].root, [&](const Json& text) {
            if (text.key != "Reference") return;
            if (const auto referred = roles.ids.find(text.text)) referrers[*referred].push_back(index);
        });
    }
    return referrers;
}

}  // namespace

std::vector<bool> unreached_roles(const Library& library) {
    const Shelf& roles = library.shelf(AssetKind::Role);
    std::vector<bool> unreached(roles.files.size(), true);
    std::vector<AssetIndex> reached;
    const auto reach = [&](AssetIndex index) {
        if (unreached[index]) reached.push_back(index);
        unreached[index] = false;
    };
    for (AssetIndex index = 0; index < roles.files.size(); ++index)
        if (!roles.files[index].source->quiet) reach(index);
    const std::vector<AssetIndex> own = reached;

    const auto referrers = referrers_of(roles);
    while (!reached.empty()) {
        const AssetIndex next = reached.back();
        reached.pop_back();
        for (const AssetIndex referrer : referrers[next]) reach(referrer);
    }

    const auto reach_named = [&](const Json& text) {
        if (const auto named = roles.ids.find(text.text)) unreached[*named] = false;
    };
    for (const AssetIndex index : own)
        if (const Json* root = roles.files[index].root) for_each_text(*root, reach_named);
    return unreached;
}

}  // namespace tickwell::detail
