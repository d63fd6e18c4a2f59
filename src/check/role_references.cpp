// The game's rules on Parameters, Compute, Modify and Reference.
#include <fmt/format.h>

#include "check/walker.hpp"
#include "npc/expression.hpp"
#include "pack/shape.hpp"

namespace tickwell::detail {
namespace {

bool is_scalar(const Json& value) {
    return !value.is(Json::Type::List) && !value.is(Json::Type::Object) && !value.is(Json::Type::Null);
}

bool is_constant(const Json& value) {
    const auto is_like_the_first = [&](const Json* item) {
        return is_scalar(*item) && item->type == value.children[0]->type;
    };
    return is_scalar(value) || (value.is(Json::Type::List) && std::ranges::all_of(value.children, is_like_the_first));
}

/// Of a constant: "a number", "a list of text". `hint` is the TypeHint that an empty list goes by.
std::string type_text(const Json& value, const Json* hint) {
    if (!value.is(Json::Type::List)) return std::string{describe(value.type)};
    if (value.children.empty() && !hint) return "a list";
    const auto hinted = [&] {
        if (same_id(hint->text, "Number")) return Json::Type::Number;
        return same_id(hint->text, "Boolean") ? Json::Type::Boolean : Json::Type::Text;
    };
    return fmt::format("a list in which each is {}",
                       describe(value.children.empty() ? hinted() : value.children[0]->type));
}

/// The names in an expression that are neither functions nor constants.
std::vector<std::string_view> names_in(std::string_view source) {
    const auto is_letter = [](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
    };
    std::vector<std::string_view> names;
    for (std::size_t at = 0; at < source.size();) {
        const std::size_t start = at++;
        if (source[start] == '\'' || source[start] == '"')
            at = std::min(source.find(source[start], at), source.size() - 1) + 1;
        if (!is_letter(source[start])) continue;
        while (at < source.size() && is_letter(source[at])) ++at;
        const std::string_view name = source.substr(start, at - start);
        const std::size_t next = source.find_first_not_of(' ', at);
        const bool is_call = next != std::string_view::npos && source[next] == '(';
        if (!is_call && std::isdigit(static_cast<unsigned char>(name[0])) == 0 &&
            !has_word(std::array{"true", "false", "PI"}, name))
            names.push_back(name);
    }
    return names;
}

Words keys_of(const Json* object) {
    Words keys;
    if (object)
        for (const Json* member : object->children) keys.emplace_back(member->key);
    return keys;
}

bool has_local_instruction(const Json& value, std::string_view name) {
    const Json *type = value.find("Type"), *own_name = value.find("Name");
    if (type && own_name && type->text == "Reference" && own_name->text == name) return true;
    return std::ranges::any_of(value.children, [&](const Json* child) { return has_local_instruction(*child, name); });
}

}  // namespace

void Walker::check_role_file(const Json& root) {
    const Site top{.in_role = true};
    if (const Json* parameters = root.find("Parameters");
        parameters && expect(*parameters, Json::Type::Object, {"Parameters"}))
        check_parameters(*parameters);

    const Json* type = root.find("Type");
    if (type && type->text == "Component") {
        const RecordSpec& component = vocabulary.records.at("NPC.Component");
        check_record(root, component, top);
        const Json *content = root.find("Content"), *named_class = root.find("Class");
        if (!content || !named_class)
            remarks.refuse(root.span, "missing-key", "a Component needs `Class` and `Content`");
        if (const auto spec = named_class ? vocabulary.classes.find(named_class->text) : vocabulary.classes.end();
            content && spec != vocabulary.classes.end())
            check_value(*content, *spec->second, {"Content", true, {}, &component, &top});
        return;
    }
    check_union(root, vocabulary.unions.at("NPC.Role"), top);
    if (const Json* id = root.find("Reference"); id && type && type->text == "Variant")
        check_modify(root, inventory.find(*document_->kind, id->text).value_or(Inventory::Entry{}).root);
}

void Walker::check_parameter_value(const Json& declaration) {
    const Json* value = declaration.find("Value");
    if (!value) return;
    const std::string name = quote(declaration.key);
    if (!is_constant(*value))
        remarks.refuse(
            value->span, "role-parameter",
            fmt::format("the Value of {} must be a constant: a number, text, true or false, or a list of one of those",
                        name));
    else if (value->is(Json::Type::List) && value->children.empty() && !declaration.find("TypeHint"))
        remarks.refuse(value->span, "role-parameter",
                       fmt::format("{} is an empty list, so it needs a `TypeHint`: String, Number or Boolean", name));
    // Only then does the game read it.
    else if (const Json* hint = declaration.find("TypeHint");
             hint && value->is(Json::Type::List) && value->children.empty())
        check_word(hint->text, hint->span, vocabulary.enums.at("NPC.TypeHint"), "TypeHint");
}

void Walker::check_parameters(const Json& parameters) {
    const Site top{.in_role = true};
    for (const Json* declaration : parameters.children) {
        const std::string name = quote(declaration->key);
        if (declaration->key == "_ImportStates") {
            if (!declaration->is(Json::Type::List))
                remarks.refuse(declaration->span, "role-parameter",
                               "`_ImportStates` must be a bare list of names, with no `Value`");
        } else if (!declaration->is(Json::Type::Object)) {
            remarks.refuse(declaration->span, "role-parameter",
                           fmt::format(R"(the parameter {} must be declared as {{"Value": ...}})", name));
        } else {
            // Its Value is for the next call to judge, since the walker would take a Compute there for a role's own.
            check_record(*declaration, vocabulary.records.at("NPC.Parameter"),
                         {declaration->key, false, {}, nullptr, &top});
            check_parameter_value(*declaration);
        }
    }
}

void Walker::check_expression(const Json& source) {
    if (!expect(source, Json::Type::Text, {"Compute"})) return;
    const Json* parameters = document_->root->find("Parameters");
    for (const std::string_view name : names_in(source.text)) {
        if (parameters && parameters->find(name)) continue;
        remarks.refuse(source.span, "expression",
                       fmt::format("this file declares no parameter {}{}", quote(name),
                                   did_you_mean(nearest_name(name, keys_of(parameters)))));
    }
}

void Walker::check_compute(const Json& object, const Spec& spec, const Site& site) {
    if (spec.may_compute || spec.type == Spec::Type::Any) return check_expression(*object.find("Compute"));
    remarks
        .refuse(object.span, "role-parameter",
                fmt::format("{} cannot be computed: write its value here", quote(site.label)))
        .may_be_newer = true;
}

void Walker::check_component_class(const Json& id, const Json& component, const Spec& slot) {
    const Json *type = component.find("Type"), *named_class = component.find("Class");
    if (type && type->text != "Component") {
        remarks.refuse(id.span, "role-reference",
                       fmt::format("{} is a role, and only a Component can stand here", quote(id.text)));
        return;
    }
    const auto fits = [&](const Spec& content) {
        const bool are_lists = content.item && slot.item;
        const Spec &a = are_lists ? *content.item : content, &b = are_lists ? *slot.item : slot;
        return a.type == b.type && a.family == b.family && a.record == b.record;
    };
    const auto wanted =
        std::ranges::find_if(vocabulary.classes, [&](const auto& entry) { return fits(*entry.second); });
    if (named_class && wanted != vocabulary.classes.end() && named_class->text != wanted->first)
        remarks.refuse(id.span, "role-reference",
                       fmt::format("{} is of Class {}, and this place takes {}", quote(id.text),
                                   quote(named_class->text), quote(wanted->first)));
}

void Walker::check_computed_reference(const Json& object, const Json& id) {
    check_expression(*id.find("Compute"));
    if (!object.find("Interfaces"))
        remarks.refuse(
            id.span, "role-reference",
            "a computed Reference needs `Interfaces`, with the `Interface` of each component that it may name");
}

void Walker::check_reference(const Json& object, const Spec& slot, const Site& site) {
    const RecordSpec& record = vocabulary.records.at("NPC.Reference");
    for (const Json* member : object.children)
        if (const Spec* spec = record.find(member->key); spec && member->key != "Reference")
            check_value(*member, *spec, {member->key, true, {}, &record, &site});

    const Json& id = *object.find("Reference");
    const Json* target = nullptr;
    if (is_compute(id)) {
        check_computed_reference(object, id);
    } else if (const Json* local = object.find("Local"); local && local->boolean) {
        if (has_local_instruction(*document_->root, id.text)) return remarks.vouch(id.span);
        remarks.refuse(id.span, "role-reference",
                       fmt::format("this file has no instruction of Type Reference with the Name {}", quote(id.text)));
        return;
    } else {
        check_text(id, *record.find("Reference"), {"Reference", true});
        target = inventory.find(*document_->kind, id.text).value_or(Inventory::Entry{}).root;
        if (target) check_component_class(id, *target, slot);
    }
    check_modify(object, target);
}

void Walker::check_modified_value(const Json& change, const Json* declaration, std::string_view target_id) {
    const std::string name = quote(change.key);
    if (is_compute(change)) return check_expression(*change.find("Compute"));
    if (!is_constant(change)) {
        const char* advice = change.find("Value") ? ": give the value itself, without `Value`" : "";
        remarks.refuse(
            change.span, "role-parameter",
            fmt::format("{} must be set to a number, text, true or false, a list of one of those, or a Compute{}", name,
                        advice));
        return;
    }
    const Json* usual = declaration ? declaration->find("Value") : nullptr;
    if (!usual || !is_constant(*usual)) return;
    const std::string wanted = type_text(*usual, declaration->find("TypeHint")), given = type_text(change, nullptr);
    if (!wanted.starts_with(given) && !given.starts_with(wanted))
        remarks.refuse(change.span, "wrong-type",
                       fmt::format("the parameter {} of {} is {}, not {}", name, quote(target_id), wanted, given));
}

void Walker::check_reserved_modify_key(const Json& change) {
    const RecordSpec& role = vocabulary.records.at("NPC.Role.Generic");
    const Site top{.in_role = true};
    // `_InteractionVars` and `_CombatConfig` take what the role's keys of those names do.
    if (const Spec* spec = role.find(change.key.substr(1)); spec && !is_compute(change))
        check_value(change, *spec, {change.key, false, {}, nullptr, &top});
}

void Walker::check_modify(const Json& reference, const Json* target) {
    const Json& id = *reference.find("Reference");
    // A file that names itself has that one mistake.
    if (target == document_->root) target = nullptr;
    const Json* modify = reference.find("Modify");
    const Json* parameters = target ? target->find("Parameters") : nullptr;

    const Json *imports = parameters ? parameters->find("_ImportStates") : nullptr,
               *exports = modify ? modify->find("_ExportStates") : nullptr;
    const std::size_t imported = imports ? imports->children.size() : 0,
                      exported = exports ? exports->children.size() : 0;
    if (target && imported != exported && !(exports && is_compute(*exports)))
        remarks.refuse(
            exports ? exports->span : id.span, "role-state",
            fmt::format("{} has {} in `_ImportStates`, so Modify needs as many in `_ExportStates`, and has {}",
                        quote(id.text), imported, exported));
    if (!modify || !modify->is(Json::Type::Object)) return;

    for (const Span& note : note_keys_in(*modify))
        remarks.refuse(note, "unknown-parameter",
                       fmt::format("{} is no comment in a Modify, where every key must be a parameter: move it out",
                                   quote(note.text())));
    for (const Json* change : modify->children) {
        if (has_word(vocabulary.modify_keys, change->key)) {
            check_reserved_modify_key(*change);
            continue;
        }
        const Json* declaration = parameters ? parameters->find(change->key) : nullptr;
        const Json* hidden = declaration ? declaration->find("Private") : nullptr;
        if (const std::string reserved = "_" + std::string{change->key};
            !declaration && has_word(vocabulary.modify_keys, reserved))
            remarks
                .refuse(change->key_span(), "unknown-parameter",
                        fmt::format("in a Modify this is called {}", quote(reserved)))
                .suggest(json_string(reserved));
        else if (target && !declaration)
            remarks.refuse(change->key_span(), "unknown-parameter",
                           fmt::format("{} has no parameter {} for Modify to set{}", quote(id.text), quote(change->key),
                                       did_you_mean(nearest_name(change->key, keys_of(parameters)))));
        else if (hidden && hidden->boolean)
            remarks.refuse(change->key_span(), "unknown-parameter",
                           fmt::format("the parameter {} of {} is private", quote(change->key), quote(id.text)));
        else
            check_modified_value(*change, declaration, id.text);
    }
}

}  // namespace tickwell::detail
