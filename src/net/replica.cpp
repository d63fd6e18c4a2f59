#include <map>
#include <tickwell/network.hpp>

#include "net/game_packets.hpp"
#include "net/hud.hpp"
#include "stats/bound_arithmetic.hpp"
#include "stats/stat_table.hpp"
#include "time/game_time.hpp"

namespace tickwell {

using detail::Bounds;
using detail::PacketId;
using detail::read_packet;
using detail::RecordOp;
using detail::require_sound;
namespace packet = detail::packet;

namespace detail {

/// One stat of one entity, as the server last confirmed it.
struct Mirror {
    float value = 0;
    std::map<std::string, Modifier> modifiers;
    std::optional<Bounds> given;

    [[nodiscard]] Bounds bounds(const StatType& type) const {
        if (given) return *given;
        detail::BoundRule rule{Stacking::Sum};
        for (const auto& [key, modifier] : modifiers) rule.add(modifier.target, modifier.calculation, modifier.amount);
        return rule.bounds(type);
    }

    void replay(const detail::Record& record, const StatType& type) {
        if (record.op == RecordOp::Init) {
            modifiers.clear();
            for (const auto& [key, modifier] : record.modifiers.value_or(std::vector<KeyedModifier>{}))
                modifiers[key] = modifier;
        } else if (record.op == RecordOp::PutModifier || record.op == RecordOp::RemoveModifier) {
            require_sound(record.key && (record.modifier || record.op == RecordOp::RemoveModifier),
                          "a modifier's record is not whole");
            if (record.op == RecordOp::PutModifier)
                modifiers[record.key.value_or("")] = record.modifier.value_or(Modifier{});
            else
                modifiers.erase(record.key.value_or(""));
        }
        const Bounds limits = bounds(type);
        value = limits.clamp(wanted_value(record.op == RecordOp::Init ? Operation::Set : to_operation(record.op),
                                          record.value, value, limits, type));
    }
};

struct MirroredEntity {
    ReplicatedEntity looks;
    std::map<StatId, Mirror> stats{};
    packet::Effects effects{};
    packet::Gear gear{};
    packet::Cooldowns cooldowns{};
    /// The client's time when those arrived.
    Duration effects_since{}, cooldowns_since{};
};

}  // namespace detail

using detail::Mirror;
using detail::MirroredEntity;

struct Replica::State {
    void receive(PacketId id, std::string_view payload) {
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
            require_sound((unfinished_bytes += payload.size() + 8) <= 4 * detail::largest_server_frame,
                          "a tick is too large");
            unfinished.emplace_back(id, payload);
        }
    }

    void greet(const packet::Hello& hello) {
        require_sound(hello.version == detail::protocol_version, "the server speaks another version of the protocol");
        self = hello.self == NetworkId{} ? std::nullopt : std::optional{hello.self};
        entities.clear();
    }

    void finish_tick(std::uint32_t answered) {
        unfinished_bytes = 0;
        bool has_types = false;
        std::map<std::uint32_t, Diagnostic> refusals;
        for (const auto& [id, payload] : std::exchange(unfinished, {})) {
            if (id == PacketId::Catalogue && !std::exchange(has_types, true)) types.clear();
            if (id == PacketId::Catalogue) apply(read_packet<packet::Catalogue>(payload));
            if (id == PacketId::Refusal) {
                const auto [number, code, message] = read_packet<packet::Refusal>(payload);
                refusals[number] = {Severity::Error, code, message};
            }
            if (id == PacketId::Looks) apply(read_packet<packet::Looks>(payload));
            if (id == PacketId::Bounds) apply(read_packet<packet::GivenBounds>(payload));
            if (id == PacketId::Effects) apply(read_packet<packet::Effects>(payload));
            if (id == PacketId::Gear) apply(read_packet<packet::Gear>(payload));
            if (id == PacketId::Cooldowns) apply(read_packet<packet::Cooldowns>(payload));
            if (id == PacketId::Trigger) triggers.push_back(read_packet<packet::Trigger>(payload).trigger);
            if (id == PacketId::EntityUpdates) apply(detail::read_entity_updates(detail::decompress(payload)));
        }
        while (!predictions.empty() && predictions.begin()->first <= answered) {
            const std::uint32_t number = predictions.extract(predictions.begin()).key();
            answers.push_back({number, refusals.contains(number) ? std::optional{refusals[number]} : std::nullopt});
        }
    }

    void apply(const packet::Catalogue& entry) { types[entry.stat.index] = entry.stat; }

    void apply(const packet::Looks& looks) {
        MirroredEntity& entity = entities[looks.entity.id];
        if (looks.fresh) entity = {};
        entity.looks = looks.entity;
    }
    void apply(const packet::Effects& packet) {
        entity(packet.entity).effects = packet;
        entity(packet.entity).effects_since = now;
    }
    void apply(const packet::Gear& packet) {
        detail::check_packet(packet);
        entity(packet.entity).gear = packet;
    }
    void apply(const packet::Cooldowns& packet) {
        detail::check_packet(packet);
        entity(packet.entity).cooldowns = packet;
        entity(packet.entity).cooldowns_since = now;
    }

    void apply(const packet::GivenBounds& bounds) {
        entity(bounds.entity).stats[bounds.stat].given =
            bounds.given ? std::optional{Bounds{bounds.min, bounds.max}} : std::nullopt;
    }

    void apply(const detail::EntityUpdates& packet) {
        for (const NetworkId id : packet.removed) entities.erase(id);
        for (const auto& [id, loses_stats, stats] : packet.updates) {
            auto& mirrors = entity(id).stats;
            if (loses_stats) mirrors.clear();
            for (const auto& [stat, records] : stats) {
                require_sound(types.contains(stat), "a record is of a stat that is not in the catalogue");
                for (const detail::Record& record : records) {
                    if (record.op == RecordOp::Remove)
                        mirrors.erase(stat);
                    else
                        mirrors[stat].replay(record, types[stat]);
                }
            }
        }
    }

