#include "diff/pack_diff.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "base/paths.hpp"
#include "base/refusal.hpp"
#include "base/text.hpp"

namespace tickwell::workbench {
namespace {

using Values = Result<std::vector<AssetValue>>;
/// By what each is of, in the order in which to show them.
using Listed = std::vector<std::pair<std::string, std::string>>;

std::vector<PackDiff::Difference> differences_between(const Listed& older, const Listed& newer) {
    std::map<std::string, std::string> unmatched{older.begin(), older.end()};
    std::vector<PackDiff::Difference> all;
    for (const auto& [what, text] : newer) {
        auto before = unmatched.extract(what);
        if (!before || before.mapped() != text)
            all.push_back({what, before ? std::optional{before.mapped()} : std::nullopt, text});
    }
    for (const auto& [what, text] : older)
        if (unmatched.contains(what)) all.push_back({what, text, std::nullopt});
    return all;
}

Listed listed(const std::vector<AssetValue>& values) {
    Listed all;
    for (const AssetValue& value : values) all.emplace_back(value.pointer, value.text);
    return all;
}

Listed listed(const std::optional<Figures>& figures) {
    return figures ? Listed{figures->values.begin(), figures->values.end()} : Listed{};
}

/// Empty if it is the same in both.
std::optional<PackDiff::Change> change_of(const AssetName& asset, const Values& older, const Values& newer) {
    const auto is_broken = [](const Values& values) { return !values && values.error().code == "broken-asset"; };
    if (is_broken(newer)) return PackDiff::Change{.asset = asset, .kind = "broken", .remark = newer.error().message};
    if (!newer) return PackDiff::Change{asset, "removed"};
    if (!older) return PackDiff::Change{asset, is_broken(older) ? "mended" : "added"};
    std::vector<PackDiff::Difference> values = differences_between(listed(*older), listed(*newer));
    return values.empty() ? std::nullopt : std::optional{PackDiff::Change{asset, "changed", std::move(values)}};
}

std::vector<PackDiff::File> compare_files(const Pack& older, const Pack& newer) {
    const auto digests = [](const Pack& pack) {
        Listed all;
        for (const OtherFile& file : or_refuse(other_files(pack)))
            all.emplace_back(file.path, file.digest ? fmt::to_string(*file.digest) : fmt::format("size {}", file.size));
        return all;
    };
    const Listed before = digests(older), after = digests(newer);
    std::map<std::string, std::string> kinds;
    for (const auto& [path, digest] : after)
        if (digest.starts_with("size")) kinds[path] = "too large to compare";
    for (const auto& [path, was, is] : differences_between(before, after)) {
        const char* gone_or_changed = is ? "changed" : "removed";
        kinds[path] = was ? gone_or_changed : "added";
    }
    std::vector<PackDiff::File> files;
    files.reserve(kinds.size());
    for (const auto& [path, kind] : kinds) files.push_back({path, kind});
    return files;
}

/// Compares the assets of two versions, tries them, and traces each change to the figures that it may have moved.
class Comparer {
public:
    Comparer(Assets older, Assets newer) : versions_{std::move(older), std::move(newer)} {
        std::map<std::pair<AssetKind, std::string>, AssetName> all;
        for (const Assets& version : versions_)
            for (const AssetName& asset : own_assets(version)) all[{asset.kind, lower_case(asset.id)}] = asset;
        for (const auto& [key, asset] : all) entries_.push_back({asset});
    }

    void compare_values(PackDiff& diff) {
        for (std::size_t index = 0; index < entries_.size(); ++index) {
            Entry& entry = entries_[index];
            const Values older = asset_values(versions_[0], entry.asset),
                         newer = asset_values(versions_[1], entry.asset);
            for (const Values* values : {&older, &newer})
                if (*values) note_uses(index, **values);
            entry.change = change_of(entry.asset, older, newer);
            diff.unchanged_assets += entry.change ? 0 : 1;
        }
    }

    /// All of them, since a built-in stat or the config may act on an asset that does not name it.
    void try_assets(PackDiff& diff, const DiffProgress& progress) {
        if (diff.unchanged_assets == entries_.size()) return;
        for (std::size_t index = 0; index < entries_.size() && !diff.was_stopped; ++index) {
            try_asset(entries_[index], diff);
            diff.was_stopped = index + 1 < entries_.size() && !progress(index + 1, entries_.size());
        }
    }

