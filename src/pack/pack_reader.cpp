#include "pack/pack_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/text.hpp"
#include "pack/asset_kinds.hpp"
#include "pack/file_tree.hpp"
#include "pack/limits.hpp"
#include "pack/sources.hpp"

namespace tickwell::detail {
namespace {

constexpr std::string_view json_extension = ".json";

/// What editors, version control and a Mac's archiver leave behind.
bool is_litter(const FileTree::Entry& entry) { return entry.name.starts_with('.') || entry.name == "__MACOSX"; }

/// Finds a pack's files. The first failure is kept, and everything after it finds nothing.
class PackScanner {
public:
    struct Found {
        RawFile file;
        std::string path;
        std::uint64_t size;
    };

    PackScanner(FileTree& tree, std::string name, std::vector<Diagnostic>& overlooked)
        : tree_(tree), name_(std::move(name)), overlooked_(overlooked) {}

    Result<std::vector<Found>> scan() {
        const std::vector<std::string> roots = possible_roots();
        for (const std::string& root : roots) {
            if (found_.empty())
                collect_assets(root_ = root);
            else
                note_second_root(root);
        }
        if (failure_) return tl::unexpected{*failure_};
        const auto looks_like_pack = [&](const std::string& root) {
            return child(root, "manifest.json", false) || child(root, "Server", true);
        };
        const auto likely_root = std::ranges::find_if(roots, looks_like_pack);
        if (found_.empty() && likely_root != roots.end()) root_ = *likely_root;
        if (found_.empty() && likely_root == roots.end())
            return failure("no-pack",
                           "no pack here: looked for manifest.json, Server/ and folders such as Entity/Stats/, at the "
                           "top, in src/main/resources and inside a single wrapping folder",
                           {name_});
        return std::move(found_);
    }

    /// After `scan`.
    Result<> list_all(PackListing& listing) {
        listing.root = root_;
        for (const auto& entry : list(root_))
            if (!entry.is_folder && same_id(entry.name, "manifest.json"))
                listing.files.push_back({entry.name, entry.size});
        for (const char* top : {"Server", "Common"})
            if (const auto folder = child(root_, top, true)) list_below(*folder, listing.files);
        if (failure_) return tl::unexpected{*failure_};
        return {};
    }

private:
    const std::vector<FileTree::Entry>& list(const std::string& folder) {
        const auto [listing, fresh] = listings_.try_emplace(folder);
        if (!fresh || failure_) return listing->second;
        if (auto entries = tree_.list(folder))
            listing->second = std::move(*entries);
        else
            failure_ = entries.error();
        std::erase_if(listing->second, is_litter);
        std::ranges::sort(listing->second, {}, &FileTree::Entry::name);
        return listing->second;
    }

    std::optional<std::string> child(const std::string& folder, std::string_view name, bool is_folder) {
        std::optional<std::string> first;
        for (const auto& entry : list(folder)) {
            if (entry.is_folder != is_folder || !same_id(entry.name, name)) continue;
            if (!first)
                first = folder + entry.name + "/";
            else if (is_folder)
                overlook(folder + entry.name,
                         fmt::format("nothing in this folder is loaded, since it differs from {} only in case",
                                     quote(*first)));
        }
        return first;
    }

    void overlook(const std::string& path, std::string message) {
        const std::string file = name_ + "/" + path;
        if (std::ranges::none_of(overlooked_, [&](const Diagnostic& known) { return known.where.file == file; }) &&
            overlooked_.size() < limits::findings_per_file)
            overlooked_.push_back({Severity::Warning, "overlooked-file", std::move(message), {file, 1, 1}});
    }

    /// `Stat` for `Stats`, or `Entities` for `Entity`.
    void note_near_folders(const std::string& folder, std::string_view wanted) {
        for (const auto& entry : list(folder))
            if (entry.is_folder && entry.name.size() <= wanted.size() + 2 &&
                fold(entry.name).starts_with(fold(wanted.substr(0, wanted.size() - 1))))
                overlook(folder + entry.name, "nothing in this folder is loaded" + did_you_mean(wanted));
    }

    std::optional<std::string> descend(const std::string& folder, std::string_view path) {
        const std::size_t slash = path.find('/');
        const auto next = child(folder, path.substr(0, slash), true);
        if (!next && fold(folder).find("server/") != std::string::npos)
            note_near_folders(folder, path.substr(0, slash));
        return !next || slash == std::string_view::npos ? next : descend(*next, path.substr(slash + 1));
    }

    std::vector<std::string> possible_roots() {
        std::vector<std::string> roots;
        const auto add_with_resources = [&](const std::string& folder) {
            if (const auto resources = descend(folder, "src/main/resources")) roots.push_back(*resources);
            roots.push_back(folder);
        };
        add_with_resources("");
        if (const auto& top = list(""); std::ranges::count_if(top, &FileTree::Entry::is_folder) == 1)
            add_with_resources(std::ranges::find_if(top, &FileTree::Entry::is_folder)->name + "/");
        return roots;
    }

    void note_second_root(const std::string& root) {
        for (const KindInfo& kind : asset_kinds)
            if (auto folder = descend(root, fmt::format("Server/{}", kind.folder))) {
                folder->pop_back();
                overlook(*folder, root_.empty()
                                      ? "nothing in this folder is loaded, since the pack is at the top"
                                      : "nothing in this folder is loaded, since the pack is in " + quote(root_));
            }
    }

