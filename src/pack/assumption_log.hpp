#pragma once

#include <map>

#include "pack/gameplay_config.hpp"

namespace tickwell::detail {

/// How often a world has reached each Assumed. It is a resource, so that it outlasts the modules.
class AssumptionLog {
public:
    /// Goes on with another Setup. What was counted so far is kept as text.
    void bind(const Setup& setup);
    void note(Assumed assumed, std::uint64_t times = 1) { counts_[static_cast<std::size_t>(assumed)] += times; }
    /// For what was noted ahead of time, and then did not happen.
    void take_back(Assumed assumed, std::uint64_t times) { counts_[static_cast<std::size_t>(assumed)] -= times; }
    /// For what a call, and no file, names.
    void note(const AssumptionSite& site) { add(earlier_, site, 1); }
    [[nodiscard]] std::vector<Assumption> list() const;

private:
    using BySubject = std::map<std::pair<Assumption::Kind, std::string>, Assumption>;

    static void add(BySubject& all, const AssumptionSite& site, std::uint64_t count);
    [[nodiscard]] BySubject merged() const;

    std::shared_ptr<const AssetData> data_;
    int edition_ = 1;
    std::vector<std::uint64_t> counts_;
    BySubject earlier_;
};

}  // namespace tickwell::detail
