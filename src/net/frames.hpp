// Frames: a length, an id and a payload.
#pragma once

#include <functional>
#include <memory>

#include "core/byte_io.hpp"

struct ZSTD_CCtx_s;

namespace tickwell::detail {

enum class PacketId : std::uint32_t {  // NOLINT(performance-enum-size): it is on the wire
    SetTimeDilation = 30,
    UpdateTimeSettings = 145,
    UpdateTime = 146,
    EntityUpdates = 161,
    Hello = 65536,
    Catalogue = 65537,
    Looks = 65538,
    Bounds = 65539,
    Trigger = 65540,
    TickEnd = 65541,
    Request = 65542,
    Refusal = 65543,
    Effects = 65544,
    Gear = 65545,
    Cooldowns = 65546,
    Press = 65547,
    OwnState = 65548,
};

inline constexpr std::uint32_t protocol_version = 1;
/// The payload's length, and the id.
inline constexpr std::size_t frame_header_bytes = 8;
inline constexpr std::size_t largest_server_frame = 64U << 20U, largest_client_frame = 64;

template <class Write>
void write_frame(ByteWriter& out, PacketId id, const Write& write_payload) {
    const std::size_t start = out.size();
    out.fixed(std::uint32_t{0});
    out.fixed(id);
    write_payload();
    out.patch(start, static_cast<std::uint32_t>(out.size() - start - frame_header_bytes));
}

/// Cuts a stream into frames.
class FrameSplitter {
public:
    explicit FrameSplitter(std::size_t largest) : largest_(largest) {}

    /// Calls `handle` for each frame that is now whole. Throws Malformed as soon as a length is past the limit.
    void feed(std::string_view bytes, const std::function<void(PacketId, std::string_view)>& handle);
    void clear() { waiting_.clear(); }

private:
    std::size_t largest_;
    std::string waiting_;
};

class Compressor {
public:
    /// Appends one zstd frame. What it has in common with `earlier` costs next to nothing, and it takes that to unpack.
    void compress(ByteWriter& out, std::string_view bytes, std::string_view earlier = {});
    /// The same with raw blocks, which any zstd decoder reads, and which take ten lines to read without one.
    static void store(ByteWriter& out, std::string_view bytes);

private:
    std::shared_ptr<ZSTD_CCtx_s> context_;
    std::string scratch_;
};

/// Throws Malformed, also if it unpacks to more than `largest`.
std::string decompress(std::string_view bytes, std::string_view earlier = {},
                       std::size_t largest = largest_server_frame);

}  // namespace tickwell::detail
