#include "findings/sarif.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/json_writer.hpp"

namespace tickwell::workbench {
namespace {

/// A relative path stays relative, so that it names a file of the repository in which `check` ran.
std::string to_uri(std::string_view path) {
    while (path.starts_with("./")) path.remove_prefix(2);
    const bool has_drive = path.size() > 2 && path[1] == ':' && path[2] == '/';
    std::string uri = path.starts_with('/') ? "file://" : "";
    if (has_drive) uri = "file:///" + std::string{path.substr(0, 2)};
    for (const char letter : path.substr(has_drive ? 2 : 0)) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool is_plain = (byte < 0x80 && std::isalnum(byte) != 0) ||
                              std::string_view{"/-._~"}.find(letter) != std::string_view::npos;
        uri += is_plain ? std::string{letter} : fmt::format("%{:02X}", byte);
    }
    return uri;
}

void write_location(JsonWriter& json, const Diagnostic& finding) {
    const auto characters =
        std::ranges::count_if(finding.offending, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
    json.member("physicalLocation", [&] {
        json.member("artifactLocation", [&] { json.member("uri", to_uri(finding.where.file)); });
        if (finding.where.line == 0) return;
        json.member("region", [&] {
            json.member("startLine", finding.where.line).member("startColumn", finding.where.column);
            json.member("endColumn", finding.where.column + characters);
        });
    });
}

void write_result(JsonWriter& json, const Diagnostic& finding) {
    json.member("ruleId", finding.code)
        .member("level", std::array{"note", "warning", "error"}.at(static_cast<std::size_t>(finding.severity)));
    json.member("message", [&] { json.member("text", finding.message); });
    if (!finding.where.file.empty())
        json.objects("locations", std::span{&finding, 1},
                     [&](const Diagnostic& located) { write_location(json, located); });
}

}  // namespace

std::string to_sarif(std::span<const Diagnostic> findings, std::string_view version) {
    std::set<std::string> codes;
    for (const Diagnostic& finding : findings) codes.insert(finding.code);
    return json_object([&](JsonWriter& json) {
        const auto write_driver = [&] {
            json.member("name", "Tickwell").member("version", version);
            json.objects("rules", codes, [&](const std::string& code) { json.member("id", code); });
        };
        json.member("version", "2.1.0").objects("runs", std::array{findings}, [&](std::span<const Diagnostic> results) {
            json.member("tool", [&] { json.member("driver", write_driver); }).member("columnKind", "unicodeCodePoints");
            json.objects("results", results, [&](const Diagnostic& finding) { write_result(json, finding); });
        });
    });
}

}  // namespace tickwell::workbench
