import { arithmeticReducers } from './arithmetic.js';
import { countingReducers } from './counting.js';
import { pointReducers } from './points.js';
import type { Reducer } from './reducer.js';

export type { Reducer };

export const reducers: ReadonlyMap<string, Reducer> = new Map(
  [countingReducers, arithmeticReducers, pointReducers].flatMap(Object.entries),
);
