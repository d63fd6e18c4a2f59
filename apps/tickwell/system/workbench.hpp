// The program is a host of the workbench, and uses its names as its own.
#pragma once

#include "base/refusal.hpp"
#include "base/text.hpp"

namespace tickwell::app {
using namespace workbench;
}
