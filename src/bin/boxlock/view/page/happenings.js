// The list in the corner of the scene: what happened in a frame, in each run that is shown.

/** The lines of each run that stand there until the list is opened. */
const SHORT_LIST = { commands: 3, events: 6 };

class Happenings {
  #isOpen = false;
  #shown = null;

  /** `onPick` takes the ids of the bodies of a line that is clicked. */
  constructor(onPick, redraw) {
    Object.assign(this, { onPick, redraw });
  }

  /** `sides` has a run and its label for each. */
  show(sides, tick) {
    // Lines that were made anew in every frame would lose a press, and the focus.
    const shown = JSON.stringify([sides.map(({ label }) => label), tick, this.#isOpen]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const hadFocus = document.activeElement?.id === "more";
    const parts = sides.map((side) => this.#linesOf(side, tick));
    const hidden = parts.reduce((sum, part) => sum + part.hidden, 0);
    const lines = parts.flatMap((part) => part.lines);
    if (hidden > 0) lines.push(this.#switch(hidden));
    $("events").replaceChildren(...lines);
    $("events").className = hidden > 0 && this.#isOpen ? "open" : "";
    if (hadFocus) $("more")?.focus();
  }

  /** `hidden` is how many the short list leaves out. */
  #linesOf({ run, label }, tick) {
    const [listed, total] = [run.listedAt(tick), run.countsAt(tick).reduce((a, b) => a + b)];
    const short = [
      ...listed.filter(({ name }) => name === "command").slice(0, SHORT_LIST.commands),
      ...listed.filter(({ name }) => name !== "command").slice(0, SHORT_LIST.events),
    ];
    const lines = (this.#isOpen ? listed : short).map(({ name, text, ids }) => {
      const line = element(
        ids.length > 0 ? "button" : "div",
        "",
        swatch(MARK_COLORS[name]),
        label + text,
      );
      if (ids.length > 0) onPress(line, () => this.onPick(ids));
      return line;
    });
    if (this.#isOpen && total > listed.length)
      lines.push(
        element("div", "quiet", `${label}and ${total - listed.length} that the page does not hold`),
      );
    return { lines, hidden: total - short.length };
  }

  #switch(hidden) {
    const button = element("button", "quiet", this.#isOpen ? "show fewer" : `and ${hidden} more`);
    Object.assign(button, { id: "more", ariaExpanded: this.#isOpen });
    onPress(button, () => {
      this.#isOpen = !this.#isOpen;
      this.redraw();
    });
    return button;
  }
}