    void list_changes(PackDiff& diff) {
        for (std::size_t index = 0; index < entries_.size(); ++index) {
            const std::optional<PackDiff::Change>& change = entries_[index].change;
            if (change) judge(diff.changes.emplace_back(*change), users_of(index), diff.was_stopped);
        }
    }

private:
    struct Entry {
        AssetName asset;
        std::optional<PackDiff::Change> change{};
        bool was_tried = false, has_moved = false;
        std::vector<std::string> gaps{};
    };

    // Any text that is an asset's id counts, and so does a file that a value came from. Too many is better than too
    // few.
    void note_uses(std::size_t user, const std::vector<AssetValue>& values) {
        for (const AssetValue& value : values) {
            if (value.text.starts_with('"'))
                users_[lower_case(value.text.substr(1, value.text.size() - 2))].insert(user);
            users_[lower_case(path_text(path_of(value.where.file).stem()))].insert(user);
            for (const std::string_view key : split(value.pointer, '/')) users_[lower_case(key)].insert(user);
        }
    }

    /// Itself, those that use it, and so on.
    [[nodiscard]] std::vector<std::size_t> users_of(std::size_t used) const {
        std::vector<std::size_t> found{used};
        std::set<std::size_t> seen{used};
        for (std::size_t next = 0; next < found.size() && !entries_[found[next]].has_moved; ++next) {
            const auto users = users_.find(lower_case(entries_[found[next]].asset.id));
            if (users == users_.end()) continue;
            for (const std::size_t user : users->second)
                if (seen.insert(user).second) found.push_back(user);
        }
        return found;
    }

    void try_asset(Entry& entry, PackDiff& diff) const {
        const std::optional<Figures> older = figures_of(versions_[0], entry.asset),
                                     newer = figures_of(versions_[1], entry.asset);
        entry.was_tried = older || newer;
        std::set<std::string> gaps;
        for (const std::optional<Figures>* figures : {&older, &newer})
            if (*figures)
                for (const Assumption& gap : (*figures)->gaps) gaps.insert(gap.subject);
        entry.gaps.assign(gaps.begin(), gaps.end());

        std::vector<PackDiff::Difference> moved = differences_between(listed(older), listed(newer));
        entry.has_moved = !moved.empty();
        if (entry.has_moved) diff.effects.push_back({entry.asset, std::move(moved), entry.gaps});
    }

    void judge(PackDiff::Change& change, const std::vector<std::size_t>& users, bool was_stopped) const {
        if (change.kind == "broken") return;
        std::set<std::string> gaps;
        bool any_tried = false, any_moved = false;
        for (const std::size_t user : users) {
            any_tried |= entries_[user].was_tried;
            any_moved |= entries_[user].has_moved;
            gaps.insert(entries_[user].gaps.begin(), entries_[user].gaps.end());
        }
        if (any_moved) {
            change.trial = PackDiff::Trial::Showed;
        } else if (was_stopped || !any_tried) {
            change.remark =
                was_stopped ? "the trials were stopped" : "no stat, item, effect or role that was tried names it";
        } else {
            change.trial = gaps.empty() ? PackDiff::Trial::ShowedNothing : PackDiff::Trial::Partial;
            change.remark = some_of({gaps.begin(), gaps.end()});
        }
    }

    std::array<Assets, 2> versions_;
    std::vector<Entry> entries_;
    /// By id in lower case.
    std::map<std::string, std::set<std::size_t>> users_;
};

Assets load_version(std::vector<Pack> packs, const Pack& own) {
    packs.push_back(own);
    return or_refuse(load_assets(packs));
}

}  // namespace

PackDiff compare_packs(const std::vector<Pack>& bases, const Pack& older, const Pack& newer,
                       const DiffProgress& progress) {
    PackDiff diff{path_text(older.path), path_text(newer.path)};
    Assets before = load_version(bases, older);
    Comparer comparer{std::move(before), load_version(bases, newer)};
    diff.files = compare_files(older, newer);
    comparer.compare_values(diff);
    comparer.try_assets(diff, progress);
    comparer.list_changes(diff);
    return diff;
}

}  // namespace tickwell::workbench
