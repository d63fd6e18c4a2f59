#pragma once

#include <future>

#include "server/metrics.hpp"
#include "storage/checkpoint_store.hpp"
#include "system/terminal.hpp"

namespace tickwell::app {

/// Keeps a served world in its store. A snapshot is taken between two ticks, and written on another thread.
class Checkpoints {
public:
    struct Source {
        std::function<NewCheckpoint()> take;
        /// Is told, between two ticks, of each that is safe by now.
        std::function<void(const NewCheckpoint&)> written = [](const NewCheckpoint& /*checkpoint*/) {};
    };

    /// The store has just got one.
    Checkpoints(CheckpointStore& store, Source source, double period_seconds, Metrics& metrics, const Terminal& log);

    /// Between two ticks.
    void save_if_due();
    /// Has the next one start within that time.
    void hurry(std::chrono::seconds most);
    /// Waits for the one that is being written, if there is one.
    void wait();

private:
    using Time = std::chrono::steady_clock;

    CheckpointStore& store_;
    Source source_;
    Time::duration period_;
    Metrics& metrics_;
    const Terminal& log_;
    Time::time_point last_taken_ = Time::now(), due_ = last_taken_ + period_;
    std::future<NewCheckpoint> saving_;
};

}  // namespace tickwell::app
