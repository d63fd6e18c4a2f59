#include "cli/options.hpp"

#include "system/platform.hpp"

namespace tickwell::app {

std::vector<Pack> PackOptions::all() const {
    std::vector<Pack> ordered;
    ordered.reserve(bases.size() + packs.size());
    for (const std::string& base : bases) ordered.emplace_back(base, true);
    ordered.insert(ordered.end(), packs.begin(), packs.end());
    return ordered;
}

Session::Setup PackOptions::setup(const std::filesystem::path& scenario) const {
    Session::Setup result{.packs = all(), .folder = scenario.parent_path()};
    result.options.edition = edition.value_or(1);
    result.edition_is_given = edition.has_value();
    if (threads > 1) result.options.parallel_for = parallel_for_on(threads);
    return result;
}

}  // namespace tickwell::app
