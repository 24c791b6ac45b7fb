import { Option, type Command } from 'commander';
import { statSync } from 'node:fs';
import { biometricKind, type BiometricKind } from '#contract/platform/capture';
import type { Evaluation, EvaluationListener } from '#native/capture';
import { modelFolder } from '../model-folder.ts';
import { jsonFlag, report, warn, type OutputOptions } from '../terminal.ts';

/** One line that is written over on a terminal, and a line for each tenth in a log. */
function showProgress(): EvaluationListener['progress'] {
  let shown = '';
  return (stage, done, total) => {
    const { isTTY } = process.stderr;
    const step = `${stage} ${Math.floor((done / total) * (isTTY ? 200 : 10))}`;
    if (step === shown) return;
    shown = step;
    const line = `${stage === 'reading' ? 'Reading pictures' : 'Comparing pairs'}: ${done} of ${total}`;
    if (isTTY) process.stderr.write(`\r${line}${done === total ? '\n' : ''}`);
    else warn(line);
  };
}

function describe(result: Evaluation): string {
  const rate = (fraction: number | null): string => fraction?.toFixed(5) ?? 'not measured';
  const reasons = Object.entries(result.refusals).map(([finding, count]) => `${finding} ${count}`);
  return [
    `Engine ${result.engine}, accepting below ${result.threshold}`,
    `Pictures: ${result.images}, of which ${result.failedToAcquire} refused${reasons.length > 0 ? ` (${reasons.join(', ')})` : ''}`,
    `False matches: ${result.falseMatches} of ${result.impostor} pairs, FMR ${rate(result.fmr)}`,
    `False rejections: ${result.falseNonMatches} of ${result.genuine} pairs, FNMR ${rate(result.fnmr)}`,
  ].join('\n');
}

export function addBiometricsCommand(program: Command): void {
  program
    .command('biometrics')
    .description('face and palm matching')
    .command('evaluate')
    .description("measure accuracy on your own pictures, with the console's checks and thresholds")
    .addOption(
      new Option('--kind <kind>', 'what the pictures show')
        .choices(biometricKind.options)
        .makeOptionMandatory(),
    )
    .argument('<folder>', 'one folder of JPEG or PNG pictures for each person, or for each hand')
    .option(...jsonFlag)
    .action(async (folder: string, options: { kind: BiometricKind } & OutputOptions) => {
      if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
        throw new Error(`${folder} is not a folder.`);
      const { evaluate, loadEngine, picturesIn } = await import('#native/capture');
      const pictures = await picturesIn(folder);
      if (pictures.length === 0)
        throw new Error(`${folder} must hold a folder of JPEG or PNG pictures for each person.`);

      const result = await evaluate(await loadEngine(options.kind, modelFolder), pictures, {
        progress: showProgress(),
        unreadable: (file, reason) => warn(`${file} could not be read: ${reason}.`),
      });
      report(options, result, describe(result));
    });
}
