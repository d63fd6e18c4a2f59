// Playing back what World::start_recording wrote. docs/reference/replay.md says what is recorded, and what is not.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <tickwell/registry.hpp>
#include <tickwell/world.hpp>
#include <vector>

namespace tickwell {

/// A position in a recording is the number of its ticks that have run. A world's own count may go back, in a rollback.
struct RecordingContents {
    std::uint64_t ticks = 0, calls = 0, hashes = 0;
    /// The positions from which a replay can start, and those at which the packs were reloaded.
    std::vector<std::uint64_t> checkpoints{}, reloads{};
    /// Why its last bytes are left out, as they are after a crash. Empty if it is whole.
    std::string cut_short{};
};

/// Where a replay first differed from its recording.
struct Divergence {
    /// They were still equal at `last_equal`, if anywhere.
    std::uint64_t position = 0;
    std::optional<std::uint64_t> last_equal{};
    /// The world's own count.
    std::uint64_t tick = 0;
    /// The first section of a save that differs, as docs/reference/saves.md names them. Empty if a call has thrown
    /// instead.
    std::string section{};
    /// All that, for a person.
    std::string message{};
};

/// Makes a recording's calls again on a world of the host's, and compares the hashes.
class Replay {
public:
    /// Fails for what is no recording, is of a newer format, or is damaged before its first checkpoint.
    static Result<Replay> open(Bytes recording);
    Replay(Replay&&) noexcept;
    Replay& operator=(Replay&&) noexcept;
    ~Replay();

    [[nodiscard]] const RecordingContents& contents() const;
    /// The packs that the world had at the start. A recording holds their files.
    Result<Assets> assets(const Registry& registry = {}) const;

    /// Puts `world` at position 0. Give it the recorded world's systems, hooks, stages and codecs first, and keep it
    /// for as long as this is used. It keeps its own assets until the recording reloads them, so other packs show where
    /// they would have made a difference.
    Result<> start(World& world);
    // These throw UsageError before `start`, and past the end. They fail if the recording cannot be read or restored.

    /// Makes the calls up to the next tick, and that tick, whose events can then be read. It goes on after a
    /// divergence.
    Result<> step();
    /// Goes there by way of the nearest checkpoint, whose state is the recording's. Any divergence is then forgotten.
    Result<> seek(std::uint64_t position);

    [[nodiscard]] std::uint64_t position() const;
    [[nodiscard]] const std::optional<Divergence>& divergence() const;

private:
    struct State;

    explicit Replay(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace tickwell
