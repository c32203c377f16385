/** Which model to ask, and as whom. Only the environment says so: no file of the workspace, and no route. */
import type { ProviderConfig } from '@github/copilot-sdk';
import * as z from 'zod';
import { GenerationError } from './generation-error.js';

export interface ModelSettings {
  /** Left to Copilot when absent. */
  model?: string;
  provider?: ProviderConfig;
  gitHubToken?: string;
  /** With neither a provider nor a token, the runtime looks for the user's own sign-in. */
  usesStoredLogin: boolean;
  timeoutMs: number;
}

const DEFAULT_TIMEOUT_SECONDS = 120;
const seconds = 'must be a number of seconds from 1 to 3600';

const variables = z.object({
  CAO_CANVAS_MODEL: z.string().optional(),
  CAO_CANVAS_MODEL_TIMEOUT: z.coerce
    .number(seconds)
    .min(1, seconds)
    .max(3600, seconds)
    .default(DEFAULT_TIMEOUT_SECONDS),
  CAO_CANVAS_PROVIDER_URL: z
    .string()
    .refine(isPlainAddress, 'must be an http or https address without a password or query')
    .optional(),
  CAO_CANVAS_PROVIDER_TYPE: z
    .enum(['openai', 'azure', 'anthropic'], 'must be openai, azure or anthropic')
    .default('openai'),
  CAO_CANVAS_PROVIDER_KEY: z.string().optional(),
  COPILOT_GITHUB_TOKEN: z.string().optional(),
});

export function readModelSettings(environment: NodeJS.ProcessEnv): ModelSettings {
  const given = readVariables(environment);
  const {
    CAO_CANVAS_MODEL: model,
    CAO_CANVAS_PROVIDER_URL: baseUrl,
    CAO_CANVAS_PROVIDER_KEY: apiKey,
  } = given;
  const common = { model, timeoutMs: Math.round(given.CAO_CANVAS_MODEL_TIMEOUT * 1000) };
  // Someone who meant their own provider must not have their words sent to Copilot instead.
  if (apiKey && !baseUrl) throw misconfigured('CAO_CANVAS_PROVIDER_KEY needs CAO_CANVAS_PROVIDER_URL');
  if (!baseUrl) {
    return {
      ...common,
      gitHubToken: given.COPILOT_GITHUB_TOKEN,
      usesStoredLogin: !given.COPILOT_GITHUB_TOKEN,
    };
  }
  if (!model) throw misconfigured('CAO_CANVAS_PROVIDER_URL needs CAO_CANVAS_MODEL, the name of a model');
  return {
    ...common,
    provider: { type: given.CAO_CANVAS_PROVIDER_TYPE, baseUrl, apiKey },
    usesStoredLogin: false,
  };
}

/** A blank variable counts as unset. */
function readVariables(environment: NodeJS.ProcessEnv): z.infer<typeof variables> {
  const entries = Object.keys(variables.shape).map((name) => [name, environment[name]?.trim() || undefined]);
  const { data, error } = variables.safeParse(Object.fromEntries(entries));
  if (data) return data;
  const { path, message } = error.issues[0]!;
  throw misconfigured(`${String(path[0])} ${message}`);
}

/** The runtime quotes the address in its errors, so it may hold no secret. */
function isPlainAddress(address: string): boolean {
  if (!URL.canParse(address)) return false;
  const { protocol, username, password, search } = new URL(address);
  return /^https?:$/.test(protocol) && !username && !password && !search;
}

function misconfigured(problem: string): GenerationError {
  return new GenerationError('misconfigured', `${problem}. Set it, and start the canvas again.`);
}
