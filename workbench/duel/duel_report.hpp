#pragma once

#include "base/text.hpp"
#include "duel/duel.hpp"

namespace tickwell::workbench {

/// As printable lines.
std::string duel_text(const DuelResult& duel, Palette palette);
std::string duel_json(const DuelResult& duel);
/// The run's report, with the verdict among its notes.
std::string duel_page(const DuelResult& duel);

}  // namespace tickwell::workbench
