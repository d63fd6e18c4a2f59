#include "world/replay_calls.hpp"

#include "net/frames.hpp"
#include "save/host_data.hpp"

namespace tickwell::detail {
namespace {

template <class Value, class Target, class... Parameters>
void read_and_call(World& world, Loading& in, Value (Target::*member)(Parameters...)) {
    Entity subject;
    std::tuple<Held<Parameters>...> held;
    std::apply([&](auto&... values) { Arguments{in}(subject, values...); }, held);
    in.finish();

    const auto call_on = [&](auto&& target) {
        std::apply([&](auto&... values) { static_cast<void>((target.*member)(values...)); }, held);
    };
    if constexpr (std::is_same_v<Target, World>)
        call_on(world);
    else if constexpr (std::is_same_v<Target, Clock>)
        call_on(Clock{world});
    else
        call_on(Target{world, subject});
}

template <auto... Members>
void call_from_list(CallList<Members...> /*list*/, std::size_t place, World& world, Loading& in) {
    using Replayer = void (*)(World&, Loading&);
    static constexpr std::array<Replayer, sizeof...(Members)> replayers{
        [](World& target, Loading& arguments) { read_and_call(target, arguments, Members); }...};
    require_sound(place < replayers.size(), "it has a call that this Tickwell does not know");
    replayers.at(place)(world, in);
}

/// A replay has no Holder: an entity is simply left unloaded until the recording loads or drops it.
void replay_on_slot(World& world, CallCode code, Loading& in) {
    StoreCore& core = StoreCore::of(world);
    const auto slot = in.read<Slot>();
    if (code == CallCode::Despawn) return world.despawn(core.entities.handle(slot));

    const bool is_live = core.entities.live().test(slot);
    const bool fits = code == CallCode::HostComponents ||
                      (code == CallCode::Unload ? is_live && core.entities.can_unload(slot) : !is_live);
    if (core.entities.identity(slot).serial == 0 || !fits) throw UsageError("its entity is not where it was");
    if (code == CallCode::HostComponents) core.module<HostData>().set_components(slot, in.read<HostValues>());
    if (code == CallCode::Unload) core.remove(slot, RemoveReason::Unload);
    if (code == CallCode::Load) core.add(slot, AddReason::Load);
    if (code == CallCode::Drop) core.release(slot);
    core.flush();
}

void replay_resources(World& world, std::string_view packed, Bytes& resources) {
    resources = decompress(packed, resources, largest_record);
    Loading in{resources, {}, false};
    auto& host = StoreCore::of(world).module<HostData>();
    host.set_resources(in.read<HostValues>());
    // A world without the host's codec has no system that would read them either.
    std::ignore = host.set_pending_events(in.read<HostValues>());
}

}  // namespace

void replay_call(World& world, CallCode code, std::string_view arguments, Bytes& resources) {
    const auto place_after = [code](CallCode first) {
        return static_cast<std::size_t>(code) - static_cast<std::size_t>(first);
    };
    Loading in{arguments, {}, false};
    if (code >= CallCode::FirstOfViews)
        return call_from_list(ViewCalls{}, place_after(CallCode::FirstOfViews), world, in);
    if (code >= CallCode::FirstOfWorld)
        return call_from_list(WorldCalls{}, place_after(CallCode::FirstOfWorld), world, in);
    if (code == CallCode::HostResources) return replay_resources(world, arguments, resources);
    require_sound(code < CallCode::HostResources, "it has a call that this Tickwell does not know");
    replay_on_slot(world, code, in);
}

}  // namespace tickwell::detail
