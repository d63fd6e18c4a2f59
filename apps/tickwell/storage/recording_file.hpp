#pragma once

#include <string>
#include <string_view>

#include "system/descriptor.hpp"

namespace tickwell::app {

/// A new file that a recording is added to, piece by piece. Only its owner can read it, since a served world has its
/// players' secrets. Its calls throw Refusal.
class RecordingFile {
public:
    /// Refused if the file exists, which may well be the recording of the very crash that is being looked into.
    explicit RecordingFile(std::string path);

    void append(std::string_view piece) const;

private:
    [[noreturn]] void refuse() const;

    std::string path_;
    Descriptor file_;
};

}  // namespace tickwell::app
