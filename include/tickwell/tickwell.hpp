// All of Tickwell. Start at world.hpp.
#pragma once

#include <tickwell/assumptions.hpp>
#include <tickwell/check.hpp>
#include <tickwell/contents.hpp>
#include <tickwell/explain.hpp>
#include <tickwell/network.hpp>
#include <tickwell/pack_builder.hpp>
#include <tickwell/registry.hpp>
#include <tickwell/replay.hpp>
#include <tickwell/world.hpp>
