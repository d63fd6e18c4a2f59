#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <tickwell/result.hpp>
#include <vector>

namespace tickwell::detail {

/// A folder or an archive. Paths inside it are UTF-8 with `/`; a folder's ends in `/`, and the top's is empty.
class FileTree {
public:
    struct Entry {
        std::string name;
        bool is_folder;
        std::uint64_t size;
    };

    virtual ~FileTree() = default;
    /// In any order. A folder that was already listed under another path, through a link, is empty.
    virtual Result<std::vector<Entry>> list(const std::string& folder) = 0;
    /// Reads `size` bytes, as listed, and no more.
    virtual Result<std::string> read(const std::string& path, std::size_t size) = 0;
};

Result<std::unique_ptr<FileTree>> open_folder(const std::filesystem::path& path);
Result<std::unique_ptr<FileTree>> open_archive(const std::filesystem::path& path);

inline std::string to_utf8(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

}  // namespace tickwell::detail
