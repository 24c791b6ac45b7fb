import { type BrowserWindow, type IpcMainInvokeEvent } from 'electron';
import { allOperations } from '#contract';
import { desktop, type DesktopHandlers, type DesktopOperation } from '#contract/hosting/desktop';
import { failureOf, isRefusal, parseInput, refusal, type Result } from '#contract/platform/core';
import { mayCallDesktop, mayCallService } from './allow-list.ts';
import { desktopHandlers } from './desktop-handlers.ts';
import { appOrigin } from './window/app-protocol.ts';
import type { Workspace } from './workspace.ts';

const serviceOperations = new Map(allOperations.map((operation) => [operation.name, operation]));

const desktopOperations = new Map<string, { key: string; operation: DesktopOperation }>(
  Object.entries(desktop).map(([key, operation]) => [operation.name, { key, operation }]),
);

function isOwnPage({ senderFrame }: IpcMainInvokeEvent, window: BrowserWindow): boolean {
  return senderFrame === window.webContents.mainFrame && senderFrame.origin === appOrigin;
}

function dispatch(workspace: Workspace, name: string, input: unknown): unknown {
  const { openProfile } = workspace;
  const remote = serviceOperations.get(name);
  if (remote && mayCallService(remote, openProfile.state.stage)) {
    const { gateway, operator } = openProfile.connection;
    const parsed = parseInput(remote.input, input);
    return remote.bridge === 'open' ? gateway.call(remote, parsed) : operator.call(remote, parsed);
  }

  const local = desktopOperations.get(name);
  if (!local || !mayCallDesktop(local.operation, openProfile.state)) throw refusal('notAllowedNow');
  const handler = desktopHandlers(workspace)[local.key as keyof DesktopHandlers] as (
    input: unknown,
  ) => unknown;
  return handler(parseInput(local.operation.input, input));
}

/** Answers the window's calls with results. An exception would lose all but its message on the way. */
export async function answerWindow(
  workspace: Workspace,
  window: BrowserWindow,
  [event, name, input]: [IpcMainInvokeEvent, ...unknown[]],
): Promise<Result<unknown>> {
  try {
    if (!isOwnPage(event, window) || typeof name !== 'string') throw refusal('notAllowedNow');
    return { ok: true, value: await dispatch(workspace, name, input) };
  } catch (error) {
    if (!isRefusal(error)) workspace.openProfile.log.fault(error);
    return { ok: false, failure: failureOf(error) };
  }
}
