import { Fields } from '../reading/fields.js';

/** These leave the choice of model to the engine. */
const MODEL_ALIASES = new Set(['agent', 'auto']);

/** A run's cost and tokens. Null is unknown. The token classes stay apart: engines count input differently. */
export function usageOf(run: Fields): Record<string, number | null> {
  const summary = run.object('token_usage_summary') ?? Fields.none;
  const tokens = {
    inputTokens: summary.amount('total_input_tokens'),
    outputTokens: summary.amount('total_output_tokens'),
    cacheReadTokens: summary.amount('total_cache_read_tokens'),
    cacheWriteTokens: summary.amount('total_cache_write_tokens'),
    reasoningTokens: summary.amount('total_reasoning_tokens') ?? reasoningByModel(run),
  };
  const hasTokens = Object.values(tokens).some(Boolean);
  const usage: Record<string, number | null> = { aicTotal: costOf(run, summary, hasTokens) };
  for (const [field, count] of Object.entries(tokens)) usage[field] = hasTokens ? (count ?? null) : null;
  return usage;
}

/** Newer gh-aw writes `aic: 0` when it measured nothing. The oldest has `estimated_cost`, which is not AIC. */
function costOf(run: Fields, summary: Fields, hasTokens: boolean): number | null {
  const aic = summary.amount('total_aic') || (run.amount('aic') ?? summary.amount('total_aic'));
  if (aic !== 0) return aic ?? null;
  const state = run.object('working_set')?.keyword('measurement_state');
  const wasMeasured = state ? state !== 'unavailable' : hasTokens || Boolean(run.amount('token_usage'));
  return wasMeasured ? 0 : null;
}

function reasoningByModel(run: Fields): number | undefined {
  const counts = usageByModel(run).flatMap(([, usage]) => usage.amount('reasoning_tokens') ?? []);
  return counts.length > 0 ? counts.reduce((sum, count) => sum + count) : undefined;
}

/** The model that did the work: the one asked for if it was used, or else the one that cost most. */
export function resolvedModelOf(run: Fields, requested: string | undefined): string | undefined {
  const used = usageByModel(run)
    .sort(
      ([a, usageA], [b, usageB]) =>
        (usageB.amount('aic') ?? 0) - (usageA.amount('aic') ?? 0) || (a < b ? -1 : 1),
    )
    .map(([model]) => model);
  const isReal = requested && !MODEL_ALIASES.has(requested);
  return isReal && (used.length === 0 || used.some((model) => model.startsWith(requested)))
    ? requested
    : used[0];
}

function usageByModel(run: Fields): [string, Fields][] {
  return run.object('token_usage_summary')?.object('by_model')?.entries() ?? [];
}
