import { expect, it } from 'vitest';
import { readModelSettings } from '../../../../canvas/copilot/generation/model-settings.js';

const provider = { CAO_CANVAS_PROVIDER_URL: 'https://models.example.test/v1', CAO_CANVAS_MODEL: 'small' };

it('prefers a provider to a token, and a token to the stored login', () => {
  const token = { COPILOT_GITHUB_TOKEN: 'made-up\n' };
  expect(readModelSettings({ ...provider, ...token, CAO_CANVAS_PROVIDER_KEY: 'key' })).toEqual({
    model: 'small',
    provider: { type: 'openai', baseUrl: 'https://models.example.test/v1', apiKey: 'key' },
    usesStoredLogin: false,
    timeoutMs: 120_000,
  });
  expect(readModelSettings(token)).toEqual({
    gitHubToken: 'made-up',
    usesStoredLogin: false,
    timeoutMs: 120_000,
  });
  expect(readModelSettings({ CAO_CANVAS_PROVIDER_URL: ' ', CAO_CANVAS_MODEL_TIMEOUT: '300' })).toEqual({
    usesStoredLogin: true,
    timeoutMs: 300_000,
  });
});

it.each([
  [{ CAO_CANVAS_PROVIDER_KEY: 'secret' }, 'CAO_CANVAS_PROVIDER_KEY needs CAO_CANVAS_PROVIDER_URL'],
  [{ ...provider, CAO_CANVAS_MODEL: '' }, 'needs CAO_CANVAS_MODEL'],
  [{ ...provider, CAO_CANVAS_PROVIDER_TYPE: 'secret' }, 'must be openai, azure or anthropic'],
  [{ ...provider, CAO_CANVAS_PROVIDER_URL: 'localhost:11434' }, 'must be an http or https address'],
  [{ ...provider, CAO_CANVAS_PROVIDER_URL: 'https://me:secret@example.test' }, 'without a password'],
  [
    { ...provider, CAO_CANVAS_PROVIDER_URL: 'https://example.test/?key=secret' },
    'without a password or query',
  ],
  [{ CAO_CANVAS_MODEL_TIMEOUT: '2m' }, 'CAO_CANVAS_MODEL_TIMEOUT must be a number of seconds'],
])('names what is wrong with %j, and repeats no value', (environment, problem) => {
  expect(() => readModelSettings(environment)).toThrow(problem);
  expect(() => readModelSettings(environment)).not.toThrow('secret');
});
