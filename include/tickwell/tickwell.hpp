// All of Tickwell. Start at world.hpp.
#pragma once

#include <tickwell/registry.hpp>
#include <tickwell/world.hpp>
