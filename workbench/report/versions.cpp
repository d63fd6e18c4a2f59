#include "report/versions.hpp"

#include <algorithm>
#include <set>

#include "base/table.hpp"
#include "report/differences.hpp"

namespace tickwell::workbench {

namespace {

std::set<std::string> ids_of(const Pack& pack) {
    std::set<std::string> ids;
    if (const Result<Assets> assets = load_assets({pack}))
        for (const AssetKind kind :
             {AssetKind::Stat, AssetKind::Effect, AssetKind::Item, AssetKind::Role, AssetKind::Config})
            for (const std::string& id : assets->ids(kind, false)) ids.insert(id);
    return ids;
}

}  // namespace

void swap_in(const Pack& other, std::vector<Pack>& packs) {
    const std::set<std::string> ids = ids_of(other);
    Pack* best = nullptr;
    std::ptrdiff_t most = 0;
    for (Pack& pack : packs) {
        if (pack.base) continue;
        const auto shared =
            std::ranges::count_if(ids_of(pack), [&](const std::string& id) { return ids.contains(id); });
        if (shared >= most) best = &pack;
        most = std::max(most, shared);
    }
    if (best)
        *best = other;
    else
        packs.push_back(other);
}

std::string comparison(const Recording& own, const Recording& other, const std::string& other_pack) {
    std::vector<Row> rows{{"", "", "this run", other_pack}};
    for (const Difference& row : differences(own, other))
        rows.push_back({row.subject, row.measure, row.own, row.other});
    if (rows.size() > 1) return "\n" + format_table(rows, "<<>>");
    if (own.assumed.empty()) return "\n  The two versions do the same.\n";
    return "\n  No difference showed in what was run. The versions may differ in what was assumed.\n";
}

}  // namespace tickwell::workbench
