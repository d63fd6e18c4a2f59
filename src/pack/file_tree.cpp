#include "pack/file_tree.hpp"

namespace tickwell::detail {

bool FileTree::knows_something_in(const std::string& folder) const {
    const auto first = sizes_.upper_bound(folder);
    return first != sizes_.end() && first->first.starts_with(folder);
}

Result<std::vector<FileTree::Entry>> FileTree::list(const std::string& folder) {
    if (!knows_something_in(folder)) {
        auto files = source_.list(folder);
        if (!files) return tl::unexpected{files.error()};
        for (PackSource::File& file : *files) sizes_[std::move(file.path)] = file.size;
    }
    std::vector<Entry> entries;
    for (auto file = sizes_.upper_bound(folder); file != sizes_.end() && file->first.starts_with(folder);) {
        const std::size_t slash = file->first.find('/', folder.size());
        const bool is_folder = slash != std::string::npos;
        entries.push_back({file->first.substr(folder.size(), slash - folder.size()), is_folder, file->second});
        // '0' follows '/', so this skips all that is inside the subfolder.
        file = is_folder ? sizes_.lower_bound(file->first.substr(0, slash) + '0') : std::next(file);
    }
    return entries;
}

}  // namespace tickwell::detail
