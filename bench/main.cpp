#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "netcode.hpp"
#include "other_workloads.hpp"

namespace {

tickwell::WorldOptions options_for(int threads) {
    tickwell::WorldOptions options;
    if (threads > 1)
        options.parallel_for = [arena = std::make_shared<tbb::task_arena>(threads)](
                                   std::size_t count, const std::function<void(std::size_t)>& task) {
            arena->execute([&] { tbb::parallel_for(std::size_t{0}, count, task, tbb::static_partitioner{}); });
        };
    return options;
}

std::optional<bench::Figures> run(const std::string& name, std::uint64_t count, int threads) {
    if (const bench::Workload* workload = bench::find_workload(name); workload && count >= 100)
        return bench::Driver<bench::Engine>{*workload, count, options_for(threads)}.run();
    if (name.starts_with("floor-") && count >= 100)
        if (const bench::Workload* workload = bench::find_workload(name.substr(name.find('-') + 1)))
            return bench::memory_floor(*workload, count);
    if (name == "role-change") return bench::role_changes(count);
    if (name == "melee" && count >= 100) return bench::melee(count);
    if (name == "idle-npcs") return bench::idle_npcs(count);
    if (name == "week") return bench::week(count);
    if ((name == "snapshot" || name == "restore") && count >= 100) return bench::saving(count, name == "restore");
    if (name == "check" || name == "parse") return bench::checking(count, name == "parse");
    constexpr std::array rollback_parts{"rollback-snapshot", "rollback-restore", "rollback-ticks", "rollback"};
    if (const auto* part = std::ranges::find(rollback_parts, name); part != rollback_parts.end() && count >= 100)
        return bench::rollback(count, static_cast<bench::RollbackPart>(part - rollback_parts.begin()));
    if (name == "predict-server" || name == "predict-client") return bench::predicting(count, name == "predict-client");
    if (name == "memory") return bench::memory(count);
    return std::nullopt;
}

}  // namespace

int main(int argc, char** argv) try {
    const std::uint64_t count = argc == 3 || argc == 4 ? std::strtoull(argv[2], nullptr, 10) : 0;
    const auto threads = static_cast<int>(argc == 4 ? std::strtol(argv[3], nullptr, 10) : 1);
    const auto figures =
        count > 0 && count <= tickwell::max_entities && threads >= 1 ? run(argv[1], count, threads) : std::nullopt;
    if (figures)
        bench::print(argv[1], count, threads, *figures);
    else
        std::fputs("usage: tickwell-bench WORKLOAD N [THREADS]   (N >= 100; docs/performance.md lists the workloads)\n",
                   stderr);
    return figures ? 0 : 2;
} catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 2;
}
