#include "server/routes.hpp"

#include "report/embedded.hpp"
#include "system/workbench.hpp"

namespace tickwell::app {

std::optional<Page> page_at(std::string_view path, const Service& service,
                            const std::function<std::string()>& metrics) {
    if (path == "/healthz") return Page{"text/plain", "ok\n"};
    if (path == "/readyz") {
        const std::string cause = service.why_not_ready();
        return cause.empty() ? Page{"text/plain", "ok\n"} : Page{"text/plain", cause + '\n', /*is_available=*/false};
    }
    if (path == "/metrics") return Page{"text/plain; version=0.0.4", metrics()};
    if (path == "/") return Page{"text/html", std::string{embedded("web/live.html")}};
    const std::string_view file = embedded("web" + std::string{path});
    if (file.empty() || path.ends_with(".html")) return std::nullopt;
    return Page{path.ends_with(".css") ? "text/css" : "text/javascript", std::string{file}};
}

}  // namespace tickwell::app
