#pragma once

#include <functional>

#include "desk/held_versions.hpp"

namespace tickwell::workbench {

/// The engine behind the page. It holds a mod and a base, and answers requests about them in JSON.
///
/// A request has the name of what it asks in `ask`, and all the user's changes in `edits`. So a desk that was lost is
/// made again from the two packs alone. web/page/answers.d.ts lists the requests and their answers.
class Desk {
public:
    /// Is told how far long work has come. A host that wants to stop it throws the desk away.
    using Progress = std::function<void(std::uint64_t done, std::uint64_t total)>;

    /// What goes wrong is the answer's `error`.
    std::string answer(std::string_view request, const Progress& progress);

    HeldVersions versions;
};

}  // namespace tickwell::workbench
