#pragma once

#include "check/vocabulary.hpp"
#include "pack/schema_builder.hpp"

namespace tickwell::detail {

/// The JSON Schema that the vocabulary gives a kind, for any version of the game. What it refers to goes into
/// `definitions`, under names that start with `game.`.
Shape describe_game_kind(const GameKind& kind, SchemaDefinitions& definitions);

}  // namespace tickwell::detail
