#include "files/outputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <set>
#include <tickwell/assets.hpp>

#include "files/replace_file.hpp"
#include "system/workbench.hpp"

namespace tickwell::app {
namespace {

bool is_asset_file(const std::filesystem::path& path) {
    const auto is_server = [](const std::filesystem::path& part) { return same_id(part.string(), "Server"); };
    return same_id(path.filename().string(), "manifest.json") ||
           (same_id(path.extension().string(), ".json") && std::ranges::any_of(path, is_server));
}

/// A scenario may name any pack or save, also in a line that a run never reaches. So those are known by their kind.
std::optional<std::string_view> kind_of_input(const std::filesystem::path& path) {
    if (same_id(path.extension().string(), ".tick")) return "a scenario";
    if (std::error_code counts_as_absent; !is_regular_file(path, counts_as_absent)) return std::nullopt;
    if (is_asset_file(path)) return "a pack's file";

    std::string start(16, '\0');
    std::ifstream{path, std::ios::binary}.read(start.data(), static_cast<std::streamsize>(start.size()));
    if (start.starts_with("SQLite format 3")) return "a save";
    if (start.starts_with("TICKWREC")) return "a recording";
    if (start.starts_with("PK\3\4") || start.starts_with("PK\5\6")) return "an archive";
    return std::nullopt;
}

[[noreturn]] void refuse_overwrite(const std::string& output, std::string_view what) {
    throw Refusal{"usage", fmt::format("this would overwrite {}; name another file for the output", what), {output}};
}

}  // namespace

Outputs::Outputs(const std::vector<std::string>& outputs, std::vector<std::string> inputs)
    : inputs_(std::move(inputs)) {
    std::set<std::filesystem::path> taken;
    for (const std::string& output : outputs) {
        if (output.empty() || output.starts_with("/dev/")) continue;
        require_harmless(output);
        if (!taken.insert(real_path(output)).second) refuse_overwrite(output, "another output");
    }
}

void Outputs::require_harmless(const std::string& output) const {
    for (const std::filesystem::path& name : {std::filesystem::path{output}, real_path(output)})
        if (const auto kind = kind_of_input(name)) refuse_overwrite(output, *kind);
    for (const std::string& input : inputs_)
        if (std::error_code differ; std::filesystem::equivalent(input, output, differ))
            refuse_overwrite(output, "the input " + backquoted(input));
}

void Outputs::write(const std::string& path, std::string_view contents) const {
    require_harmless(path);
    replace_file(path, contents);
}

}  // namespace tickwell::app
