#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "driver.hpp"
#include "engine.hpp"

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
    if (const bench::Workload* workload = bench::find_workload(name))
        return bench::Driver<bench::Engine>{*workload, count, options_for(threads)}.run();
    return std::nullopt;
}

}  // namespace

int main(int argc, char** argv) try {
    const std::uint64_t count = argc == 3 || argc == 4 ? std::strtoull(argv[2], nullptr, 10) : 0;
    const auto threads = static_cast<int>(argc == 4 ? std::strtol(argv[3], nullptr, 10) : 1);
    const auto figures =
        count >= 100 && count <= tickwell::max_entities && threads >= 1 ? run(argv[1], count, threads) : std::nullopt;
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
