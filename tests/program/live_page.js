// What the tests of the live page have in common.
import { shows } from "./support.js";

/** Waits until the page has signed in, and gives it helpers. */
export async function signedIn(page) {
  await page.locator("#status.passed").waitFor();
  await page.locator(".stat").first().waitFor();
  const tab = async (name) => (await page.isVisible("nav")) && page.click(`nav button:text("${name}")`);
  return Object.assign(page, {
    name: /^[^, ]+/.exec(await page.innerText("#status"))[0],
    tab,
    says: (selector, pattern) => shows(page.locator(selector), pattern),
    /** Waits until a stat of the selected entity reads so. */
    has: (stat, text) => shows(page.locator(`[data-stat="${stat}"] .amount`), new RegExp(`^${text}$`)),
    async command(text) {
      await tab("Console");
      await page.fill("#command", text);
      await page.press("#command", "Enter");
    },
    async choose(name) {
      await tab("Entities");
      await page.click(`[data-name="${name}"]`);
    },
    async spend(stat, amount) {
      await page.click(`[data-stat="${stat}"]`);
      // As a user does it, with a pause in which the page is drawn again. In Firefox, `fill` adds to a number.
      await page.press("#cost", "Control+a");
      await page.waitForTimeout(250);
      await page.keyboard.type(String(amount));
      await page.click("#spend button");
    },
  });
}

export const adminAddress = (server) => `${server.url}#token=${server.token}`;
