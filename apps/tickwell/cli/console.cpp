#include "cli/console.hpp"

#include <editline/readline.h>
#include <unistd.h>

#include <clocale>
#include <csignal>
#include <cstring>
#include <iostream>

#include "base/table.hpp"
#include "commands/command.hpp"
#include "commands/completion.hpp"

namespace tickwell::app {
namespace {

// libedit's callbacks and a signal's handler take no context.
Session* completing = nullptr;
volatile std::sig_atomic_t interrupted = 0;

char* next_completion(const char* start, int index) {
    static std::vector<std::string> candidates;
    if (index == 0)
        candidates =
            completions(*completing, {rl_line_buffer, static_cast<std::size_t>(rl_point) - std::strlen(start)}, start);
    return static_cast<std::size_t>(index) < candidates.size()
               ? strdup(printable(candidates[static_cast<std::size_t>(index)]).c_str())
               : nullptr;
}

class ConsoleOutput final : public Listener {
public:
    explicit ConsoleOutput(Streams& streams) : streams_(streams) {}

    void printed(const std::string& line) override { said(line); }
    void said(const std::string& text) override {
        streams_.err.hide_progress();
        streams_.out.write_lines(text);
    }
    void packs_loaded(const Assets& assets) override {
        warn_of_packs(assets, [this](const Diagnostic& diagnostic) { warned(diagnostic); });
    }
    void warned(const Diagnostic& diagnostic) override {
        streams_.err.hide_progress();
        streams_.err.write(diagnostic);
    }
    void expected(const Words& /*command*/, const Diagnostic* failure) override {
        if (failure)
            warned(*failure);
        else
            said("ok");
    }
    void waiting(std::uint64_t done, std::uint64_t total) override {
        if (interrupted != 0) throw Refusal{"interrupted", "the wait was cut short"};
        streams_.err.show_progress(done, total);
    }

private:
    Streams& streams_;
};

class Prompt {
public:
    explicit Prompt(Session& session) {
        if (!interactive_) return;
        completing = &session;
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

    [[nodiscard]] bool interactive() const { return interactive_; }

    std::optional<std::string> read() {
        if (std::string line; !interactive_)
            return std::getline(std::cin, line) ? std::optional{line.substr(0, line.find('\r'))} : std::nullopt;
        const std::unique_ptr<char, decltype(&std::free)> line{readline("tickwell> "), &std::free};
        if (!line) return std::nullopt;
        if (*line != '\0') add_history(line.get());
        write_history(history_.c_str());
        return line.get();
    }

private:
    bool interactive_ = isatty(STDIN_FILENO) != 0;
    std::string history_;
};

std::string help_text() {
    std::string text;
    for (const Command& command : all_commands())
        text += "  " + std::string{command.usage} + "\n      " + std::string{command.help} + "\n";
    return text + "  help, quit\n";
}

}  // namespace

Status console(const ConsoleOptions& options, Streams& streams) {
    Disk disk;
    Session session{disk, options.setup(options.scenario)};
    ConsoleOutput output{streams};
    session.listeners = {&output};
    if (!options.scenario.empty()) session.execute(read_script(options.scenario));
    Prompt prompt{session};
    if (prompt.interactive()) streams.out.write("Type `help` for the commands, Tab to complete, `quit` to leave.\n");
    Status status = Fine;
    for (std::uint32_t number = 1; const auto line = prompt.read(); ++number) {
        interrupted = 0;
        std::signal(SIGINT, [](int /*signal*/) { interrupted = 1; });
        try {
            const Words words = split_words({"console", number, *line});
            if (!words.empty() && (words[0].is("quit") || words[0].is("exit"))) break;
            if (!words.empty() && words[0].is("help"))
                streams.out.write(help_text());
            else if (!words.empty())
                session.execute(words);
        } catch (const Refusal& refusal) {
            output.warned(refusal.diagnostic);
            if (!prompt.interactive()) status = Unusable;
        }
        streams.err.hide_progress();
        std::fflush(nullptr);
        std::signal(SIGINT, SIG_DFL);
    }
    return status;
}

}  // namespace tickwell::app
