#pragma once

#include <stdexcept>
#include <string>
#include <tickwell/result.hpp>

namespace tickwell::workbench {

/// A call, scenario or pack that cannot be used. It ends the scenario with status 2.
struct Refusal : std::runtime_error {
    explicit Refusal(Diagnostic cause) : std::runtime_error(to_string(cause)), diagnostic(std::move(cause)) {}
    Refusal(std::string code, std::string message, Location where = {})
        : Refusal({Severity::Error, std::move(code), std::move(message), std::move(where)}) {}

    Diagnostic diagnostic;
};

template <class T>
T or_refuse(Result<T> result) {
    if (!result) throw Refusal{result.error()};
    return std::move(result).value();
}

}  // namespace tickwell::workbench
