// The game's rules on a role's states. It looks at one file at a time, so what a component brings does not count.
#include <fmt/format.h>

#include "check/role_tree.hpp"

namespace tickwell::detail {
namespace {

/// In a component, the main state is the one of whoever uses it.
constexpr std::string_view unknown_main{};

struct StateName {
    std::string_view main, sub;

    friend auto operator<=>(const StateName&, const StateName&) = default;
    [[nodiscard]] std::string text() const { return sub.empty() ? std::string{main} : fmt::format("{}.{}", main, sub); }
};

using Mains = std::vector<std::string_view>;

/// The main states that the State sensors among a sensor and its parts ask for.
void add_tested_mains(const RoleNode& sensor, Mains& mains) {
    if (sensor.is("NPC.Sensor", "Not")) return;
    if (const Json* state = sensor.is("NPC.Sensor", "State") ? sensor.object->find("State") : nullptr;
        state && !state->text.starts_with('.'))
        mains.push_back(state->text.substr(0, state->text.find('.')));
    for (const RoleNode& part : sensor.children) add_tested_mains(part, mains);
}

class StateCheck {
public:
    StateCheck(const RoleNode& file, Remarks& remarks)
        : file_(file), root_(*file.object), remarks_(remarks), is_component_(file.type == "Component") {}

    void run() {
        if (is_component_)
            read_component_states();
        else if (const Json* start = root_.find("StartState"))
            use(*start, {}, set_);
        for (const RoleNode& child : file_.children) walk(child, is_component_ ? Mains{unknown_main} : Mains{});

        report_unmatched(set_, tested_, "is set, but no State sensor tests it");
        report_unmatched(tested_, set_,
                         "is tested, but nothing sets it: if a plug-in does, add \"IgnoreMissingSetState\": true");
        for (const auto& [name, import] : imports_)
            if (!used_imports_.contains(name))
                refuse(*import, fmt::format("{} is imported, but no ParentState action or `_ExportStates` sets it",
                                            quote(name)));
        if (is_component_) return;
        check_transitions();
        if (is_sound_) check_ways();
    }

private:
    using Uses = std::map<StateName, const Json*>;

    void refuse(const Json& at, std::string message) {
        remarks_.refuse(at.span, "role-state", std::move(message));
        is_sound_ = false;
    }

    void read_component_states() {
        const Json* parameters = root_.find("Parameters");
        if (const Json* imports = parameters ? parameters->find("_ImportStates") : nullptr)
            for (const Json* name : imports->children)
                if (name->is(Json::Type::Text) && imports->is(Json::Type::List)) imports_.emplace(name->text, name);
        if (const Json* first = root_.find("DefaultState")) use(*first, {unknown_main}, set_);
    }

    /// Notes a main state and its substate, in each of the enclosing states if it has none of its own.
    void use(const Json& name, const Mains& enclosing, Uses& uses) {
        if (!name.is(Json::Type::Text)) return;
        const std::string_view text = name.text;
        const std::size_t dot = text.find('.');
        const std::string_view sub = dot == std::string_view::npos ? "" : text.substr(dot + 1);
        if (text.empty() || text.ends_with('.') || sub.find('.') != std::string_view::npos)
            return refuse(name,
                          fmt::format("a state is `Main`, `Main.Sub` or `.Sub`, and {} is none of those", quote(text)));
        if (is_component_ && dot != 0)
            return refuse(
                name,
                fmt::format("a component's own states are of the form `.Sub`; to set {}, import it and use ParentState",
                            quote(text)));
        if (is_component_ && !root_.find("DefaultState"))
            return refuse(name, "a component that has states needs a `DefaultState`, such as \".Default\"");
        if (dot == 0 && enclosing.empty())
            return refuse(name, fmt::format("{} needs an enclosing State sensor, to say which main state it is part of",
                                            quote(text)));

        for (const std::string_view main : dot == 0 ? enclosing : Mains{text.substr(0, dot)}) {
            if (dot != 0) uses.emplace(StateName{main, ""}, &name);
            if (!sub.empty()) uses.emplace(StateName{main, sub}, &name);
            if (&uses == &set_ && dot != 0) ways_.emplace_back(enclosing, main);
        }
    }

