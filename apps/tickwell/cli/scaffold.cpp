#include "cli/scaffold.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tickwell/check.hpp>

#include "base/json_writer.hpp"
#include "files/replace_file.hpp"
#include "report/embedded.hpp"

namespace tickwell::app {
namespace {

void write_new(const std::filesystem::path& path, std::string_view contents) {
    std::error_code reported_by_the_write;
    create_directories(path.parent_path(), reported_by_the_write);
    replace_file(path, contents);
}

/// Returns the editor's setting that uses them, for a workspace at `pack`.
std::string write_schema_files(const std::filesystem::path& pack) {
    // Editors' settings from release 1 name these, which are the first.
    constexpr std::array first_names{"stat",        "effect", "item",           "root-interaction",
                                     "interaction", "role",   "gameplay-config"};
    std::vector<std::string> entries;
    for (const Schema& described : all_schemas()) {
        std::string name = lower_case(described.folder.substr(described.folder.find('/') + 1));
        std::ranges::replace(name, '/', '-');
        const std::string file = fmt::format(
            ".tickwell/{}.schema.json", entries.size() < first_names.size() ? first_names.at(entries.size()) : name);
        write_new(pack / file, described.json + '\n');
        entries.push_back(
            fmt::format(R"(    {{ "fileMatch": ["**/{}/**/*.json"], "url": "./{}" }})", described.folder, file));
    }
    return fmt::format("{{\n  \"json.schemas\": [\n{}\n  ]\n}}\n", fmt::join(entries, ",\n"));
}

}  // namespace

Status new_pack(const FolderOptions& options, Streams& streams) {
    const std::filesystem::path folder = options.folder;
    if (std::error_code error;
        folder.empty() || (exists(folder, error) && !(is_directory(folder, error) && is_empty(folder, error))))
        throw Refusal{"usage", "there is something here already; name a new or empty folder", {options.folder}};
    const std::string name = weakly_canonical(folder / "file").parent_path().filename().string();
    write_new(
        folder / "manifest.json",
        json_object([&](JsonWriter& json) {
            json.member("Group", "MyMods").member("Name", name).member("Version", "0.1.0").member("ServerVersion", "*");
        }) + '\n');
    write_new(folder / "Server/Entity/Stats/Courage.json", embedded("starter/Courage.json"));
    write_new(folder / "Server/Item/Items/Oak_Club.json", embedded("starter/Oak_Club.json"));
    write_new(folder / "Server/NPC/Roles/Shy_Sheep.json", embedded("starter/Shy_Sheep.json"));
    write_new(folder / "courage.tick", embedded("starter/courage.tick"));
    write_new(folder / ".vscode/settings.json", write_schema_files(folder));
    streams.out.write_lines(
        fmt::format("Made a pack with the stat Courage, a club, a sheep, and a scenario that tries them. Try:\n  "
                    "tickwell check "
                    "\"{0}\"\n  tickwell run \"{1}\"\n"
                    "  tickwell duel \"{0}\" --weapon Oak_Club --against Shy_Sheep",
                    folder.string(), (folder / "courage.tick").string()));
    return Fine;
}

Status write_schemas(const FolderOptions& options, Streams& streams) {
    const std::filesystem::path folder = options.folder.empty() ? "." : options.folder;
    const std::string setting = write_schema_files(folder);
    streams.err.write_lines(fmt::format("Wrote the schemas to {}. For VS Code, put this into {}:",
                                        (folder / ".tickwell").string(), (folder / ".vscode/settings.json").string()));
    streams.out.write(setting);
    return Fine;
}

}  // namespace tickwell::app
