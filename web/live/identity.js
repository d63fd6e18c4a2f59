// Who this page signs in as.
//
// The browser makes one secret for a site and keeps it for good, and a server adopts a secret that it does not know. So
// serving another world on the same port does not cost the player of the first. A tab may have a secret of its own,
// which it brought from another world or made to be a second player.

const makeSecret = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

const fragment = () => new URLSearchParams(location.hash.slice(1));

/** @param {string} name */
function takeFromAddress(name) {
  const rest = fragment();
  const value = rest.get(name);
  rest.delete(name);
  history.replaceState(null, "", `${location.pathname}${location.search}${rest.size ? `#${rest}` : ""}`);
  return value;
}

export class Identity {
  /** Whether the admin's address was opened, and not a world's that the player has travelled to. */
  cameAsAdmin = fragment().has("token");

  constructor() {
    const [brought, token] = [takeFromAddress("secret"), fragment().get("token")];
    if (brought) sessionStorage.setItem("secret", brought);
    if (token) sessionStorage.setItem("token", token);
    if (!localStorage.getItem("secret"))
      localStorage.setItem("secret", sessionStorage.getItem("secret") ?? makeSecret());
  }

  get secret() {
    return sessionStorage.getItem("secret") ?? localStorage.getItem("secret") ?? "";
  }

  /** @param {string} secret The server's answer, which differs only if ours was malformed. */
  confirm(secret) {
    if (secret !== this.secret) sessionStorage.setItem("secret", secret);
  }

  get token() {
    return sessionStorage.getItem("token") ?? undefined;
  }

  forgetToken() {
    takeFromAddress("token");
    sessionStorage.removeItem("token");
  }

  becomeAnotherPlayer() {
    sessionStorage.setItem("secret", makeSecret());
  }

  /**
   * The address that signs in to that server as this player. A fragment is never sent, so no proxy logs it.
   * @param {string} server
   */
  addressAt(server) {
    const url = new URL(server, location.href);
    url.hash = `secret=${this.secret}`;
    return /^https?:$/.test(url.protocol) ? url.href : "";
  }
}
