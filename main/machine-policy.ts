import { existsSync, readFileSync, statSync } from 'node:fs';
import { message, z } from '../contract/core/index.ts';
import type { LogFile } from './log-file.ts';

/** What whoever administers this computer lets Lanyard do on it. Nothing is allowed by default. */
const policySchema = z.object({
  /** Full paths. */
  allowedPrograms: z.array(z.string()).default([]),
  /** Those of the service's commands that reach beyond the console, by name. */
  allowedCommands: z.array(z.string()).default([]),
  /** The console connects to this server, and nobody at it can choose another. */
  serverAddress: z.string().optional(),
  allowEmbeddedService: z.boolean().default(true),
});

/** `fault` says why a file that is there allows nothing. */
export type MachinePolicy = z.output<typeof policySchema> & { fault?: string };

const usualFiles: Partial<Record<NodeJS.Platform, string>> = {
  win32: 'C:\\Program Files\\Lanyard\\policy.json',
  darwin: '/Library/Application Support/Lanyard/policy.json',
};

export const policyFile = usualFiles[process.platform] ?? '/etc/lanyard/policy.json';

/** Notepad and PowerShell put a byte-order mark first, which the decoder drops. */
const decoded = (bytes: Buffer): string =>
  new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes);

export function readPolicyFile(file: string, administratorId = 0): MachinePolicy {
  const faulty = (fault: Parameters<typeof message<'policyFaults'>>[1], cause = '') => ({
    ...policySchema.parse({}),
    fault: message('policyFaults', fault, { file, cause }),
  });
  try {
    const { uid, mode } = statSync(file);
    // Windows has no owner to check here, and keeps others out of the folder itself.
    if (process.platform !== 'win32' && uid !== administratorId) return faulty('owner');
    if (process.platform !== 'win32' && (mode & 0o022) !== 0) return faulty('writable');
    const parsed = policySchema.safeParse(JSON.parse(decoded(readFileSync(file))));
    if (parsed.success) return parsed.data;
    const [setting] = parsed.error.issues[0]?.path ?? [];
    return setting ? faulty('notAList', String(setting)) : faulty('notJson');
  } catch (error) {
    if (error instanceof SyntaxError) return faulty('notJson');
    const { code } = error as NodeJS.ErrnoException;
    return code === 'ENOENT' ? policySchema.parse({}) : faulty('unreadable', code);
  }
}

let loggedFault: string | undefined;

/** Read at each use, so that a change needs no restart. A fault is logged once, until it changes. */
export function readMachinePolicy(log: LogFile): MachinePolicy {
  const elsewhere = process.platform === 'win32' ? undefined : process.env.LANYARD_POLICY_FILE;
  const policy = readPolicyFile(elsewhere && !existsSync(policyFile) ? elsewhere : policyFile);
  if (policy.fault && policy.fault !== loggedFault)
    log.append(`${JSON.stringify({ time: Date.now(), policyFault: policy.fault })}\n`);
  loggedFault = policy.fault;
  return policy;
}
