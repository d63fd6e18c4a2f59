// A plug-in that adds a resource: the stat is a JSON file, and the code spends it and raises its limit.
#include <iostream>
#include <tickwell/tickwell.hpp>

namespace {

class FocusPlugin {
public:
    explicit FocusPlugin(tickwell::World& world) : world_(world), focus_(world.assets().find_stat("Focus").value()) {}

    bool consume(tickwell::Entity caster, float cost) {
        auto stats = world_.try_stats(caster);
        if (!stats || stats->get(focus_) < cost) return false;
        stats->subtract(focus_, cost, tickwell::Predictable::Self);
        return true;
    }

    void grant_mastery(tickwell::Entity caster) {
        world_.stats(caster).put_modifier(focus_, "arcana_mastery", {.amount = 25});
    }

    void show(tickwell::Entity caster) {
        const auto stats = world_.stats(caster);
        std::cout << "Focus " << stats.get(focus_) << " of " << stats.max(focus_) << '\n';
    }

private:
    tickwell::World& world_;
    tickwell::StatId focus_;
};

}  // namespace

int main() {
    tickwell::World world{tickwell::load_assets({"../packs/arcana"}).value()};
    FocusPlugin plugin{world};
    const auto hero = world.spawn_player();

    plugin.grant_mastery(hero);
    for (int cast = 0; cast < 3; ++cast) std::cout << (plugin.consume(hero, 40) ? "cast\n" : "not enough Focus\n");
    plugin.show(hero);

    for (int tick = 0; tick < 30 * 30; ++tick) {
        world.tick();
        for (const auto& event : world.events<tickwell::StatTriggered>())
            if (!event.sound.empty()) std::cout << "play " << event.sound << '\n';
    }
    plugin.show(hero);
}
