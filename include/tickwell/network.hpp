// Replication: a world to bytes for each viewer, and those bytes to a client's replica. The host carries them, whole
// and in order, cut anywhere. docs/reference/network.md has the packets.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tickwell/combat.hpp>
#include <tickwell/save.hpp>
#include <variant>
#include <vector>

namespace tickwell {

class World;

namespace detail {
class ClientWorld;
}

/// An entity's name on the wire. It lasts through role changes, for as long as anybody sees the entity.
enum class NetworkId : std::int32_t {};
enum class ViewerId : std::uint64_t {};

struct ViewerOptions {
    /// An administrator gets all that an entity's own client would, Shared or not.
    bool sees_private = false;
    /// If false, zstd frames hold their data as it is, for a client that has no decompressor.
    bool compress = true;
    /// The client may press its player's buttons. In each tick it is also sent that player's whole state but for the
    /// host's components, so that it can predict. It needs edition 2.
    bool may_press = false;
    /// Delays vary, so a press that was made just as a cooldown ended may arrive before that. While its player is busy
    /// or cooling down, a press waits this long before it is refused. The requests behind it wait too.
    Duration press_grace = std::chrono::milliseconds{250};
};

/// An operation on a value that a client has predicted on its own entity.
struct StatRequest {
    StatId stat{};
    Operation operation = Operation::Add;
    float operand = 0;
};

struct PressRequest {
    static constexpr std::size_t most_targets = 12;

    Button button{};
    /// The server drops those that the client does not see, and refuses the press if that leaves none.
    std::vector<NetworkId> targets{};
    Duration hold{};
};

struct ReleaseRequest {
    Button button{};
};

/// A client's press, before the server makes it.
struct PendingPress {
    const ViewerId viewer;
    const Entity player;
    const Button button;
    /// A policy may change these: drop targets that are out of reach, say, or give the bearing, which is otherwise 0.
    PressOptions options;
};

/// An error refuses the press, and its code and message go to the client. Must not change the world.
using PressPolicy = std::function<Result<>(PendingPress&)>;
/// Must not change the world.
using RequestPolicy = std::function<bool(Entity player, const StatRequest& request)>;

/// An event: the server has decided a client's request. It comes with the next tick.
struct RequestDecided {
    ViewerId viewer{};
    /// As Replica::last_request gave it.
    std::uint32_t number = 0;
    std::variant<StatRequest, PressRequest, ReleaseRequest> request{};
    /// Empty if it was accepted. Its code is one of Combat::press, a policy's own, `not-allowed`, `missing-reference`,
    /// `absent` for a player that is not in the world, `unseen` for targets, or `failed` for a cost that cannot be
    /// paid.
    std::optional<Diagnostic> refusal{};
};

/// A view of a world's viewers. Their bytes are made by the `tracker` system, at the end of each tick, and a world
/// without viewers pays nothing. An unknown viewer throws UsageError.
///
/// Viewers outlast `reload` and `restore`, after which each is bound to the player with its UUID. If the save has none,
/// `restore` gives the warning `viewer-lost`, and that viewer's requests are refused until a save has it again.
class Tracker {
public:
    explicit Tracker(Store& store);

    /// It sees its own entity from the start.
    ViewerId add_viewer(Entity player, ViewerOptions options = {});
    void remove_viewer(ViewerId viewer);

    /// An entity stays in sight until it is hidden or destroyed. A viewer's own cannot be hidden.
    NetworkId show(ViewerId viewer, Entity entity);
    void hide(ViewerId viewer, Entity entity);
    /// This works for an unloaded entity too.
    void hide(ViewerId viewer, NetworkId id);
    /// The entity that this viewer knows by that id. Empty if it sees none, or that is unloaded.
    [[nodiscard]] std::optional<Entity> find(ViewerId viewer, NetworkId id) const;

