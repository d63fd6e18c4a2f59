#include "net/replica_state.hpp"

#include "net/hud.hpp"

namespace tickwell {

using detail::PacketId;
using detail::read_packet;
using detail::require_sound;
namespace packet = detail::packet;

void Replica::State::receive(PacketId id, std::string_view payload) {
    detail::ByteReader in{payload};
    if (id == PacketId::Hello) return greet(read_packet<packet::Hello>(payload));
    if (id == PacketId::UpdateTime) return clock.set(read_update_time(in).time);
    if (id == PacketId::TickEnd) return finish_tick(read_packet<packet::TickEnd>(payload).answered);
    if (id == PacketId::SetTimeDilation) {
        dilation = read_dilation(in).dilation;
    } else if (id == PacketId::UpdateTimeSettings) {
        const UpdateTimeSettings update = read_time_settings(in);
        clock.set_settings(update.settings);
        paused = update.paused;
    } else {
        unfinished_bytes += payload.size() + detail::frame_header_bytes;
        require_sound(unfinished_bytes <= 4 * detail::largest_server_frame, "a tick is too large");
        unfinished.emplace_back(id, payload);
    }
}

void Replica::State::greet(const packet::Hello& hello) {
    require_sound(hello.version == detail::protocol_version, "the server speaks another version of the protocol");
    self = hello.self == NetworkId{} ? std::nullopt : std::optional{hello.self};
    entities.clear();
    if (foresight) foresight->reset();
}

void Replica::State::finish_tick(std::uint32_t answered) {
    const auto frames = std::exchange(unfinished, {});
    unfinished_bytes = 0;
    if (std::ranges::count(frames, PacketId::Catalogue, &decltype(frames)::value_type::first) > 0) types.clear();

    std::map<std::uint32_t, Diagnostic> refusals;
    std::optional<packet::OwnState> own_state;
    for (const auto& [id, payload] : frames) {
        if (id == PacketId::Refusal) {
            const auto [number, code, message] = read_packet<packet::Refusal>(payload);
            refusals[number] = {Severity::Error, code, message};
        } else if (id == PacketId::OwnState) {
            own_state = read_packet<packet::OwnState>(payload);
        } else {
            apply(id, payload);
        }
    }

    const std::size_t earlier_answers = answers.size();
    while (!unanswered.empty() && unanswered.begin()->first <= answered) {
        const std::uint32_t number = unanswered.extract(unanswered.begin()).key();
        answers.push_back({number, refusals.contains(number) ? std::optional{refusals[number]} : std::nullopt});
    }
    if (foresight) foresight->confirm(own_state, std::span{answers}.subspan(earlier_answers));
}

void Replica::State::apply(PacketId id, std::string_view payload) {
    switch (id) {
        case PacketId::Catalogue: {
            const StatType type = read_packet<packet::Catalogue>(payload).stat;
            types[type.index] = type;
            return;
        }
        case PacketId::Looks: return apply(read_packet<packet::Looks>(payload));
        case PacketId::Bounds: return apply(read_packet<packet::GivenBounds>(payload));
        case PacketId::Effects: return apply(read_packet<packet::Effects>(payload));
        case PacketId::Gear: return apply(read_packet<packet::Gear>(payload));
        case PacketId::Cooldowns: return apply(read_packet<packet::Cooldowns>(payload));
        case PacketId::Trigger: return triggers.push_back(read_packet<packet::Trigger>(payload).trigger);
        case PacketId::EntityUpdates: return apply(detail::read_entity_updates(detail::decompress(payload)));
        // A later server may have more to say.
        default: return;
    }
}

void Replica::State::apply(const packet::Looks& looks) {
    detail::MirroredEntity& mirrored = entities[looks.entity.id];
    if (looks.fresh) mirrored = {};
    mirrored.looks = looks.entity;
}

void Replica::State::apply(const packet::GivenBounds& bounds) {
    entity(bounds.entity).stats[bounds.stat].given =
        bounds.given ? std::optional{detail::Bounds{bounds.min, bounds.max}} : std::nullopt;
}

void Replica::State::apply(const packet::Effects& packet) {
    entity(packet.entity).effects = packet;
    entity(packet.entity).effects_since = now;
}

void Replica::State::apply(const packet::Gear& packet) {
    detail::check_packet(packet);
    entity(packet.entity).gear = packet;
}

void Replica::State::apply(const packet::Cooldowns& packet) {
    detail::check_packet(packet);
    entity(packet.entity).cooldowns = packet;
    entity(packet.entity).cooldowns_since = now;
}

void Replica::State::apply(const detail::EntityUpdates& packet) {
    for (const NetworkId id : packet.removed) entities.erase(id);
    for (const auto& [id, loses_stats, stats] : packet.updates) {
        auto& mirrors = entity(id).stats;
        if (loses_stats) mirrors.clear();
        for (const auto& [stat, records] : stats) {
            require_sound(types.contains(stat), "a record is of a stat that is not in the catalogue");
            for (const detail::Record& record : records) {
                if (record.op == detail::RecordOp::Remove)
                    mirrors.erase(stat);
                else
                    mirrors[stat].replay(record, types[stat]);
            }
        }
    }
}

detail::MirroredEntity& Replica::State::entity(NetworkId id) {
    require_sound(entities.contains(id), "a packet is about an entity that is not in sight");
    return entities[id];
}

const detail::MirroredEntity& Replica::State::seen(NetworkId id) const {
    static const detail::MirroredEntity unseen{};
    return entities.contains(id) ? entities.at(id) : unseen;
}

}  // namespace tickwell
