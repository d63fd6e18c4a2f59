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

/// From the client.
struct Press {
    static constexpr PacketId id = PacketId::Press;
    std::uint32_t number = 0;
    bool is_release = false;
    PressRequest request{};

    void fields(auto& io) { io(number, is_release, request.button, request.hold, request.targets); }
};

/// What a client's own world must have in common with the server's.
struct Rules {
    std::string config;
    bool multiplies = false;

    void fields(auto& io) { io(config, multiplies); }
    friend bool operator==(const Rules&, const Rules&) = default;
};

/// A viewer's own entity at the end of a tick.
struct OwnState {
    static constexpr PacketId id = PacketId::OwnState;
    Rules rules{};
    Duration dt{};
    /// Its save, as a zstd frame whose prefix is the last one. That save is empty while it is not in the world.
    std::string packed{};

    void fields(auto& io) { io(rules, dt, packed); }
};

/// Every other request up to the tick's last was accepted.
struct Refusal {
    static constexpr PacketId id = PacketId::Refusal;
    std::uint32_t number = 0;
    std::string code, message;

    void fields(auto& io) { io(number, code, message); }
};

/// This and the next two each replace all that was known of their kind.
struct Effects {
    struct Row {
        std::string id;
        std::uint32_t stacks = 1;
        bool infinite = false;
        Duration time_left{};

        void fields(auto& io) { io(id, stacks, infinite, time_left); }
    };

    static constexpr PacketId id = PacketId::Effects;
    NetworkId entity{};
    std::vector<Row> rows{};

    void fields(auto& io) { io(entity, rows); }
};

struct Gear {
    struct Row : ReplicatedGear {
        void fields(auto& io) { io(slot, item, broken); }
    };

    static constexpr PacketId id = PacketId::Gear;
    NetworkId entity{};
    std::vector<Row> rows{};

    void fields(auto& io) { io(entity, rows); }
};

struct Cooldowns {
    struct Row {
        std::string id;
        /// A bit for each Button.
        std::uint8_t buttons = 0;
        Duration length{}, time_left{};
        /// How long each takes to return, how many are held, and how long the next has been on its way.
        std::vector<Duration> charges{};
        std::uint32_t held = 0;
        Duration recharged{};

        void fields(auto& io) { io(id, buttons, length, time_left, charges, held, recharged); }
    };

    static constexpr PacketId id = PacketId::Cooldowns;
    NetworkId entity{};
    std::vector<Row> rows{};

    void fields(auto& io) { io(entity, rows); }
};

}  // namespace packet

/// Numbers have their own size, a duration is flicks as an i64, and text and lists start with a varint count.
struct PacketWriter {
    void operator()(auto&... fields) { (put(fields), ...); }

    template <class T>
    void put(T& field) {
        if constexpr (requires { field.fields(*this); })
            field.fields(*this);
        else
            out.fixed(field);
    }
    void put(std::string& text) { out.text(text); }
    template <class T>
    void put(std::vector<T>& items) {
        out.varint(items.size());
        for (T& item : items) put(item);
    }

    ByteWriter& out;
};

struct PacketReader {
    void operator()(auto&... fields) { (get(fields), ...); }

    template <class T>
    void get(T& field) {
        if constexpr (requires { field.fields(*this); })
            field.fields(*this);
        else
            field = in.fixed<T>();
    }
    void get(bool& truth) { truth = in.fixed<std::uint8_t>() != 0; }
    void get(std::string& text) { text = in.text(); }
    void get(Duration& time) {
        time = Duration{in.fixed<std::int64_t>()};
        require_sound(time >= Duration::zero() && time <= max_duration, "a duration is out of range");
    }
    template <class T>
    void get(std::vector<T>& items) {
        for (std::size_t count = in.count(); count > 0; --count) get(items.emplace_back());
    }

    ByteReader in;
};

template <class Packet>
void write_packet(ByteWriter& out, Packet packet) {
    write_frame(out, Packet::id, [&] { PacketWriter{out}(packet); });
}

/// Bytes past the known fields are ignored, so that a later version can add some.
template <class Packet>
Packet read_packet(std::string_view payload) {
    Packet packet;
    PacketReader{ByteReader{payload}}(packet);
    return packet;
}

}  // namespace tickwell::detail
