// Each figure is a ratio to a baseline that is measured in turn with it, in the same run.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pcscSkipReason } from '../rigs/pcsc.ts';
import { measureStartUp } from './start-up.ts';
import { measureTap } from './tap.ts';

const benchmarks = [
  { id: 'start-up', measure: measureStartUp },
  { id: 'tap', measure: measureTap, skipReason: pcscSkipReason },
];
const wanted = process.argv.slice(2);
const scratch = mkdtempSync(path.join(tmpdir(), 'lanyard-bench-'));

try {
  for (const { id, measure, skipReason } of benchmarks.filter(
    (benchmark) => wanted.length === 0 || wanted.includes(benchmark.id),
  )) {
    if (skipReason?.()) {
      console.log(`Skipped ${id}. ${skipReason()}`);
      continue;
    }
    const { name, ours, against, theirs, limit } = await measure(scratch);
    const ratio = ours / theirs;
    console.log(
      `${name}: ${ratio.toFixed(2)} times ${against} (${Math.round(ours)} ms to ${Math.round(theirs)} ms), ${ratio <= limit ? 'within' : 'OVER'} the limit of ${limit}`,
    );
    if (ratio > limit) process.exitCode = 1;
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
