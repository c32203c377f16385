import { Router } from 'express';
import { hangUpOf } from '../../../bridge/api/routes.js';
import type { RepositorySurvey } from '../../../bridge/inspect/survey-repositories.js';
import { type Attempt, type History, readHistory } from '../../../bridge/refresh/history.js';
import type { HiddenEvidence } from '../../../bridge/snapshot/delta/hidden.js';
import { displayPath } from '../../../custom-views/store/view-name.js';
import type { CanvasContext } from '../context.js';

export interface RepositoryCoverage extends RepositorySurvey {
  lastRefresh?: Attempt;
}

export interface DataCoverage extends Pick<History, 'snapshotHash' | 'quota'> {
  repositories: RepositoryCoverage[];
}

export interface HiddenData {
  hidden?: HiddenEvidence;
}

export function dataRoutes({ bridge, documents: { workspace } }: CanvasContext): Router {
  return Router()
    .get('/data/coverage', async (_request, response) => {
      const { hash } = await bridge.status();
      const surveys = await bridge.runWhenIdle('repositories', undefined, hangUpOf(response));
      const { attempts, quota } = await readHistory(workspace, hash);
      const attemptOf = new Map(attempts.map((attempt) => [attempt.repository, attempt]));
      const repositories = surveys.map((survey) => ({
        ...survey,
        lastRefresh: attemptOf.get(survey.repository),
      }));
      response.json({ snapshotHash: hash, repositories, quota } satisfies DataCoverage);
    })
    .get('/data/hidden', async (_request, response) => {
      const hidden = await bridge.runWhenIdle('hidden', workspace, hangUpOf(response));
      response.json({
        hidden: hidden && { ...hidden, path: displayPath(workspace, hidden.path) },
      } satisfies HiddenData);
    });
}
