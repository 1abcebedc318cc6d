// What a search had seen at any step: the twin of clew.traces.replay. It knows no algorithm.

export const KINDS = ["discover", "expand", "improve", "back", "turn", "goal"];
export const [DISCOVER, EXPAND, IMPROVE, BACK, TURN, GOAL] = KINDS.keys();
export const [UNSEEN, VISITED, FRONTIER] = [0, 1, 2];

export class Replay {
  /**
   * @param {import("./types.js").Run} run
   * @param {number} size How many places the stage has.
   */
  constructor(run, size) {
    this.run = run;
    this.holds = run.algorithm.holds;
    this.length = run.kinds.length;
    this.kinds = new Uint8Array(this.length);
    this.parents = new Int32Array(this.length);
    this.costs = new Float64Array(this.length);
    this.ranks = new Int32Array(this.length);
    /** For each state, its latest event, or -1. */
    this.latest = new Int32Array(run.places.length);
    /** For each place, its role, and the state that was there last. */
    this.roles = new Uint8Array(size);
    this.occupants = new Int32Array(size);
    let added = 0;
    for (let event = 0; event < this.length; event++) {
      const [state, repeats] = [run.states[event], run.parents[event] === null];
      const kind = +run.kinds[event];
      this.kinds[event] = kind;
      this.parents[event] = repeats ? this.parents[this.latest[state]] : run.parents[event];
      this.costs[event] = repeats ? this.costs[this.latest[state]] : run.costs[event];
      if (kind === DISCOVER || kind === IMPROVE) this.ranks[event] = run.ranks[added++] ?? event;
      this.latest[state] = event;
    }
    const least = this.costs.reduce((low, cost) => (cost > 0 && cost < low ? cost : low), 1);
    /** Every figure of one search has the same rounding. */
    this.decimals = Math.min(Math.max(2, 1 - Math.floor(Math.log10(least))), 100);
    this.seek(0);
  }

  round(number) {
    return +(+number).toFixed(this.decimals);
  }

  /** A text from the server, with its figures rounded as the rest are. */
  rounded(text) {
    return text.replace(/(?<![\w.])\d+\.\d+(?![\de])/g, (number) => this.round(number));
  }

  /** Replaying from the start takes a few milliseconds, so no step needs undoing. */
  seek(step) {
    const { kinds, latest, roles, occupants, holds } = this;
    const { states, places, repeats } = this.run;
    const expanded = new Uint8Array(roles.length);
    this.step = Math.min(step, this.length);
    this.stack = [];
    this.visited = this.reached = this.entries = 0;
    latest.fill(-1);
    roles.fill(UNSEEN);
    for (let event = 0; event < this.step; event++) {
      const [kind, state] = [kinds[event], states[event]];
      const place = places[state];
      if (kind === GOAL) continue;
      if (roles[place] === UNSEEN) this.reached++;
      if (kind === EXPAND) this.entries++;
      if (kind === EXPAND && !expanded[place]) this.visited += expanded[place] = 1;
      if (repeats[event] !== "1") {
        roles[place] = kind === DISCOVER || kind === IMPROVE ? FRONTIER : VISITED;
        occupants[place] = state;
      }
      latest[state] = event;
      if (holds === "stack" && kind === EXPAND) this.stack.push(state);
      if (kind === BACK) this.stack.pop();
    }
  }

  get finished() {
    return this.step === this.length;
  }

  /** The event that has just happened, or null. */
  get event() {
    if (!this.step) return null;
    const event = this.step - 1;
    const details = this.run.detailSets[this.run.details[event]];
    return { kind: this.kinds[event], ...details, ...this.about(this.run.states[event]) };
  }

  /** What is known of a state that has been reached. */
  about(state) {
    const event = this.latest[state];
    const [exact, guess] = [this.costs[event], +this.run.estimates[state]];
    const [cost, total] = [this.round(exact), this.round(exact + guess)];
    // The estimate takes up the rounding, so that a sum adds up and the totals stay in order.
    const isSum = this.run.algorithm.shows.includes("{total}") && Number.isFinite(total);
    const estimate = this.round(isSum ? total - cost : guess);
    return {
      state,
      place: this.run.places[state],
      parent: this.parents[event],
      cost,
      estimate,
      total,
    };
  }

  /** Whether a place has a cost that still holds. */
  isLabelled(place) {
    const forgotten =
      this.run.algorithm.forgets && this.kinds[this.latest[this.occupants[place]]] === BACK;
    return this.roles[place] !== UNSEEN && !forgotten;
  }

  /** The states on the frontier, starting with the one that goes next. */
  frontier() {
    if (this.holds === "stack") return this.stack.slice().reverse();
    const { latest, kinds, ranks } = this;
    const waiting = [];
    for (let state = 0; state < latest.length && latest[state] >= 0; state++) {
      const kind = kinds[latest[state]];
      if (kind === DISCOVER || kind === IMPROVE) waiting.push(state);
    }
    return waiting.sort((a, b) => ranks[latest[a]] - ranks[latest[b]]);
  }

  /** The places on the best way known to a state. */
  wayTo(state) {
    const way = [];
    for (
      ;
      state >= 0 && way.length < this.latest.length;
      state = this.parents[this.latest[state]]
    ) {
      way.push(this.run.places[state]);
    }
    return way.reverse();
  }

  /** The places of the path at the end and, until then, of the way that is being tried. */
  path() {
    if (this.finished) return this.run.path;
    if (this.holds === "stack") return this.stack.map((state) => this.run.places[state]);
    const { event } = this;
    if (!event) return [];
    return this.wayTo(event.kind === EXPAND || event.kind === GOAL ? event.state : event.parent);
  }
}
