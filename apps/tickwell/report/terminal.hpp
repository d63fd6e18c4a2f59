#pragma once

#include <chrono>
#include <cstdio>
#include <string>
#include <tickwell/result.hpp>

namespace tickwell::app {

/// An output stream, which gets colours and source lines if it is a terminal.
class Terminal {
public:
    enum class Style : std::uint8_t { Bold = 1, Dim = 2, Red = 31, Green = 32, Yellow = 33, Cyan = 36 };

    explicit Terminal(std::FILE* file);
    /// Without a file it writes nothing.
    Terminal(std::FILE* file, bool interactive, bool colour)
        : file_(file), interactive_(interactive), colour_(colour) {}

    [[nodiscard]] bool interactive() const { return interactive_; }
    /// `text`, made printable.
    [[nodiscard]] std::string styled(Style style, std::string_view text) const;

    /// For text that is printable already.
    void write(std::string_view text) const;
    /// Makes each line of `text` printable, and ends the last.
    void write_lines(std::string_view text) const;
    void write(const Diagnostic& diagnostic) const;

    /// Shows a bar once a run has taken a while, and removes it.
    void show_progress(std::uint64_t done, std::uint64_t total);
    void hide_progress();

private:
    std::FILE* file_;
    bool interactive_, colour_;
    bool progress_shown_ = false;
    std::chrono::steady_clock::time_point next_progress_ =
        std::chrono::steady_clock::now() + std::chrono::milliseconds{500};
};

/// The columns that printable text takes.
std::size_t display_width(std::string_view text);
/// "1 tick", "2 ticks".
std::string counted(std::uint64_t count, std::string_view noun);
/// "2.5 s", "1 h 20 min".
std::string duration_text(double seconds);

}  // namespace tickwell::app
