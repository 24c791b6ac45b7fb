import { InvalidArgumentError, type Command } from 'commander';
import { decodeWiegand, wiegandFormatNames, wiegandLength } from '#contract/methods/badges';
import { jsonFlag, report, type OutputOptions } from '../terminal.ts';

type FormatName = (typeof wiegandFormatNames)[number];

function wiegandFormat(value: string): FormatName {
  const format = wiegandFormatNames.find((name) => name === value.toUpperCase());
  if (!format) throw new InvalidArgumentError(`Choose one of ${wiegandFormatNames.join(', ')}.`);
  return format;
}

export function addBadgeCommand(program: Command): void {
  program
    .command('badge')
    .description('badge formats')
    .command('decode')
    .description('give the facility and card number in a string of Wiegand bits')
    .requiredOption('--format <format>', wiegandFormatNames.join(', '), wiegandFormat)
    .argument('<bits>', 'zeros and ones, the first one sent coming first')
    .option(...jsonFlag)
    .action((input: string, options: { format: FormatName } & OutputOptions) => {
      const { format } = options;
      const bits = input.replace(/\s/g, '');
      const decoded = decodeWiegand(format, bits);
      if (typeof decoded === 'string') {
        const problems = {
          notBits: 'The input must be bits: zeros and ones only.',
          wrongLength: `${format} has ${wiegandLength(format)} bits, and the input has ${bits.length}.`,
          parity: `The bits fail the parity check of ${format}: the read is damaged, or the format is another.`,
        };
        throw new Error(problems[decoded]);
      }
      const [facility, card] = [decoded.facility?.toString() ?? null, decoded.card.toString()];
      report(
        options,
        { facility, card },
        facility === null ? `card ${card}` : `facility ${facility}, card ${card}`,
      );
    });
}
