// A role change, written plainly: take the NPC out, strip it, build its new role's tree, and add it again.
#pragma once

#include <deque>
#include <memory>
#include <unordered_map>

#include "../measure.hpp"
#include "common.hpp"

namespace baseline {

class Herd {
public:
    bench::Figures run(u64 count) {
        std::vector<Entity> herd;
        herd.reserve(count);
        for (u64 npc = 0; npc < count; ++npc)
            herd.push_back(add({{bench::mix(npc)}, {}, {std::vector<Stat>(kStats)}}, "Wild_Calf"));
        bench::Stopwatch watch;
        u64 checksum = 0;
        for (u64 round = 0; round < bench::role_change_rounds; ++round) {
            watch.time([&] {
                for (const Entity npc : herd) request(npc, round % 2 == 0 ? "Tame_Calf" : "Wild_Calf");
                herd.clear();
                for (; !queue.empty(); queue.pop_front())
                    if (registry.valid(queue.front().first))
                        herd.push_back(add(remove(queue.front().first), queue.front().second));
            });
            for (const Entity npc : herd)
                checksum = bench::mix(checksum + static_cast<u64>(registry.get<Stats>(npc).values[Health].value.value));
        }
        return {watch.nanoseconds_per(bench::role_change_rounds * count), 0, checksum};
    }

private:
    /// An instruction, sensor or action, with the state that it has for one NPC.
    struct Node {
        std::string type;
        std::vector<Node> children = {};
        bool spent = false;
    };
    struct Role {
        std::string name, appearance, state;
        float max_health;
        Node tree;
        bool marked = false;
    };
    struct Stat {
        Value value{};
        Modifiers modifiers;
    };
    struct Stats {
        std::vector<Stat> values;
    };
    struct Identity {
        u64 uuid;
    };
    struct Holder {
        Identity identity;
        Actor actor;
        Stats stats;
    };

    /// The nodes of the farm's two calves.
    static std::unordered_map<std::string, Role> calves() {
        const Node growing{"Instruction", {{"Age"}, {"Role"}}};
        const Node round{"Instruction", {{"Instruction", {{"Time"}, {"State"}}}, {"Instruction", {{"State"}}}}};
        const Node taming{
            "Instruction",
            {{"Instruction", {{"LockOnInteractionTarget"}}},
             {"Instruction",
              {{"And", {{"HasInteracted"}, {"Target", {{"ItemInHand"}}}}}, {"SpawnParticles"}, {"Role"}}}}};
        return {{"Wild_Calf", {"Wild_Calf", "Calf", "Graze", 30, {"Root", {taming, growing, round}}}},
                {"Tame_Calf", {"Tame_Calf", "Calf", "Graze", 40, {"Root", {growing, round}}}}};
    }

    void request(Entity npc, const std::string& role) {
        if (roles.contains(role) && !std::exchange(registry.get<Role>(npc).marked, true)) queue.emplace_back(npc, role);
    }

    Holder remove(Entity npc) {
        Holder holder{registry.get<Identity>(npc), registry.get<Actor>(npc), std::move(registry.get<Stats>(npc))};
        by_uuid.erase(holder.identity.uuid);
        registry.destroy(npc);
        return holder;
    }

    Entity add(Holder holder, const std::string& role) {
        const Entity npc = by_uuid[holder.identity.uuid] = registry.create();
        registry.emplace<Identity>(npc, holder.identity);
        registry.emplace<Actor>(npc, holder.actor);
        Stat& health = registry.emplace<Stats>(npc, std::move(holder.stats)).values[Health];
        health.modifiers.insert_or_assign(
            "NPC_Max", Modifier{true, false, registry.emplace<Role>(npc, roles.at(role)).max_health - 100});
        health.value.max = 100;
        for (const auto& [key, modifier] : health.modifiers) health.value.max += modifier.amount;
        health.value.value = health.value.max;
        return npc;
    }

    Registry registry;
    std::unordered_map<std::string, Role> roles = calves();
    std::unordered_map<u64, Entity> by_uuid;
    std::deque<std::pair<Entity, std::string>> queue;
};

}  // namespace baseline
