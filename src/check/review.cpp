#include "check/review.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "check/base_data.hpp"
#include "check/intent.hpp"
#include "check/names_file.hpp"
#include "check/role_tree.hpp"
#include "check/unreached_roles.hpp"
#include "check/verdicts.hpp"
#include "world/loading.hpp"

namespace tickwell {
namespace detail {
namespace {

Result<> take_stock(const std::vector<PackListing>& listings, const CheckSettings& settings,
                    const Library::Overlay& overlay, Inventory& inventory, Findings& findings) {
    for (const PackListing& listing : listings)
        if (Result<> added = inventory.add_pack(listing, overlay, findings); !added) return added;
    for (const auto& [file, text] : settings.names)
        if (Result<> added = read_names_file(file, text, inventory); !added) return added;
    if (settings.game.empty()) return {};

    const std::optional<Versions> chosen = parse_versions(settings.game);
    if (!chosen)
        return failure("usage", fmt::format("{} is no version of the game: write {}, or a dated build",
                                            quote(settings.game), word_list(inventory.vocabulary.versions)));
    for (Inventory::OwnPack& pack : inventory.packs) pack.manifest.versions = *chosen;
    return {};
}

void check_roles(Walker& walker, Loader& loader) {
    RoleTrees trees{walker, loader};
    for (const Document& document : walker.inventory.documents) {
        if (document.kind->loaded_as != AssetKind::Role || !document.root) continue;
        const RoleNode file = trees.of_file(*document.root);
        check_states(file, walker.remarks);
        check_nodes_of_file(file, walker.remarks);
        if (const std::optional<RoleNode> role = trees.of_spawned(*document.root))
            check_nodes_of_spawned(*role, walker.remarks);
    }
}

std::string counted(std::size_t count, std::string_view noun) {
    if (count == 1 || noun.ends_with('s')) return fmt::format("{} {}", count, noun);
    return noun.ends_with('y') ? fmt::format("{} {}ies", count, noun.substr(0, noun.size() - 1))
                               : fmt::format("{} {}s", count, noun);
}

std::optional<Diagnostic> note_on_external(const Links& links) {
    constexpr std::size_t shown = 3;
    std::vector<std::string> parts;
    parts.reserve(links.external.size());
    for (const auto& [noun, names] : links.external)
        parts.push_back(
            fmt::format("{} ({})", counted(names.size(), noun), word_list({names.begin(), names.end()}, "and", shown)));
    if (parts.empty()) return std::nullopt;
    return Diagnostic{Severity::Note, "external-references",
                      fmt::format("these are named but not in the packs, and are probably the game's: {}; give the "
                                  "game's Assets.zip as a base to resolve them",
                                  fmt::join(parts, ", "))};
}

Result<Review> review_own_game(const std::vector<Pack>& packs, const CheckSettings& settings) {
    const auto library = Library::open(packs, settings.load);
    if (!library) return tl::unexpected{library.error()};
    const auto data = build_assets(*library, std::make_shared<const Registry>(settings.registry));
    Review result;
    result.report.findings = data->diagnostics;
    if (const Result<> alive = require_life(*data); !alive) result.report.findings.push_back(alive.error());
    result.report.unchecked = {"the keys and files that Tickwell does not read"};
    return result;
}

std::vector<std::string> list_unchecked(const Walker& walker) {
    std::vector<std::string> unchecked;
    std::size_t external = 0, undescribed = 0;
    Words folders;
    for (const auto& [noun, names] : walker.links.external) external += names.size();
    for (const auto& [folder, count] : walker.inventory.undescribed) {
        undescribed += count;
        folders.push_back(folder);
    }
    if (external > 0) unchecked.push_back(fmt::format("{} that only a base can resolve", counted(external, "name")));
    if (undescribed > 0)
        unchecked.push_back(
            fmt::format("the keys of {} in {}", counted(undescribed, "file"), word_list(folders, "and", 6)));
    if (const auto& types = walker.foreign_types; !types.empty())
        unchecked.push_back(fmt::format("the keys of {} that {} newer or a plug-in's ({})",
                                        counted(types.size(), "type"), types.size() == 1 ? "is" : "are",
                                        word_list({types.begin(), types.end()}, "and", 4)));
    const auto broken = std::ranges::count_if(walker.inventory.documents, [](const Document& document) {
        return !document.root && !document.source->text.empty();
    });
    if (broken > 0)
        unchecked.push_back(fmt::format("the rest of {} with a fault in the JSON itself",
                                        counted(static_cast<std::size_t>(broken), "file")));
    for (const Inventory::OwnPack& pack : walker.inventory.packs)
        if (pack.has_broken_manifest)
            unchecked.push_back(fmt::format("the manifest of {}, which is not JSON", quote(pack.name)));
    return unchecked;
}

}  // namespace

Result<Review> review(const std::vector<Pack>& packs, const CheckSettings& settings, const Library::Overlay& overlay) {
    const LoadOptions& load = settings.load;
    if (settings.bases && (!load.built_in || load.life != LoadOptions{}.life || !load.stat_order.empty()))
        throw UsageError{"CheckSettings::bases were read with the default LoadOptions, and cannot be used with others"};
    if (!load.built_in && (!settings.game.empty() || !settings.names.empty()))
        throw UsageError{"CheckSettings::game and names are about the game, and need the built-in pack"};
    if (!load.built_in) return review_own_game(packs, settings);

    const BaseData* bases = settings.bases ? &BaseData::of(*settings.bases) : nullptr;
    std::vector<PackListing> listings;
    const auto library = bases ? Library::extend(bases->library, packs, &listings, overlay)
                               : Library::open(packs, load, &listings, overlay);
    if (!library) return tl::unexpected{library.error()};
    Inventory inventory{**library, bases ? &bases->inventory : nullptr};
    Findings of_other_files;
    if (const Result<> taken = take_stock(listings, settings, overlay, inventory, of_other_files); !taken)
        return tl::unexpected{taken.error()};

    const auto registry = std::make_shared<const Registry>(settings.registry);
    Remarks remarks;
    Verdicts verdicts{inventory, remarks};
    Loader for_findings{*library, registry};
    for_findings.pass_over(AssetKind::Role, unreached_roles(**library));
    verdicts.add_loaders(findings_of_loading(std::move(for_findings)));
    verdicts.add_loaders(of_other_files.sorted());

    Links links{inventory, remarks};
    Walker walker{inventory, *registry, remarks, links};
    Intent intent{walker};
    walker.on_record = std::bind_front(&Intent::note, &intent);
    for (const Document& document : inventory.documents) walker.check_file(document);
    Loader for_scopes{*library, registry};
    check_roles(walker, for_scopes);
    links.judge();
    intent.judge();

    Review result = verdicts.conclude();
    if (std::optional<Diagnostic> note = note_on_external(links)) result.report.findings.push_back(std::move(*note));
    result.report.unchecked = list_unchecked(walker);
    return result;
}

}  // namespace detail

Result<CheckReport> check_report(const std::vector<Pack>& packs, const CheckSettings& settings) {
    Result<detail::Review> review = detail::review(packs, settings);
    if (!review) return tl::unexpected{review.error()};
    return std::move(review->report);
}

Result<std::vector<Diagnostic>> check_packs(const std::vector<Pack>& packs, const Registry& registry) {
    Result<CheckReport> report = check_report(packs, {registry});
    if (!report) return tl::unexpected{report.error()};
    return std::move(report->findings);
}

// A key that is spelt right at last has its value checked, which may have a fix of its own. So it goes round until
// nothing is left, which takes as many rounds as such keys are nested.
Result<std::vector<FixedFile>> fix_packs(const std::vector<Pack>& packs, const CheckSettings& settings) {
    std::map<std::string, FixedFile> by_name;
    detail::Library::Overlay overlay;
    for (std::size_t round = 0; round < detail::limits::nesting; ++round) {
        const Result<detail::Review> review = detail::review(packs, settings, overlay);
        if (!review) return tl::unexpected{review.error()};
        if (review->mended.empty()) break;
        for (const FixedFile& file : review->mended) {
            FixedFile& so_far = by_name.try_emplace(file.file, FixedFile{file.file, file.before}).first->second;
            so_far.after = overlay[file.file] = file.after;
            so_far.fixes.insert(so_far.fixes.end(), file.fixes.begin(), file.fixes.end());
        }
    }
    std::vector<FixedFile> files;
    files.reserve(by_name.size());
    for (auto& [name, file] : by_name) files.push_back(std::move(file));
    return files;
}

std::vector<std::string> finding_codes() {
    std::set<std::string> codes{detail::finding_code_table.begin(), detail::finding_code_table.end()};
    for (std::string& code : detail::Intent::codes()) codes.insert(std::move(code));
    return {codes.begin(), codes.end()};
}

}  // namespace tickwell
