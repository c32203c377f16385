import { Store } from '../store.js';

const prefersDark = matchMedia('(prefers-color-scheme: dark)');
const systemTheme = (): 'light' | 'dark' => (prefersDark.matches ? 'dark' : 'light');

/** For charts and the editor, which cannot follow the system through CSS. */
export const theme = new Store(systemTheme());

prefersDark.addEventListener('change', () => theme.set(systemTheme()));
