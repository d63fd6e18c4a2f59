#include "report/versions.hpp"

#include <algorithm>
#include <set>

#include "base/table.hpp"
#include "base/text.hpp"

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

std::string comparison_text(const RunComparison& found, const std::string& other_pack) {
    std::string text = "\n";
    for (const Diagnostic& cause : found.other_left_out)
        text += printable_lines("  In " + other_pack + ", " + cause.message);
    text += printable_lines("  " + comparison_verdict(found));
    if (found.differences.empty()) return text;

    std::vector<Row> rows{{"", "", "this run", other_pack, ""}};
    for (const Difference& row : found.differences)
        rows.push_back(
            {row.subject, row.measure, row.own, row.other, row.when ? "first " + parting_text(*row.when) : ""});
    return text + "\n" + format_table(rows, "<<>><");
}

}  // namespace tickwell::workbench
