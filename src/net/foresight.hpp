#pragma once

#include <deque>

#include "net/own_packets.hpp"

namespace tickwell::detail {

/// The world clock, as the client knows it.
struct KnownClock {
    Instant time;
    TimeSettings settings;
    bool paused;
};

/// A world on the client that has only its own entity. The layer that knows worlds supplies it.
class ClientWorld {
public:
    virtual ~ClientWorld() = default;

    /// Replaces that entity by a saved one. Fails unless the client's assets have all of it.
    virtual Result<Entity> place(const packet::Rules& rules, const KnownClock& clock, std::string_view save) = 0;
    /// These are for after `place` has succeeded.
    virtual void tick(Duration dt) = 0;
    [[nodiscard]] virtual Store& store() const = 0;
};

/// A client's own entity as it will be once the server has heard of its presses.
///
/// The server sends that entity's state in each tick. We put it into a world of our own, and run that a few ticks on,
/// making each unanswered press again at its place. So whatever follows from a press is predicted by the rules
/// themselves, and a press that the server has answered is either in its state or gone: it never counts twice.
///
/// What is left to decide is how far ahead to run, which is the `lead`. A press reaches the server later than it was
/// made, so in the server's state it is younger than it has been shown. Showing it so would take back a pulse, and then
/// show that pulse again. So the lead grows as far as it must for no press to get younger. Afterwards our world
/// skips every fourth tick, until the server has caught up and is shown as it is. That waits until no button is busy or
/// cooling down, since a slowed cooldown would cost the player presses.
class Foresight {
public:
    explicit Foresight(std::unique_ptr<ClientWorld> world) : world_(std::move(world)) {}

    /// For each tick of the server's, with the answers that it brought. Throws Malformed.
    void confirm(const std::optional<packet::OwnState>& state, std::span<const RequestAnswer> answers);
    /// Runs ahead anew, after one or more of those.
    void catch_up(const KnownClock& clock);
    void advance(Duration dt);
    /// Fails, having changed nothing, if the rules refuse it.
    Result<> press(const packet::Press& press);
    /// Forgets the server's state and all presses.
    void reset();

    /// Its entity, or why there is none.
    [[nodiscard]] const Result<Entity>& entity() const { return entity_; }
    [[nodiscard]] Store& store() const { return world_->store(); }
    /// Whether it differs from the server's last word.
    [[nodiscard]] bool is_ahead() const { return entity_ && (lead_ > 0 || !unanswered_.empty()); }

private:
    struct Unanswered {
        packet::Press press;
        /// For how many ticks it has been shown.
        std::uint32_t age = 0;
    };

    static Result<Entity> no_state();
    Result<> perform(const packet::Press& press);
    [[nodiscard]] bool is_at_rest() const;
    /// Returns false once it is as far ahead as it may be.
    bool take_tick();

    std::unique_ptr<ClientWorld> world_;
    packet::Rules rules_;
    Duration dt_{};
    Bytes save_;
    bool has_news_ = false;
    Result<Entity> entity_ = no_state();

    std::deque<Unanswered> unanswered_;
    std::uint32_t lead_ = 0, idle_ticks_ = 0;
    /// Less than a tick.
    Duration carried_{};
};

}  // namespace tickwell::detail
