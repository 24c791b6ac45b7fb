// The built `lanyard` command, run as a person would run it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { readEnvelope, requestFor, unwrap } from '#contract/platform/core';
import { root } from './programs.ts';

export const owner = { userName: 'owner', password: 'Harbour-Lantern-42', fullName: 'Grace Okoro' };

/** The environment without any Lanyard settings of the person who runs the tests. */
export function cleanEnvironment(changes) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(LANYARD_|ELECTRON_RUN_AS_NODE)/.test(name),
  );
  return { ...Object.fromEntries(inherited), ...changes };
}

/** `wrapper` is a command that runs another, such as nsenter. */
export function lanyardIn(home, environment = {}, wrapper = []) {
  const [program, ...first] = [...wrapper, process.execPath, path.join(root, 'cli/bin.js')];
  const start = (args) =>
    spawn(program, [...first, ...args], {
      env: cleanEnvironment({ LANYARD_HOME: home, ...environment }),
    });

  const run = async (args, input = '') => {
    const child = start(args);
    child.stdin.on('error', () => undefined).end(input);
    const [stdout, stderr, [code]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'exit'),
    ]);
    return { stdout, stderr, code };
  };
  const json = async (args, input) => {
    const { stdout, stderr, code } = await run([...args, '--json'], input);
    if (code !== 0) throw new Error(stderr);
    return JSON.parse(stdout);
  };

  return {
    run,
    json,
    init: () =>
      json(
        [
          'init',
          '--name',
          'Harbour General',
          '--host',
          'harbour',
          '--admin',
          owner.userName,
          '--email',
          'owner@harbour.example',
          '--first-name',
          'Grace',
          '--last-name',
          'Okoro',
          '--password-stdin',
        ],
        `${owner.password}\n`,
      ),
    apiKey: async (role = 1) => (await json(['api-key', 'create', '--role', String(role)])).key,
    async serve(...args) {
      const child = start(['serve', '--port', '0', ...args]);
      const log = [];
      createInterface(child.stderr).on('line', (entry) => log.push(entry));
      const exited = once(child, 'exit');
      const [line] = await Promise.race([once(child.stdout, 'data'), exited]);
      const [, url] = /^listening on (\S+)\n$/.exec(String(line));
      const stop = async (signal = 'SIGTERM') => {
        child.kill(signal);
        return (await exited)[0];
      };
      return { url, stop, log, pid: child.pid };
    },
  };
}

function clientsOver(send) {
  return (url, token, headersFor = () => ({})) =>
    async (operation, input = {}) => {
      const { method, path: route, body } = requestFor(operation, input);
      const headers = {
        'content-type': 'application/json',
        ...(token && { authorization: `Bearer ${token}` }),
        ...headersFor({ path: route, body }),
      };
      return unwrap(readEnvelope(await send(url + route, { method, body, headers })));
    };
}

/** Calls operations over HTTP, and throws the refusal of one that fails. */
export const clientFor = clientsOver(async (url, options) => (await fetch(url, options)).text());

/** The same for less processor time. Not for benchmarks, whose baselines pay for `fetch`. */
export const lightClientFor = clientsOver(async (url, { body, ...options }) => {
  const [response] = await once(request(url, options).end(body), 'response');
  return text(response);
});
