#include "base/json_writer.hpp"

#include <fmt/format.h>

#include <array>

namespace tickwell::workbench {

void JsonWriter::text(std::string_view held) {
    const std::string safe = printable(held);
    writer_.String(safe.data(), static_cast<rapidjson::SizeType>(safe.size()));
}

void JsonWriter::number(float held) {
    const std::string digits = fmt::to_string(held);
    writer_.RawValue(digits.data(), digits.size(), rapidjson::kNumberType);
}

void JsonWriter::number(double held) {
    const std::string digits = fmt::to_string(held);
    writer_.RawValue(digits.data(), digits.size(), rapidjson::kNumberType);
}

void JsonWriter::diagnostic(const Diagnostic& held) {
    constexpr std::array severities{"note", "warning", "error"};
    value([&] {
        member("file", held.where.file).member("line", held.where.line).member("column", held.where.column);
        member("severity", severities.at(static_cast<std::size_t>(held.severity))).member("code", held.code);
        member("message", held.message).member("text", held.offending).member("fix", held.fix);
    });
}

}  // namespace tickwell::workbench
