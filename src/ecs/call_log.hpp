#pragma once

#include <functional>

#include "core/bits.hpp"
#include "core/byte_io.hpp"

namespace tickwell::detail {

/// The first byte of a recorded call. Those of the views' and the world's calls are their places in a list, added to
/// the last two.
enum class CallCode : std::uint8_t {
    Despawn = 0,
    Unload = 1,
    Load = 2,
    Drop = 3,
    HostComponents = 4,
    HostResources = 5,
    FirstOfWorld = 16,
    FirstOfViews = 32
};

/// Where a world that is recording notes the host's calls.
class CallLog {
public:
    virtual ~CallLog() = default;

    /// Notes a call, and runs `perform`. What that calls in turn is not noted, since a replay will call it again.
    virtual void record(CallCode code, std::string_view arguments, const std::function<void()>& perform) = 0;

    void record(CallCode code, Slot slot, const std::function<void()>& perform) {
        ByteWriter arguments;
        arguments.varint(slot);
        record(code, arguments.view(), perform);
    }
};

}  // namespace tickwell::detail
