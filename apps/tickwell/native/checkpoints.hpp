#pragma once

#include <future>

#include "native/serve.hpp"
#include "server/metrics.hpp"
#include "storage/served_save.hpp"

namespace tickwell::app {

/// Keeps a served world in its save file: at the start, every so often, and at the end.
class Checkpoints {
public:
    /// Claims the file, and so is refused if another server has it.
    Checkpoints(const ServeOptions& options, Session& session, Metrics& metrics, const Terminal& log);

    /// Loads the world from the file, if that exists.
    void restore();
    /// Saves at once, so that a file that cannot be written is known now, and not at the end.
    void begin();
    /// Between two ticks. The snapshot is taken here, and written on another thread.
    void save_if_due();
    void finish();

private:
    using Time = std::chrono::steady_clock;

    std::shared_ptr<const Bytes> take_snapshot();
    void collect_outcome();

    const ServeOptions& options_;
    Session& session_;
    Metrics& metrics_;
    const Terminal& log_;
    ServedSave file_;
    Time::time_point last_save_;
    std::future<void> saving_;
};

}  // namespace tickwell::app
