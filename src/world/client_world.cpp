#include <tickwell/world.hpp>

#include "net/foresight.hpp"
#include "pack/gameplay_config.hpp"

namespace tickwell {
namespace {

class WorldOfOne final : public detail::ClientWorld {
public:
    WorldOfOne(Assets assets, std::function<void(World&)> prepare)
        : assets_(std::move(assets)), prepare_(std::move(prepare)) {}

    Result<Entity> place(const detail::packet::Rules& rules, const detail::KnownClock& clock,
                         std::string_view save) override {
        if (!world_ || rules != rules_)
            if (const Result<> made = make_world(rules); !made) return tl::unexpected{made.error()};
        for (const Entity earlier : world_->entities()) world_->despawn(earlier);
        if (const Result<> set = set_clock(clock); !set) return tl::unexpected{set.error()};
        // Or their events would pile up while nothing is predicted.
        world_->tick(Duration::zero());

        const Result<RestoredEntity> restored = world_->restore_entity(save);
        if (!restored) return tl::unexpected{restored.error()};
        if (!restored->warnings.empty())
            return detail::failure("other-packs",
                                   "the client's packs are not the server's: " + restored->warnings[0].message);
        return restored->entity;
    }
    void tick(Duration dt) override { world_->tick(dt); }
    [[nodiscard]] Store& store() const override { return *world_; }

private:
    Result<> set_clock(const detail::KnownClock& known) {
        Clock clock = world_->clock();
        clock.set_paused(known.paused);
        if (Result<> set = clock.set_settings(known.settings); !set) return set;
        return clock.set_time(known.time);
    }

    Result<> make_world(const detail::packet::Rules& rules) {
        // The server's rolls cannot be known.
        const WorldOptions options{.config = rules.config,
                                   .stacking = rules.multiplies ? Stacking::Product : Stacking::Sum,
                                   .edition = 2,
                                   .rolls = Rolls::Middle};
        if (const auto setup = detail::Setup::make(assets_, options); !setup) return tl::unexpected{setup.error()};
        world_ = std::make_unique<World>(assets_, options);
        world_->resource<detail::Setup>().predicts = true;
        rules_ = rules;
        if (prepare_) prepare_(*world_);
        return {};
    }

    Assets assets_;
    std::function<void(World&)> prepare_;
    detail::packet::Rules rules_;
    std::unique_ptr<World> world_;
};

}  // namespace

Replica::Replica(const Assets& assets, std::function<void(World&)> prepare)
    : Replica(std::make_unique<WorldOfOne>(assets, std::move(prepare))) {}

}  // namespace tickwell
