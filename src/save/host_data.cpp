#include "save/host_data.hpp"

#include <set>

#include "core/text.hpp"

namespace tickwell::detail {
namespace {

using ComponentRows = std::vector<std::pair<std::string, std::vector<std::pair<std::uint32_t, Bytes>>>>;
using ResourceRows = std::vector<std::pair<std::string, Bytes>>;
using SystemRows = std::vector<std::pair<std::string, Duration>>;

/// Returns whether there is a codec of that name.
bool decode_with(const std::map<std::string, ErasedCodec>& codecs, const std::string& name, std::string_view bytes,
                 Slot slot, const LoadPass& pass) {
    const auto codec = codecs.find(name);
    if (codec == codecs.end()) return false;
    if (!pass.reloading && !codec->second.load(bytes, pass.applies ? std::optional{slot} : std::nullopt) &&
        !pass.applies)
        throw Malformed{"the host cannot read its " + quote(name)};
    return true;
}

}  // namespace

void HostData::release(Slot slot) {
    for (auto& [name, rows] : kept_components_) rows.erase(slot);
}

void HostData::save(Saving& out) const {
    std::set<std::string> names;
    for (const auto& entry : codecs_.components) names.insert(entry.first);
    for (const auto& entry : kept_components_) names.insert(entry.first);
    ComponentRows components;
    for (const std::string& name : names) {
        const auto codec = codecs_.components.find(name);
        const auto kept = kept_components_.find(name);
        auto& rows = components.emplace_back(name, ComponentRows::value_type::second_type{}).second;
        for (std::uint32_t position = 0; position < out.slots.size(); ++position) {
            const Slot slot = out.slots[position];
            std::optional<Bytes> bytes = codec == codecs_.components.end() ? std::nullopt : codec->second.save(slot);
            if (!bytes && kept != kept_components_.end() && kept->second.contains(slot)) bytes = kept->second.at(slot);
            if (bytes) rows.emplace_back(position, std::move(*bytes));
        }
        if (rows.empty()) components.pop_back();
    }
    out(components);
    if (!out.whole_world) return;

    std::map<std::string, Bytes> resources = kept_resources_;
    for (const auto& [name, codec] : codecs_.resources)
        if (auto bytes = codec.save(0)) resources[name] = std::move(*bytes);
    SystemRows systems;
    for (const Schedule::System& system : core_.schedule.systems())
        if (system.elapsed != Duration::zero()) systems.emplace_back(system.options.name, system.elapsed);
    out(ResourceRows{resources.begin(), resources.end()}, systems);
}

void HostData::load(Loading& in) {
    for (const auto& [name, rows] : in.read<ComponentRows>())
        for (const auto& [position, bytes] : rows) {
            const Slot slot = in.slot_at(position);
            if (decode_with(codecs_.components, name, bytes, slot, in.pass) || !in.pass.applies) continue;
            kept_components_[name][slot] = bytes;
            ++in.pass.missing[{"component", name}];
        }
    if (in.pass.whole_world) load_resources(in);
}

void HostData::load_resources(Loading& in) {
    for (const auto& [name, bytes] : in.read<ResourceRows>()) {
        if (in.pass.contents) in.pass.contents->resources[name] = bytes;
        if (!decode_with(codecs_.resources, name, bytes, 0, in.pass) && in.pass.applies) kept_resources_[name] = bytes;
    }
    const auto systems = in.read<SystemRows>();
    if (!in.pass.applies) return;
    for (Schedule::System& system : core_.schedule.systems()) {
        const auto saved = std::ranges::find(systems, system.options.name, &SystemRows::value_type::first);
        system.elapsed = saved == systems.end() ? Duration::zero() : std::max(saved->second, Duration::zero());
    }
}

}  // namespace tickwell::detail
