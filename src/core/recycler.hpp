#pragma once

#include <deque>
#include <vector>

namespace tickwell::detail {

/// Objects that never move, and are used again, so that a steady world does not allocate.
template <class T>
class Recycler {
public:
    /// It may hold what its last user left.
    T& take() {
        if (spare_.empty()) return all_.emplace_back();
        T& object = *spare_.back();
        spare_.pop_back();
        return object;
    }
    void give_back(T& object) { spare_.push_back(&object); }
    [[nodiscard]] std::size_t capacity() const { return all_.size(); }

private:
    std::deque<T> all_;
    std::vector<T*> spare_;
};

}  // namespace tickwell::detail
