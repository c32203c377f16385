import './page.css';
import { createRoot } from 'react-dom/client';
import { followChanges } from './server/changes.js';
import { takeTokenFromAddress } from './server/token.js';
import { App } from './shell/app.js';

await takeTokenFromAddress();
followChanges();
createRoot(document.getElementById('root')!).render(<App />);
