#pragma once

#include "net/audience.hpp"
#include "net/hud.hpp"

namespace tickwell::detail {

/// Sends the effects, gear and cooldowns of those entities for which they have changed. An entity that has none of them
/// costs no byte.
class HudSender {
public:
    HudSender(StoreCore& core, Audience& audience)
        : chains_(core.module<InteractionsModule>()),
          notes_(core.module<StatsModule>().table.hud_notes),
          audience_(audience) {}

    void send_changes();
    /// To a viewer that knows nothing of it.
    void send_whole(Viewer& viewer, Watched& watched) { send(watched, every_hud_part, std::array{&viewer}, 0); }

private:
    /// The viewers have something of the parts in `known`, and so must be told if those are empty now.
    void send(Watched& watched, HudParts parts, std::span<Viewer* const> viewers, HudParts known);

    const InteractionsModule& chains_;
    std::vector<std::pair<Slot, HudParts>>& notes_;
    Audience& audience_;
    ByteWriter for_owner_, for_others_;
};

}  // namespace tickwell::detail
