// Replication: a world to bytes for each viewer, and those bytes to a client's replica. The host carries them, whole
// and in order, cut anywhere. docs/network.md has the packets.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tickwell/save.hpp>
#include <vector>

namespace tickwell {

/// An entity's name on the wire. It lasts through role changes, for as long as anybody sees the entity.
enum class NetworkId : std::int32_t {};
enum class ViewerId : std::uint64_t {};

struct ViewerOptions {
    /// An administrator gets the stats that are not Shared, too.
    bool sees_private = false;
    /// If false, zstd frames hold their data as it is, for a client that has no decompressor.
    bool compress = true;
};

/// An operation on a value that a client has predicted on its own entity.
struct StatRequest {
    StatId stat{};
    Operation operation = Operation::Add;
    float operand = 0;
};

/// Must not change the world.
using RequestPolicy = std::function<bool(Entity player, const StatRequest& request)>;

/// A view of a world's viewers. Their bytes are made by the `tracker` system, at the end of each tick, and a world
/// without viewers pays nothing. Viewers outlast `reload` and `restore`. An unknown viewer throws UsageError.
class Tracker {
public:
    explicit Tracker(Store& store);

    /// It sees its own entity from the start.
    ViewerId add_viewer(Entity player, ViewerOptions options = {});
    void remove_viewer(ViewerId viewer);

    /// An entity stays in sight until it is hidden or destroyed. A viewer's own cannot be hidden.
    NetworkId show(ViewerId viewer, Entity entity);
    void hide(ViewerId viewer, Entity entity);

    /// What has piled up for this viewer since the last call.
    [[nodiscard]] Bytes take(ViewerId viewer);
    /// Decides the requests in these bytes, and returns how many there were. After a failure, drop the client.
    Result<std::size_t> receive(ViewerId viewer, std::string_view bytes);
    /// Replaces the default, by which a living player may spend a stat that it has enough of, and nothing else.
    void set_policy(RequestPolicy allows);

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

/// A client's copy of what it sees. It changes a whole tick at a time. Call `disconnect` between two connections.
class Replica {
public:
    Replica();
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
    /// How many predictions wait for an answer.
    [[nodiscard]] std::size_t unanswered() const;

    [[nodiscard]] std::optional<NetworkId> self() const;
    /// In order of id.
    [[nodiscard]] std::vector<ReplicatedEntity> entities() const;
    [[nodiscard]] std::vector<StatType> stat_types() const;
    [[nodiscard]] std::optional<StatId> find_stat(std::string_view id) const;
    /// With predictions. Empty for what this client does not get.
    [[nodiscard]] std::optional<ReplicatedStat> stat(NetworkId entity, StatId stat) const;
    /// Those of the ticks that the last `receive` completed.
    [[nodiscard]] std::span<const ReplicatedTrigger> triggers() const;

    /// Runs the clock on by this much real time.
    void advance(Duration elapsed);
    [[nodiscard]] Instant time() const;
    [[nodiscard]] UpdateTimeSettings time_settings() const;
    [[nodiscard]] double dilation() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace tickwell
