#pragma once

#include <chrono>
#include <cstdio>
#include <string>

#include "system/workbench.hpp"

namespace tickwell::app {

/// An output stream, which gets colours and source lines if it is a terminal.
class Terminal {
public:
    explicit Terminal(std::FILE* file);
    /// Without a file it writes nothing.
    Terminal(std::FILE* file, bool interactive, bool colour)
        : file_(file), interactive_(interactive), palette_{colour} {}

    [[nodiscard]] bool interactive() const { return interactive_; }
    [[nodiscard]] Palette palette() const { return palette_; }

    /// For text that is printable already.
    void write(std::string_view text) const;
    /// Makes each line of `text` printable, and ends the last.
    void write_lines(std::string_view text) const;
    void write(const Diagnostic& diagnostic) const;

    /// Shows a bar once a run has taken a while, and removes it.
    void show_progress(std::uint64_t done, std::uint64_t total, std::string_view unit = "tick");
    void hide_progress();

private:
    std::FILE* file_;
    bool interactive_;
    Palette palette_;
    bool progress_shown_ = false;
    std::chrono::steady_clock::time_point next_progress_ =
        std::chrono::steady_clock::now() + std::chrono::milliseconds{500};
};

struct Streams {
    Terminal out, err;
};

}  // namespace tickwell::app