    /// What has piled up for this viewer since the last call.
    [[nodiscard]] Bytes take(ViewerId viewer);
    /// Decides the requests in these bytes, and returns how many there were. After a failure, drop the client.
    Result<std::size_t> receive(ViewerId viewer, std::string_view bytes);
    /// Replaces the default, by which a living player may spend any stat that it has enough of, but no attribute.
    void set_policy(RequestPolicy allows);
    /// Goes back to that default, but only for these stats. So a client cannot spend its own Health, say.
    void restrict_spending_to(const std::vector<StatId>& stats);
    /// Without one, a viewer that may press can do so on anything that it sees, however far off.
    void set_press_policy(PressPolicy policy);

private:
    detail::ModuleCell* module_;
};

struct ReplicatedStat {
    float value = 0, min = 0, max = 0;
    /// In key order. A custom one shows as adding 0.
    std::vector<KeyedModifier> modifiers{};
};

struct ReplicatedEntity {
    NetworkId id{};
    bool player = false, alive = true;
    std::string role{}, state{}, appearance{};
};

struct ReplicatedTrigger {
    NetworkId entity{};
    StatId stat{};
    Bound bound{};
    std::string sound{};
};

/// One instance of an effect.
struct ReplicatedEffect {
    std::string id{};
    std::uint32_t stacks = 1;
    /// Empty while it is infinite. It stays at 0 until the server has ended the effect.
    std::optional<Duration> time_left{};
};

struct ReplicatedGear {
    GearSlot slot{};
    std::string item{};
    bool broken = false;
};

/// A cooldown that is running, or lacks a charge.
struct ReplicatedCooldown {
    /// Its `Id`, or else its root's. Empty for a root that is written inline.
    std::string id{};
    /// Those of the held items that wait for it.
    std::vector<Button> buttons{};
    /// Until it can be used again, and how long it is in all.
    Duration time_left{}, length{};
    /// Both are 0 for one without charges.
    std::uint32_t charges = 0, max_charges = 0;
};

/// The server's word on a request.
struct RequestAnswer {
    /// As Replica::last_request gave it.
    std::uint32_t number = 0;
    /// Empty if it was accepted.
    std::optional<Diagnostic> refusal{};
};

/// A client's copy of what it sees. It changes a whole tick at a time. Call `disconnect` between two connections.
class Replica {
public:
    Replica();
    /// One that predicts presses. It runs its own entity ahead in a world of its own, on these assets, which need all
    /// that the entity wears, holds and bears. `prepare` may add damage stages and systems to that world. They, and the
    /// assets' Registry, run again each time that the server corrects it, so they must change nothing else.
    explicit Replica(const Assets& assets, std::function<void(World&)> prepare = {});
    Replica(Replica&&) noexcept;
    Replica& operator=(Replica&&) noexcept;
    ~Replica();

    /// After a failure, drop the connection and call `disconnect`.
    Result<> receive(std::string_view bytes);
    /// Withdraws every prediction, and forgets the bytes of an unfinished tick.
    void disconnect();

    /// Shows the operation at once, until the server has accepted or refused it. Send the result to the server.
    /// Throws UsageError for a modifier's operation or a number that is not finite.
    [[nodiscard]] Bytes predict(const StatRequest& request);
    /// Shows the press at once: its costs, its cooldown, and its effects on this client's own entity, which `advance`
    /// then pulses and ends. Send the result to the server. It fails, and there is nothing to send, if the prediction
    /// refuses it. The server may still refuse one that passes: see `answers`. Throws UsageError for a negative hold or
    /// too many targets.
    Result<Bytes> press(const PressRequest& request);
    [[nodiscard]] Bytes release(Button button);
    /// Fails, saying what is lacking, if presses are not predicted. One then shows only once the server has made it.
    Result<> check_prediction() const;
    /// The number of the request that was made last.
    [[nodiscard]] std::uint32_t last_request() const;
    /// Those that the last `receive` brought, in order.
    [[nodiscard]] std::span<const RequestAnswer> answers() const;
    /// How many predictions wait for an answer.
    [[nodiscard]] std::size_t unanswered() const;

    [[nodiscard]] std::optional<NetworkId> self() const;
    /// In order of id.
    [[nodiscard]] std::vector<ReplicatedEntity> entities() const;
    [[nodiscard]] std::vector<StatType> stat_types() const;
    [[nodiscard]] std::optional<StatId> find_stat(std::string_view id) const;
    /// With predictions. Empty for what this client does not get.
    [[nodiscard]] std::optional<ReplicatedStat> stat(NetworkId entity, StatId stat) const;
    /// Of others, a client gets only the effects that are `Shared`, and neither gear nor cooldowns. `advance` counts
    /// the times down.
    [[nodiscard]] std::vector<ReplicatedEffect> effects(NetworkId entity) const;
    [[nodiscard]] std::vector<ReplicatedGear> gear(NetworkId entity) const;
    [[nodiscard]] std::vector<ReplicatedCooldown> cooldowns(NetworkId entity) const;
    /// Those of the ticks that the last `receive` completed.
    [[nodiscard]] std::span<const ReplicatedTrigger> triggers() const;

    /// Runs the clock and the predictions on by this much real time.
    void advance(Duration elapsed);
    [[nodiscard]] Instant time() const;
    [[nodiscard]] UpdateTimeSettings time_settings() const;
    [[nodiscard]] double dilation() const;

private:
    struct State;

    explicit Replica(std::unique_ptr<detail::ClientWorld> world);

    std::unique_ptr<State> state_;
};

}  // namespace tickwell
