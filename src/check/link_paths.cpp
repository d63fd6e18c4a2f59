#include <fmt/format.h>

#include "check/links.hpp"
#include "pack/shape.hpp"
#include "pack/sources.hpp"

namespace tickwell::detail {
namespace {

std::string_view folder_of(std::string_view path) { return path.substr(0, path.rfind('/') + 1); }

std::string_view extension_of(std::string_view path) {
    return path.substr(folder_of(path).size() + stem_of(path).size());
}

/// The game also takes an image at twice the resolution.
std::string at_double_size(std::string_view path) {
    return fmt::format("{}{}@2x{}", folder_of(path), stem_of(path), extension_of(path));
}

bool is_under_a_root(std::string_view path, const PathRule& rule) {
    return std::ranges::any_of(rule.roots, [&](const std::string& root) { return path.starts_with(root); });
}

}  // namespace

void Links::check_path_rule(const Json& value, const PathRule& rule) {
    std::string mended = tidy_path(std::string{value.text});
    if (const auto inner = path_within("Common", mended)) mended = std::string{*inner};
    if (extension_of(mended).empty()) mended += fmt::format(".{}", rule.extension);

    const bool has_root = is_under_a_root(value.text, rule);
    const std::string fault =
        has_root ? fmt::format("must end in `.{}`", rule.extension) : "must start with " + word_list(rule.roots);
    Remark& remark = remarks_.refuse(value.span, "bad-path", fmt::format("the path {} {}", quote(value.text), fault));
    remark.may_be_newer = !has_root;
    if (inventory_.has_common_file(mended) && is_under_a_root(mended, rule) &&
        extension_of(mended).substr(1) == rule.extension)
        remark.mend(json_string(mended));
}

void Links::add_path(const Json& value, const PathRule* rule) {
    const std::string_view path = value.text;
    if (rule && (!is_under_a_root(path, *rule) || !path.ends_with(fmt::format(".{}", rule->extension))))
        return check_path_rule(value, *rule);
    for (const std::string& candidate : {std::string{path}, at_double_size(path)})
        if (inventory_.has_common_file(candidate)) return void(named_files_.insert(candidate));
    unresolved_paths_.push_back({&value, rule != nullptr});
}

std::string Links::meant_file(std::string_view path) {
    const std::vector<std::string>& files = inventory_.own_common_files;
    if (!file_index_) {
        std::vector<std::string> stems;
        stems.reserve(files.size());
        for (const std::string& file : files) stems.emplace_back(stem_of(file).substr(0, stem_of(file).rfind("@2x")));
        file_index_.emplace(std::move(stems));
    }

    // Many of the game's folders have a `Texture.png` or a `Model.blockymodel`.
    const bool has_telling_name = stem_of(path).find('_') != std::string_view::npos;
    for (const auto& [index, way] : file_index_->find(stem_of(path))) {
        const std::string& file = files[index];
        const bool is_beside = squash(folder_of(file)) == squash(folder_of(path)),
                   is_unused = !named_files_.contains(file);
        if (!same_id(extension_of(file), extension_of(path))) continue;
        // A mod may keep a copy of one of the game's files for its own pages, in quite another part of Common/.
        const bool is_near = has_telling_name && file.starts_with(path.substr(0, path.find('/') + 1));
        const bool is_misplaced =
            way == Likeness::Way::Spelling && (is_beside || has_own_word(path) || (is_unused && is_near));
        if (is_misplaced || (is_beside && (is_unused || has_own_word(path)))) return file;
    }
    return "";
}

/// Whether the game can hardly have it: it is named after the pack, or after an asset that is none of the game's.
bool Links::is_evidently_own(const Json& path) const {
    const std::string_view asset = stem_of(path.span.source->name);
    const bool is_namesake = stem_of(path.text) == asset && path.text.starts_with("Icons/Items");
    return has_own_word(path.text.substr(0, path.text.rfind('.'))) ||
           (is_namesake && !is_common_word(asset.substr(0, asset.find('_'))));
}

void Links::judge_path(const Path& path) {
    const Json& value = *path.value;
    const std::string meant = meant_file(value.text);
    if (meant.empty() && !inventory_.has_base && !is_evidently_own(value)) {
        external["file"].emplace(value.text);
        return;
    }
    const std::string message =
        fmt::format("no pack has the file {} in Common/{}", quote(value.text), did_you_mean(meant));
    const bool is_sure = path.is_required && inventory_.base_has_common_files;
    Remark& remark = is_sure ? remarks_.refuse(value.span, "missing-file", message)
                             : remarks_.warn(value.span, "missing-file", message);
    if (same_id(meant, value.text))
        remark.mend(json_string(meant));
    else if (!meant.empty())
        remark.suggest(json_string(meant));
}

}  // namespace tickwell::detail
