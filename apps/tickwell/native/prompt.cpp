#include "native/prompt.hpp"

#include <editline/readline.h>
#include <unistd.h>

#include <clocale>
#include <cstring>
#include <iostream>

#include "commands/completion.hpp"
#include "files/replace_file.hpp"
#include "system/stop_signals.hpp"

namespace tickwell::app {
namespace {

// libedit's callbacks take no context.
Session* completing = nullptr;

char* next_completion(const char* start, int index) {
    static std::vector<std::string> candidates;
    if (index == 0)
        candidates =
            completions(*completing, {rl_line_buffer, static_cast<std::size_t>(rl_point) - std::strlen(start)}, start);
    return static_cast<std::size_t>(index) < candidates.size()
               ? strdup(printable(candidates[static_cast<std::size_t>(index)]).c_str())
               : nullptr;
}

}  // namespace

Prompt::Prompt(Session& session) : interactive_(isatty(STDIN_FILENO) != 0) {
    if (!interactive_) return;
    completing = &session;
    // Commands are UTF-8 whatever the user's locale is. libedit drops what its locale cannot decode, and takes that
    // from the environment.
    setenv("LC_ALL", "C.UTF-8", 1);
    std::setlocale(LC_CTYPE, "");
    rl_attempted_completion_function = [](const char* start, int /*from*/, int /*to*/) {
        rl_attempted_completion_over = 1;
        return rl_completion_matches(start, next_completion);
    };
    using_history();
    stifle_history(1000);
    if (const char* home = std::getenv("HOME")) history_ = std::string{home} + "/.tickwell_history";
    read_history(history_.c_str());
}

std::optional<std::string> Prompt::read() {
    if (std::string line; !interactive_)
        return std::getline(std::cin, line) ? std::optional{line.substr(0, line.find('\r'))} : std::nullopt;

    const StopSignals signals{{SIGINT}, StopSignals::Repeated::Noted};
    const std::unique_ptr<char, decltype(&std::free)> line{readline("tickwell> "), &std::free};
    if (StopSignals::received()) {
        std::puts("");
        return "";
    }
    if (!line) return std::nullopt;
    if (*line != '\0') remember(line.get());
    return line.get();
}

void Prompt::remember(const char* line) const try {
    add_history(line);
    if (std::error_code absent; history_.empty() || std::filesystem::is_other(history_, absent)) return;
    Draft draft{history_, owner_only};
    if (write_history(draft.path().c_str()) == 0) draft.publish();
} catch (const Refusal&) {  // NOLINT(bugprone-empty-catch): the console works in a home that cannot be written
}

}  // namespace tickwell::app
