#include "net/frames.hpp"

#include <zstd.h>

#include <utility>

namespace tickwell::detail {

void FrameSplitter::feed(std::string_view bytes, const std::function<void(PacketId, std::string_view)>& handle) {
    // Taken out, so that a frame is never handled twice if `handle` throws.
    std::string stream = std::move(waiting_.append(bytes));
    waiting_.clear();
    std::size_t handled = 0;
    while (stream.size() - handled >= 8) {
        ByteReader in{std::string_view{stream}.substr(handled)};
        const auto size = in.fixed<std::uint32_t>();
        const auto id = in.fixed<PacketId>();
        require_sound(size <= largest_, "a frame is too large");
        if (size > in.rest().size()) break;
        handle(id, in.raw(size));
        handled += 8 + size;
    }
    waiting_ = std::move(stream.erase(0, handled));
}

void Compressor::compress(ByteWriter& out, std::string_view bytes) {
    if (!context_) context_ = {ZSTD_createCCtx(), ZSTD_freeCCtx};
    scratch_.resize(ZSTD_compressBound(bytes.size()));
    const std::size_t size =
        ZSTD_compressCCtx(context_.get(), scratch_.data(), scratch_.size(), bytes.data(), bytes.size(), 1);
    if (ZSTD_isError(size) != 0) throw std::bad_alloc{};
    out.raw({scratch_.data(), size});
}

void Compressor::store(ByteWriter& out, std::string_view bytes) {
    constexpr std::uint8_t one_segment_with_size = 0xA0;
    out.fixed<std::uint32_t>(ZSTD_MAGICNUMBER);
    out.fixed(one_segment_with_size);
    out.fixed(static_cast<std::uint32_t>(bytes.size()));
    for (bool last = false; !last;) {
        const std::string_view block = bytes.substr(0, ZSTD_BLOCKSIZE_MAX);
        bytes.remove_prefix(block.size());
        last = bytes.empty();
        const std::size_t header = block.size() << 3U | (last ? 1U : 0U);
        out.fixed(static_cast<std::uint16_t>(header));
        out.fixed(static_cast<std::uint8_t>(header >> 16U));
        out.raw(block);
    }
}

std::string decompress(std::string_view bytes) {
    const auto size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    require_sound(size <= largest_server_frame, "a packet does not state its unpacked size, or that is too large");
    std::string unpacked(size, '\0');
    require_sound(ZSTD_decompress(unpacked.data(), unpacked.size(), bytes.data(), bytes.size()) == size,
                  "a packet does not unpack");
    return unpacked;
}

}  // namespace tickwell::detail
