#pragma once

#include "check/walker.hpp"
#include "npc/scope.hpp"

namespace tickwell::detail {

/// An object of a role: an instruction, a sensor, an action, a motion, or the role itself.
struct RoleNode {
    /// Null if it is left out. A value that is computed and not known has the type Invalid.
    [[nodiscard]] const Json* get(std::string_view wanted) const;
    /// Empty if it is not known.
    [[nodiscard]] std::optional<bool> truth(std::string_view wanted, bool fallback) const;
    [[nodiscard]] bool is(std::string_view wanted_family, std::string_view wanted_type = {}) const {
        return family == wanted_family && (wanted_type.empty() || type == wanted_type);
    }
    /// What a person would change to put this node elsewhere: its Type, or else the Reference that brings it in.
    [[nodiscard]] Span site() const;

    const Json* object = nullptr;
    /// Null for a Reference, and for a type that is unknown.
    const RecordSpec* record = nullptr;
    /// Such as `NPC.Sensor` and `Player`; the key that it stands under.
    std::string_view family{}, type{}, key{};
    /// Its children are then the component's Content.
    bool is_reference = false;
    /// It is of a plug-in's type, or refers to something that is not at hand. It may do anything.
    bool is_opaque = false;
    /// For a node of a component: the Reference, in the file that the tree starts from, that leads to it.
    const Json* via = nullptr;
    std::vector<const Json*> computed{};
    std::vector<RoleNode> children{};
};

/// Turns role files into trees, with their components put in.
class RoleTrees {
public:
    RoleTrees(Walker& walker, Loader& loader) : walker_(walker), loader_(loader) {}

    /// One file as it is written, with no value computed and no node left out.
    RoleNode of_file(const Json& root);
    /// A role as an NPC gets it: through its Variants, without disabled nodes. It checks each value that it computes.
    /// Empty if the role is not spawnable, or its template is not at hand.
    std::optional<RoleNode> of_spawned(const Json& root);

private:
    void add_nodes(const Json& value, const Spec& spec, std::string_view key, const Json* via,
                   std::vector<RoleNode>& nodes);
    void add_reference(const Json& object, const Spec& spec, RoleNode& node);
    /// The id that a Reference names, once it is computed and checked. Null if there is none.
    const Json* referred_id(const Json& object);
    void fill(RoleNode& node);
    bool enter(const Json& file, const Json* modify, const Json& id);
    void leave();

    Walker& walker_;
    /// Only for the Scopes. What it finds is dropped, since loading has found that already.
    Loader& loader_;
    bool computes_ = false;
    Draws draws_;
    std::deque<Scope> scopes_;
    std::vector<const Json*> files_;
    std::size_t nodes_ = 0, all_nodes_ = 0, depth_ = 0;
};

/// Rules 1 to 4 of docs/reference/vocabulary.md, and states that cannot be reached or left.
void check_states(const RoleNode& file, Remarks& remarks);
/// Rules 5, 6 and 14.
void check_nodes_of_file(const RoleNode& file, Remarks& remarks);
/// Rules 12 to 14.
void check_nodes_of_spawned(const RoleNode& role, Remarks& remarks);

}  // namespace tickwell::detail
