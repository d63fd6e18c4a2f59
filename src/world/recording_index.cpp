#include "world/recording_index.hpp"

#include <fmt/format.h>

#include "core/text.hpp"

namespace tickwell::detail {
namespace {

void add_record(ByteReader& in, RecordingIndex& index) {
    const auto kind = in.fixed<RecordKind>();
    const std::string_view payload = in.raw(in.varint());
    require_sound(in.fixed<std::uint32_t>() == record_checksum(kind, payload), "a checksum is wrong");
    require_sound(kind <= RecordKind::Hashes, "a record is of no known kind");

    RecordingContents& contents = index.contents;
    if (kind == RecordKind::Calls) contents.calls += ByteReader{payload}.varint();
    if (kind == RecordKind::Packs && !index.records.empty()) contents.reloads.push_back(contents.ticks);
    if (kind == RecordKind::Checkpoint) contents.checkpoints.push_back(contents.ticks);
    if (kind == RecordKind::Hashes) ++contents.hashes;
    index.records.push_back({kind, payload, contents.ticks});
    if (kind == RecordKind::Tick) ++contents.ticks;
}

}  // namespace

tl::unexpected<Diagnostic> damaged_recording(std::string_view cause) {
    return failure("damaged-recording", fmt::format("this recording is damaged: {}", cause));
}

Result<RecordingIndex> RecordingIndex::read(std::string_view bytes) {
    if (!bytes.starts_with(recording_magic)) return failure("not-a-recording", "this is not a Tickwell recording");
    if (bytes.size() < recording_magic.size() + sizeof recording_format) return damaged_recording("it ends too early");
    ByteReader in{bytes.substr(recording_magic.size())};
    if (const auto format = in.fixed<std::uint32_t>(); format > recording_format)
        return failure("newer-recording",
                       fmt::format("this recording has format {}, and this Tickwell reads up to {}: use a newer one",
                                   format, recording_format));

    RecordingIndex index;
    for (std::size_t unread = in.rest().size(); unread > 0 && index.contents.cut_short.empty();
         unread = in.rest().size()) {
        try {
            add_record(in, index);
        } catch (const Malformed& fault) {
            index.contents.cut_short = fmt::format("its last {} bytes are left out, since {}", unread, fault.what());
        }
    }
    const auto& records = index.records;
    if (records.size() < 2 || records[0].kind != RecordKind::Packs || records[1].kind != RecordKind::Checkpoint)
        return damaged_recording("it has no checkpoint to start from");
    return index;
}

}  // namespace tickwell::detail
