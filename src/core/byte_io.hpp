// Little-endian numbers, varints and strings, for saves and packets.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>

namespace tickwell::detail {

static_assert(std::endian::native == std::endian::little);

/// Bytes that are not what they should be. It never leaves the library.
struct Malformed : std::runtime_error {
    using std::runtime_error::runtime_error;
};

[[noreturn, gnu::noinline]] inline void throw_malformed(const char* reason) { throw Malformed{reason}; }

[[gnu::always_inline]] inline void require_sound(bool holds, const char* otherwise) {
    if (!holds) throw_malformed(otherwise);
}

class ByteWriter {
public:
    template <class Number>
    void fixed(Number value) {
        std::memcpy(grow(sizeof value), &value, sizeof value);
    }
    void varint(std::uint64_t value) {
        constexpr std::size_t longest = 10;
        char* next = grow(longest);
        for (; value >= 0x80; value >>= 7U) *next++ = static_cast<char>(value | 0x80U);
        *next++ = static_cast<char>(value);
        size_ = static_cast<std::size_t>(next - buffer_.data());
    }
    void raw(std::string_view bytes) { bytes.copy(grow(bytes.size()), bytes.size()); }
    void text(std::string_view bytes) {
        varint(bytes.size());
        raw(bytes);
    }
    /// Overwrites a number that was written before its value was known.
    template <class Number>
    void patch(std::size_t offset, Number value) {
        std::memcpy(buffer_.data() + offset, &value, sizeof value);
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::string_view view() const { return {buffer_.data(), size_}; }
    void clear() { size_ = 0; }
    std::string take() && {
        buffer_.resize(size_);
        return std::move(buffer_);
    }

private:
    char* grow(std::size_t count) {
        if (buffer_.size() - size_ < count) [[unlikely]]
            buffer_.resize(size_ + count + std::min<std::size_t>(size_ + 64, 1U << 16U));
        size_ += count;
        return buffer_.data() + size_ - count;
    }

    std::string buffer_;
    std::size_t size_ = 0;
};

/// Throws Malformed instead of reading past the end, and for a number that is not finite.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    template <class Number>
    Number fixed() {
        Number value;
        std::memcpy(&value, raw(sizeof value).data(), sizeof value);
        if constexpr (std::is_floating_point_v<Number>)
            require_sound(std::isfinite(value), "a number is NaN or infinite");
        return value;
    }
    [[gnu::always_inline]] std::uint64_t varint() {
        std::uint64_t value = 0;
        for (std::size_t index = 0;; ++index) {
            require_sound(index < 10, "a number is too long");
            require_sound(index < rest_.size(), "it ends too early");
            const auto byte = static_cast<std::uint8_t>(rest_[index]);
            value |= std::uint64_t{byte & 0x7FU} << 7 * index;
            if (byte >= 0x80) continue;
            rest_.remove_prefix(index + 1);
            return value;
        }
    }
    /// A number of things that take at least `smallest` bytes each.
    std::size_t count(std::size_t smallest = 1) {
        const std::uint64_t value = varint();
        require_sound(value <= rest_.size() / smallest, "a count is larger than the data");
        return value;
    }
    std::string_view raw(std::size_t size) {
        require_sound(size <= rest_.size(), "it ends too early");
        const std::string_view bytes{rest_.data(), size};
        rest_.remove_prefix(size);
        return bytes;
    }
    std::string_view text() { return raw(count()); }

    [[nodiscard]] std::string_view rest() const { return rest_; }
    void finish() const { require_sound(rest_.empty(), "there are bytes left over"); }

private:
    std::string_view rest_;
};

}  // namespace tickwell::detail
