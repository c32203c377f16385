import { Octokit } from '@octokit/core';
import { paginateRest, type PaginateInterface } from '@octokit/plugin-paginate-rest';
import { retry } from '@octokit/plugin-retry';
import { throttling } from '@octokit/plugin-throttling';
import { chunksOf, readAtMost, timeLimit } from './bounded.js';
import { badReply, explainFailure } from './explain-failure.js';
import { GitHubError, interruption } from './github-error.js';
import type { GitHubHost } from './host.js';
import type { Pace } from './pace.js';
import type { Token } from './token.js';

const RETRIES = 2;
const MAX_REPLY_BYTES = 16 * 2 ** 20;
const SILENT = { debug() {}, info() {}, warn() {}, error() {} };

export interface Connection {
  host: GitHubHost;
  token: Token;
  pace: Pace;
  /** How long one request may take. */
  timeoutMs: number;
  /** The pause before the first retry of a passing fault. */
  retryDelayMs: number;
}

export type PagingOctokit = Octokit & { paginate: PaginateInterface };

/** An Octokit that keeps to the pace, follows no redirect, and fails only with a `GitHubError`. */
export function createOctokit(connection: Connection, signal: AbortSignal): PagingOctokit {
  const { host, token, pace } = connection;
  // First among the plugins, so that their retries pass through it too.
  const pacing = (octokit: Octokit): void =>
    octokit.hook.wrap('request', (request, options) => pace.admit(signal, () => request(options)));
  const octokit = new (Octokit.plugin(pacing, throttling, retry, paginateRest))({
    baseUrl: host.apiUrl,
    userAgent: 'cao-canvas',
    log: SILENT,
    request: {
      log: SILENT,
      fetch: (url: string, init: RequestInit) => send(connection, url, { ...init, signal }),
    },
    retry: { retries: RETRIES, retryAfterBaseValue: connection.retryDelayMs },
    throttle: {
      // The plugin's own wait cannot be cancelled and holds back one request only, so `pace` does the waiting.
      retryAfterBaseValue: 0,
      onRateLimit: (_seconds, _options, _octokit, retries) => retries < RETRIES,
      onSecondaryRateLimit(seconds, _options, _octokit, retries) {
        pace.holdFor(seconds * 2 ** retries);
        return retries < RETRIES;
      },
    },
  });
  octokit.hook.wrap('request', async (request, options) => {
    try {
      if (signal.aborted) throw interruption(signal);
      const response = await request(options);
      // A proxy's sign-in page comes as text.
      if (response.status === 200 && typeof response.data !== 'object') throw badReply(host);
      return response;
    } catch (error) {
      if (signal.aborted) throw interruption(signal);
      throw explainFailure(error as Error, { host, pace, tokenSource: token.source, url: options.url });
    }
  });
  return octokit;
}

/** The only place where the token is attached, so no `Link` or `Location` can lead it to another address. */
async function send(
  connection: Connection,
  url: string,
  init: RequestInit & { signal: AbortSignal },
): Promise<Response> {
  const { host, token, pace, timeoutMs } = connection;
  if (new URL(url).origin !== new URL(host.apiUrl).origin) throw badReply(host);
  const headers = {
    ...init.headers,
    accept: 'application/vnd.github+json',
    authorization: `Bearer ${token.value}`,
    'x-github-api-version': '2022-11-28',
  };
  const reason = new GitHubError('unreachable', `${host.name} took too long to answer; try again later.`);
  const { signal, clear } = timeLimit(init.signal, timeoutMs, reason);
  try {
    const response = await fetch(url, { ...init, headers, signal, redirect: 'manual' });
    pace.note(response);
    if (response.ok && url.endsWith('/zip')) return response;
    // Octokit would pass a body that is cut off for an empty one.
    const whole = new Response(await readAtMost(chunksOf(response.body), MAX_REPLY_BYTES), response);
    return Object.defineProperty(whole, 'url', { value: url });
  } finally {
    clear();
  }
}
