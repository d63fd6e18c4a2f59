#include <tickwell/network.hpp>

#include "net/hud.hpp"
#include "net/replica_state.hpp"

namespace tickwell {
namespace {

template <class Packet>
Bytes to_frame(const Packet& packet) {
    detail::ByteWriter out;
    write_packet(out, packet);
    return std::move(out).take();
}

const detail::InteractionsModule& chains_of(const detail::Foresight& foresight) {
    return detail::StoreCore::of(foresight.store()).module<detail::InteractionsModule>();
}

ReplicatedStat as_confirmed(const detail::Mirror& mirror, const StatType& type) {
    const detail::Bounds bounds = mirror.bounds(type);
    ReplicatedStat shown{mirror.value, bounds.min, bounds.max};
    for (const auto& [key, modifier] : mirror.modifiers) shown.modifiers.push_back({key, modifier});
    return shown;
}

/// By its id, since the client's assets may number their stats in another way.
std::optional<ReplicatedStat> as_foreseen(const detail::Foresight& foresight, const StatType& type) {
    const Assets& assets = chains_of(foresight).runner.stats.assets;
    const Result<StatId> stat = assets.find_stat(type.id);
    if (!stat) return std::nullopt;
    const Stats stats{foresight.store(), *foresight.entity()};
    ReplicatedStat shown{stats.get(*stat), stats.min(*stat), stats.max(*stat)};
    if (assets.is_attribute(*stat)) return shown;
    for (const auto& [key, modifier] : stats.modifiers(*stat))
        shown.modifiers.push_back({key, detail::on_the_wire(modifier)});
    return shown;
}

}  // namespace

Replica::Replica() : state_(std::make_unique<State>()) {}
Replica::Replica(std::unique_ptr<detail::ClientWorld> world) : Replica() {
    state_->foresight.emplace(std::move(world));
}
Replica::Replica(Replica&&) noexcept = default;
Replica& Replica::operator=(Replica&&) noexcept = default;
Replica::~Replica() = default;

Result<> Replica::receive(std::string_view bytes) try {
    state_->triggers.clear();
    state_->answers.clear();
    state_->splitter.feed(bytes,
                          [this](detail::PacketId id, std::string_view payload) { state_->receive(id, payload); });
    if (state_->foresight) state_->foresight->catch_up({time(), state_->clock.settings(), state_->paused});
    return {};
} catch (const detail::Malformed& fault) {
    return detail::failure("bad-packet", fault.what());
}

void Replica::disconnect() {
    state_->splitter.clear();
    state_->unfinished.clear();
    state_->unfinished_bytes = 0;
    state_->unanswered.clear();
    if (state_->foresight) state_->foresight->reset();
}

Bytes Replica::predict(const StatRequest& request) {
    if (request.operation < Operation::Add || request.operation > Operation::Reset)
        throw UsageError("a client can predict only an operation on a value");
    detail::require_finite(request.operand);
    state_->unanswered[++state_->last_request] = request;
    const auto op = static_cast<std::uint8_t>(detail::to_record_op(request.operation));
    return to_frame(detail::packet::Asked{state_->last_request, request.stat, op, request.operand});
}

Result<Bytes> Replica::press(const PressRequest& request) { return state_->ask({.request = request}); }

Bytes Replica::release(Button button) { return state_->ask({.is_release = true, .request = {button}}).value(); }

Result<Bytes> Replica::State::ask(detail::packet::Press press) {
    const auto& [button, targets, hold] = press.request;
    if (button > Button::Use) throw UsageError("there is no such button");
    if (hold < Duration::zero() || hold > max_duration) throw UsageError("a hold must be from 0 to max_duration");
    if (targets.size() > PressRequest::most_targets) throw UsageError("a press has too many targets");

    press.number = last_request + 1;
    if (const Result<> made = foresight ? foresight->press(press) : Result<>{}; !made)
        return tl::unexpected{made.error()};
    unanswered[++last_request] = std::nullopt;
    return to_frame(press);
}

Result<> Replica::check_prediction() const {
    if (!state_->foresight) return detail::failure("no-assets", "this replica was made without assets");
    if (!state_->foresight->entity()) return tl::unexpected{state_->foresight->entity().error()};
    return {};
}

std::uint32_t Replica::last_request() const { return state_->last_request; }
std::span<const RequestAnswer> Replica::answers() const { return state_->answers; }
std::size_t Replica::unanswered() const { return state_->unanswered.size(); }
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
    const auto& mirrors = state_->seen(entity).stats;
    if (!mirrors.contains(stat) || !state_->types.contains(stat)) return std::nullopt;
    const StatType& type = state_->types.at(stat);

    ReplicatedStat shown = as_confirmed(mirrors.at(stat), type);
    if (entity != state_->self) return shown;
    if (state_->foresees(entity) && state_->foresight->is_ahead())
        shown = as_foreseen(*state_->foresight, type).value_or(shown);
    const detail::Bounds bounds{shown.min, shown.max};
    for (const auto& [number, request] : state_->unanswered)
        if (request && request->stat == stat)
            shown.value = bounds.clamp(wanted_value(request->operation, request->operand, shown.value, bounds, type));
    return shown;
}

// These two read the client's own world also while it is not ahead. Its times go by the server's ticks, and those of
// the packets by `advance`, so changing over would make them jump.
std::vector<ReplicatedEffect> Replica::effects(NetworkId entity) const {
    if (const auto& foresight = state_->foresight; state_->foresees(entity))
        return detail::effects_after(effects_packet(chains_of(*foresight), foresight->entity()->index, entity, false),
                                     {});
    const detail::MirroredEntity& seen = state_->seen(entity);
    return detail::effects_after(seen.effects, state_->now - seen.effects_since);
}

std::vector<ReplicatedCooldown> Replica::cooldowns(NetworkId entity) const {
    if (const auto& foresight = state_->foresight; state_->foresees(entity))
        return detail::cooldowns_after(cooldowns_packet(chains_of(*foresight), foresight->entity()->index, entity), {});
    const detail::MirroredEntity& seen = state_->seen(entity);
    return detail::cooldowns_after(seen.cooldowns, state_->now - seen.cooldowns_since);
}

std::vector<ReplicatedGear> Replica::gear(NetworkId entity) const {
    const auto& pieces = state_->seen(entity).gear.rows;
    return {pieces.begin(), pieces.end()};
}

void Replica::advance(Duration elapsed) {
    if (elapsed < Duration::zero() || elapsed > max_duration / 4) throw UsageError("that much time cannot have passed");
    const Duration dt = detail::dilate(elapsed, state_->dilation);
    state_->now = std::min(state_->now + dt, max_duration);
    if (!state_->paused) state_->clock.advance(dt);
    if (state_->foresight) state_->foresight->advance(dt);
}

Instant Replica::time() const { return state_->clock.instant(); }
UpdateTimeSettings Replica::time_settings() const { return {state_->clock.settings(), state_->paused}; }
double Replica::dilation() const { return state_->dilation; }

}  // namespace tickwell
