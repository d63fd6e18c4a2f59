#include "check/names_file.hpp"

#include <tickwell/check.hpp>

#include "check/likeness.hpp"

namespace tickwell {
namespace {

constexpr std::string_view names_heading = "tickwell names 1";

/// The folder under which a file is listed. Empty for one that nothing can name.
std::string listed_folder(std::string_view path) {
    if (path.find_first_of("\r\n") != std::string_view::npos) return "";
    if (const auto common = detail::path_within("Common", path))
        return "Common/" + std::string{common->substr(0, common->rfind('/') + 1)};
    const std::optional<std::string_view> inner = detail::path_within("Server", path);
    const detail::GameKind* kind = inner ? detail::Vocabulary::game().kind_at(*inner) : nullptr;
    return kind ? "Server/" + std::string{kind->folder} + "/" : "";
}

}  // namespace

Result<std::string> list_names(const Pack& pack) {
    const Result<detail::PackListing> listing = detail::list_pack(pack);
    if (!listing) return tl::unexpected{listing.error()};
    std::map<std::string, std::set<std::string>> by_folder;
    for (const PackSource::File& file : listing->files)
        if (const std::string folder = listed_folder(file.path); !folder.empty())
            by_folder[folder].insert(file.path.substr(file.path.rfind('/') + 1));

    std::string text = std::string{names_heading} + "\n";
    for (const auto& [folder, names] : by_folder) {
        text += folder + "\n";
        for (const std::string& name : names) text += name + "\n";
    }
    return text + "/\n";
}

Result<> detail::read_names_file(const std::string& file, std::string_view text, Inventory& inventory) {
    if (text.starts_with("\uFEFF")) text.remove_prefix(3);
    std::vector<std::string_view> lines = split_at(text, "\r\n");
    for (std::string_view& line : lines) line = line.substr(0, line.find_last_not_of(" \t") + 1);
    std::erase(lines, "");
    if (lines.empty() || lines[0] != names_heading)
        return failure("bad-value",
                       "this is not a file that `tickwell names` wrote, in UTF-8, or a newer Tickwell wrote it",
                       {file, 1, 1});
    // Without the last line, every name that was cut off would be reported as missing.
    if (lines.back() != "/")
        return failure("bad-value", "this list of names is cut short: write it again with `tickwell names`", {file});

    inventory.has_base = true;
    std::string folder;
    for (const std::string_view line : std::span{lines}.subspan(1)) {
        if (line.ends_with('/'))
            folder = line;
        else
            inventory.add_base_file(folder + std::string{line});
    }
    return {};
}

}  // namespace tickwell
