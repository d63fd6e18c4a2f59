// What the game's packets cannot say. Each lists its fields once, for writing and reading.
#pragma once

#include <tickwell/network.hpp>

#include "net/frames.hpp"

namespace tickwell::detail {
namespace packet {

struct Hello {
    static constexpr PacketId id = PacketId::Hello;
    std::uint32_t version = protocol_version;
    NetworkId self{};

    void fields(auto& io) { io(version, self); }
};

/// One stat. Those of a tick together replace the last.
struct Catalogue {
    static constexpr PacketId id = PacketId::Catalogue;
    StatType stat;

    void fields(auto& io) {
        io(stat.index, stat.id, stat.initial, stat.min, stat.max, stat.shared, stat.ignore_invulnerability,
           stat.hide_from_tooltip, stat.reset);
    }
};

struct Looks {
    static constexpr PacketId id = PacketId::Looks;
    ReplicatedEntity entity;
    /// It is newly seen, and whatever was known of its stats is void.
    bool fresh = false;

    void fields(auto& io) {
        io(entity.id, fresh, entity.player, entity.alive, entity.role, entity.state, entity.appearance);
    }
};

/// Bounds that a client cannot work out from the modifiers, or with `given` false, that it can again.
struct GivenBounds {
    static constexpr PacketId id = PacketId::Bounds;
    NetworkId entity{};
    StatId stat{};
    bool given = false;
    float min = 0, max = 0;

    void fields(auto& io) { io(entity, stat, given, min, max); }
};

struct Trigger {
    static constexpr PacketId id = PacketId::Trigger;
    ReplicatedTrigger trigger;

    void fields(auto& io) { io(trigger.entity, trigger.stat, trigger.bound, trigger.sound); }
};

struct TickEnd {
    static constexpr PacketId id = PacketId::TickEnd;
    /// The number of the last request that was decided.
    std::uint32_t answered = 0;

    void fields(auto& io) { io(answered); }
};

struct Asked {
    static constexpr PacketId id = PacketId::Request;
    std::uint32_t number = 0;
    StatId stat{};
    /// As in a record.
    std::uint8_t op = 0;
    float operand = 0;

    void fields(auto& io) { io(number, stat, op, operand); }
};

/// Every other request up to the tick's last was accepted.
struct Refusal {
    static constexpr PacketId id = PacketId::Refusal;
    std::uint32_t number = 0;
    std::string code, message;

    void fields(auto& io) { io(number, code, message); }
};

}  // namespace packet

template <class Packet>
void write_packet(ByteWriter& out, Packet packet) {
    const auto put = [&]<class T>(const T& field) {
        if constexpr (std::is_same_v<T, std::string>)
            out.text(field);
        else
            out.fixed(field);
    };
    const auto io = [&](const auto&... fields) { (put(fields), ...); };
    write_frame(out, Packet::id, [&] { packet.fields(io); });
}

/// Bytes past the known fields are ignored, so that a later version can add some.
template <class Packet>
Packet read_packet(std::string_view payload) {
    ByteReader in{payload};
    const auto get = [&]<class T>(T& field) {
        if constexpr (std::is_same_v<T, std::string>)
            field = in.text();
        else if constexpr (std::is_same_v<T, bool>)
            field = in.fixed<std::uint8_t>() != 0;
        else
            field = in.fixed<T>();
    };
    const auto io = [&](auto&... fields) { (get(fields), ...); };
    Packet packet;
    packet.fields(io);
    return packet;
}

}  // namespace tickwell::detail
