/** What a full dashboard shows around its pages: the sidebar, callouts and the state of its data. */
import { codes } from '../../schema/error-codes.js';
import type { DashboardContext } from '../context.js';
import * as say from '../wording/dashboard.js';
import { page } from '../wording/views.js';

const statusFields = {
  'freshness-source': ['latest-data-at'],
  'health-source': ['configured', 'health'],
  'ingestion-source': [
    'status-name',
    'status-label',
    'status-icon',
    'status-tone',
    'activity',
    'message',
    'repository',
    'scanned-hours',
    'target-hours',
    'api-remaining',
    'api-reserve',
    'api-reset-at',
    'next-attempt-at',
    'observed-at',
  ],
};

export function checkNavigation({ dashboard, pages, report }: DashboardContext): void {
  const sections = dashboard.at('navigation');
  const listed = sections.each('pages').flatMap(({ items }) => items);
  for (const id of listed) report.refer(id, { noun: page, names: pages, code: codes.value });
  report.requireUnique(listed, 'page');
  for (const section of sections.items) {
    if (section.at('placement').value) report.require(section.at('label'), 'a section at the bottom');
  }
}

export function checkCallouts({ dashboard, pages, sources, report }: DashboardContext): void {
  const callouts = dashboard.at('callouts');
  report.requireUnique(callouts.each('id'), 'callout id');
  for (const id of callouts.each('navigation-page')) {
    report.refer(id, { noun: page, names: pages, code: codes.value });
  }
  for (const condition of callouts.each('visible-when').filter(({ isWritten }) => isWritten)) {
    const fields = sources.refer(condition.at('source'), report);
    fields.refer(condition.at('field'), report);
    report.requireOneOf(condition, 'visible-when', ['equals', 'older-than-hours']);
  }
}

export function checkDataStatus({ dashboard, sources, report }: DashboardContext): void {
  for (const [key, needed] of Object.entries(statusFields)) {
    const name = dashboard.at('data-status').child(key);
    const fields = sources.refer(name, report);
    report.refer(name, { noun: say.declaredQuery, names: sources.queryNames });
    const lacking = needed.filter((field) => !fields.has(field));
    if (lacking.length > 0) report.invalid(name, codes.reference, say.mustOutput(lacking));
  }
}
