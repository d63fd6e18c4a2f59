// A node of a network. It is a standby until it wins its world's lease, and again whenever it has lost that.
#include <fmt/format.h>

#include "cluster/campaign.hpp"
#include "native/served_world.hpp"
#include "storage/schema.hpp"

namespace tickwell::app {
namespace {

class ClusterNode final : public ServedWorld {
public:
    ClusterNode(const ServeOptions& options, Streams& streams)
        : ServedWorld(options, streams),
          settings_{*options.database,  options.world,        make_secret(), options.save,
                    options.checkpoint, options.save_seconds, streams.err} {
        // A wrong address or password is known before a long scenario is played.
        Postgres database{settings_.database};
        migrate_schema(database);

        metrics.node.emplace();
        session.send_away = [this](Entity entity, const std::string& name, const std::string& world) -> Result<> {
            if (reign_) return reign_->send_away(entity, name, world);
            return tl::unexpected{
                Diagnostic{Severity::Note, "refused",
                           "nobody travels while the scenario sets the world up, as it does at each start"}};
        };
        play_scenario();
        residents_.emplace(session, chronicle, options.world);
        succession_.emplace(settings_, session, *residents_);
    }

    void run() {
        serve([this](const std::string& address) { begin(address); }, [this] { return wake(); }, [this] { end(); });
    }

    [[nodiscard]] std::string why_not_ready() const override {
        if (is_owner()) return {};
        const std::string cause = campaign_ ? campaign_->why_waiting() : "";
        return fmt::format("this is a standby for {}{}{}", options.world, cause.empty() ? "" : ": ", cause);
    }

    std::optional<Page> get(std::string_view path) override {
        metrics.node->is_owner = is_owner();
        metrics.node->lease_seconds = reign_ ? reign_->lease().time_left().count() : 0;
        return ServedWorld::get(path);
    }

    void received(Link& link, std::string_view message, bool text) override {
        // After a freeze a message may be read before the next tick is due.
        step_down_if_lease_is_over();
        ServedWorld::received(link, message, text);
    }

private:
    [[nodiscard]] bool is_owner() const { return reign_ && reign_->lease().holds(); }

    void begin(const std::string& address) {
        local_address_ = address;
        address_ = options.advertise.empty() ? address : options.advertise;
        if (options.advertise.empty() && (options.address == "0.0.0.0" || options.address == "::"))
            log(fmt::format("players who travel here are sent to {}; see --advertise", address));
        campaign_.emplace(settings_, address_, *succession_, nullptr);
    }

    /// Scripts wait for the address, so it is given only once the node knows its role.
    void announce_once() {
        if (!local_address_.empty()) announce(std::exchange(local_address_, ""));
    }

    void step_down_if_lease_is_over() {
        if (!reign_ || is_owner()) return;
        log(fmt::format("lost the lease of {} at tick {}, and stopped", options.world,
                        session.world().clock().ticks()));
        close("this node has lost its lease");
        metrics.last_checkpoint.reset();
        campaign_.emplace(settings_, address_, *succession_, std::move(reign_));
    }

    void take_office(Reign::Start start) {
        campaign_.reset();
        if (!start.inheritance.source.empty()) report_restored(start.inheritance.source);
        log(fmt::format("owns {} in epoch {}, from tick {}", options.world, start.term.epoch,
                        session.world().clock().ticks()));
        reign_ = std::make_unique<Reign>(std::move(start), settings_, session, *residents_, metrics);
        last_said_.clear();
        open(reign_->doorkeeper());
        announce_once();
    }

    void stand_by() {
        if (std::optional<Reign::Start> start = campaign_->take_victory()) return take_office(std::move(*start));
        if (campaign_->why_waiting().empty()) return;
        if (const std::string state = why_not_ready(); std::exchange(last_said_, state) != state) log(state);
        announce_once();
    }

    Time::time_point wake() {
        step_down_if_lease_is_over();
        if (reign_) return tick([this] { reign_->between_ticks(); });
        stand_by();
        return Time::now() + std::chrono::milliseconds{reign_ ? 0 : 20};
    }

    void end() {
        campaign_.reset();
        const bool has_world = !session.lost_its_world();
        const bool is_saved = has_world && reign_ && reign_->save_at_last();
        if (reign_) reign_->release();
        if (is_saved)
            log(fmt::format("saved {} at tick {}, and released its lease", options.world,
                            session.world().clock().ticks()));
        if (has_world && !is_saved) succession_->rescue();
    }

    NodeSettings settings_;
    std::string address_, local_address_, last_said_;
    std::optional<Residents> residents_;
    std::optional<Succession> succession_;
    std::unique_ptr<Reign> reign_;
    std::optional<Campaign> campaign_;
};

}  // namespace

void serve_as_node(const ServeOptions& options, Streams& streams) { ClusterNode{options, streams}.run(); }

}  // namespace tickwell::app