    MirroredEntity& entity(NetworkId id) {
        require_sound(entities.contains(id), "a packet is about an entity that is not in sight");
        return entities[id];
    }

    /// One that is not in sight has nothing.
    [[nodiscard]] const MirroredEntity& seen(NetworkId id) const {
        static const MirroredEntity unseen{};
        return entities.contains(id) ? entities.at(id) : unseen;
    }

    detail::FrameSplitter splitter{detail::largest_server_frame};
    /// A tick's frames wait for its end, so that a prediction is never shown on top of its own confirmation.
    std::vector<std::pair<PacketId, std::string>> unfinished;
    std::size_t unfinished_bytes = 0;

    std::optional<NetworkId> self;
    std::map<StatId, StatType> types;
    std::map<NetworkId, MirroredEntity> entities;
    std::vector<ReplicatedTrigger> triggers;
    std::vector<Answer> answers;
    std::map<std::uint32_t, StatRequest> predictions;
    std::uint32_t last_request = 0;

    /// The simulated time that `advance` has counted.
    Duration now{};
    detail::GameTime clock{default_start, {}};
    bool paused = false;
    double dilation = 1;
};

Replica::Replica() : state_(std::make_unique<State>()) {}
Replica::Replica(Replica&&) noexcept = default;
Replica& Replica::operator=(Replica&&) noexcept = default;
Replica::~Replica() = default;

Result<> Replica::receive(std::string_view bytes) try {
    state_->triggers.clear();
    state_->answers.clear();
    state_->splitter.feed(bytes, [this](PacketId id, std::string_view payload) { state_->receive(id, payload); });
    return {};
} catch (const detail::Malformed& fault) {
    return detail::failure("bad-packet", fault.what());
}

void Replica::disconnect() {
    state_->splitter.clear();
    state_->unfinished.clear();
    state_->unfinished_bytes = 0;
    state_->predictions.clear();
}

Bytes Replica::predict(const StatRequest& request) {
    if (request.operation < Operation::Add || request.operation > Operation::Reset)
        throw UsageError("a client can predict only an operation on a value");
    detail::require_finite(request.operand);
    state_->predictions[++state_->last_request] = request;
    detail::ByteWriter out;
    write_packet(out,
                 packet::Asked{state_->last_request, request.stat,
                               static_cast<std::uint8_t>(detail::to_record_op(request.operation)), request.operand});
    return std::move(out).take();
}

std::uint32_t Replica::last_request() const { return state_->last_request; }
std::span<const Answer> Replica::answers() const { return state_->answers; }
std::size_t Replica::unanswered() const { return state_->predictions.size(); }
std::optional<NetworkId> Replica::self() const { return state_->self; }
std::span<const ReplicatedTrigger> Replica::triggers() const { return state_->triggers; }

std::vector<ReplicatedEntity> Replica::entities() const {
    std::vector<ReplicatedEntity> all;
    for (const auto& [id, entity] : state_->entities) all.push_back(entity.looks);
    return all;
}

std::vector<StatType> Replica::stat_types() const {
    std::vector<StatType> all;
    for (const auto& [index, type] : state_->types) all.push_back(type);
    return all;
}

std::optional<StatId> Replica::find_stat(std::string_view id) const {
    for (const auto& [index, type] : state_->types)
        if (same_id(type.id, id)) return index;
    return std::nullopt;
}

std::optional<ReplicatedStat> Replica::stat(NetworkId entity, StatId stat) const {
    const auto found = state_->entities.find(entity);
    if (found == state_->entities.end() || !found->second.stats.contains(stat) || !state_->types.contains(stat))
        return std::nullopt;
    const Mirror& mirror = found->second.stats.at(stat);
    const StatType& type = state_->types.at(stat);
    const Bounds bounds = mirror.bounds(type);
    ReplicatedStat shown{mirror.value, bounds.min, bounds.max};
    for (const auto& [key, modifier] : mirror.modifiers) shown.modifiers.push_back({key, modifier});
    for (const auto& [number, request] : state_->predictions)
        if (entity == state_->self && request.stat == stat)
            shown.value = bounds.clamp(wanted_value(request.operation, request.operand, shown.value, bounds, type));
    return shown;
}

std::vector<ReplicatedEffect> Replica::effects(NetworkId entity) const {
    const MirroredEntity& seen = state_->seen(entity);
    return detail::effects_after(seen.effects, state_->now - seen.effects_since);
}

std::vector<ReplicatedGear> Replica::gear(NetworkId entity) const {
    const auto& pieces = state_->seen(entity).gear.rows;
    return {pieces.begin(), pieces.end()};
}

std::vector<ReplicatedCooldown> Replica::cooldowns(NetworkId entity) const {
    const MirroredEntity& seen = state_->seen(entity);
    return detail::cooldowns_after(seen.cooldowns, state_->now - seen.cooldowns_since);
}

void Replica::advance(Duration elapsed) {
    if (elapsed < Duration::zero() || elapsed > max_duration / 4) throw UsageError("that much time cannot have passed");
    const Duration dt = detail::dilate(elapsed, state_->dilation);
    state_->now = std::min(state_->now + dt, max_duration);
    if (!state_->paused) state_->clock.advance(dt);
}

Instant Replica::time() const { return state_->clock.instant(); }
UpdateTimeSettings Replica::time_settings() const { return {state_->clock.settings(), state_->paused}; }
double Replica::dilation() const { return state_->dilation; }

}  // namespace tickwell
