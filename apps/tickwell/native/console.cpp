#include "native/console.hpp"

#include "commands/command.hpp"
#include "files/disk.hpp"
#include "native/live_output.hpp"
#include "native/prompt.hpp"
#include "system/stop_signals.hpp"

namespace tickwell::app {
namespace {

class ConsoleOutput final : public LiveOutput {
public:
    ConsoleOutput(Streams& streams, Session& session) : LiveOutput(streams), session_(session) {}

    void started(World& world) override { session_.keep_as_last_good(std::make_shared<const Bytes>(world.snapshot())); }
    void expected(const Words& command, const Diagnostic* failure) override {
        LiveOutput::expected(command, failure);
        if (!failure) said("ok");
    }

private:
    Session& session_;
};

}  // namespace

Status console(const ConsoleOptions& options, Streams& streams) {
    Disk disk;
    Session session{disk, options.setup(options.scenario)};
    ConsoleOutput output{streams, session};
    session.listeners = {&output};
    if (!options.scenario.empty()) output.play(session, read_script(options.scenario));

    Prompt prompt{session};
    if (prompt.interactive()) streams.out.write("Type `help` for the commands, Tab to complete, `quit` to leave.\n");
    Status status = Fine;
    for (std::uint32_t number = 1; const auto line = prompt.read(); ++number) {
        const StopSignals signals{{SIGINT}, StopSignals::Repeated::Noted};
        try {
            const Words words = split_words({"console", number, *line});
            if (words.empty()) continue;
            if (words[0].is("quit") || words[0].is("exit")) break;
            if (words[0].is("help"))
                streams.out.write(help_text() + "  help, quit\n");
            else
                output.play(session, {words});
        } catch (const Refusal& refusal) {
            output.warned(refusal.diagnostic);
            if (!prompt.interactive()) status = Unusable;
        }
        std::fflush(nullptr);
    }
    return status;
}

}  // namespace tickwell::app
