// Holds state, and tells the views that watch it of each change.

/** @template State */
export class Store {
  #changes = new EventTarget();

  /** @param {State} state */
  constructor(state) {
    this.state = state;
  }

  /** @param {Partial<State>} changes */
  set(changes) {
    this.state = { ...this.state, ...changes };
    this.#changes.dispatchEvent(new Event('change'));
  }

  /** Calls draw now and after each change, until the signal is aborted.
   * @param {(state: State) => void} draw
   * @param {AbortSignal} [signal]
   */
  watch(draw, signal) {
    this.#changes.addEventListener('change', () => draw(this.state), { signal });
    draw(this.state);
  }

  /** Resolves once the state meets the condition.
   * @param {(state: State) => boolean} condition
   */
  when(condition) {
    const waiting = new AbortController();
    return new Promise((resolve) => this.watch((state) => condition(state) && resolve(state), waiting.signal)).finally(() =>
      waiting.abort(),
    );
  }
}
