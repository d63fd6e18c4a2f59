#include "system/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace tickwell::app {

namespace {

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

bool takes_escapes(std::FILE* file) { return isatty(fileno(file)) != 0 && environment("TERM") != "dumb"; }

}  // namespace

Terminal::Terminal(std::FILE* file)
    : Terminal(file, takes_escapes(file), takes_escapes(file) && environment("NO_COLOR").empty()) {}

void Terminal::write(std::string_view text) const {
    if (file_) std::fwrite(text.data(), 1, text.size(), file_);
}

void Terminal::write_lines(std::string_view text) const { write(printable_lines(text)); }

void Terminal::write(const Diagnostic& diagnostic) const {
    if (!interactive_) return write(to_string(diagnostic) + '\n');
    constexpr std::array styles{Style::Cyan, Style::Yellow, Style::Red};
    const Style style = styles.at(static_cast<std::size_t>(diagnostic.severity));
    std::string line = to_string(diagnostic);
    const std::size_t tail = to_string({diagnostic.severity, diagnostic.code, diagnostic.message}).size();
    const std::size_t start = line.size() - tail, end = line.find(':', start) + 1;
    write(palette_.styled(Style::Bold, line.substr(0, start)) +
          palette_.styled(style, line.substr(start, end - start)) + line.substr(end) + '\n');
    if (diagnostic.offending.empty() && diagnostic.before.empty()) return;

    const auto shown = [](std::string text) {
        std::ranges::replace(text, '\t', ' ');
        return printable(text);
    };
    const std::string before = shown(diagnostic.before), offending = shown(diagnostic.offending);
    const std::string margin = "      | " + std::string(display_width(before), ' ');
    write(fmt::format("{:5} | {}{}{}\n", diagnostic.where.line, before, offending, shown(diagnostic.after)));
    write(margin +
          palette_.styled(style, "^" + std::string(std::max<std::size_t>(display_width(offending), 1) - 1, '~')) +
          '\n');
    if (!diagnostic.fix.empty()) write(margin + palette_.styled(Style::Green, diagnostic.fix) + '\n');
}

void Terminal::show_progress(std::uint64_t done, std::uint64_t total, std::string_view unit) {
    if (!interactive_ || total == 0 || std::chrono::steady_clock::now() < next_progress_) return;
    next_progress_ = std::chrono::steady_clock::now() + std::chrono::milliseconds{100};
    constexpr std::size_t width = 30;
    write(
        fmt::format("\r\x1b[K[{:<{}}] {} {} of {}", std::string(width * done / total, '#'), width, unit, done, total));
    progress_shown_ = true;
}

void Terminal::hide_progress() {
    if (std::exchange(progress_shown_, false)) write("\r\x1b[K");
}

}  // namespace tickwell::app