    void collect_assets(const std::string& root) {
        for (const KindInfo& kind : asset_kinds) {
            if (const auto folder = descend(root, kind.folder))
                collect(*folder, kind.kind, fold(root).ends_with("server/"));
            if (const auto folder = descend(root, fmt::format("Server/{}", kind.folder)))
                collect(*folder, kind.kind, true);
        }
    }

    void collect(const std::string& folder, AssetKind kind, bool under_server) {
        if (std::cmp_greater(std::ranges::count(folder, '/'), limits::nesting))
            refuse(name_, fmt::format("folders nest more than {} deep", limits::nesting));
        for (const auto& entry : list(folder)) {
            if (failure_) return;
            const std::string path = folder + entry.name;
            if (entry.is_folder) {
                collect(path + "/", kind, under_server);
            } else if (fold(entry.name).ends_with(json_extension)) {
                const std::string id = entry.name.substr(0, entry.name.size() - json_extension.size());
                found_.push_back({{kind, id, name_ + "/" + path, {}, under_server}, path, entry.size});
                check_limits(found_.back());
            } else if (fold(entry.name).ends_with(".json.txt")) {
                overlook(path, "this file is not loaded: its name must end in .json, and an editor has added .txt");
            }
        }
    }

    void list_below(const std::string& folder, std::vector<PackSource::File>& files) {
        if (std::cmp_greater(std::ranges::count(folder, '/'), limits::nesting))
            refuse(name_, fmt::format("folders nest more than {} deep", limits::nesting));
        for (const auto& entry : list(folder)) {
            if (files.size() == limits::listed_files)
                refuse(name_, fmt::format("a pack may have at most {} files", limits::listed_files));
            if (failure_) return;
            if (entry.is_folder)
                list_below(folder + entry.name + "/", files);
            else
                files.push_back({folder.substr(root_.size()) + entry.name, entry.size});
        }
    }

    void check_limits(const Found& latest) {
        if (latest.size > limits::file_bytes)
            refuse(latest.file.name, limits::of_file_bytes());
        else if ((total_bytes_ += latest.size) > limits::pack_bytes)
            refuse(name_, limits::of_pack_bytes());
        else if (found_.size() > limits::pack_files)
            refuse(name_, fmt::format("a pack may have at most {} asset files", limits::pack_files));
        else if (latest.file.kind == AssetKind::Stat && ++stat_files_ > limits::stats)
            refuse(name_, limits::of_stats());
    }

    void refuse(const std::string& file, std::string message) {
        failure_ = failure("limit", std::move(message), {file}).value();
    }

    FileTree& tree_;
    std::string name_, root_;
    std::vector<Diagnostic>& overlooked_;
    std::map<std::string, std::vector<FileTree::Entry>> listings_;
    std::vector<Found> found_;
    std::uint64_t total_bytes_ = 0, stat_files_ = 0;
    std::optional<Diagnostic> failure_;
};

std::string name_for_messages(const Pack& pack) {
    std::string name = to_utf8(pack.path);
    while (name.size() > 1 && name.ends_with('/')) name.pop_back();
    return name;
}

/// Fills in all of `listing`, or with `lists_all` false only its name and source.
Result<std::vector<PackScanner::Found>> scan_pack(const Pack& pack, std::vector<Diagnostic>& overlooked,
                                                  PackListing& listing, bool lists_all) {
    listing = {name_for_messages(pack), pack.base};
    const auto source = pack.open();
    if (!source) return tl::unexpected{source.error()};
    listing.source = *source;

    FileTree tree{**source};
    PackScanner scanner{tree, listing.name, overlooked};
    auto found = scanner.scan();
    if (found && lists_all)
        if (const Result<> listed = scanner.list_all(listing); !listed) return tl::unexpected{listed.error()};
    return found;
}

}  // namespace

Result<PackListing> list_pack(const Pack& pack) {
    PackListing listing;
    std::vector<Diagnostic> overlooked;
    if (const auto found = scan_pack(pack, overlooked, listing, true); !found) return tl::unexpected{found.error()};
    return listing;
}

Result<std::vector<RawFile>> read_pack(const Pack& pack, std::vector<Diagnostic>& overlooked, PackListing* listing) {
    PackListing unasked;
    PackListing& opened = listing ? *listing : unasked;
    auto found = scan_pack(pack, overlooked, opened, listing != nullptr);
    if (!found) return tl::unexpected{found.error()};

    std::vector<RawFile> files;
    files.reserve(found->size());
    for (auto& [file, inner_path, size] : *found) {
        auto bytes = opened.source->read({inner_path, size});
        if (!bytes) return failure(bytes.error().code, bytes.error().message, {file.name});
        // The limits were tested on the listed sizes.
        if (bytes->size() != size)
            return failure("unreadable",
                           fmt::format("this file was listed with {} bytes, and has {}", size, bytes->size()),
                           {file.name});
        file.bytes = std::move(*bytes);
        files.push_back(std::move(file));
    }
    return files;
}

}  // namespace tickwell::detail

namespace tickwell {

Result<std::shared_ptr<PackSource>> Pack::open() const {
    if (source) return source;
    std::error_code counts_as_absent;
    const auto status = std::filesystem::status(path, counts_as_absent);
    if (is_directory(status)) return detail::open_folder(path);
    if (is_regular_file(status)) return detail::open_archive(path);
    return detail::failure("no-pack", "no pack here: there is no such folder or archive",
                           {detail::name_for_messages(*this)});
}

}  // namespace tickwell