    void use_exports(const RoleNode& reference, const Mains& enclosing) {
        const Json* modify = reference.object->find("Modify");
        const Json* exports = modify ? modify->find("_ExportStates") : nullptr;
        if (!exports || !exports->is(Json::Type::List)) return;
        for (const Json* name : exports->children) {
            if (imports_.contains(name->text))
                used_imports_.insert(name->text);
            else
                use(*name, enclosing, set_);
        }
    }

    /// A plug-in's node may set or test any state that it names.
    void use_anything_in(const Json& value, const Mains& enclosing) {
        if (value.is(Json::Type::Text) && !value.text.empty()) {
            const std::size_t dot = value.text.find('.');
            for (const std::string_view main : dot == 0 ? enclosing : Mains{value.text.substr(0, dot)}) {
                excused_.insert({main, ""});
                if (dot != std::string_view::npos) excused_.insert({main, value.text.substr(dot + 1)});
            }
            used_imports_.insert(value.text);
        }
        for (const Json* child : value.children) use_anything_in(*child, enclosing);
    }

    void use_parent_state(const Json& name) {
        used_imports_.insert(name.text);
        if (!is_component_)
            refuse(name, "only a component has a parent: use a State action here");
        else if (!imports_.contains(name.text))
            refuse(name, fmt::format("{} is not among this component's `_ImportStates`", quote(name.text)));
    }

    void note_state_node(const RoleNode& node, const Mains& enclosing) {
        const Json* state = node.object->find("State");
        if (!state) return;
        if (node.is("NPC.Sensor", "State")) use(*state, enclosing, tested_);
        // What is set from outside can be set in any state.
        if (node.is("NPC.Sensor", "State") && node.truth("IgnoreMissingSetState", false) != false)
            use(*state, state->text.starts_with('.') ? enclosing : Mains{}, set_);
        if (node.is("NPC.Action", "State")) use(*state, enclosing, set_);
        if (node.is("NPC.Action", "ParentState")) use_parent_state(*state);
        if (!node.is("StateOption")) return;
        use(*state, {}, set_);
        if (const Json* sub = node.object->find("SubState")) set_.emplace(StateName{state->text, sub->text}, sub);
    }

    void walk(const RoleNode& node, const Mains& enclosing) {
        const bool ends_the_role = node.is("NPC.Action") &&
                                   has_word(std::array{"Role", "Despawn", "DelayDespawn", "Die", "Remove"}, node.type);
        if (ends_the_role || (node.is_opaque && (node.is("NPC.Action") || !node.is_reference)))
            exits_.push_back(enclosing);
        if (node.is_reference) {
            if (node.is_opaque || node.is("NPC.Instruction") || node.is("NPC.Action")) exits_.push_back(enclosing);
            return use_exports(node, enclosing);
        }
        if (node.is_opaque) return use_anything_in(*node.object, enclosing);
        note_state_node(node, enclosing);
        if (node.is("NPC.StateTransitionEdges")) edges_.push_back(node.object);

        Mains own;
        for (const RoleNode& child : node.children)
            if (node.is("NPC.Instruction") && child.key == "Sensor") add_tested_mains(child, own);
        for (const RoleNode& child : node.children) walk(child, own.empty() || is_component_ ? enclosing : own);
    }

    void report_unmatched(const Uses& uses, const Uses& counterparts, std::string_view fault) {
        const Json* named_default = root_.find("DefaultSubState");
        const std::string_view default_sub = named_default ? named_default->text : "Default";
        for (const auto& [state, first] : uses) {
            const bool is_exempt = state.sub.empty() ? state.main == "start" : state.sub == default_sub;
            const bool main_is_reported = !state.sub.empty() && !is_component_ &&
                                          !counterparts.contains({state.main, ""}) && uses.contains({state.main, ""}) &&
                                          !excused_.contains({state.main, ""});
            if (is_exempt || main_is_reported || counterparts.contains(state) || excused_.contains(state)) continue;
            refuse(*first, fmt::format("the state {} {}", quote(state.text()), fault));
        }
    }

