#pragma once

#include "net/foresight.hpp"
#include "net/mirror.hpp"
#include "time/game_time.hpp"

namespace tickwell {

/// All that a client knows, and how the server's frames change it. Those functions throw Malformed.
struct Replica::State {
    void receive(detail::PacketId id, std::string_view payload);

    /// Numbers a press, predicts it, and returns its frame.
    Result<Bytes> ask(detail::packet::Press press);
    /// One that is not in sight has nothing.
    [[nodiscard]] const detail::MirroredEntity& seen(NetworkId id) const;
    /// Whether that entity is this client's, and its own world has it.
    [[nodiscard]] bool foresees(NetworkId id) const { return id == self && foresight && foresight->entity(); }

    detail::FrameSplitter splitter{detail::largest_server_frame};
    /// A tick's frames wait for its end, so that a prediction is never shown on top of its own confirmation.
    std::vector<std::pair<detail::PacketId, std::string>> unfinished;
    std::size_t unfinished_bytes = 0;

    std::optional<NetworkId> self;
    std::map<StatId, StatType> types;
    std::map<NetworkId, detail::MirroredEntity> entities;
    std::vector<ReplicatedTrigger> triggers;

    /// By number. A press has no StatRequest.
    std::map<std::uint32_t, std::optional<StatRequest>> unanswered;
    std::uint32_t last_request = 0;
    std::vector<RequestAnswer> answers;
    std::optional<detail::Foresight> foresight;

    /// The simulated time that `advance` has counted.
    Duration now{};
    detail::GameTime clock{default_start, {}};
    bool paused = false;
    double dilation = 1;

private:
    void greet(const detail::packet::Hello& hello);
    void finish_tick(std::uint32_t answered);
    void apply(detail::PacketId id, std::string_view payload);
    void apply(const detail::packet::Looks& looks);
    void apply(const detail::packet::GivenBounds& bounds);
    void apply(const detail::packet::Effects& packet);
    void apply(const detail::packet::Gear& packet);
    void apply(const detail::packet::Cooldowns& packet);
    void apply(const detail::EntityUpdates& packet);
    detail::MirroredEntity& entity(NetworkId id);
};

}  // namespace tickwell
