// What a team would write on EnTT instead of embedding Tickwell, for just the rules that the benchmark touches.
#include "../driver.hpp"
#include "flat.hpp"
#include "objects.hpp"
#include "roles.hpp"
#include "world.hpp"

namespace {

template <class Layout>
bench::Figures run_on(const bench::Workload& workload, std::uint64_t count) {
    return bench::Driver<baseline::World<Layout>>{workload, count}.run();
}

std::optional<bench::Figures> run(const std::string& layout, const std::string& name, std::uint64_t count) {
    if (name == "role-change") return baseline::Herd{}.run(count);
    const bench::Workload* workload = bench::find_workload(name);
    if (!workload) return std::nullopt;
    if (layout == "objects") return run_on<baseline::Objects>(*workload, count);
    if (layout != "flat") return std::nullopt;
    if (workload->rpg) return run_on<baseline::Flat<16, 17>>(*workload, count);
    if (workload->stats == 200) return run_on<baseline::Flat<200, 17>>(*workload, count);
    return workload->gear ? run_on<baseline::Flat<13, 18>>(*workload, count)
                          : run_on<baseline::Flat<13, 17>>(*workload, count);
}

}  // namespace

int main(int argc, char** argv) {
    const std::uint64_t count = argc == 4 ? std::strtoull(argv[3], nullptr, 10) : 0;
    const auto figures = count >= 100 ? run(argv[1], argv[2], count) : std::nullopt;
    if (figures)
        bench::print(argv[2], count, 1, *figures);
    else
        std::fputs("usage: tickwell-baseline objects|flat WORKLOAD N   (N >= 100)\n", stderr);
    return figures ? 0 : 2;
}
