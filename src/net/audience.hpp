#pragma once

#include <deque>
#include <map>
#include <set>
#include <unordered_map>

#include "ecs/entity_table.hpp"
#include "net/game_packets.hpp"
#include "net/own_packets.hpp"
#include "stats/hud_parts.hpp"

namespace tickwell::detail {

/// A request that has not been decided yet.
struct WaitingRequest {
    std::variant<packet::Asked, packet::Press> packet;
    /// How much longer it may wait.
    Duration patience{};
};

struct Viewer {
    ViewerOptions options;
    Uuid player{};
    NetworkId self{};
    bool greeted = false, has_catalogue = false;
    std::uint32_t received = 0, answered = 0, acknowledged = 0;
    std::deque<WaitingRequest> waiting{};

    /// What it sees, and whether it has been sent that entity whole.
    std::unordered_map<NetworkId, bool> sight{};
    std::vector<NetworkId> arrived{}, removed{};

    /// This tick's frames that go before the entity updates, and those updates.
    ByteWriter preamble{}, updates{};
    std::size_t update_count = 0;
    /// The save of its own entity that it has last been sent.
    Bytes own_state{};
    ByteWriter outbox{};
    FrameSplitter inbox{largest_client_frame};
};

/// An entity that somebody sees.
struct Watched {
    NetworkId id;
    Slot slot;
    Uuid uuid;
    /// Those that have been sent it whole, and how many see it at all.
    std::vector<Viewer*> viewers{};
    std::size_t sightings = 0;
    /// The values that those have, by stat index.
    std::vector<float> sent{};
    /// Those that were not empty when they were last sent.
    HudParts filled_hud_parts = 0;
};

/// Who sees whom. It is a resource, since connections outlast a reload or a restore.
class Audience {
public:
    /// Throws UsageError if there is none.
    Viewer& viewer(ViewerId id);
    ViewerId add(Viewer viewer);
    void remove(ViewerId id);

    [[nodiscard]] Watched* at(Slot slot) const { return by_slot_.get(slot); }
    [[nodiscard]] Watched* find(NetworkId id);
    NetworkId show(Viewer& viewer, Slot slot, const EntityTable& entities);
    void hide(Viewer& viewer, NetworkId id);
    void hide_from_all(NetworkId id);

    /// Finds every entity again by its UUID, and has everything sent anew.
    void start_over(const EntityTable& entities);
    /// Has that viewer greeted anew, which makes its client forget all that it knew. No entity is `nobody`.
    void rebind(Viewer& viewer, NetworkId self);
    static constexpr NetworkId nobody{};

    std::map<ViewerId, Viewer> viewers;
    /// The slots that somebody sees.
    Bitset slots;
    RequestPolicy policy;
    PressPolicy press_policy;
    /// Those that have a request which waits.
    std::set<ViewerId> waiting;
    /// Saves an entity for its own client. The world supplies it.
    std::function<Bytes(Slot)> save_for_client;
    /// Without a policy: the ids of the stats that may be spent, if not all may.
    std::optional<std::vector<std::string>> spendable;
    /// What the clock has had to tell since the tracker last ran, which a system after that may have caused.
    ByteWriter time_frames;

private:
    void place(Watched* watched, Slot slot);
    static void send_anew(Viewer& viewer);

    std::unordered_map<NetworkId, Watched> watched_;
    Column<Watched*> by_slot_;
    std::uint64_t last_viewer_ = 0;
    std::uint32_t last_id_ = 0;
};

}  // namespace tickwell::detail
