#include "pack/sources.hpp"

namespace tickwell {
namespace {

class MemorySource final : public PackSource {
public:
    explicit MemorySource(std::map<std::string, std::string> files) {
        for (auto& [path, bytes] : files) files_[detail::tidy_path(path)] = std::move(bytes);
    }

    Result<std::vector<File>> list(const std::string& folder) override {
        std::vector<File> all;
        if (folder.empty())
            for (const auto& [path, bytes] : files_) all.push_back({path, bytes.size()});
        return all;
    }
    Result<std::string> read(const File& file) override { return files_.at(file.path); }

private:
    std::map<std::string, std::string> files_;
};

}  // namespace

Pack::Pack(const std::string& location) : path(detail::from_utf8(location)) {}

Pack Pack::from_source(std::string_view name, std::shared_ptr<PackSource> source) {
    if (!source) throw UsageError("a pack's source cannot be null");
    Pack pack{detail::from_utf8(name)};
    pack.source = std::move(source);
    return pack;
}

Pack Pack::from_memory(std::string_view name, std::map<std::string, std::string> files) {
    return from_source(name, std::make_shared<MemorySource>(std::move(files)));
}

}  // namespace tickwell
