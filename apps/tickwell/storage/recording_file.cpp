#include "storage/recording_file.hpp"

#include <fcntl.h>

#include <cerrno>
#include <system_error>

#include "base/refusal.hpp"
#include "system/workbench.hpp"

namespace tickwell::app {

RecordingFile::RecordingFile(std::string path)
    : path_(std::move(path)), file_(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
    if (!file_ && errno == EEXIST)
        throw Refusal{"usage", "this file exists, and a recording never replaces one", {path_}};
    if (!file_) refuse();
}

void RecordingFile::append(std::string_view piece) const {
    while (!piece.empty()) {
        const ssize_t written = write(file_.number(), piece.data(), piece.size());
        if (written < 0 && errno != EINTR) refuse();
        if (written > 0) piece.remove_prefix(static_cast<std::size_t>(written));
    }
}

void RecordingFile::refuse() const {
    throw Refusal{"unwritable", "cannot write the recording: " + std::generic_category().message(errno), {path_}};
}

}  // namespace tickwell::app
