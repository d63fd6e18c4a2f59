#pragma once

#include <sys/resource.h>

#include <chrono>
#include <cinttypes>
#include <cstdio>
#include <string>

namespace bench {

/// Adds up the time of the calls that it is given.
class Stopwatch {
public:
    template <class Work>
    void time(const Work& work) {
        const auto start = std::chrono::steady_clock::now();
        work();
        total_ += std::chrono::steady_clock::now() - start;
    }
    [[nodiscard]] double nanoseconds_per(std::uint64_t count) const {
        return total_.count() / static_cast<double>(count);
    }

private:
    std::chrono::duration<double, std::nano> total_{};
};

inline double peak_resident_bytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return 1024.0 * static_cast<double>(usage.ru_maxrss);
}

struct Figures {
    double nanoseconds = 0, bytes = 0;
    std::uint64_t checksum = 0;
};

inline void print(const std::string& workload, std::uint64_t entities, int threads, const Figures& figures) {
    std::printf("workload=%s entities=%" PRIu64 " threads=%d ns=%.4g bytes=%.0f checksum=%016" PRIx64 "\n",
                workload.c_str(), entities, threads, figures.nanoseconds, figures.bytes, figures.checksum);
}

}  // namespace bench
