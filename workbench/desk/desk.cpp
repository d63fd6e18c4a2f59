#include "desk/desk.hpp"

#include "desk/asking.hpp"

namespace tickwell::workbench {
namespace {

std::string error_answer(const Diagnostic& cause) {
    return json_object([&](JsonWriter& json) { json.member("error", cause); });
}

}  // namespace

std::string Desk::answer(std::string_view request, const Progress& progress) try {
    static const std::map<std::string, void (*)(const Asking&)> answerers{
        {"begin", ask_to_begin}, {"wanted", ask_wanted},   {"unpack", ask_to_unpack}, {"check", ask_check},
        {"fixes", ask_fixes},    {"schemas", ask_schemas}, {"choices", ask_choices},  {"completions", ask_completions},
        {"tables", ask_tables},  {"duel", ask_duel},       {"scenario", ask_scenario}};
    const Request parsed{request};
    const auto answerer = answerers.find(parsed.text("ask"));
    if (answerer == answerers.end()) throw Refusal{"usage", "there is no request " + backquoted(parsed.text("ask"))};
    versions.edit(parsed.edits());
    return json_object([&](JsonWriter& json) { answerer->second({parsed, versions, progress, json}); });
} catch (const Refusal& refusal) {
    return error_answer(refusal.diagnostic);
} catch (const std::bad_alloc&) {
    return error_answer({Severity::Error, "out-of-memory", "there is not enough memory for this"});
}

}  // namespace tickwell::workbench
