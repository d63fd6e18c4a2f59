#pragma once

#include <algorithm>
#include <tickwell/options.hpp>

#include "stats/kernels.hpp"

namespace tickwell::detail {

/// Cuts a world's rows into blocks, each of which is a task. The cuts do not depend on the number of threads, and what
/// tasks produce is joined in their order, so neither do the results.
class Tasks {
public:
    Tasks(const ParallelFor& parallel_for, std::size_t words) : parallel_for_(parallel_for), words_(words) {}

    [[nodiscard]] std::size_t count() const { return Block::count_for(words_); }
    /// Below this size, handing rows from one core's cache to another's costs more than a second core gives.
    [[nodiscard]] bool parallel() const { return parallel_for_ && count() >= 8; }

    /// Calls `work(block)` for each block.
    template <class Work>
    void run(const Work& work) const {
        const auto task = [&](std::size_t index) {
            const std::size_t first = index * Block::max_words;
            work(Block{first, std::min(Block::max_words, words_ - first)});
        };
        if (parallel()) return parallel_for_(count(), std::cref(task));
        for (std::size_t index = 0; index < count(); ++index) task(index);
    }

private:
    const ParallelFor& parallel_for_;
    std::size_t words_;
};

}  // namespace tickwell::detail
