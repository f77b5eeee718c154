// The end of the page's address, such as `#tick=120&entity=7`, which says what is shown.

/** Browsers ignore a page that changes its address more often. */
const ADDRESS_MILLISECONDS = 120;

const address = {
  /** What the address was last made or found to say. */
  said: null,
  isResting: false,
  notes: [],

  spell() {
    const entity = view.selected === null ? "" : `&entity=${view.selected}`;
    return `#tick=${ticks[frameNow()]}${entity}`;
  },

  /** Keeps up with the playhead and the selection. */
  follow() {
    if (this.isResting || this.said === this.spell()) return;
    history.replaceState(null, "", (this.said = this.spell()));
    this.isResting = true;
    setTimeout(() => {
      this.isResting = false;
      this.follow();
    }, ADDRESS_MILLISECONDS);
  },

  /** Shows what an address asks for, or else a diff's first difference. */
  open(url) {
    const asked = new URLSearchParams(new URL(url).hash.slice(1));
    const isBare = !asked.has("tick") && !asked.has("entity");
    const [tick, entity] = [
      asked.get("tick") ?? difference?.tick,
      isBare ? difference?.entity : asked.get("entity"),
    ];
    const id = /^\d+$/.test(entity) ? BigInt(entity) : null;
    const exists = runs.some((run) => run.bodies.tracks.has(id));
    openAt(Number(tick) || 0, exists ? id : null);
    const now = ticks[frameNow()];
    const isThere = runs.some((run) => run.frame(now).byId.has(id));
    this.tell([
      asked.has("tick") &&
        (!/^\d+$/.test(tick) || Number(tick) !== now) &&
        `the page has no tick ${tick}, so this is tick ${now}; it has ${lead.firstTick} to ${lead.lastTick}`,
      asked.has("entity") &&
        !isThere &&
        (exists
          ? `entity ${id} does not exist at tick ${now}`
          : `the page has no entity ${entity}`),
    ]);
    this.said = this.spell();
  },

  /** Replaces the notes about the address by these, passing over any that is false. */
  tell(texts) {
    this.notes.forEach((note) => note.remove());
    this.notes = texts.filter(Boolean).map((text) => addNote("", text));
  },

  async copy() {
    const { href } = new URL(this.spell(), location.href);
    try {
      await navigator.clipboard.writeText(href);
      $("copy").textContent = "Copied";
      setTimeout(() => ($("copy").textContent = "Copy link"), 1500);
    } catch {
      this.tell([`the browser would not copy the link, which is ${href}`]);
    }
  },
};
