// The game's rules on what may stand where in a role.
#include <fmt/format.h>

#include "check/role_tree.hpp"

namespace tickwell::detail {
namespace {

template <class Visit>
void for_each_node(const RoleNode& node, const Visit& visit) {
    visit(node);
    for (const RoleNode& child : node.children) for_each_node(child, visit);
}

/// The nodes under a key, with References replaced by what they bring.
void collect_under(const RoleNode& owner, std::string_view key, std::vector<const RoleNode*>& found) {
    for (const RoleNode& child : owner.children) {
        if (child.key != key) continue;
        if (child.is_reference && !child.is_opaque)
            collect_under(child, key, found);
        else
            found.push_back(&child);
    }
}

std::vector<const RoleNode*> nodes_under(const RoleNode& owner, std::string_view key) {
    std::vector<const RoleNode*> found;
    collect_under(owner, key, found);
    return found;
}

std::string name_of(const RoleNode& node) {
    return fmt::format("the {} {}", in_words(node.family.substr(node.family.find('.') + 1)), quote(node.type));
}

/// What a sensor hands to the actions and motions of its instruction.
struct Provided {
    std::set<std::string> features{};
    bool is_anything = false;
    std::string giver = "nothing";
};

Provided provided_to(const RoleNode& instruction) {
    Provided provided{.giver = "its instruction has no sensor"};
    for (const RoleNode* sensor : nodes_under(instruction, "Sensor")) {
        provided.giver = name_of(*sensor) + " gives none";
        for_each_node(*sensor, [&](const RoleNode& part) {
            provided.is_anything |= part.is_opaque && part.is("NPC.Sensor");
            if (part.record) provided.features.insert(part.record->provides.begin(), part.record->provides.end());
        });
    }
    return provided;
}

bool applies(const RecordSpec::ConditionalNeed& need, const RoleNode& node) {
    const Json* value = node.get(need.key);
    if (!value) return need.by_default;
    return need.is && value->type == need.is->type && value->boolean == need.is->boolean &&
           same_id(value->text, need.is->text);
}

void check_needs(const RoleNode& node, const Provided& provided, Remarks& remarks) {
    const auto require = [&](const Words& needs, const std::string& condition) {
        if (needs.empty() ||
            std::ranges::any_of(needs, [&](const std::string& need) { return provided.features.contains(need); }))
            return;
        remarks.refuse(node.site(), "role-sensor",
                       fmt::format("{} needs a {} from the sensor of its own instruction{}, and {}", name_of(node),
                                   word_list(needs), condition, provided.giver));
    };
    if (provided.is_anything) return;
    require(node.record->needs, "");
    if (const auto& need = node.record->needs_if; need && applies(*need, node))
        require(need->needs, fmt::format(", given its {}", quote(need->key)));
}

/// Where a node stands.
struct Standing {
    /// Empty in a component, which may be used anywhere.
    std::string_view place{};
    /// Null where no instruction encloses it.
    const Provided* provided = nullptr;
    bool is_under_self = false;
};

std::string_view place_under(std::string_view role_key) {
    if (role_key == "Instructions") return "Default";
    if (role_key == "InteractionInstruction") return "Interaction";
    if (role_key == "DeathInstruction") return "Death";
    return role_key == "StateTransitions" ? role_key : "";
}

void check_place(const RoleNode& node, const Standing& standing, Remarks& remarks) {
    const Words& only = node.record->only;
    if (!standing.place.empty() && !only.empty() && !has_word(only, standing.place)) {
        Words keys;
        for (const char* key : {"Instructions", "InteractionInstruction", "DeathInstruction", "StateTransitions"})
            if (has_word(only, place_under(key))) keys.emplace_back(key);
        remarks.refuse(node.site(), "role-place",
                       fmt::format("{} may stand only in {}", name_of(node), word_list(keys)));
    }
    if (standing.is_under_self && node.record->not_in_self)
        remarks.refuse(node.site(), "role-place",
                       fmt::format("{} compares two entities, so it cannot serve a `Self` sensor", name_of(node)));
}

void check_standing(const RoleNode& node, Standing standing, Remarks& remarks) {
    if (node.truth("Enabled", true) == false) return;
    if (node.record) check_place(node, standing, remarks);
    if (node.record && standing.provided) check_needs(node, *standing.provided, remarks);

    Provided provided{.giver = "a transition has no sensor"};
    if (node.is("NPC.Instruction") && !node.is_reference) provided = provided_to(node);
    // A component's own instructions are checked in its file.
    if (node.is("NPC.Instruction") || node.is("NPC.StateTransition"))
        standing.provided = node.via ? nullptr : &provided;
    if (node.is("NPC.Sensor") && !node.is_reference) standing.is_under_self = node.type == "Self";
    for (const RoleNode& child : node.children) {
        if (node.is("NPC.Role")) standing.place = place_under(child.key);
        check_standing(child, standing, remarks);
    }
}

void check_something_is_on(const RoleNode& node, Remarks& remarks) {
    const auto require_one = [&](std::initializer_list<const char*> keys, const char* message) {
        // Only the first of them is on by default.
        const auto is_off = [&](const char* key) { return node.truth(key, key == *keys.begin()) == false; };
        if (std::ranges::all_of(keys, is_off)) remarks.refuse(node.get(*keys.begin())->span, "role-setup", message);
    };
    if (node.is("NPC.Role"))
        require_one({"BreathesInAir", "BreathesInWater"}, "a role must breathe in air or in water");
    if (node.is("NPC.Sensor", "Mob")) require_one({"GetNPCs", "GetPlayers"}, "a Mob sensor must get NPCs or players");
    if (node.is("NPC.Sensor", "Damage"))
        require_one({"Combat", "Friendly", "Drowning", "Environment", "Other"},
                    "a Damage sensor must have some cause enabled");
}

void check_filters(const RoleNode& node, Remarks& remarks) {
    std::set<std::string_view> types;
    for (const RoleNode* filter : nodes_under(node, "Filters")) {
        const bool may_repeat = filter->type.empty() || has_word(std::array{"Not", "And", "Or"}, filter->type);
        if (!may_repeat && !types.insert(filter->type).second)
            remarks.refuse(filter->object->find("Type")->span, "role-setup",
                           fmt::format("a list of filters may have {} only once: put the second inside an `And`",
                                       quote(filter->type)));
    }
}

void check_once_with_motion(const RoleNode& instruction, Remarks& remarks) {
    if (nodes_under(instruction, "BodyMotion").empty() && nodes_under(instruction, "HeadMotion").empty()) return;
    for (const RoleNode* sensor : nodes_under(instruction, "Sensor"))
        if (sensor->truth("Once", false) == true)
            remarks.refuse(
                sensor->get("Once")->span, "role-setup",
                "a sensor with `Once` cannot share its instruction with a motion, which would last one tick");
}

void check_controllers(const RoleNode& role, Remarks& remarks) {
    Words controllers;
    for (const RoleNode* controller : nodes_under(role, "MotionControllerList")) {
        if (controller->is_opaque) return;
        controllers.emplace_back(controller->type);
    }
    if (controllers.empty()) return;
    if (const Json* first = role.get("InitialMotionController");
        first && !first->text.empty() && !has_word(controllers, first->text))
        remarks.refuse(first->span, "role-setup",
                       fmt::format("{} is not in `MotionControllerList`, which has {}", quote(first->text),
                                   word_list(controllers, "and")));
    for_each_node(role, [&](const RoleNode& node) {
        for (const std::string& needed : node.record ? node.record->controllers : Words{})
            if (!has_word(controllers, needed))
                remarks.refuse(node.site(), "role-setup",
                               fmt::format("{} needs a {} in `MotionControllerList`", name_of(node), quote(needed)));
    });
}

void check_hotbar(const RoleNode& role, Remarks& remarks) {
    const Json* written_size = role.get("HotbarSize");
    if (written_size && !written_size->is(Json::Type::Number)) return;
    const double size = written_size ? written_size->number : 3;
    if (const Json* items = role.get("HotbarItems"); items && static_cast<double>(items->children.size()) > size)
        remarks.refuse(items->span, "role-setup",
                       fmt::format("these are {} items, and `HotbarSize` is {}", items->children.size(), size));
    for_each_node(role, [&](const RoleNode& node) {
        const Json *operation = node.get("Operation"), *slot = node.get("Slot");
        const bool uses_hotbar = node.is("NPC.Action", "Inventory") && operation &&
                                 operation->text.ends_with("Hotbar") && node.truth("UseTarget", true) == false;
        if (uses_hotbar && slot && slot->is(Json::Type::Number) && slot->number >= size)
            remarks.refuse(slot->span, "role-setup", fmt::format("slots count from 0, and `HotbarSize` is {}", size));
    });
}

}  // namespace

void check_nodes_of_file(const RoleNode& file, Remarks& remarks) {
    check_standing(file, {}, remarks);
    for_each_node(file, [&](const RoleNode& node) {
        if (!node.via) check_something_is_on(node, remarks);
    });
}

void check_nodes_of_spawned(const RoleNode& role, Remarks& remarks) {
    check_controllers(role, remarks);
    check_hotbar(role, remarks);
    for_each_node(role, [&](const RoleNode& node) {
        if (node.is_reference) return;
        check_something_is_on(node, remarks);
        check_filters(node, remarks);
        if (node.is("NPC.Instruction")) check_once_with_motion(node, remarks);
    });
}

}  // namespace tickwell::detail
