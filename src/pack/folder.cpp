#include <fstream>
#include <map>

#include "core/text.hpp"
#include "pack/sources.hpp"

namespace tickwell::detail {
namespace {

/// A link that leads nowhere has only its name to go by. As a folder it fails when the pack's reader looks inside. At
/// the top that holds only for `Server`, since any other would hide a single wrapping folder.
bool is_lost_folder(const std::filesystem::directory_entry& entry, const std::string& name) {
    std::error_code unresolved;
    const bool leads_nowhere = entry.is_symlink(unresolved) && !entry.exists(unresolved);
    const bool at_top = name.find('/') == std::string::npos;
    return leads_nowhere && !entry.path().has_extension() && (!at_top || same_id(name, "Server"));
}

/// Lists a folder at a time, since a mod's repository has far more than its pack.
class Folder final : public PackSource {
public:
    explicit Folder(std::filesystem::path root) : root_(std::move(root)) {}

    Result<std::vector<File>> list(const std::string& folder) override try {
        std::vector<File> entries;
        const std::filesystem::path path = resolve(folder);
        // Links can lead to a folder twice, or in a circle.
        if (listed_.try_emplace(std::filesystem::canonical(path), folder).first->second != folder) return entries;
        for (const auto& entry : std::filesystem::directory_iterator{path}) {
            const std::string name = folder + to_utf8(entry.path().filename());
            std::error_code dangling;
            if (entry.is_directory(dangling) || is_lost_folder(entry, name))
                entries.push_back({name + '/'});
            else if (entry.is_regular_file(dangling))
                entries.push_back({name, entry.file_size()});
            else if (fold(name).ends_with(".json"))
                entries.push_back({name});  // so that `read` says what is wrong with it
        }
        return entries;
    } catch (const std::filesystem::filesystem_error& error) {
        return failure("unreadable", "cannot read this folder: " + error.code().message(), {to_utf8(resolve(folder))});
    }

    Result<std::string> read(const File& file) override {
        const std::filesystem::path path = resolve(file.path);
        // To open a pipe would wait for good.
        if (std::error_code dangling; file.size == 0 && !is_regular_file(path, dangling))
            return failure("unreadable", "cannot read this: it is a link that leads nowhere, or is not a plain file");
        std::string bytes(file.size, '\0');
        if (!std::ifstream{path, std::ios::binary}.read(bytes.data(), static_cast<std::streamsize>(file.size)))
            return failure("unreadable", "cannot read this file");
        return bytes;
    }

private:
    [[nodiscard]] std::filesystem::path resolve(const std::string& path) const { return root_ / from_utf8(path); }

    std::filesystem::path root_;
    std::map<std::filesystem::path, std::string> listed_;
};

}  // namespace

std::shared_ptr<PackSource> open_folder(const std::filesystem::path& path) { return std::make_shared<Folder>(path); }

}  // namespace tickwell::detail
