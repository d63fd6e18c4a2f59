#include "cli/options.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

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
    if (threads > 1) {
        const auto arena = std::make_shared<tbb::task_arena>(
            std::min(static_cast<int>(threads), tbb::this_task_arena::max_concurrency()));
        result.options.parallel_for = [arena](std::size_t count, const std::function<void(std::size_t)>& task) {
            arena->execute([&] { tbb::parallel_for(std::size_t{0}, count, task, tbb::static_partitioner{}); });
        };
    }
    return result;
}

}  // namespace tickwell::app
