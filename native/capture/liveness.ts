import type { HeadTurn, Matcher } from '#contract/platform/capture';
import type { Sighting } from './engine.ts';
import { squeezeBetween } from './geometry.ts';

const limits = {
  secondsForEach: 8,
  /** From where the head rested, as `Sighting.turn` measures it. */
  turned: 0.12,
  centred: 0.07,
  /** The mesh imagines a turn in a photograph that is tilted far, but by then that is squeezed more than this. */
  squeeze: 0.88,
  /** A turned face is further from its own sample, so the usual threshold would refuse its owner. */
  thresholdTimes: 1.3,
};

/**
 * Follows a head through the turns that were asked for. A turn the other way fails, or a head that
 * wagged would pass any prompt. So does another face, or one's own head could turn for a photograph.
 */
export class TurnCheck {
  readonly #matcher: Matcher;
  readonly #atRest: Sighting;
  readonly #moves: (HeadTurn | 'centre')[];
  #askedAt: number;
  #hasFailed = false;

  constructor(matcher: Matcher, atRest: Sighting, turns: HeadTurn[], now: number) {
    this.#matcher = matcher;
    this.#atRest = atRest;
    this.#moves = turns.flatMap((turn) => ['centre', turn] as const).slice(1);
    this.#askedAt = now;
  }

  /** The move that is wanted now. */
  get state(): HeadTurn | 'centre' | 'passed' | 'failed' {
    return this.#hasFailed ? 'failed' : (this.#moves[0] ?? 'passed');
  }

  follow(sighting: Sighting | undefined, now: number): void {
    const [wanted] = this.#moves;
    if (!wanted) return;
    if (now - this.#askedAt > limits.secondsForEach * 1000) this.#hasFailed = true;
    const pose = sighting && this.#poseOf(sighting);
    if (!sighting || !pose || this.#hasFailed) return;

    if (pose !== wanted) this.#hasFailed = pose !== 'centre' && wanted !== 'centre';
    // A blurred frame can be unlike its owner, so this only withholds the credit.
    else if (this.#isSamePerson(sighting)) {
      this.#moves.shift();
      this.#askedAt = now;
    }
  }

  #poseOf({ turn, axes }: Sighting): HeadTurn | 'centre' | undefined {
    const moved = turn - this.#atRest.turn;
    if (Math.abs(moved) < limits.centred) return 'centre';
    if (Math.abs(moved) < limits.turned) return undefined;
    const resting = this.#atRest.axes;
    if (axes && resting && squeezeBetween(resting, axes) < limits.squeeze) return undefined;
    return moved > 0 ? 'left' : 'right';
  }

  #isSamePerson({ sample }: Sighting): boolean {
    const distance = this.#matcher.distanceFrom(this.#atRest.sample)(sample);
    return distance < this.#matcher.threshold * limits.thresholdTimes;
  }
}
