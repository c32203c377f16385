import type { Fields } from '../reading/fields.js';
import { readJson, readJsonLines, toArray } from '../reading/read-json.js';
import type { GapLog } from './gap-log.js';
import type { RunFile } from './run-files.js';

/** These all describe the same requests, so one is chosen, and the earlier is trusted more. */
const accounts = [
  'usage.report',
  'firewall.token_usage',
  'requests',
  'agentUsage',
  'session.result',
] as const;
const tokenClasses = ['input', 'output', 'cache_read', 'cache_write', 'reasoning'] as const;
const PHASE_FOLDER = /(?:^|[/-])(detection|evals)[/-]/;

type TokenClass = (typeof tokenClasses)[number];

/** What one account says of one model request, or of a whole phase. */
export interface Charge extends Partial<Record<TokenClass, number>> {
  account: (typeof accounts)[number];
  phase: string;
  /** A later charge with the same ID is a correction. */
  requestId?: string;
  model?: string;
  aic?: number;
  /** The phase's credits so far, this request's included. */
  runningAic?: number;
}

/** Several artifacts may carry a copy of one phase's file, so the first that can be read is used. */
export async function readCharges(files: RunFile[], gaps: GapLog): Promise<Charge[]> {
  const charges = new Map<string, Charge[]>();
  for (const file of files) {
    const { kind: account, location } = file;
    if (account !== 'requests' && account !== 'agentUsage') continue;
    const phase = PHASE_FOLDER.exec(location)?.[1] ?? 'agent';
    if (charges.get(`${account} ${phase}`)?.length) continue;
    const chargeOf = (entry: Fields): Charge[] => [{ account, phase, ...measuresOf(entry) }];
    const read = await gaps.attempt('invalid-usage', () =>
      account === 'requests' ? toArray(readJsonLines(file, chargeOf)) : readJson(file, chargeOf),
    );
    charges.set(`${account} ${phase}`, read ?? []);
  }
  return [...charges.values()].flat();
}

function measuresOf(entry: Fields): Partial<Charge> {
  return {
    requestId: entry.text('request_id'),
    model: entry.text('model') ?? entry.text('primary_model'),
    aic: entry.amount('ai_credits_this_response') ?? entry.amount('ai_credits'),
    runningAic: entry.amount('ai_credits_total'),
    ...Object.fromEntries(tokenClasses.map((name) => [name, entry.amount(`${name}_tokens`)])),
  };
}

/** Takes each measure of each phase from the best account that has it, then adds the phases. */
export function usageSummary(charges: Charge[]): Record<string, unknown> {
  const phases = [...new Set(charges.map(({ phase }) => phase))].sort();
  const ledgers = phases.map((phase) => ledgersOf(charges, phase));
  const total = (measure: (ledger: Charge[]) => number | undefined): number | undefined =>
    sum(ledgers.map((ofPhase) => ofPhase.map(measure).find((amount) => amount !== undefined)));
  const tokens = tokenClasses.map((name) => [
    `total_${name}_tokens`,
    total((ledger) => sum(ledger.map((charge) => charge[name]))),
  ]);
  return {
    ...(Object.fromEntries(tokens) as object),
    total_aic: total(creditsOf),
    by_model: creditsByModel(ledgersOf(charges, 'agent')),
  };
}

/** A phase's charges by account, best first, with each request once. */
function ledgersOf(charges: Charge[], phase: string): Charge[][] {
  return accounts.map((account) => {
    const ledger = charges.filter((charge) => charge.account === account && charge.phase === phase);
    return [...new Map(ledger.map((charge) => [charge.requestId ?? charge, charge])).values()];
  });
}

/** The running total also covers requests whose lines were lost. It is never added to the others. */
function creditsOf(ledger: Charge[]): number | undefined {
  const running = ledger.flatMap(({ runningAic }) => runningAic ?? []);
  if (running.length > 0) return running.reduce((a, b) => Math.max(a, b));
  // A sum would count a request that used tokens but was not priced as free.
  const isUnpriced = (charge: Charge): boolean =>
    charge.aic === undefined && tokenClasses.some((name) => charge[name]);
  return ledger.some(isUnpriced) ? undefined : sum(ledger.map(({ aic }) => aic));
}

function creditsByModel(ledgers: Charge[][]): object | undefined {
  const ledger = ledgers.find((charges) => charges.some(({ model }) => model));
  const credits = new Map<string, { aic: number }>();
  for (const { model, aic = 0 } of ledger ?? []) {
    if (model) credits.set(model, { aic: aic + (credits.get(model)?.aic ?? 0) });
  }
  return ledger && Object.fromEntries(credits);
}

/** Undefined when nothing is known. Rounding removes the noise of adding decimal fractions. */
function sum(amounts: (number | undefined)[]): number | undefined {
  const known = amounts.filter((amount) => amount !== undefined);
  return known.length > 0 ? Number(known.reduce((a, b) => a + b).toFixed(9)) : undefined;
}