    void require_tested(const Json* names) {
        if (!names) return;
        for (const Json* name : names->children) {
            const StateName main{name->text.substr(0, name->text.find('.')), ""};
            if (name->is(Json::Type::Text) && main.main != "start" && !tested_.contains(main) &&
                !excused_.contains(main))
                refuse(*name,
                       fmt::format("the state {} is named here, but no State sensor tests it", quote(name->text)));
        }
    }

    void check_transitions() {
        require_tested(root_.find("BusyStates"));
        std::set<std::pair<std::string_view, std::string_view>> seen;
        for (const Json* edges : edges_) {
            const Json *from = edges->find("From"), *to = edges->find("To");
            require_tested(from);
            require_tested(to);
            if (!from || !to) continue;
            for (const Json* start : from->children)
                for (const Json* end : to->children)
                    if (start->text != end->text && seen.size() < most_edges &&
                        !seen.emplace(start->text, end->text).second)
                        refuse(*end, fmt::format("the transition from {} to {} is given twice", quote(start->text),
                                                 quote(end->text)));
        }
    }

    void check_ways() {
        std::map<std::string_view, Mains> next_of;
        Mains pending{"start"};
        for (const auto& [from, to] : ways_) {
            if (from.empty()) pending.push_back(to);
            for (const std::string_view main : from) next_of[main].push_back(to);
        }
        for (const StateName& state : excused_) pending.push_back(state.main);
        std::set<std::string_view> reached;
        for (std::size_t index = 0; index < pending.size(); ++index)
            if (reached.insert(pending[index]).second)
                std::ranges::copy(next_of[pending[index]], std::back_inserter(pending));

        // The StartState is one of the ways that begin anywhere, and no way out.
        const auto ways_from_anywhere = std::ranges::count_if(ways_, [](const auto& way) { return way.first.empty(); });
        const bool any_can_be_left =
            ways_from_anywhere > (root_.find("StartState") ? 1 : 0) || has_word(exits_, Mains{});
        std::set<std::string_view> with_exit;
        for (const Mains& mains : exits_) with_exit.insert(mains.begin(), mains.end());

        for (const auto& [state, first] : tested_) {
            if (!state.sub.empty()) continue;
            const auto leads_away = [main = state.main](std::string_view next) { return next != main; };
            const bool is_only_state = std::ranges::none_of(
                reached, [&](std::string_view other) { return leads_away(other) && tested_.contains({other, ""}); });
            if (!reached.contains(state.main))
                remarks_.warn(
                    first->span, "unreachable",
                    fmt::format("the state {} is set only in states that the NPC can never be in", quote(state.main)));
            else if (!any_can_be_left && !is_only_state && !with_exit.contains(state.main) &&
                     std::ranges::none_of(next_of[state.main], leads_away))
                remarks_.warn(first->span, "dead-end",
                              fmt::format("nothing leads out of the state {}, so the NPC stays in it for good",
                                          quote(state.main)));
        }
    }

    /// Two lists of states make as many edges as their product.
    static constexpr std::size_t most_edges = 100'000;

    const RoleNode& file_;
    const Json& root_;
    Remarks& remarks_;
    const bool is_component_;
    bool is_sound_ = true;
    /// The first place at which each is set, and tested.
    Uses set_, tested_;
    std::set<StateName> excused_;
    std::map<std::string_view, const Json*> imports_;
    std::set<std::string_view> used_imports_;
    std::vector<const Json*> edges_;
    /// From some main states, or with none from any, to a main state.
    std::vector<std::pair<Mains, std::string_view>> ways_;
    /// The states in which something may end the role, or do what Tickwell cannot see.
    std::vector<Mains> exits_;
};

}  // namespace

void check_states(const RoleNode& file, Remarks& remarks) {
    if (!file.is_opaque) StateCheck{file, remarks}.run();
}

}  // namespace tickwell::detail
