// The frame around a save's sections: what it is, how long, and whether it is whole. Every format keeps this frame.
#pragma once

#include <functional>
#include <map>
#include <tickwell/result.hpp>

#include "core/byte_io.hpp"

namespace tickwell::detail {

inline constexpr std::uint32_t save_format = 1;

class ContainerWriter {
public:
    explicit ContainerWriter(bool whole_world);

    void section(std::string_view name, const std::function<void(ByteWriter&)>& write);
    /// Of the sections so far.
    [[nodiscard]] std::uint64_t hash() const;
    std::string finish() &&;

private:
    ByteWriter out_;
};

struct Container {
    /// The views point into `bytes`.
    static Result<Container> open(std::string_view bytes);

    /// Throws Malformed if there is none.
    [[nodiscard]] std::string_view section(std::string_view name) const;

    std::uint32_t format = 0;
    bool whole_world = true;
    std::map<std::string_view, std::string_view> sections{};
};

tl::unexpected<Diagnostic> damaged_save(std::string_view cause);

}  // namespace tickwell::detail
