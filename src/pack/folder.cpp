#include <fstream>
#include <map>

#include "core/text.hpp"
#include "pack/file_tree.hpp"

namespace tickwell::detail {
namespace {

class Folder final : public FileTree {
public:
    explicit Folder(std::filesystem::path root) : root_(std::move(root)) {}

    Result<std::vector<Entry>> list(const std::string& folder) override try {
        std::vector<Entry> entries;
        const std::filesystem::path path = resolve(folder);
        if (listed_.try_emplace(std::filesystem::canonical(path), folder).first->second != folder) return entries;
        for (const auto& entry : std::filesystem::directory_iterator{path}) {
            std::error_code dangling;
            if (entry.is_directory(dangling))
                entries.push_back({to_utf8(entry.path().filename()), true, 0});
            else if (entry.is_regular_file(dangling))
                entries.push_back({to_utf8(entry.path().filename()), false, entry.file_size()});
        }
        return entries;
    } catch (const std::filesystem::filesystem_error& error) {
        return failure("unreadable", "cannot read this folder: " + error.code().message(), {to_utf8(resolve(folder))});
    }

    Result<std::string> read(const std::string& path, std::size_t size) override {
        std::string bytes(size, '\0');
        std::ifstream file{resolve(path), std::ios::binary};
        if (!file.read(bytes.data(), static_cast<std::streamsize>(size)))
            return failure("unreadable", "cannot read this file");
        return bytes;
    }

private:
    [[nodiscard]] std::filesystem::path resolve(const std::string& path) const {
        return root_ / std::u8string{path.begin(), path.end()};
    }

    std::filesystem::path root_;
    std::map<std::filesystem::path, std::string> listed_;
};

}  // namespace

Result<std::unique_ptr<FileTree>> open_folder(const std::filesystem::path& path) {
    return std::make_unique<Folder>(path);
}

}  // namespace tickwell::detail
