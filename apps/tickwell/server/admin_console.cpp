#include "server/admin_console.hpp"

#include "base/json_writer.hpp"
#include "commands/command.hpp"
#include "report/recorded_run.hpp"

namespace tickwell::app {
namespace {

/// Is the session's only listener while it exists, and collects what it says.
class Reply final : public Listener {
public:
    explicit Reply(Session& session) : session_(session), usual_(std::exchange(session.listeners, {this})) {}
    Reply(const Reply&) = delete;
    Reply& operator=(const Reply&) = delete;
    ~Reply() override { session_.listeners = std::move(usual_); }

    void printed(const std::string& line) override { said(line); }
    void said(const std::string& text) override {
        for (const std::string_view line : split(text, '\n')) lines.emplace_back(line);
    }
    void warned(const Diagnostic& diagnostic) override { said(diagnostic.message); }
    // These two are about the world, whoever caused them.
    void replaced() override {
        for (Listener* listener : usual_) listener->replaced();
    }
    void packs_loaded(const Assets& assets) override {
        warn_of_packs(assets, [this](const Diagnostic& diagnostic) { said(to_string(diagnostic)); });
        for (Listener* listener : usual_) listener->packs_loaded(assets);
    }
    void declined(const Words& /*command*/, const Diagnostic& cause) override { said("refused: " + cause.message); }
    void expected(const Words& /*command*/, const Diagnostic* failure) override {
        said(failure ? failure->message : "ok");
    }

    std::vector<std::string> lines;

private:
    Session& session_;
    std::vector<Listener*> usual_;
};

}  // namespace

std::string reply_message(std::string_view id, bool refused, const std::vector<std::string>& lines) {
    return json_object([&](JsonWriter& json) {
        json.member("type", "reply").member("id", id).member("refused", refused).list("lines", lines);
    });
}

std::string run_admin_command(Session& session, std::string_view id, const std::string& line) {
    Reply reply{session};
    bool refused = false;
    try {
        const Words words = split_words({"console", 1, line});
        if (!words.empty() && words[0].is("help"))
            reply.said(help_text());
        else if (!words.empty())
            session.execute(words);
    } catch (const Refusal& refusal) {
        reply.warned(refusal.diagnostic);
        refused = true;
    }
    return reply_message(id, refused, reply.lines);
}

}  // namespace tickwell::app
