// Where a pack's files come from.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <tickwell/result.hpp>
#include <vector>

namespace tickwell {

/// The files of one pack, wherever a host keeps them. Only asset files are read, and only once the listed sizes are
/// within the limits. One load calls it from one thread.
class PackSource {
public:
    struct File {
        /// From the pack's top, in UTF-8 with `/`. One that ends in `/` is a folder.
        std::string path;
        std::uint64_t size = 0;
    };

    virtual ~PackSource() = default;

    /// The files under `folder`, in any order. The first call is for the top, "". A source may give all that it has
    /// then, or name a folder in place of its files, and be asked for that one only if it matters.
    virtual Result<std::vector<File>> list(const std::string& folder) = 0;
    /// The bytes of a file that it listed.
    virtual Result<std::string> read(const File& file) = 0;
};

/// A pack, or a mod's repository, or either with one folder around it.
struct Pack {
    /// A folder, `.zip` or `.jar`.
    Pack(std::filesystem::path location, bool is_base = false) : path(std::move(location)), base(is_base) {}
    /// As UTF-8, on Windows too.
    Pack(const std::string& location);
    Pack(const char* location) : Pack(std::string{location}) {}

    /// `name` stands for the pack in messages.
    static Pack from_source(std::string_view name, std::shared_ptr<PackSource> source);
    /// `files` has each file's bytes by its path, such as `Server/Entity/Stats/Focus.json`.
    static Pack from_memory(std::string_view name, std::map<std::string, std::string> files);

    /// Its `source`, or else a new one that reads its folder or archive.
    [[nodiscard]] Result<std::shared_ptr<PackSource>> open() const;

    std::filesystem::path path;
    /// A pack that others build on, such as the game's own assets. Findings in its files are not reported.
    bool base = false;
    /// If there is one, `path` is only a name.
    std::shared_ptr<PackSource> source{};
};

}  // namespace tickwell
