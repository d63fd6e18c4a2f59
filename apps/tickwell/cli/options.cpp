#include "cli/options.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cstring>
#include <fstream>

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
    if (threads > 1) {
        const auto arena = std::make_shared<tbb::task_arena>(
            std::min(static_cast<int>(threads), tbb::this_task_arena::max_concurrency()));
        result.options.parallel_for = [arena](std::size_t count, const std::function<void(std::size_t)>& task) {
            arena->execute([&] { tbb::parallel_for(std::size_t{0}, count, task, tbb::static_partitioner{}); });
        };
    }
    return result;
}

void write_file(const std::filesystem::path& path, std::string_view contents) {
    std::ofstream file{path, std::ios::binary};
    file << contents;
    file.close();
    if (!file)
        throw Refusal{"unwritable", fmt::format("cannot write this file: {}", std::strerror(errno)), {path.string()}};
}

void warn_of_packs(const Assets& assets, const std::function<void(const Diagnostic&)>& warn) {
    constexpr std::size_t most = 20;
    std::size_t warnings = 0;
    for (Diagnostic diagnostic : assets.diagnostics()) {
        if (diagnostic.severity == Severity::Error) {
            diagnostic.severity = Severity::Warning;
            diagnostic.message += " (this asset is left out)";
            warn(diagnostic);
        } else if (diagnostic.severity == Severity::Warning ? ++warnings <= most : diagnostic.where.file.empty()) {
            warn(diagnostic);
        }
    }
    if (warnings > most)
        warn({Severity::Note, "limit",
              fmt::format("`tickwell check` lists {} more", counted(warnings - most, "warning"))});
}

}  // namespace tickwell::app
