#include "server/admin_console.hpp"

#include "base/json_writer.hpp"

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

std::string run_admin_command(Session& session, std::string_view id, const std::string& line) {
    Reply reply{session};
    bool refused = false;
    try {
        if (const Words words = split_words({"console", 1, line}); !words.empty()) session.execute(words);
    } catch (const Refusal& refusal) {
        reply.warned(refusal.diagnostic);
        refused = true;
    }
    return json_object([&](JsonWriter& json) {
        json.member("type", "reply").member("id", id).member("refused", refused).list("lines", reply.lines);
    });
}

}  // namespace tickwell::app
