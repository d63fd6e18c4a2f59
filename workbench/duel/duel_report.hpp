#pragma once

#include "base/text.hpp"
#include "duel/duel.hpp"
#include "report/document.hpp"

namespace tickwell::workbench {

/// As printable lines.
std::string duel_text(const DuelResult& duel, Palette palette);
/// The same for a page, with every hit that was kept.
Document duel_document(const DuelResult& duel);
std::string duel_json(const DuelResult& duel);
/// The run's report, with the verdict among its notes.
std::string duel_page(const DuelResult& duel);

}  // namespace tickwell::workbench
