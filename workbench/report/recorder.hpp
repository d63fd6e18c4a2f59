#pragma once

#include <unordered_map>

#include "commands/subjects.hpp"
#include "report/recording.hpp"

namespace tickwell::workbench {

/// Follows a session's entities, and writes their stats and what happens to them into a Recording.
class Recorder final : public Listener {
public:
    static constexpr std::size_t most_entities = 64, most_of_a_group = 3, most_happenings_of_a_kind = 2000;

    /// A `detailed` one also has bounds, bands, commands and what they say. For that it reads every stat after each
    /// tick that is not jumped over.
    Recorder(Session& session, Recording& recording, bool detailed)
        : session_(session), recording_(recording), detailed_(detailed) {}

    void packs_loaded(const Assets& assets) override;
    void measured(const Word& subject, const Value& value) override;
    void said(const std::string& text) override;
    void watched(const Word& subject) override;
    void commanded(const Words& command) override;
    void fought(const Fight& fight) override;
    void ticked() override;
    std::uint64_t patience(std::uint64_t most) override;
    void replaced() override;
    void finish();

private:
    /// The subjects of `watch` that are not just a stat's value.
    using Watched = std::vector<std::pair<Track*, Subject>>;

    struct Followed {
        std::string name;
        Uuid uuid;
        /// By stat index.
        std::vector<Track*> tracks{};
        std::map<std::pair<std::string, std::string>, Band*> bands{};
        Watched watched{};
        /// Those that it has pressed, whose cooldowns get a band.
        std::set<Button> buttons{};
    };

    Followed& follow(const std::string& name, Uuid uuid);
    [[nodiscard]] Followed* followed(Entity entity);
    void follow_newcomers();
    /// Those that a command names, if it can have changed nobody else.
    [[nodiscard]] std::vector<Followed*> concerned_by(const Words& command);
    void sample_everything();
    void sample_clock();
    void sample(Followed& who);
    void sample_stats(Followed& who, Entity entity);
    void sample_bands(Followed& who, std::optional<Entity> entity);
    void sample_watched(Watched& watched);
    void record_deaths(std::span<const Died> deaths);
    void note_stuck_npcs();
    void record_events();
    void happen(const std::string& kind, const std::string& entity, const std::function<std::string()>& text,
                std::optional<Duration> moment = {});
    void keep(Happening event);
    void record_births();
    /// The name of an entity that is followed, and otherwise "another".
    [[nodiscard]] std::string name_of(Uuid uuid) const;
    /// Brings the recording's time up to the world's.
    void catch_up();

    Session& session_;
    Recording& recording_;
    bool detailed_;
    /// The clock at the last look. A restored save may set it back, which the recording's time never is.
    Duration last_now_{}, elapsed_{};
    std::deque<Followed> followed_;
    std::map<std::string, Followed*, std::less<>> by_name_;
    /// A handle stays here until the tick after it has died, whose events may still name it.
    std::unordered_map<Entity, Followed*> by_handle_;
    /// Whether an index has a handle there. Most events of a large world are told apart by this alone.
    std::vector<bool> indices_followed_;
    Watched of_the_world_;
    /// The greatest among all that is watched.
    Drift drift_ = Drift::Never;
    std::map<std::string, std::size_t> happening_counts_;
    Band* night_ = nullptr;
    std::optional<std::chrono::sys_days> first_day_;
};

}  // namespace tickwell::workbench
