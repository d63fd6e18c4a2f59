#include "native/serve.hpp"

#include <csignal>

namespace tickwell::app {

Status serve(const ServeOptions& options, Streams& streams) {
    // A log that nobody reads any more must not end the server.
    std::signal(SIGPIPE, SIG_IGN);
    (options.database ? serve_as_node : serve_alone)(options, streams);
    return Fine;
}

}  // namespace tickwell::app
