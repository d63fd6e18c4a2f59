#pragma once

#include <thread>
#include <tickwell/options.hpp>
#include <vector>

namespace tickwell::test {

/// On plain threads, which ThreadSanitizer understands. Each takes its tasks backwards.
inline ParallelFor on_threads(std::size_t threads) {
    if (threads == 1) return {};
    return [threads](std::size_t count, const std::function<void(std::size_t)>& task) {
        std::vector<std::jthread> workers;
        workers.reserve(threads);
        for (std::size_t worker = 0; worker < threads; ++worker)
            workers.emplace_back([&, worker] {
                for (std::size_t index = worker; index < count; index += threads) task(count - 1 - index);
            });
    };
}

}  // namespace tickwell::test
