#pragma once

#include "net/audience.hpp"
#include "net/hud_sender.hpp"
#include "npc/npc_module.hpp"

namespace tickwell::detail {

/// The tracker: turns what happened to the entities that are seen into each viewer's bytes.
class TrackerModule final : public Module {
public:
    explicit TrackerModule(StoreCore& store);

    void update(Duration dt);
    /// Viewers are sent each tick.
    [[nodiscard]] std::uint64_t quiet_ticks(Duration /*dt*/, std::uint64_t most) const override {
        return stats.table.watched ? 0 : most;
    }
    void release(Slot slot) override;
    /// After a restore: binds each viewer to its player, and returns a warning for each that has none.
    std::vector<Diagnostic> find_players();

    StoreCore& core;
    StatsModule& stats;
    Audience& audience;

private:
    /// Viewers of one kind get the same bytes about an entity.
    enum class Access : std::uint8_t { Other, Administrator, Owner };

    /// Something that happened to a stat: an operation, or without one, any change of value.
    struct Happened {
        Slot slot;
        StatId stat;
        std::uint32_t order;
        const NotedOperation* operation;
    };
    struct Encoded {
        ByteWriter preamble, update;
        bool ready = false;
    };

    static Access access(const Viewer& viewer, const Watched& watched);
    [[nodiscard]] bool may_see(Access access, StatId stat) const {
        return access != Access::Other || stats.catalogue[stat].shared;
    }

    void collect();
    void send_changes(Watched& watched, std::span<const Happened> happened);
    void encode_changes(const Watched& watched, Access access, std::span<const Happened> happened, Encoded& encoded);
    /// Returns how many records it wrote.
    std::size_t write_records(const Watched& watched, Access access, std::span<const Happened> of_one_stat,
                              ByteWriter& preamble);
    void write_bounds(ByteWriter& out, const Watched& watched, StatId stat) const;
    void send_looks_and_triggers();
    [[nodiscard]] packet::Looks looks(const Watched& watched, bool fresh) const;
    void send_whole(Viewer& viewer, Watched& watched);
    void greet(Viewer& viewer) const;
    void send_own_state(Viewer& viewer, Duration dt);
    void pack(const Viewer& viewer, ByteWriter& out, std::string_view bytes, std::string_view earlier = {});
    void send_catalogue(Viewer& viewer) const;
    void send_arrivals(Viewer& viewer);
    void send_updates(Viewer& viewer);
    void finish_tick(Viewer& viewer, std::string_view time_frames);

    Population& npcs_;
    bool multiplies_, may_have_odd_bounds_;
    std::vector<Happened> happened_;
    std::array<Encoded, 3> encoded_;
    ByteWriter records_, stat_lists_, payload_;
    Compressor compressor_;
    HudSender hud_{core, audience};
};

}  // namespace tickwell::detail
