#pragma once

#include <map>
#include <tickwell/pack.hpp>

namespace tickwell::detail {

/// A source's files, a folder at a time, however the source lists them. A folder's path ends in `/`, and the top's is
/// empty.
class FileTree {
public:
    struct Entry {
        std::string name;
        bool is_folder;
        std::uint64_t size;
    };

    explicit FileTree(PackSource& source) : source_(source) {}

    Result<std::vector<Entry>> list(const std::string& folder);

private:
    [[nodiscard]] bool knows_something_in(const std::string& folder) const;

    PackSource& source_;
    std::map<std::string, std::uint64_t> sizes_;
};

}  // namespace tickwell::detail
