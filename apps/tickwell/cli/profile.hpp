#pragma once

#include <chrono>
#include <map>
#include <tickwell/store.hpp>

namespace tickwell::app {

/// The time that a world spends in each of its systems.
class Profile {
public:
    using Stopwatch = std::chrono::steady_clock;

    /// It must outlive the world's ticks.
    void observe(Store& world);
    /// Slowest first. `whole` is the time of the run, so that the rest has a row too.
    [[nodiscard]] std::string table(Stopwatch::duration whole, std::uint64_t ticks) const;

private:
    struct Tally {
        std::uint64_t runs = 0;
        Stopwatch::duration time{};
    };

    std::map<std::string, Tally, std::less<>> systems_;
    Stopwatch::time_point started_;
};

}  // namespace tickwell::app
