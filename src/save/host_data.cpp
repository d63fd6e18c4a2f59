#include "save/host_data.hpp"

#include <set>

#include "core/text.hpp"

namespace tickwell::detail {
namespace {

using ComponentRows = std::vector<std::pair<std::string, std::vector<std::pair<std::uint32_t, Bytes>>>>;
using ResourceRows = std::vector<std::pair<std::string, Bytes>>;
using SystemRows = std::vector<std::pair<std::string, Duration>>;

struct SavedHostData {
    ComponentRows components;
    ResourceRows resources;
    SystemRows systems;
};

SavedHostData read_host_data(Loading& in) {
    SavedHostData saved;
    in(saved.components);
    if (in.whole_world) in(saved.resources, saved.systems);
    return saved;
}

HostValues encode_all(const HostCodecs::ByName& codecs, Slot slot) {
    HostValues values;
    for (const auto& [name, codec] : codecs)
        if (std::optional<Bytes> bytes = codec.save(slot)) values.emplace_back(name, std::move(*bytes));
    return values;
}

void require_readable(const std::map<std::string, ErasedCodec>& codecs, const std::string& name,
                      std::string_view bytes) {
    const auto codec = codecs.find(name);
    if (codec != codecs.end() && !codec->second.load(bytes, std::nullopt))
        throw Malformed{"the host cannot read its " + quote(name)};
}

}  // namespace

void HostData::release(Slot slot) {
    for (auto& [name, rows] : kept_components_) rows.erase(slot);
}

void HostData::save(Saving& out) const {
    if (!out.with_host) return out(ComponentRows{});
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

void HostData::check(Loading& in) const {
    for (const auto& [name, rows] : read_host_data(in).components)
        for (const auto& [position, bytes] : rows) std::ignore = in.slot_at(position);
}

void HostData::check_with_codecs(Loading& in) const {
    const SavedHostData saved = read_host_data(in);
    for (const auto& [name, rows] : saved.components)
        for (const auto& [position, bytes] : rows) require_readable(codecs_.components, name, bytes);
    for (const auto& [name, bytes] : saved.resources) require_readable(codecs_.resources, name, bytes);
}

HostValues HostData::components_of(Slot slot) const {
    HostValues components = encode_all(codecs_.components, slot);
    for (const auto& [name, rows] : kept_components_)
        if (rows.contains(slot) && std::ranges::count(components, name, &HostValues::value_type::first) == 0)
            components.emplace_back(name, rows.at(slot));
    return components;
}

HostValues HostData::resources() const { return encode_all(codecs_.resources, 0); }

void HostData::set_components(Slot slot, const HostValues& components) {
    release(slot);
    for (const auto& [name, codec] : codecs_.components)
        if (std::ranges::count(components, name, &HostValues::value_type::first) == 0) codec.erase(slot);
    for (const auto& [name, bytes] : components) {
        if (codecs_.components.contains(name))
            codecs_.components.at(name).load(bytes, slot);
        else
            kept_components_[name][slot] = bytes;
    }
}

void HostData::set_resources(const HostValues& resources) {
    for (const auto& [name, bytes] : resources) {
        if (codecs_.resources.contains(name))
            codecs_.resources.at(name).load(bytes, 0);
        else
            kept_resources_[name] = bytes;
    }
}

HostValues HostData::pending_events() const {
    HostValues events;
    for (const auto& [name, codec] : codecs_.events)
        for (std::uint32_t index = 0; std::optional<Bytes> bytes = codec.save(index); ++index)
            events.emplace_back(name, std::move(*bytes));
    return events;
}

std::size_t HostData::set_pending_events(const HostValues& events) const {
    for (const auto& [name, codec] : codecs_.events) codec.erase(0);
    std::size_t unread = 0;
    for (const auto& [name, bytes] : events)
        if (const auto codec = codecs_.events.find(name);
            codec == codecs_.events.end() || !codec->second.load(bytes, 0))
            ++unread;
    return unread;
}

void HostData::describe(Loading& in, SaveContents& contents) const {
    for (const auto& [name, bytes] : read_host_data(in).resources) contents.resources[name] = bytes;
}

void HostData::restore(Loading& in, Restoring& restoring) {
    const auto [components, resources, systems] = read_host_data(in);
    for (const auto& [name, rows] : components) {
        const auto codec = codecs_.components.find(name);
        for (const auto& [position, bytes] : rows) {
            if (codec == codecs_.components.end()) {
                kept_components_[name][in.slot_at(position)] = bytes;
                ++restoring.missing[{"component", name}];
            } else if (!restoring.reloading()) {
                codec->second.load(bytes, in.slot_at(position));
            }
        }
    }
    if (!in.whole_world) return;
    for (const auto& [name, bytes] : resources) {
        const auto codec = codecs_.resources.find(name);
        if (codec == codecs_.resources.end()) {
            kept_resources_[name] = bytes;
            restoring.warn_once(
                "kept-data", "the resource " + quote(name) + " has no codec, so it is not restored; its data is kept");
        } else if (!restoring.reloading()) {
            codec->second.load(bytes, 0);
        }
    }
    for (Schedule::System& system : core_.schedule.systems()) {
        const auto saved = std::ranges::find(systems, system.options.name, &SystemRows::value_type::first);
        system.elapsed = saved == systems.end() ? Duration::zero() : std::max(saved->second, Duration::zero());
    }
}

}  // namespace tickwell::detail
