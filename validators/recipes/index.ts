import { absenceRecipes } from './absence.js';
import { measureRecipes } from './measures.js';
import type { Recipe } from './recipe.js';
import { timeRecipes } from './time.js';

export type { Recipe };

export const recipes: readonly Recipe[] = [...absenceRecipes, ...measureRecipes, ...timeRecipes];
