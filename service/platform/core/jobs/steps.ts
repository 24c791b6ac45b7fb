// A step of long work holds its company's write lock, and no sign-in gets past that.

const stepMs = 30;

/** A rehearsed step is undone, so only within one can a row depend on the rows before it. */
const fewestRehearsed = 8;

/** Returns the function to call after each item. It says whether a step that begins now must end. */
export function stepTimer({ isRehearsal = false } = {}): () => boolean {
  const until = performance.now() + stepMs;
  let owed = isRehearsal ? fewestRehearsed : 1;
  return () => (owed -= 1) <= 0 && performance.now() > until;
}

/** For work that goes one by one: gives the items that a step has time for, and always the first. */
export function* asTimeAllows<Item>(
  items: Iterable<Item>,
  options?: { isRehearsal: boolean },
): Generator<Item> {
  const isUp = stepTimer(options);
  for (const item of items) {
    yield item;
    if (isUp()) return;
  }
}

/** A distant database costs each step some time however short it is, so steps shrink only so far. */
const shortest = { usually: 256, unlessOverMs: 100, ever: 32 };

/** For work that is done in sets: how many items to give the next step, by what the last one took. */
export class StepLength {
  readonly #most: number;
  #length: number;

  constructor(most: number) {
    this.#most = most;
    this.#length = Math.min(most, shortest.usually);
  }

  get next(): number {
    return this.#length;
  }

  note(done: number, ms: number): void {
    const within = (limitMs: number): number => Math.floor((done * limitMs) / ms);
    const fitting = Math.max(
      within(stepMs),
      Math.min(shortest.usually, within(shortest.unlessOverMs)),
    );
    // A power of two goes into one insert, and SQLite writes its search index out at each of them.
    const length = 2 ** Math.round(Math.log2(Math.min(fitting, done * 2)));
    this.#length = Math.min(this.#most, Math.max(shortest.ever, length));
  }
}

/** Has `step` deal with all the items, a set at a time. It may give some back for the next step. */
export async function inSets<Item>(
  items: readonly Item[],
  step: (set: Item[], giveBack: (left: Item[]) => void) => Promise<unknown>,
): Promise<void> {
  const length = new StepLength(1024);
  let left: Item[] = [];
  for (let start = 0; start < items.length || left.length > 0;) {
    const more = items.slice(start, (start += Math.max(0, length.next - left.length)));
    const [set, startedAt] = [[...left.splice(0), ...more], performance.now()];
    await step(set, (some) => (left = [...some]));
    length.note(set.length - left.length, performance.now() - startedAt);
  }
}
