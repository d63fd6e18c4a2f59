#include "report/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "base/text.hpp"

namespace tickwell::app {

Terminal::Terminal(std::FILE* file)
    : Terminal(file, isatty(fileno(file)) != 0, isatty(fileno(file)) != 0 && !std::getenv("NO_COLOR")) {}

std::string Terminal::styled(Style style, std::string_view text) const {
    return colour_ ? fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(style), printable(text)) : printable(text);
}

void Terminal::write(std::string_view text) const {
    if (file_) std::fwrite(text.data(), 1, text.size(), file_);
}

void Terminal::write_lines(std::string_view text) const {
    for (const std::string_view line : split(text, '\n')) write(printable(line) + '\n');
}

void Terminal::write(const Diagnostic& diagnostic) const {
    if (!interactive_) return write(to_string(diagnostic) + '\n');
    constexpr std::array styles{Style::Cyan, Style::Yellow, Style::Red};
    const Style style = styles.at(static_cast<std::size_t>(diagnostic.severity));
    std::string line = to_string(diagnostic);
    const std::size_t tail = to_string({diagnostic.severity, diagnostic.code, diagnostic.message}).size();
    const std::size_t start = line.size() - tail, end = line.find(':', start) + 1;
    write(styled(Style::Bold, line.substr(0, start)) + styled(style, line.substr(start, end - start)) +
          line.substr(end) + '\n');
    if (diagnostic.offending.empty() && diagnostic.before.empty()) return;

    const auto shown = [](std::string text) {
        std::ranges::replace(text, '\t', ' ');
        return printable(text);
    };
    const std::string before = shown(diagnostic.before), offending = shown(diagnostic.offending);
    const std::string margin = "      | " + std::string(display_width(before), ' ');
    write(fmt::format("{:5} | {}{}{}\n", diagnostic.where.line, before, offending, shown(diagnostic.after)));
    write(margin + styled(style, "^" + std::string(std::max<std::size_t>(display_width(offending), 1) - 1, '~')) +
          '\n');
    if (!diagnostic.fix.empty()) write(margin + styled(Style::Green, diagnostic.fix) + '\n');
}

void Terminal::show_progress(std::uint64_t done, std::uint64_t total) {
    if (!interactive_ || std::chrono::steady_clock::now() < next_progress_) return;
    next_progress_ = std::chrono::steady_clock::now() + std::chrono::milliseconds{100};
    constexpr std::size_t width = 30;
    write(fmt::format("\r\x1b[K[{:<{}}] tick {} of {}", std::string(width * done / total, '#'), width, done, total));
    progress_shown_ = true;
}

void Terminal::hide_progress() {
    if (std::exchange(progress_shown_, false)) write("\r\x1b[K");
}

std::size_t display_width(std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) {
        utf8proc_int32_t character = 0;
        const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                           static_cast<utf8proc_ssize_t>(text.size()), &character);
        width += static_cast<std::size_t>(utf8proc_charwidth(character));
        text.remove_prefix(static_cast<std::size_t>(std::max<utf8proc_ssize_t>(size, 1)));
    }
    return width;
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string duration_text(double seconds) {
    if (seconds < 120) return fmt::format("{} s", std::round(seconds * 100) / 100);
    const auto whole = std::llround(seconds);
    if (whole < 3600)
        return fmt::format("{} min", whole / 60) + (whole % 60 == 0 ? "" : fmt::format(" {} s", whole % 60));
    return fmt::format("{} h", whole / 3600) + (whole / 60 % 60 == 0 ? "" : fmt::format(" {} min", whole / 60 % 60));
}

}  // namespace tickwell::app
