#pragma once

#include <algorithm>
#include <tickwell/options.hpp>

#include "stats/kernels.hpp"

namespace tickwell::detail {

/// Cuts a world's rows into runs of whole blocks. The cuts do not depend on the number of threads, and what tasks
/// produce is joined in their order, so neither do the results.
class Tasks {
public:
    static constexpr std::size_t task_words = Block::max_words;

    Tasks(const ParallelFor& parallel_for, std::size_t words) : parallel_for_(parallel_for), words_(words) {}

    [[nodiscard]] std::size_t count() const { return (words_ + task_words - 1) / task_words; }
    /// Below this size, handing rows from one core's cache to another's costs more than a second core gives.
    [[nodiscard]] bool parallel() const { return parallel_for_ && count() >= 8; }

    /// Calls `work(task)` for each task.
    template <class Work>
    void run(const Work& work) const {
        if (parallel()) return parallel_for_(count(), std::cref(work));
        for (std::size_t task = 0; task < count(); ++task) work(task);
    }
    template <class Visit>
    void for_each_block(std::size_t task, Visit&& visit) const {
        const std::size_t end = std::min(words_, (task + 1) * task_words);
        for (std::size_t first = task * task_words; first < end; first += Block::max_words)
            visit(Block{first, std::min(Block::max_words, end - first)});
    }

private:
    const ParallelFor& parallel_for_;
    std::size_t words_;
};

}  // namespace tickwell::detail
