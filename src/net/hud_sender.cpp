#include "net/hud_sender.hpp"

namespace tickwell::detail {

void HudSender::send_changes() {
    std::ranges::sort(notes_);
    for (auto note = notes_.begin(); note != notes_.end();) {
        const Slot slot = note->first;
        HudParts parts = 0;
        for (; note != notes_.end() && note->first == slot; ++note) parts |= note->second;
        if (Watched* watched = audience_.at(slot)) send(*watched, parts, watched->viewers, watched->filled_hud_parts);
    }
    notes_.clear();
}

void HudSender::send(Watched& watched, HudParts parts, std::span<Viewer* const> viewers, HudParts known) {
    for_owner_.clear();
    for_others_.clear();
    const auto encode = [&](HudParts part, ByteWriter& out, const auto& make_packet) {
        if ((parts & part) == 0) return;
        const auto packet = make_packet();
        if (!packet.rows.empty() || (known & part) != 0) write_packet(out, packet);
        watched.filled_hud_parts = (watched.filled_hud_parts & ~part) | (packet.rows.empty() ? 0 : part);
    };
    encode(hud_effects, for_owner_, [&] { return effects_packet(chains_, watched.slot, watched.id, false); });
    encode(hud_shared_effects, for_others_, [&] { return effects_packet(chains_, watched.slot, watched.id, true); });
    encode(hud_gear, for_owner_, [&] { return gear_packet(chains_, watched.slot, watched.id); });
    encode(hud_cooldowns, for_owner_, [&] { return cooldowns_packet(chains_, watched.slot, watched.id); });

    for (Viewer* viewer : viewers) {
        const bool sees_all = viewer->self == watched.id || viewer->options.sees_private;
        viewer->preamble.raw(sees_all ? for_owner_.view() : for_others_.view());
    }
}

}  // namespace tickwell::detail
