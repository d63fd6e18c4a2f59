#pragma once

#include "ecs/store_core.hpp"
#include "save/section.hpp"

namespace tickwell::detail {

/// A resource, since it is the host's and outlasts the modules.
struct HostCodecs {
    using ByName = std::map<std::string, ErasedCodec>;

    ByName& of(CodecKind kind) {
        return *std::array{&components, &resources, &events}.at(static_cast<std::size_t>(kind));
    }

    ByName components, resources, events;
};

/// Components, resources or events, each by its codec's name.
using HostValues = std::vector<std::pair<std::string, Bytes>>;

/// Saves the host's components, resources and systems' intervals. What has no codec at present is kept as bytes.
class HostData final : public Module, private Section {
public:
    explicit HostData(StoreCore& core) : core_(core), codecs_(core.storage.resources.obtain<HostCodecs>()) {}

    void release(Slot slot) override;
    void add_sections(std::vector<SectionEntry>& sections) override {
        sections.push_back({section_name, this, SectionEntry::Presence::Always});
    }
    /// Throws Malformed if one of the host's codecs refuses its bytes in this section.
    void check_with_codecs(Loading& in) const;

    /// These give what has a codec.
    [[nodiscard]] HostValues components_of(Slot slot) const;
    [[nodiscard]] HostValues resources() const;
    [[nodiscard]] HostValues pending_events() const;
    /// These replace it. What has no codec here is kept as bytes.
    void set_components(Slot slot, const HostValues& components);
    void set_resources(const HostValues& resources);
    /// Returns how many no codec could read.
    [[nodiscard]] std::size_t set_pending_events(const HostValues& events) const;

    static constexpr std::string_view section_name = "host";

private:
    void save(Saving& out) const override;
    void check(Loading& in) const override;
    void restore(Loading& in, Restoring& restoring) override;
    void describe(Loading& in, SaveContents& contents) const override;

    StoreCore& core_;
    const HostCodecs& codecs_;
    std::map<std::string, std::map<Slot, Bytes>> kept_components_;
    std::map<std::string, Bytes> kept_resources_;
};

}  // namespace tickwell::detail
