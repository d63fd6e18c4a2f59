#pragma once

#include <map>

#include "npc/role_changes.hpp"
#include "save/section.hpp"

namespace tickwell::detail {

/// The section that says which queued role changes keep Health. It follows the NPCs' own, which has the queue.
class KeptHealthArchive final : public Section {
public:
    KeptHealthArchive(const Population& npcs, RoleChanges& changes)
        : entities_(npcs.core.entities), changes_(changes) {}

    void save(Saving& out) const override {
        std::vector<Row> rows;
        for (const auto& [entity, role, options] : changes_.queue)
            if (const auto position = out.position(entity.index);
                position && entities_.contains(entity) && options.keep_health != KeepHealth::No)
                rows.push_back({*position, options.keep_health});
        if (!rows.empty()) out(rows);
    }
    void check(Loading& in) const override {
        for (const Row& row : in.read<std::vector<Row>>()) std::ignore = in.slot_at(row.position);
    }
    void restore(Loading& in, Restoring& /*restoring*/) override {
        std::map<Entity, KeepHealth> by_entity;
        for (const Row& row : in.read<std::vector<Row>>())
            by_entity[entities_.next_handle(in.slot_at(row.position))] = row.keeps;
        for (RoleChanges::Request& request : changes_.queue)
            if (by_entity.contains(request.entity)) request.options.keep_health = by_entity[request.entity];
    }

private:
    struct Row {
        std::uint32_t position = 0;
        KeepHealth keeps{};

        void fields(auto& io) { io(position, UpTo{keeps, KeepHealth::Share}); }
    };

    const EntityTable& entities_;
    RoleChanges& changes_;
};

}  // namespace tickwell::detail
