// The frame around a save's sections: what it is, how long, and whether it is whole. Every format keeps this frame.
#pragma once

#include <functional>
#include <map>
#include <tickwell/result.hpp>
#include <vector>

#include "core/byte_io.hpp"

namespace tickwell::detail {

/// A save has the lowest format that holds it. Format 1's readers skip a section that they do not know, so one with an
/// optional section has format 2, which they refuse.
inline constexpr std::uint32_t first_format = 1, newest_format = 2;

struct SectionHashes {
    std::vector<std::string> names;
    std::vector<std::uint32_t> hashes;
};

class ContainerWriter {
public:
    explicit ContainerWriter(bool whole_world);

    void section(std::string_view name, const std::function<void(ByteWriter&)>& write);
    /// Leaves the section out if `write` writes nothing, and returns whether it is there.
    bool section_unless_empty(std::string_view name, const std::function<void(ByteWriter&)>& write);
    void set_format(std::uint32_t format);
    /// Of the sections so far.
    [[nodiscard]] std::uint64_t hash() const;
    /// Of each of them, in order.
    [[nodiscard]] SectionHashes section_hashes() const;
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
