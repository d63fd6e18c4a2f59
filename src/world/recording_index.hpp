#pragma once

#include <tickwell/replay.hpp>

#include "world/recording_format.hpp"

namespace tickwell::detail {

/// A recording's whole records. They point into its bytes.
struct RecordingIndex {
    struct Record {
        RecordKind kind;
        std::string_view payload;
        /// How many ticks come before it.
        std::uint64_t position;
    };

    /// Its first record is the packs, and its second a checkpoint.
    static Result<RecordingIndex> read(std::string_view bytes);

    std::vector<Record> records;
    RecordingContents contents;
};

tl::unexpected<Diagnostic> damaged_recording(std::string_view cause);

}  // namespace tickwell::detail
