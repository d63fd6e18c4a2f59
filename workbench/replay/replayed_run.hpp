#pragma once

#include <tickwell/replay.hpp>

#include "report/recorder.hpp"

namespace tickwell::workbench {

/// Plays a stretch of a world's recording, and follows it as a scenario's run is followed. Its calls throw Refusal.
class ReplayedRun {
public:
    struct Options {
        /// Positions. With no end it plays to the recording's.
        std::uint64_t from = 0;
        std::optional<std::uint64_t> to{};
        /// If there are any, they take the place of the recorded ones.
        std::vector<Pack> packs{};
        bool detailed = false;
    };

    ReplayedRun(Host& host, std::string name, Bytes bytes, const Options& options);

    /// Plays up to that many ticks, and returns whether it has reached its end.
    bool advance(std::uint64_t ticks);
    [[nodiscard]] const Replay& replay() const { return replay_; }
    [[nodiscard]] std::uint64_t end() const { return end_; }
    [[nodiscard]] World& world() { return session_.world(); }
    /// Its status is Failed if the replay has diverged, and its notes tell what it rests on.
    Recording finish();

private:
    /// Returns whether anybody has got a name.
    bool name_newcomers();
    void note_first_unnamed();

    Replay replay_;
    std::uint64_t start_, end_;
    Recording recording_;
    Session session_;
    Recorder recorder_;
    bool has_unnamed_ = false;
    bool has_newcomers_ = true;
    std::size_t times_named_ = 0;
};

/// What the recording holds and how the replay went, as printable lines and as JSON.
std::string replay_text(const ReplayedRun& run);
std::string replay_json(const ReplayedRun& run, const Recording& recording);

}  // namespace tickwell::workbench
