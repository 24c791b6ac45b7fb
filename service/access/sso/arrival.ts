// What the two protocols share in dealing with a browser that an application has sent.
import type { FastifyReply, FastifyRequest } from 'fastify';
import { isRefusal, signOnPath, type Failure } from '#contract/platform/core';
import type { ApplicationRow } from '#service/access/applications';
import { strangerTo } from '#service/platform/companies';
import type { Protocol, ReadContext, Runtime } from '#service/platform/core';

export type BrowserRequest = FastifyRequest<{ Params: { host: string } & Record<string, string> }>;

export interface Arrival {
  runtime: Runtime;
  context: ReadContext;
  hostName: string;
  /** From the form of a POST, and otherwise from the address. */
  field: (name: string) => string | undefined;
}

/** An application's server makes every token request from one address. None of these routes reads the session cookie. */
export const browserRoute = {
  config: { callLimitTimes: 100, takesOtherOrigins: true },
  bodyLimit: 128 * 1024,
};

export async function arrivalOf(
  { runtime, factsOf }: Parameters<Protocol>[1],
  request: BrowserRequest,
): Promise<Arrival> {
  const hostName = request.params.host.toLowerCase();
  const caller = await strangerTo({ runtime, request: factsOf(request) }, hostName);
  const fields = (request.method === 'POST' ? request.body : request.query) ?? {};
  return {
    runtime,
    hostName,
    context: runtime.read(caller),
    field(name) {
      const value = (fields as Record<string, unknown>)[name];
      return typeof value === 'string' && !value.includes('\0') ? value : undefined;
    },
  };
}

export const sendTo = (reply: FastifyReply, url: string): FastifyReply =>
  reply.header('cache-control', 'no-store').redirect(url, 303);

export const detailOf = ({ id, name }: ApplicationRow) => ({
  application: name,
  applicationId: id,
});

/**
 * Logs a refusal that names an application, with the particulars, and returns the page that explains
 * it. That page is given the error's name alone, so no link can put its own words there.
 */
export async function refusalPage(
  { runtime, context, hostName }: Omit<Arrival, 'field'>,
  { error, details }: Failure,
): Promise<string> {
  if (details?.applicationId ?? (error === 'applicationUnknown' && details?.problem))
    await runtime.record(context, { event: 'signIn', failure: error, detail: details });
  const query = new URLSearchParams({ error, company: hostName });
  return `${context.address.url}${signOnPath('refused')}?${query}`;
}

/** A route for a person, whose refusals are a page and not JSON. */
export function forBrowser(
  service: Parameters<Protocol>[1],
  run: (arrival: Arrival, request: BrowserRequest, reply: FastifyReply) => Promise<FastifyReply>,
) {
  return async (request: BrowserRequest, reply: FastifyReply): Promise<FastifyReply> => {
    let arrival: Arrival | undefined;
    try {
      arrival = await arrivalOf(service, request);
      return await run(arrival, request, reply);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      if (!arrival) return sendTo(reply, `${signOnPath('refused')}?error=applicationUnknown`);
      return sendTo(reply, await refusalPage(arrival, error.failure));
    }
  };
}
