import type Sqlite from 'better-sqlite3';

export interface ThreadSetup {
  /** The path of better-sqlite3. */
  library: string;
  file: string;
  settings: string[];
}

/** Null asks the thread to end. */
export type Question = { text: string; parameters: readonly unknown[] } | null;

/** Each part is some rows, serialised, so that a long answer can be taken in a piece at a time. */
export type Answer =
  | { columns: string[]; parts: Uint8Array[]; ms: number }
  | { failure: { message: string; code: string | undefined } };

/**
 * The whole program of a thread. It is started from this function's text, which is there from source,
 * in a bundle and in an archive alike. So it must use nothing from outside its own body.
 */
export function answerQuestions(): void {
  const threads = process.getBuiltinModule('node:worker_threads');
  const { serialize } = process.getBuiltinModule('node:v8');
  const { library, file, settings } = threads.workerData as ThreadSetup;
  const load = process.getBuiltinModule('node:module').createRequire(library);
  const Database = load(library) as typeof Sqlite;
  const statements = new Map<string, Sqlite.Statement<unknown[], unknown[]>>();
  let database: Sqlite.Database | undefined;

  const open = (): Sqlite.Database => {
    const opened = new Database(file, { fileMustExist: true });
    for (const setting of settings) opened.pragma(setting);
    return opened;
  };

  const answer = ({ text, parameters }: NonNullable<Question>): Answer => {
    database ??= open();
    const statement = statements.get(text) ?? database.prepare<unknown[], unknown[]>(text).raw();
    if (statements.size > 100) statements.clear();
    statements.set(text, statement);
    const startedAt = performance.now();
    const [parts, rows]: [Uint8Array[], unknown[][]] = [[], []];
    for (const row of statement.iterate(parameters))
      if (rows.push(row) === 500) parts.push(serialize(rows.splice(0)));
    parts.push(serialize(rows));
    const ms = performance.now() - startedAt;
    return { columns: statement.columns().map(({ name }) => name), parts, ms };
  };

  const port = threads.parentPort;
  port?.on('message', (question: Question) => {
    if (!question) {
      database?.close();
      return port.close();
    }
    try {
      port.postMessage(answer(question));
    } catch (error) {
      const { message, code } = error as NodeJS.ErrnoException;
      port.postMessage({ failure: { message, code } } satisfies Answer);
    }
  });
  port?.postMessage('ready');
}
