#pragma once

#include <utility>

namespace tickwell::detail {

/// Gives a variable a value until the end of the scope, also when a host's code throws.
template <class T>
class [[nodiscard]] Scoped {
public:
    Scoped(T& variable, T value) : variable_(variable), previous_(std::exchange(variable, std::move(value))) {}
    Scoped(const Scoped&) = delete;
    Scoped& operator=(const Scoped&) = delete;
    ~Scoped() { variable_ = std::move(previous_); }

private:
    T& variable_;
    T previous_;
};

}  // namespace tickwell::detail
