import type { WebContents } from 'electron';
import { z } from '#contract/platform/core';

const frames = z.object({ frameTree: z.object({ frame: z.object({ id: z.string() }) }) });
const world = z.object({ executionContextId: z.number() });
const evaluation = z.object({ result: z.object({ value: z.unknown().optional() }) });

/**
 * Runs code in the top frame, in a world that the page's scripts cannot reach. Electron's own call
 * for that waits until the page has finished loading, which one stalled image puts off for good.
 */
export async function runInOwnWorld(contents: WebContents, expression: string): Promise<unknown> {
  const send = (method: string, given?: object): Promise<unknown> =>
    contents.debugger.sendCommand(method, given);
  if (!contents.debugger.isAttached()) contents.debugger.attach();
  const frameId = frames.parse(await send('Page.getFrameTree')).frameTree.frame.id;
  const made = await send('Page.createIsolatedWorld', { frameId, worldName: 'lanyard' });
  const contextId = world.parse(made).executionContextId;
  return evaluation.parse(await send('Runtime.evaluate', { expression, contextId })).result.value;
}

export function leaveOwnWorld(contents: WebContents): void {
  if (!contents.isDestroyed() && contents.debugger.isAttached()) contents.debugger.detach();
}
