#pragma once

#include "ecs/store_core.hpp"
#include "save/archive.hpp"

namespace tickwell::detail {

/// A resource, since it is the host's and outlasts the modules.
struct HostCodecs {
    std::map<std::string, ErasedCodec> components, resources;
};

/// Saves the host's components, resources and systems' intervals. What has no codec at present is kept as bytes.
class HostData final : public Module {
public:
    explicit HostData(StoreCore& core) : core_(core), codecs_(core.storage.resources.obtain<HostCodecs>()) {}

    void release(Slot slot) override;
    void save(Saving& out) const override;
    void load(Loading& in) override;

private:
    void load_resources(Loading& in);

    StoreCore& core_;
    const HostCodecs& codecs_;
    std::map<std::string, std::map<Slot, Bytes>> kept_components_;
    std::map<std::string, Bytes> kept_resources_;
};

}  // namespace tickwell::detail
