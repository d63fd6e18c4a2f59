#include "save/container.hpp"

#include <fmt/format.h>

#include "core/numbers.hpp"
#include "core/text.hpp"

namespace tickwell::detail {
namespace {

constexpr std::string_view magic = "TICKWELL";
constexpr std::size_t size_offset = 12, header_size = 21, checksum_size = 8;

}  // namespace

ContainerWriter::ContainerWriter(bool whole_world) {
    out_.raw(magic);
    out_.fixed(first_format);
    out_.fixed(std::uint64_t{0});
    out_.fixed<std::uint8_t>(whole_world ? 0 : 1);
}

void ContainerWriter::section(std::string_view name, const std::function<void(ByteWriter&)>& write) {
    out_.text(name);
    out_.fixed(std::uint64_t{0});
    const std::size_t start = out_.size();
    write(out_);
    out_.patch<std::uint64_t>(start - sizeof(std::uint64_t), out_.size() - start);
}

bool ContainerWriter::section_unless_empty(std::string_view name, const std::function<void(ByteWriter&)>& write) {
    ByteWriter contents;
    write(contents);
    if (contents.size() == 0) return false;
    section(name, [&](ByteWriter& out) { out.raw(contents.view()); });
    return true;
}

void ContainerWriter::set_format(std::uint32_t format) { out_.patch(magic.size(), format); }

std::uint64_t ContainerWriter::hash() const { return hash_bytes(out_.view().substr(header_size)); }

SectionHashes ContainerWriter::section_hashes() const {
    SectionHashes all;
    for (ByteReader in{out_.view().substr(header_size)}; !in.rest().empty();) {
        all.names.emplace_back(in.text());
        all.hashes.push_back(static_cast<std::uint32_t>(scramble(hash_bytes(in.raw(in.fixed<std::uint64_t>())))));
    }
    return all;
}

std::string ContainerWriter::finish() && {
    out_.patch<std::uint64_t>(size_offset, out_.size() + checksum_size);
    out_.fixed(hash_bytes(out_.view()));
    return std::move(out_).take();
}

tl::unexpected<Diagnostic> damaged_save(std::string_view cause) {
    return failure("damaged-save", fmt::format("this save is damaged: {}", cause));
}

Result<Container> Container::open(std::string_view bytes) try {
    if (!magic.starts_with(bytes.substr(0, magic.size()))) return failure("not-a-save", "this is not a Tickwell save");
    if (bytes.size() < header_size + checksum_size) return damaged_save("it is cut short");
    const std::string_view covered = bytes.substr(0, bytes.size() - checksum_size);
    ByteReader in{covered.substr(magic.size())};
    Container container{in.fixed<std::uint32_t>()};
    if (const auto size = in.fixed<std::uint64_t>(); size != bytes.size())
        return damaged_save(fmt::format("it is {}, with {} bytes instead of {}",
                                        size > bytes.size() ? "cut short" : "too long", bytes.size(), size));
    if (hash_bytes(covered) != ByteReader{bytes.substr(covered.size())}.fixed<std::uint64_t>())
        return damaged_save("its checksum is wrong");
    if (container.format > newest_format)
        return failure("newer-save",
                       fmt::format("this save has format {}, and this Tickwell reads up to {}: use a newer one",
                                   container.format, newest_format));
    container.whole_world = in.fixed<std::uint8_t>() == 0;
    while (!in.rest().empty()) {
        const std::string_view name = in.text();
        container.sections[name] = in.raw(in.fixed<std::uint64_t>());
    }
    return container;
} catch (const Malformed& fault) {
    return damaged_save(fault.what());
}

std::string_view Container::section(std::string_view name) const {
    const auto found = sections.find(name);
    require_sound(found != sections.end(), "a section is missing");
    return found->second;
}

}  // namespace tickwell::detail
