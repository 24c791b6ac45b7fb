import {
  isMatch,
  type CapturePlan,
  type CaptureProgress,
  type CaptureResult,
  type Finding,
  type Frame,
} from '#contract/platform/capture';
import type { Engine, Sighting } from './engine.ts';
import { distance } from './geometry.ts';
import { TurnCheck } from './liveness.ts';

/** Between two frames, as a share of the face's or the palm's size. */
const steadyWithin = 0.2;

/** One capture: good samples that agree with each other, then any head turns. It keeps no frame. */
export class Capture {
  readonly #engine: Engine;
  readonly #plan: CapturePlan;
  readonly #clock: () => number;
  #taken: Sighting[] = [];
  #lastSeen: Sighting | undefined;
  #turnCheck: TurnCheck | undefined;

  constructor(engine: Engine, plan: CapturePlan, clock = (): number => performance.now()) {
    this.#engine = engine;
    this.#plan = plan;
    this.#clock = clock;
  }

  checkFrame(frame: Frame): CaptureProgress {
    if (this.#turnCheck) return this.#progress();
    const { finding, sighting } = this.#engine.inspect(frame);
    const before = this.#lastSeen;
    this.#lastSeen = sighting;
    if (finding) return this.#progress(finding);
    if (!this.#plan.parts.includes(sighting.part)) return this.#progress('otherHand');
    // The first frame counts for nothing: a camera is still finding its exposure, and a person their place.
    if (!before || distance(before.centre, sighting.centre) > sighting.size * steadyWithin)
      return this.#progress('holdStill');

    const { matcher } = this.#engine;
    const agrees = this.#taken.every(
      ({ part, sample }) => part === sighting.part && isMatch(matcher, sample, sighting.sample),
    );
    this.#taken = [...(agrees ? this.#taken : []), sighting];
    if (this.#taken.length === this.#plan.samples)
      this.#turnCheck = new TurnCheck(matcher, sighting, this.#plan.turns, this.#clock());
    return this.#progress();
  }

  checkLiveness(frame: Frame): CaptureProgress {
    this.#turnCheck?.follow(this.#engine.inspect(frame).sighting, this.#clock());
    return this.#progress();
  }

  /** One whose turns were not seen has a result too, so that the service can count and log it. */
  get result(): CaptureResult | null {
    const [first] = this.#taken;
    const state = this.#turnCheck?.state;
    if (!first || (state !== 'passed' && state !== 'failed')) return null;
    return {
      engine: this.#engine.matcher.engine,
      part: first.part,
      samples: this.#taken.map(({ sample }) => sample),
      turns: state === 'passed' ? this.#plan.turns : [],
    };
  }

  #progress(finding: Finding | null = null): CaptureProgress {
    const counts = { taken: this.#taken.length, needed: this.#plan.samples };
    const state = this.#turnCheck?.state;
    if (!state) return { ...counts, step: 'sampling', finding };
    if (state === 'passed') return { ...counts, step: 'done' };
    return state === 'failed'
      ? { ...counts, step: 'notLive' }
      : { ...counts, step: 'turning', turn: state };
  }
}
