/** The lines of the admin's console, and the commands that were typed. */
export class Transcript {
  static kept = 500;

  /** @type {{number: number, text: string, style: string}[]} */
  lines = [];
  total = 0;
  /** @type {string[]} */
  commands = [];

  /**
   * @param {string[]} texts
   * @param {string} style
   */
  add(texts, style = "") {
    const added = texts.map((text) => ({ number: this.total++, text, style }));
    this.lines = [...this.lines, ...added].slice(-Transcript.kept);
  }
}
