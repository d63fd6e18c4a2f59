#pragma once

#include <string>
#include <vector>

namespace tickwell::app {

/// The files that a call writes for people and other programs to read. None may take the place of an input.
class Outputs {
public:
    /// `inputs` are those that the command line names. Empty paths count for nothing. Throws Refusal, before any work
    /// is done, for an output that would replace an input or another output.
    Outputs(const std::vector<std::string>& outputs, std::vector<std::string> inputs);

    /// Tests `path` again, since a scenario may have saved there meanwhile.
    void write(const std::string& path, std::string_view contents) const;

private:
    void require_harmless(const std::string& output) const;

    std::vector<std::string> inputs_;
};

}  // namespace tickwell::app
