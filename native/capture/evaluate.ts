import type { Finding, Matcher } from '#contract/platform/capture';
import type { Engine } from './engine.ts';
import { readPicture, type Picture } from './pictures.ts';

export interface Evaluation {
  images: number;
  /** Pictures that gave no sample. They are in no pair. */
  failedToAcquire: number;
  /** Pairs of one person's pictures, and pairs of two people's. */
  genuine: number;
  impostor: number;
  /** Fractions of those, or null where there are no such pairs. */
  fmr: number | null;
  fnmr: number | null;
  falseMatches: number;
  falseNonMatches: number;
  refusals: Partial<Record<Finding | 'unreadable', number>>;
  engine: string;
  threshold: number;
}

export interface EvaluationListener {
  progress(stage: 'reading' | 'comparing', done: number, total: number): void;
  unreadable(file: string, reason: string): void;
}

interface Acquired {
  person: string;
  sample: Uint8Array;
}

function compareAll(matcher: Matcher, acquired: Acquired[], listener: EvaluationListener) {
  const counts = { genuine: 0, impostor: 0, falseMatches: 0, falseNonMatches: 0 };
  const pairs = (acquired.length * (acquired.length - 1)) / 2;
  for (const [index, known] of acquired.entries()) {
    const distanceTo = matcher.distanceFrom(known.sample);
    for (const shown of acquired.slice(index + 1)) {
      const isAccepted = distanceTo(shown.sample) < matcher.threshold;
      const isGenuine = shown.person === known.person;
      counts[isGenuine ? 'genuine' : 'impostor'] += 1;
      if (isAccepted !== isGenuine) counts[isGenuine ? 'falseNonMatches' : 'falseMatches'] += 1;
    }
    listener.progress('comparing', counts.genuine + counts.impostor, pairs);
  }
  return counts;
}

/** Holds every picture against every other, once for each pair. */
export async function evaluate(
  engine: Engine,
  pictures: Picture[],
  listener: EvaluationListener,
): Promise<Evaluation> {
  const acquired: Acquired[] = [];
  const refusals: Evaluation['refusals'] = {};
  for (const [index, { person, file }] of pictures.entries()) {
    const frame = await readPicture(file).catch((error: unknown) =>
      listener.unreadable(file, error instanceof Error ? error.message : String(error)),
    );
    const { finding, sighting } = frame ? engine.inspect(frame) : unreadable;
    if (finding) refusals[finding] = (refusals[finding] ?? 0) + 1;
    else acquired.push({ person, sample: sighting.sample });
    listener.progress('reading', index + 1, pictures.length);
  }

  const { matcher } = engine;
  const { genuine, impostor, ...errors } = compareAll(matcher, acquired, listener);
  return {
    images: pictures.length,
    failedToAcquire: pictures.length - acquired.length,
    genuine,
    impostor,
    fmr: impostor > 0 ? errors.falseMatches / impostor : null,
    fnmr: genuine > 0 ? errors.falseNonMatches / genuine : null,
    ...errors,
    refusals,
    engine: matcher.engine,
    threshold: matcher.threshold,
  };
}

const unreadable = { finding: 'unreadable', sighting: undefined } as const;
