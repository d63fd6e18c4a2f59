#include "net/frames.hpp"

#include <zstd.h>

#include <utility>

namespace tickwell::detail {

void FrameSplitter::feed(std::string_view bytes, const std::function<void(PacketId, std::string_view)>& handle) {
    // Taken out, so that a frame is never handled twice if `handle` throws.
    std::string stream = std::move(waiting_.append(bytes));
    waiting_.clear();
    std::size_t handled = 0;
    while (stream.size() - handled >= frame_header_bytes) {
        ByteReader in{std::string_view{stream}.substr(handled)};
        const auto size = in.fixed<std::uint32_t>();
        const auto id = in.fixed<PacketId>();
        require_sound(size <= largest_, "a frame is too large");
        if (size > in.rest().size()) break;
        handle(id, in.raw(size));
        handled += frame_header_bytes + size;
    }
    waiting_ = std::move(stream.erase(0, handled));
}

void Compressor::compress(ByteWriter& out, std::string_view bytes, std::string_view earlier) {
    if (!context_) context_ = {ZSTD_createCCtx(), ZSTD_freeCCtx};
    scratch_.resize(ZSTD_compressBound(bytes.size()));
    // The fastest level looks back only this far by itself.
    constexpr std::size_t usual_window = 256U << 10U;
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_enableLongDistanceMatching, earlier.size() > usual_window ? 1 : 0);
    ZSTD_CCtx_refPrefix(context_.get(), earlier.data(), earlier.size());
    const std::size_t size =
        ZSTD_compress2(context_.get(), scratch_.data(), scratch_.size(), bytes.data(), bytes.size());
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

std::string decompress(std::string_view bytes, std::string_view earlier, std::size_t largest) {
    const auto size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    require_sound(size <= largest, "a packet does not state its unpacked size, or that is too large");
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context{ZSTD_createDCtx(), ZSTD_freeDCtx};
    if (!context) throw std::bad_alloc{};
    ZSTD_DCtx_refPrefix(context.get(), earlier.data(), earlier.size());
    std::string unpacked(size, '\0');
    require_sound(
        ZSTD_decompressDCtx(context.get(), unpacked.data(), unpacked.size(), bytes.data(), bytes.size()) == size,
        "a packet does not unpack");
    return unpacked;
}

}  // namespace tickwell::detail
